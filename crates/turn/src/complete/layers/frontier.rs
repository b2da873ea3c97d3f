//! The layers that are still to be expanded, and the threads that expand one.

use std::{
    marker::PhantomData,
    sync::atomic::{AtomicUsize, Ordering::Relaxed},
};

use relay_mancala_board::{Board, Ring};
use relay_mancala_runtime::{Meter, OutOfMemory, Run};

use super::{
    Cut, Layer, Note,
    insert_buffer::InsertBuffer,
    pending::{Key, Pending},
};

/// Boards with notes of type `N`, in layers.
pub(crate) struct Frontier<'a, B: Board, N> {
    run: &'a Run,
    ring: &'a Ring,
    pending: Pending,
    holds: PhantomData<fn(B, N)>,
    /// The positions that were given numbers so far.
    numbered: u32,
    /// The work of all threads so far.
    pub(crate) work: u64,
}

/// One thread's part in an expansion.
pub(crate) struct Worker<'s, 'a, B: Board, N, T> {
    pub(crate) meter: Meter<'a>,
    pub(crate) post: InsertBuffer<'s, 'a, B::Cell, N>,
    /// What this thread has gathered.
    pub(crate) tally: T,
}

type Keyed<C, N> = (Key, Layer<C, N>);
/// Is shown the number, board and note of a position. It is called through a pointer, so that the searches share the
/// code around it.
type Visit<'v, B, N, T> = &'v (dyn Fn(&mut Worker<B, N, T>, u32, &B, N) -> Result<(), Cut> + Sync);

/// Cells in a stretch of boards that a thread takes at once.
const CELLS_A_STRETCH: usize = 8192;

impl<'a, B: Board, N: Note> Frontier<'a, B, N> {
    pub(crate) fn new(run: &'a Run, ring: &'a Ring) -> Self {
        Self { run, ring, pending: Pending::default(), holds: PhantomData, numbered: 0, work: 0 }
    }

    /// Adds one board, outside an expansion.
    pub(crate) fn plant(&mut self, key: Key, board: &B, note: N) -> Result<(), Cut> {
        let mut buffer = InsertBuffer::new(self.run, &self.pending, self.ring.len);
        buffer.send(key, board.cells(), note)?;
        Ok(buffer.deliver()?)
    }

    /// The least key above `after`, or the least of all.
    pub(crate) fn key_after(&self, after: Option<Key>) -> Option<Key> {
        self.pending.key_after(after)
    }

    /// The boards in a layer so far.
    pub(crate) fn size(&self, key: Key) -> usize {
        self.pending.size::<B::Cell, N>(key)
    }

    /// Takes a layer off the frontier. Its positions get their numbers for good when it is expanded.
    pub(crate) fn take(&mut self, key: Key) -> Result<Layer<B::Cell, N>, OutOfMemory> {
        let shards = self.pending.take::<B::Cell, N>(key);
        let end = self.numbered as usize + shards.iter().flatten().map(|shard| shard.len()).sum::<usize>();
        let end = u32::try_from(end).ok().filter(|&end| end < u32::MAX).ok_or(OutOfMemory)?;
        Ok(Layer { numbers: self.numbered..end, shards })
    }

    /// Takes the layer with the least key.
    pub(crate) fn take_first(&mut self) -> Result<Option<Keyed<B::Cell, N>>, OutOfMemory> {
        self.key_after(None).map(|key| Ok((key, self.take(key)?))).transpose()
    }

    /// Shows `visit` each position of the layer last taken, on up to `threads`
    /// threads. `gather` gets each thread's tally, also when the budget runs out.
    pub(crate) fn expand<T: Default + Send>(
        &mut self,
        layer: &Layer<B::Cell, N>,
        threads: usize,
        visit: Visit<B, N, T>,
        gather: &mut dyn FnMut(T),
    ) -> Result<(), Cut> {
        let (run, ring, pending) = (self.run, self.ring, &self.pending);
        self.numbered = layer.numbers.end;
        let step = CELLS_A_STRETCH.div_ceil(ring.len);
        let mut stretches = Vec::new();
        for (first, shard) in layer.numbered() {
            stretches.extend((0..shard.len().div_ceil(step)).map(|stretch| (first, shard, stretch * step)));
        }
        let next = AtomicUsize::new(0);
        let work_through = |worker: &mut Worker<B, N, T>| {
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
            let post = InsertBuffer::new(run, pending, ring.len);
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
