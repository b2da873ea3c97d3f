//! Tables that outlive the process, and the checksums that keep a damaged or foreign one from being used.
//!
//! ```text
//! file: | the table | a CRC-32 for each 512 bytes of it, little-endian | its name |
//! ```
//!
//! Each checksum starts from that of the name plus its own number, so it fits no other table and no other place.
//! A part is checked when it is first read, which lets a search use a gigabyte that it has not waited for.

use std::{
    fmt, io,
    sync::{
        Arc,
        atomic::{AtomicBool, AtomicU64, Ordering::Relaxed},
    },
};

use crate::{Pages, Run, platform::Block, prefetch};

const PART: usize = 512;

/// Where the files are. Names have the form `game/table`.
pub(crate) trait Folder: fmt::Debug + Send + Sync {
    fn map(&self, name: &str) -> io::Result<Block>;
    /// Writes a file whole, or not at all if the run ends first or another writer is at work on the game.
    fn write(&self, name: &str, pieces: [&[u8]; 3], run: &Run) -> io::Result<()>;
    fn remove(&self, name: &str) -> io::Result<()>;
    fn describe(&self, name: &str) -> String;
}

/// A folder in which a solver keeps what is costly to learn, and finds it again. Processes may share it.
#[derive(Clone, Debug)]
pub struct Tables {
    pub(crate) folder: Arc<dyn Folder>,
    pub(crate) tell: fn(&str),
    pub(crate) has_failed: Arc<AtomicBool>,
}

impl Tables {
    /// Has `tell` called with a sentence for each file that is not fit for use, and for the first that cannot be
    /// written. Neither changes an answer.
    pub fn telling(self, tell: fn(&str)) -> Self {
        Self { tell, ..self }
    }

    /// Keeps a table under a name that says all that its content depends on.
    #[doc(hidden)]
    pub fn keep(&self, run: &Run, name: &str, table: &[u8]) {
        let seed = crc32fast::hash(name.as_bytes());
        let parts = table.chunks(PART).enumerate();
        let sums: Vec<[u8; 4]> = parts.map(|(number, part)| checksum(seed, number, part)).collect();
        if let Err(error) = self.folder.write(name, [table, sums.as_flattened(), name.as_bytes()], run)
            && !self.has_failed.swap(true, Relaxed)
        {
            (self.tell)(&format!("cannot keep {}: {error}", self.folder.describe(name)));
        }
    }

    /// A table of `len` bytes, if it is there and the run can pay for it. No byte may be used before its seal holds.
    #[doc(hidden)]
    pub fn map(&self, run: &Run, name: &str, len: usize) -> Option<(Pages, Seal)> {
        let (block, parts) = (self.folder.map(name).ok()?, len.div_ceil(PART));
        if block.get(len + 4 * parts..) != Some(name.as_bytes()) {
            self.reject(name);
            return None;
        }
        let pages = Pages::of_block(run, block, len).ok()?;
        let checked = (0..parts.div_ceil(64)).map(|_| AtomicU64::new(0)).collect();
        let (seed, is_broken) = (crc32fast::hash(name.as_bytes()), AtomicBool::new(false));
        Some((pages, Seal { checked, seed, is_broken, name: name.into(), tables: self.clone() }))
    }

    /// Like `map`, but checks all of it at once.
    #[doc(hidden)]
    pub fn read(&self, run: &Run, name: &str, len: usize) -> Option<Pages> {
        let (pages, seal) = self.map(run, name, len)?;
        seal.holds(&pages, 0..len).then_some(pages)
    }

    /// Without the file, the table is made and kept again when it is next worth it.
    fn reject(&self, name: &str) {
        let fate = if self.folder.remove(name).is_ok() { "removed" } else { "not used" };
        (self.tell)(&format!(
            "{} is damaged or for another game, and was {fate}",
            self.folder.describe(name)
        ));
    }
}

fn checksum(seed: u32, number: usize, part: &[u8]) -> [u8; 4] {
    let mut hasher = crc32fast::Hasher::new_with_initial(seed.wrapping_add(number as u32));
    hasher.update(part);
    hasher.finalize().to_le_bytes()
}

/// Says which bytes of a mapped table are as they were written.
pub struct Seal {
    /// A bit for each part that has passed.
    checked: Box<[AtomicU64]>,
    seed: u32,
    is_broken: AtomicBool,
    name: String,
    tables: Tables,
}

impl Seal {
    /// Whether a byte of its table may be used.
    #[inline(always)]
    pub fn holds_at(&self, table: &Pages, at: usize) -> bool {
        let part = at / PART;
        self.checked[part / 64].load(Relaxed) >> (part % 64) & 1 == 1 || self.check(table, part)
    }

    /// Whether some bytes of its table may be used.
    pub fn holds(&self, table: &Pages, bytes: std::ops::Range<usize>) -> bool {
        (bytes.start / PART..bytes.end.div_ceil(PART)).all(|part| self.holds_at(table, part * PART))
    }

    #[cold]
    fn check(&self, table: &Pages, part: usize) -> bool {
        let bytes = &table[part * PART..table.len().min((part + 1) * PART)];
        let sum = &table.beyond().as_chunks().0[part];
        prefetch(sum);
        let holds = *sum == checksum(self.seed, part, bytes);
        if holds {
            self.checked[part / 64].fetch_or(1 << (part % 64), Relaxed);
        } else if !self.is_broken.swap(true, Relaxed) {
            self.tables.reject(&self.name);
        }
        holds
    }
}
