//! Keeping a budget: the clock, the memory and the threads of one question.

use std::{
    sync::atomic::{AtomicBool, AtomicU64, Ordering::Relaxed},
    thread,
    time::{Duration, Instant},
};

use crate::{Budget, Effort};

/// The search must end: time is up, it was cancelled, or another thread has the answer.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Stopped;

/// The memory budget has no room for more.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct OutOfMemory;

/// One question being answered, shared by its threads.
pub(crate) struct Run<'a> {
    pub(crate) budget: &'a Budget,
    started: Instant,
    leased: AtomicU64,
    positions: AtomicU64,
    halted: AtomicBool,
    threads: usize,
}

/// Memory that no lease covers: the program itself, its stacks and its small buffers.
const UNLEASED_BYTES: u64 = 6 << 20;
/// What a thread takes without a lease: its stack and its allocator's slack, and the boards in its hands.
const BYTES_A_THREAD: u64 = 512 << 10;
const THREAD_BYTES_A_CELL: u64 = 96;
/// More threads than this would only cost memory.
const MAX_THREADS: usize = 256;

impl<'a> Run<'a> {
    pub(crate) fn new(budget: &'a Budget) -> Self {
        Self::on_cells(budget, 0)
    }

    /// A run on a board of this size, with only as many threads as a quarter of the memory pays for.
    pub(crate) fn on_cells(budget: &'a Budget, cells: usize) -> Self {
        let each = BYTES_A_THREAD + THREAD_BYTES_A_CELL * cells as u64;
        let threads = (budget.memory / 4 / each).min(budget.threads.min(MAX_THREADS) as u64).max(1);
        Self {
            budget,
            started: Instant::now(),
            threads: threads as usize,
            leased: AtomicU64::new((UNLEASED_BYTES + threads * each).min(budget.memory / 2)),
            positions: AtomicU64::new(0),
            halted: AtomicBool::new(false),
        }
    }

    pub(crate) fn elapsed(&self) -> Duration {
        self.started.elapsed()
    }

    /// Whether time is up or the caller has cancelled.
    pub(crate) fn is_spent(&self) -> bool {
        self.budget.monitor.is_cancelled() || self.elapsed() >= self.budget.time
    }

    /// Stops the other threads of [`in_parallel`](Self::in_parallel).
    pub(crate) fn halt(&self) {
        self.halted.store(true, Relaxed);
    }

    pub(crate) fn threads(&self) -> usize {
        self.threads
    }

    /// Runs `job` with the numbers 0 to `threads - 1`, number 0 on this thread.
    pub(crate) fn in_parallel<T: Send>(&self, threads: usize, job: impl Fn(usize) -> T + Sync) -> Vec<T> {
        let job = &job;
        let results = thread::scope(|scope| {
            let others: Vec<_> = (1..threads).map(|number| scope.spawn(move || job(number))).collect();
            let joined = others
                .into_iter()
                .map(|other| other.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic)));
            std::iter::once(job(0)).chain(joined).collect()
        });
        self.halted.store(false, Relaxed);
        results
    }

    pub(crate) fn meter(&self) -> Meter<'_> {
        Meter { run: self, work: 0, next_look: WORK_BETWEEN_LOOKS, positions: 0 }
    }

    /// An empty lease on the memory budget.
    pub(crate) fn lease(&self) -> Lease<'_> {
        Lease { run: self, bytes: 0 }
    }

    pub(crate) fn free_memory(&self) -> u64 {
        self.budget.memory.saturating_sub(self.leased.load(Relaxed))
    }

    /// The cost so far. A meter adds its last positions when it is dropped.
    pub(crate) fn effort(&self, method: &'static str) -> Effort {
        Effort {
            method,
            positions_searched: self.positions.load(Relaxed),
            seconds: self.elapsed().as_secs_f64(),
        }
    }
}

/// One thread's count of its work, in units of very roughly a nanosecond.
/// Searches share time by this count and not by the clock, so that a run can be repeated.
pub(crate) struct Meter<'a> {
    run: &'a Run<'a>,
    work: u64,
    next_look: u64,
    positions: u64,
}

const WORK_BETWEEN_LOOKS: u64 = 200_000;

impl Meter<'_> {
    pub(crate) fn work(&self) -> u64 {
        self.work
    }

    #[inline]
    pub(crate) fn count_position(&mut self) {
        self.positions += 1;
    }

    /// Counts work, and looks at the clock every so often.
    #[inline]
    pub(crate) fn spend(&mut self, work: u64) -> Result<(), Stopped> {
        self.work += work;
        if self.work < self.next_look { Ok(()) } else { self.look() }
    }

    #[cold]
    fn look(&mut self) -> Result<(), Stopped> {
        self.report();
        if self.run.halted.load(Relaxed) || self.run.is_spent() {
            return Err(Stopped);
        }
        self.next_look = self.work + WORK_BETWEEN_LOOKS;
        Ok(())
    }

    fn report(&mut self) {
        let positions = std::mem::take(&mut self.positions);
        self.run.positions.fetch_add(positions, Relaxed);
        self.run.budget.monitor.count(positions);
    }
}

impl Drop for Meter<'_> {
    fn drop(&mut self) {
        self.report();
    }
}

/// A share of the memory budget, given back when it is dropped.
pub(crate) struct Lease<'a> {
    run: &'a Run<'a>,
    bytes: u64,
}

impl Lease<'_> {
    /// Takes more of the budget. Call it before allocating.
    pub(crate) fn grow(&mut self, bytes: usize) -> Result<(), OutOfMemory> {
        let within_budget =
            |leased: u64| leased.checked_add(bytes as u64).filter(|&sum| sum <= self.run.budget.memory);
        self.run.leased.try_update(Relaxed, Relaxed, within_budget).map_err(|_| OutOfMemory)?;
        self.bytes += bytes as u64;
        Ok(())
    }

    pub(crate) fn shrink(&mut self, bytes: usize) {
        self.bytes -= bytes as u64;
        self.run.leased.fetch_sub(bytes as u64, Relaxed);
    }

    /// Makes room for `more` items in a vector whose whole capacity this lease pays for.
    #[inline]
    pub(crate) fn reserve<T>(&mut self, items: &mut Vec<T>, more: usize) -> Result<(), OutOfMemory> {
        let old = items.capacity();
        if old - items.len() < more {
            let new = (items.len() + more).max(old + old / 2).max(16);
            // While the items move, both buffers exist.
            self.grow(new * size_of::<T>())?;
            items.reserve_exact(new - items.len());
            self.shrink(old * size_of::<T>());
        }
        Ok(())
    }
}

impl Drop for Lease<'_> {
    fn drop(&mut self) {
        self.shrink(self.bytes as usize);
    }
}
