//! A set of whole boards, within the memory budget.

use std::hash::BuildHasher;

use hashbrown::{DefaultHashBuilder, HashTable};
use relay_mancala_runtime::{Lease, OutOfMemory, Run};

use super::{Board, Ring};

/// Boards of one ring.
pub struct BoardSet<B: Board> {
    /// The boards, one after the other.
    cells: Vec<B::Cell>,
    /// Each board's number, and a short hash from which the table can grow without reading the boards.
    index: HashTable<(u32, u32)>,
    hasher: DefaultHashBuilder,
    lease: Lease,
}

fn spread(short_hash: u32) -> u64 {
    u64::from(short_hash) * 0x1_0000_0001
}

impl<B: Board> BoardSet<B> {
    /// An empty set, which a run pays for.
    pub fn new(run: &Run) -> Self {
        Self {
            cells: Vec::new(),
            index: HashTable::new(),
            hasher: DefaultHashBuilder::default(),
            lease: run.lease(),
        }
    }

    /// Adds a board, and returns whether it is new.
    pub fn insert(&mut self, ring: &Ring, board: &B) -> Result<bool, OutOfMemory> {
        let cells = &board.cells()[..ring.len];
        let hash = self.hasher.hash_one(cells) as u32;
        let is_same = |&(number, other): &(u32, u32)| {
            other == hash && self.cells[number as usize * ring.len..][..ring.len] == *cells
        };
        if self.index.find(spread(hash), is_same).is_some() {
            return Ok(false);
        }
        let number = u32::try_from(self.index.len()).map_err(|_| OutOfMemory)?;
        self.lease.reserve(&mut self.cells, ring.len)?;
        if self.index.len() == self.index.capacity() {
            let old = self.index.allocation_size();
            let new_at_most = 2 * old + 256;
            self.lease.grow(new_at_most)?;
            self.index.reserve(1, |&(_, hash)| spread(hash));
            self.lease.shrink(old + new_at_most - self.index.allocation_size());
        }
        self.cells.extend_from_slice(cells);
        self.index.insert_unique(spread(hash), (number, hash), |&(_, hash)| spread(hash));
        Ok(true)
    }
}
