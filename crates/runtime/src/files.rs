//! The files of a folder of tables, on a machine that has files.
#![allow(unsafe_code, reason = "maps files")]

use std::{
    fs::{self, File, TryLockError},
    io::{self, Write},
    path::{self, Path, PathBuf},
    sync::Arc,
};

use crate::{Run, Tables, platform::Block, tables::Folder};

/// A write looks at the clock after so many bytes.
const BURST: usize = 16 << 20;

impl Tables {
    /// Opens a folder, and makes it if it is not there.
    pub fn open(folder: impl AsRef<Path>) -> io::Result<Self> {
        let folder = path::absolute(folder)?;
        if folder.exists() && !folder.is_dir() {
            return Err(io::ErrorKind::NotADirectory.into());
        }
        fs::create_dir_all(&folder)?;
        Ok(Self { folder: Arc::new(folder), tell: |_| {}, has_failed: Arc::default() })
    }
}

impl Folder for PathBuf {
    fn map(&self, name: &str) -> io::Result<Block> {
        // SAFETY: a mapped file must not change. A table is only ever replaced or removed, which leaves the file that
        // is mapped as it is, and the manual tells users to do no more than that.
        unsafe { memmap2::MmapOptions::new().map_copy(&File::open(self.join(name))?) }
    }

    fn write(&self, name: &str, pieces: [&[u8]; 3], run: &Run) -> io::Result<()> {
        let path = self.join(name);
        fs::create_dir_all(path.parent().expect("it lies in the folder"))?;
        let lock = File::options().append(true).create(true).open(path.with_file_name("lock"))?;
        match lock.try_lock() {
            Err(TryLockError::WouldBlock) => return Ok(()),
            locked => locked?,
        }
        // With one name for all drafts, the next writer clears away what a killed one has left.
        let draft = path.with_file_name("draft");
        let written = File::create(&draft).and_then(|mut file| {
            for burst in pieces.iter().flat_map(|piece| piece.chunks(BURST)) {
                if burst.len() == BURST && run.is_spent() {
                    return fs::remove_file(&draft);
                }
                file.write_all(burst)?;
            }
            // It is not synced: what a power cut leaves of it fails its checksums.
            fs::rename(&draft, path)
        });
        written.inspect_err(|_| _ = fs::remove_file(&draft))
    }

    fn remove(&self, name: &str) -> io::Result<()> {
        fs::remove_file(self.join(name))
    }

    fn describe(&self, name: &str) -> String {
        self.join(name).display().to_string()
    }
}
