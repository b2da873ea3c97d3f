//! A set of whole boards, each with a note: one share of all that a search has met.

use std::hash::{BuildHasher, Hasher};

use foldhash::fast::FixedState;
use relay_mancala_board::Cell;
use relay_mancala_runtime::{Lease, OutOfMemory, Run};

/// What a search keeps with each position of the frontier.
pub(crate) trait Note: Copy + Send + Sync + 'static {
    /// Takes in the note of another arrival at the same position.
    fn merge(&mut self, _other: Self) {}

    /// The number of the position that this arrival came from, if every such link is to be kept.
    fn link(self) -> Option<u32> {
        None
    }
}

impl Note for () {}

/// The shares of a set: enough that threads seldom want the same, and that none doubles the set as it grows.
pub(crate) fn shares(run: &Run) -> usize {
    (4 * run.most_threads()).next_power_of_two().clamp(8, 128)
}

#[inline(always)]
pub(crate) fn share_of(hash: u64, shares: usize) -> usize {
    (hash >> 32) as usize & (shares - 1)
}

/// Only finds a board's place; boards are always compared whole. The seed is fixed so that a run can be repeated.
#[inline(always)]
pub(crate) fn hash<C: Cell>(cells: &[C]) -> u64 {
    let mut hasher = FixedState::default().build_hasher();
    hasher.write(bytemuck::cast_slice(cells));
    hasher.finish()
}

/// A board's hash and note, on its way to a shard.
#[derive(Clone, Copy)]
pub(crate) struct Arrival<N> {
    pub(crate) hash: u32,
    pub(crate) note: N,
}

pub(crate) struct Shard<C, N> {
    /// Cells a board.
    width: usize,
    /// The boards, one after the other.
    cells: Vec<C>,
    pub(super) notes: Vec<N>,
    /// A board's index here, and a link of an arrival at it.
    pub(super) links: Vec<(u32, u32)>,
    /// Open addressing. A slot is 0, or a board's index plus one in the bits that address the slots, under the
    /// remaining bits of its hash.
    slots: Vec<u32>,
    lease: Lease,
}

impl<C: Cell, N: Note> Shard<C, N> {
    pub(crate) fn new(run: &Run, width: usize) -> Result<Self, OutOfMemory> {
        let mut lease = run.lease();
        // Its own place, and what the allocator adds to each vector.
        lease.grow(size_of::<Self>() + 200)?;
        Ok(Self { width, cells: Vec::new(), notes: Vec::new(), links: Vec::new(), slots: Vec::new(), lease })
    }

    pub(crate) fn len(&self) -> usize {
        self.notes.len()
    }

    #[inline(always)]
    pub(super) fn board(&self, index: usize) -> &[C] {
        &self.cells[index * self.width..][..self.width]
    }

    /// The board's index, or else the free slot where it belongs.
    #[inline(always)]
    pub(super) fn find(&self, board: &[C], hash: u32) -> Result<usize, usize> {
        let mask = (self.slots.len() - 1) as u32;
        let mut place = hash & mask;
        loop {
            let slot = self.slots[place as usize];
            if slot == 0 {
                return Err(place as usize);
            }
            let index = (slot & mask) as usize - 1;
            if (slot ^ hash) & !mask == 0 && self.board(index) == board {
                return Ok(index);
            }
            place = (place + 1) & mask;
        }
    }

    /// Adds boards that lie one after the other in `cells`.
    pub(crate) fn add(&mut self, cells: &[C], arrivals: &[Arrival<N>]) -> Result<(), OutOfMemory> {
        self.make_room(arrivals.len())?;
        let mask = (self.slots.len() - 1) as u32;
        // These loads do not wait for each other, so their cache misses overlap.
        std::hint::black_box(
            arrivals.iter().fold(0, |sum, new| sum ^ self.slots[(new.hash & mask) as usize]),
        );
        for (board, &Arrival { hash, note }) in cells.chunks_exact(self.width).zip(arrivals) {
            let index = match self.find(board, hash) {
                Ok(index) => {
                    self.notes[index].merge(note);
                    index
                }
                Err(place) => {
                    self.cells.extend_from_slice(board);
                    self.notes.push(note);
                    self.slots[place] = hash & !mask | self.len() as u32;
                    self.len() - 1
                }
            };
            if let Some(link) = note.link() {
                self.lease.reserve(&mut self.links, 1)?;
                self.links.push((index as u32, link));
            }
        }
        Ok(())
    }

    fn make_room(&mut self, more: usize) -> Result<(), OutOfMemory> {
        self.lease.reserve(&mut self.cells, more * self.width)?;
        self.lease.reserve(&mut self.notes, more)?;
        let wanted = ((self.len() + more) * 8 / 5 + 1).next_power_of_two();
        if wanted <= self.slots.len() {
            return Ok(());
        }
        let mask = u32::try_from(wanted - 1).map_err(|_| OutOfMemory)?;
        self.lease.grow(4 * (wanted - self.slots.len()))?;
        self.slots = Vec::new();
        self.slots.resize(wanted, 0);
        for (number, board) in (1..).zip(self.cells.chunks_exact(self.width)) {
            let hash = hash(board) as u32;
            let mut place = hash & mask;
            while self.slots[place as usize] != 0 {
                place = (place + 1) & mask;
            }
            self.slots[place as usize] = hash & !mask | number;
        }
        Ok(())
    }
}
