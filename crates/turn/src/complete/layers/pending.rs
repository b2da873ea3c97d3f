//! The layers of a frontier, which all threads fill at once.

use std::{
    any::Any,
    collections::{BTreeMap, btree_map::Entry},
    ops::Bound,
    sync::{Arc, Mutex, MutexGuard},
};

use relay_mancala_board::Cell;
use relay_mancala_runtime::{Lease, OutOfMemory, Run};

use super::shard::{Note, Shard, shares};

/// What orders the layers. Most searches need only its first half.
pub(crate) type Key = (u64, u64);

/// A layer that is being filled, with a lock for each share of the hashes.
pub(super) struct Filling<C, N> {
    pub(super) shards: Box<[Slot<C, N>]>,
    _lease: Lease,
}

type Slot<C, N> = Mutex<Option<Box<Shard<C, N>>>>;

/// Each [`Filling`] by its key. A thread comes here once for a layer, and not for a board.
/// Their type is hidden so that the tree is compiled once.
#[derive(Default)]
pub(super) struct Pending(Mutex<BTreeMap<Key, Arc<dyn Any + Send + Sync>>>);

const ONE_TYPE: &str = "the layers of a frontier have one type";

pub(crate) fn locked<T>(shared: &Mutex<T>) -> MutexGuard<'_, T> {
    shared.lock().expect("no holder panics")
}

impl Pending {
    /// The layer with a key, which is made if there is none.
    pub(super) fn open<C: Cell, N: Note>(
        &self,
        run: &Run,
        key: Key,
    ) -> Result<Arc<Filling<C, N>>, OutOfMemory> {
        let layer = match locked(&self.0).entry(key) {
            Entry::Occupied(layer) => layer.get().clone(),
            Entry::Vacant(gap) => {
                let mut lease = run.lease();
                lease.grow(200 + shares(run) * size_of::<Slot<C, N>>())?;
                let shards = (0..shares(run)).map(|_| Mutex::new(None)).collect();
                gap.insert(Arc::new(Filling::<C, N> { shards, _lease: lease })).clone()
            }
        };
        Ok(layer.downcast().expect(ONE_TYPE))
    }

    /// The least key above `after`, or the least of all.
    pub(super) fn key_after(&self, after: Option<Key>) -> Option<Key> {
        let from = after.map_or(Bound::Unbounded, Bound::Excluded);
        locked(&self.0).range((from, Bound::Unbounded)).next().map(|(&key, _)| key)
    }

    /// The boards in a layer so far.
    pub(super) fn size<C: Cell, N: Note>(&self, key: Key) -> usize {
        let layers = locked(&self.0);
        let Some(layer) = layers.get(&key) else { return 0 };
        let shards = &layer.downcast_ref::<Filling<C, N>>().expect(ONE_TYPE).shards;
        shards.iter().filter_map(|shard| Some(locked(shard).as_ref()?.len())).sum()
    }

    /// Takes a layer's shards away. No thread may be filling it.
    pub(super) fn take<C: Cell, N: Note>(&mut self, key: Key) -> Vec<Option<Box<Shard<C, N>>>> {
        let Some(layer) = locked(&self.0).remove(&key) else { return vec![None] };
        let layer = Arc::into_inner(layer.downcast::<Filling<C, N>>().expect(ONE_TYPE));
        let shards = layer.expect("no insert buffer outlives an expansion").shards;
        shards.into_iter().map(|shard| shard.into_inner().expect("no holder panics")).collect()
    }
}
