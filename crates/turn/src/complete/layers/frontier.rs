//! The layers that are still to be expanded, and the threads that expand one.

use std::{
    collections::BTreeMap,
    ops::Bound,
    sync::{
        Arc, Mutex,
        atomic::{AtomicUsize, Ordering::Relaxed},
    },
};

use relay_mancala_board::{Board, Ring};
use relay_mancala_runtime::{Meter, OutOfMemory, Run};

use super::{
    Cut, Layer, Note,
    insert_buffer::{InsertBuffer, Shards, shares},
};

/// Boards with notes of type `N`, in layers with keys of type `K`.
pub(crate) struct Frontier<'a, K, B: Board, N> {
    run: &'a Run,
    ring: &'a Ring,
    shards: Shards<K, B::Cell, N>,
    /// The positions that were given numbers so far.
    numbered: u32,
    /// The work of all threads so far.
    pub(crate) work: u64,
}

/// One thread's part in an expansion.
pub(crate) struct Worker<'s, 'a, K, B: Board, N, T> {
    pub(crate) meter: Meter<'a>,
    pub(crate) post: InsertBuffer<'s, 'a, K, B::Cell, N>,
    /// What this thread has gathered.
    pub(crate) tally: T,
}

type Keyed<K, C, N> = (K, Layer<C, N>);

/// Cells in a stretch of boards that a thread takes at once.
const CELLS_A_STRETCH: usize = 8192;

impl<'a, K: Ord + Copy + Send, B: Board, N: Note> Frontier<'a, K, B, N> {
    pub(crate) fn new(run: &'a Run, ring: &'a Ring) -> Self {
        Self { run, ring, shards: Mutex::new(BTreeMap::new()), numbered: 0, work: 0 }
    }

    /// Adds one board, outside an expansion.
    pub(crate) fn plant(&mut self, key: K, board: &B, note: N) -> Result<(), Cut> {
        let mut buffer = InsertBuffer::new(self.run, &self.shards, self.ring.len);
        buffer.send(key, board.cells(), note)?;
        Ok(buffer.deliver()?)
    }

    /// The least key above `after`, or the least of all.
    pub(crate) fn key_after(&self, after: Option<K>) -> Option<K> {
        let from = after.map_or(Bound::Unbounded, |key| Bound::Excluded((key, usize::MAX)));
        let shards = self.shards.lock().expect("no holder panics");
        shards.range((from, Bound::Unbounded)).next().map(|(&(key, _), _)| key)
    }

    /// The boards in a layer so far.
    pub(crate) fn size(&self, key: K) -> usize {
        let shards = self.shards.lock().expect("no holder panics");
        let layer = shards.range((key, 0)..(key, usize::MAX));
        layer.map(|(_, shard)| shard.lock().expect("no holder panics").len()).sum()
    }

    /// Takes a layer off the frontier. Its positions get their numbers for good when it is expanded.
    pub(crate) fn take(&mut self, key: K) -> Result<Layer<B::Cell, N>, OutOfMemory> {
        let all = self.shards.get_mut().expect("no holder panics");
        let own = |shard: Arc<Mutex<_>>| {
            let shard = Arc::into_inner(shard).expect("no insert buffer outlives an expansion");
            shard.into_inner().expect("no holder panics")
        };
        let take = |share| all.remove(&(key, share)).map(own);
        let shards: Vec<_> = (0..shares(self.run)).map(take).collect();
        let end = self.numbered as usize + shards.iter().flatten().map(|shard| shard.len()).sum::<usize>();
        let end = u32::try_from(end).ok().filter(|&end| end < u32::MAX).ok_or(OutOfMemory)?;
        Ok(Layer { numbers: self.numbered..end, shards })
    }

    /// Takes the layer with the least key.
    pub(crate) fn take_first(&mut self) -> Result<Option<Keyed<K, B::Cell, N>>, OutOfMemory> {
        self.key_after(None).map(|key| Ok((key, self.take(key)?))).transpose()
    }

    /// Shows `visit` the number, board and note of each position of the layer last taken, on up to `threads`
    /// threads. `gather` gets each thread's tally, also when the budget runs out.
    pub(crate) fn expand<T: Default + Send>(
        &mut self,
        layer: &Layer<B::Cell, N>,
        threads: usize,
        visit: impl Fn(&mut Worker<K, B, N, T>, u32, &B, N) -> Result<(), Cut> + Sync,
        mut gather: impl FnMut(T),
    ) -> Result<(), Cut> {
        let (run, ring, shards) = (self.run, self.ring, &self.shards);
        self.numbered = layer.numbers.end;
        let step = CELLS_A_STRETCH.div_ceil(ring.len);
        let stretches: Vec<_> = layer
            .numbered()
            .flat_map(|(first, shard)| (0..shard.len()).step_by(step).map(move |from| (first, shard, from)))
            .collect();
        let next = AtomicUsize::new(0);
        let work_through = |worker: &mut Worker<K, B, N, T>| {
            let mut board = B::empty(ring);
            while let Some(&(first, shard, from)) = stretches.get(next.fetch_add(1, Relaxed)) {
                for index in from..shard.len().min(from + step) {
                    board.cells_mut()[..ring.len].copy_from_slice(shard.board(index));
                    worker.meter.count_position();
                    worker.meter.spend(40 + ring.len as u64)?;
                    visit(worker, first + index as u32, &board, shard.notes[index])?;
                }
            }
            Ok(worker.post.deliver()?)
        };
        let job = |_| {
            let post = InsertBuffer::new(run, shards, ring.len);
            let mut worker = Worker { meter: run.meter(), post, tally: T::default() };
            let end: Result<(), Cut> = work_through(&mut worker);
            if end.is_err() {
                next.store(stretches.len(), Relaxed);
            }
            (end, worker.meter.work(), worker.tally)
        };
        let threads = threads.min(layer.len() / step);
        let results = if threads > 1 { run.in_parallel(threads, job) } else { vec![job(0)] };
        // A meter looks at the clock only after some work, which a small layer never amounts to.
        let mut end = if run.is_spent() { Err(Cut) } else { Ok(()) };
        for (result, work, tally) in results {
            end = end.and(result);
            self.work += work + 1000;
            gather(tally);
        }
        end
    }
}
