//! The layers that are still to be expanded, and the threads that expand one.

use std::{
    collections::BTreeMap,
    ops::Bound,
    sync::{
        Arc, Mutex,
        atomic::{AtomicUsize, Ordering::Relaxed},
    },
};

use super::{
    Cut, Layer, Note,
    outbox::{Outbox, Sheets, shares},
};
use crate::{
    board::{Board, Ring},
    run::{Meter, OutOfMemory, Run},
};

/// Boards with notes of type `N`, in layers with keys of type `K`.
pub(crate) struct Frontier<'a, K, B: Board, N> {
    run: &'a Run<'a>,
    ring: &'a Ring,
    sheets: Sheets<'a, K, B::Cell, N>,
    /// The positions that were given numbers so far.
    numbered: u32,
    /// The work of all threads so far.
    pub(crate) work: u64,
}

/// One thread's part in an expansion.
pub(crate) struct Worker<'s, 'a, K, B: Board, N, T> {
    pub(crate) meter: Meter<'a>,
    pub(crate) post: Outbox<'s, 'a, K, B::Cell, N>,
    /// What this thread has gathered.
    pub(crate) tally: T,
}

type Keyed<'a, K, C, N> = (K, Layer<'a, C, N>);

/// Cells in a stretch of boards that a thread takes at once.
const CELLS_A_STRETCH: usize = 8192;

impl<'a, K: Ord + Copy + Send, B: Board, N: Note> Frontier<'a, K, B, N> {
    pub(crate) fn new(run: &'a Run, ring: &'a Ring) -> Self {
        Self { run, ring, sheets: Mutex::new(BTreeMap::new()), numbered: 0, work: 0 }
    }

    /// Adds one board, outside an expansion.
    pub(crate) fn plant(&mut self, key: K, board: &B, note: N) -> Result<(), Cut> {
        let mut outbox = Outbox::new(self.run, &self.sheets, self.ring.len);
        outbox.send(key, board.cells(), note)?;
        Ok(outbox.deliver()?)
    }

    /// The least key above `after`, or the least of all.
    pub(crate) fn key_after(&self, after: Option<K>) -> Option<K> {
        let from = after.map_or(Bound::Unbounded, |key| Bound::Excluded((key, usize::MAX)));
        let sheets = self.sheets.lock().expect("no holder panics");
        sheets.range((from, Bound::Unbounded)).next().map(|(&(key, _), _)| key)
    }

    /// The boards in a layer so far.
    pub(crate) fn size(&self, key: K) -> usize {
        let sheets = self.sheets.lock().expect("no holder panics");
        let layer = sheets.range((key, 0)..(key, usize::MAX));
        layer.map(|(_, sheet)| sheet.lock().expect("no holder panics").len()).sum()
    }

    /// Takes a layer off the frontier. Its positions get their numbers for good when it is expanded.
    pub(crate) fn take(&mut self, key: K) -> Result<Layer<'a, B::Cell, N>, OutOfMemory> {
        let all = self.sheets.get_mut().expect("no holder panics");
        let take = |share| Arc::into_inner(all.remove(&(key, share))?)?.into_inner().ok();
        let sheets: Vec<_> = (0..shares(self.run)).map(take).collect();
        let end = self.numbered as usize + sheets.iter().flatten().map(|sheet| sheet.len()).sum::<usize>();
        let end = u32::try_from(end).ok().filter(|&end| end < u32::MAX).ok_or(OutOfMemory)?;
        Ok(Layer { numbers: self.numbered..end, sheets })
    }

    /// Takes the layer with the least key.
    pub(crate) fn take_first(&mut self) -> Result<Option<Keyed<'a, K, B::Cell, N>>, OutOfMemory> {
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
        let (run, ring, sheets) = (self.run, self.ring, &self.sheets);
        self.numbered = layer.numbers.end;
        let step = CELLS_A_STRETCH.div_ceil(ring.len);
        let stretches: Vec<_> = layer
            .numbered()
            .flat_map(|(first, sheet)| (0..sheet.len()).step_by(step).map(move |from| (first, sheet, from)))
            .collect();
        let next = AtomicUsize::new(0);
        let work_through = |worker: &mut Worker<K, B, N, T>| {
            let mut board = B::empty(ring);
            while let Some(&(first, sheet, from)) = stretches.get(next.fetch_add(1, Relaxed)) {
                for index in from..sheet.len().min(from + step) {
                    board.cells_mut()[..ring.len].copy_from_slice(sheet.board(index));
                    worker.meter.count_position();
                    worker.meter.spend(40 + ring.len as u64)?;
                    visit(worker, first + index as u32, &board, sheet.notes[index])?;
                }
            }
            Ok(worker.post.deliver()?)
        };
        let job = |_| {
            let post = Outbox::new(run, sheets, ring.len);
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
