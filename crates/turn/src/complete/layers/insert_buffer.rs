//! One thread's new boards, gathered so that it takes each shard's lock once for many.

use std::sync::Arc;

use relay_mancala_board::Cell;
use relay_mancala_runtime::{Lease, OutOfMemory, Run};

use super::{
    Cut, Note,
    pending::{Filling, Key, Pending, locked},
    shard::{Arrival, Shard, hash, share_of, shares},
};

/// The bytes gathered before they are delivered.
const CAPACITY: usize = 128 << 10;

pub(crate) struct InsertBuffer<'s, 'a, C, N> {
    run: &'a Run,
    pending: &'s Pending,
    shares: usize,
    width: usize,
    /// The layers that have boards waiting. Each owns `shares` batches, in this order.
    layers: Vec<(Key, Arc<Filling<C, N>>)>,
    batches: Vec<(Vec<C>, Vec<Arrival<N>>)>,
    bytes: usize,
    lease: Lease,
}

/// Layers that can have boards waiting at once.
const MAX_LAYERS: usize = 24;

impl<'s, 'a, C: Cell, N: Note> InsertBuffer<'s, 'a, C, N> {
    pub(super) fn new(run: &'a Run, pending: &'s Pending, width: usize) -> Self {
        let (layers, batches) = (Vec::new(), Vec::new());
        Self { run, pending, shares: shares(run), width, layers, batches, bytes: 0, lease: run.lease() }
    }

    #[inline(always)]
    pub(crate) fn send(&mut self, key: Key, cells: &[C], note: N) -> Result<(), Cut> {
        let layer = match self.layers.iter().position(|(other, _)| *other == key) {
            Some(layer) => layer,
            None => self.open(key)?,
        };
        let board = &cells[..self.width];
        let hash = hash(board);
        let (boards, arrivals) = &mut self.batches[layer * self.shares + share_of(hash, self.shares)];
        self.lease.reserve(boards, cells.len())?;
        self.lease.reserve(arrivals, 1)?;
        // With its padding a small board has a fixed size, and is copied without a call.
        boards.extend_from_slice(cells);
        boards.truncate(boards.len() - (cells.len() - board.len()));
        arrivals.push(Arrival { hash: hash as u32, note });
        self.bytes += size_of_val(board) + size_of::<Arrival<N>>();
        if self.bytes > CAPACITY { Ok(self.deliver()?) } else { Ok(()) }
    }

    #[cold]
    fn open(&mut self, key: Key) -> Result<usize, OutOfMemory> {
        if self.layers.len() == MAX_LAYERS {
            self.deliver()?;
            self.layers.clear();
        }
        self.layers.push((key, self.pending.open(self.run, key)?));
        self.batches.resize_with(self.batches.len().max(self.layers.len() * self.shares), Default::default);
        Ok(self.layers.len() - 1)
    }

    #[inline(never)]
    pub(super) fn deliver(&mut self) -> Result<(), OutOfMemory> {
        self.bytes = 0;
        // A shard that another thread holds is left for the second pass.
        for waits in [false, true] {
            for (number, (cells, arrivals)) in self.batches.iter_mut().enumerate() {
                if arrivals.is_empty() {
                    continue;
                }
                let shard = &self.layers[number / self.shares].1.shards[number % self.shares];
                if let Some(mut held) = if waits { Some(locked(shard)) } else { shard.try_lock().ok() } {
                    let shard = match &mut *held {
                        Some(shard) => shard,
                        none => none.insert(Box::new(Shard::new(self.run, self.width)?)),
                    };
                    shard.add(cells, arrivals)?;
                    cells.clear();
                    arrivals.clear();
                }
            }
        }
        Ok(())
    }
}
