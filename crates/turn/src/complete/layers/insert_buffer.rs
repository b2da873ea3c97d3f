//! One thread's new boards, gathered so that it takes each shard's lock once for many.

use std::{
    collections::{BTreeMap, btree_map::Entry},
    sync::{Arc, Mutex},
};

use relay_mancala_board::Cell;
use relay_mancala_runtime::{Lease, OutOfMemory, Run};

use super::{
    Cut, Note,
    shard::{Arrival, Shard, hash},
};

/// The shards of the frontier, by the key of their layer and their share of the hashes.
pub(super) type Shards<K, C, N> = Mutex<BTreeMap<(K, usize), Arc<Mutex<Shard<C, N>>>>>;

/// The shares of a layer: enough that threads seldom want the same, and that none doubles a layer as it grows.
pub(super) fn shares(run: &Run) -> usize {
    (4 * run.most_threads()).next_power_of_two().clamp(8, 128)
}

#[inline(always)]
pub(super) fn share_of(hash: u64, shares: usize) -> usize {
    (hash >> 32) as usize & (shares - 1)
}

/// The bytes gathered before they are delivered.
const CAPACITY: usize = 128 << 10;

pub(crate) struct InsertBuffer<'s, 'a, K, C, N> {
    run: &'a Run,
    shards: &'s Shards<K, C, N>,
    shares: usize,
    width: usize,
    /// The layers that have boards waiting. Each owns `shares` batches, in this order.
    keys: Vec<K>,
    batches: Vec<(Vec<C>, Vec<Arrival<N>>)>,
    bytes: usize,
    lease: Lease,
}

/// Layers that can have boards waiting at once.
const MAX_KEYS: usize = 24;

impl<'s, 'a, K: Ord + Copy, C: Cell, N: Note> InsertBuffer<'s, 'a, K, C, N> {
    pub(super) fn new(run: &'a Run, shards: &'s Shards<K, C, N>, width: usize) -> Self {
        let (keys, batches) = (Vec::new(), Vec::new());
        Self { run, shards, shares: shares(run), width, keys, batches, bytes: 0, lease: run.lease() }
    }

    #[inline(always)]
    pub(crate) fn send(&mut self, key: K, cells: &[C], note: N) -> Result<(), Cut> {
        let layer = match self.keys.iter().position(|&other| other == key) {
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
    fn open(&mut self, key: K) -> Result<usize, OutOfMemory> {
        if self.keys.len() == MAX_KEYS {
            self.deliver()?;
            self.keys.clear();
        }
        self.keys.push(key);
        self.batches.resize_with(self.batches.len().max(self.keys.len() * self.shares), Default::default);
        Ok(self.keys.len() - 1)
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
                let place = (self.keys[number / self.shares], number % self.shares);
                let shard = match self.shards.lock().expect("no holder panics").entry(place) {
                    Entry::Occupied(shard) => shard.get().clone(),
                    Entry::Vacant(gap) => {
                        gap.insert(Arc::new(Shard::new(self.run, self.width)?.into())).clone()
                    }
                };
                let held =
                    if waits { Some(shard.lock().expect("no holder panics")) } else { shard.try_lock().ok() };
                if let Some(mut shard) = held {
                    shard.add(cells, arrivals)?;
                    cells.clear();
                    arrivals.clear();
                }
            }
        }
        Ok(())
    }
}
