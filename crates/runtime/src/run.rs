//! Keeping a budget: the clock, the memory and the threads of one question.

use std::{
    sync::{
        Arc, Mutex,
        atomic::{AtomicBool, AtomicU64, Ordering::Relaxed},
    },
    time::Duration,
};

use crate::{
    Budget, Lease, Pool,
    memory::Account,
    platform::{Crew, Instant},
    pool::Seat,
};

/// The search must end: time is up, it was cancelled, or another thread has the answer.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Stopped;

/// One question being answered, shared by its threads.
pub struct Run {
    /// What the caller allows.
    pub budget: Budget,
    started: Instant,
    memory: Arc<Account>,
    most_threads: usize,
    positions: AtomicU64,
    halted: AtomicBool,
    seat: Seat,
    crew: Crew,
    _for_threads: Lease,
}

/// What a thread takes without a lease: its stack and its allocator's slack, and the boards in its hands.
const BYTES_A_THREAD: u64 = 512 << 10;
const THREAD_BYTES_A_CELL: u64 = 160;
/// More threads than this would only cost memory.
const MAX_THREADS: usize = 256;
/// Less work than this is done sooner than threads are started for it.
pub const SOLO_WORK: u64 = 2_000_000;

impl Run {
    /// A run on a small board that shares nothing.
    pub fn new(budget: &Budget) -> Self {
        Self::within(&Pool::new(budget), budget, 0)
    }

    /// A run on a board of so many cells, with only as many threads as a quarter of its memory pays for.
    pub fn within(pool: &Pool, budget: &Budget, cells: usize) -> Self {
        let (memory, each) =
            (pool.account(budget.memory), BYTES_A_THREAD + THREAD_BYTES_A_CELL * cells as u64);
        let threads = (memory.free() / 4 / each).min(budget.threads.min(MAX_THREADS) as u64).max(1);
        let (seat, mut for_threads) = (pool.seat(), Lease::on(&memory));
        // One thread runs even if another question has just taken the memory for it.
        // Its boards cannot be done without, so they are paid for before anything else is.
        let at_most = (each - BYTES_A_THREAD).max(memory.free() / 4).min(memory.free());
        let _ = for_threads.grow((threads.min(seat.threads() as u64) * each).min(at_most) as usize);
        Self {
            budget: budget.clone(),
            started: Instant::now(),
            memory,
            most_threads: threads as usize,
            positions: AtomicU64::new(0),
            halted: AtomicBool::new(false),
            seat,
            crew: Crew::default(),
            _for_threads: for_threads,
        }
    }

    /// The time since it began.
    pub fn elapsed(&self) -> Duration {
        self.started.elapsed()
    }

    /// Whether time is up or the caller has cancelled.
    pub fn is_spent(&self) -> bool {
        self.budget.monitor.is_cancelled() || self.elapsed() >= self.budget.time
    }

    /// Stops the other threads of [`in_parallel`](Self::in_parallel).
    pub fn halt(&self) {
        self.halted.store(true, Relaxed);
    }

    /// The threads to use now: its share beside the other questions of its pool.
    pub fn threads(&self) -> usize {
        self.most_threads.min(self.seat.threads())
    }

    /// The threads worth using for about this much work on each.
    pub fn threads_for(&self, work: u64) -> usize {
        if work < SOLO_WORK { 1 } else { self.threads() }
    }

    /// What [`threads`](Self::threads) never exceeds.
    pub fn most_threads(&self) -> usize {
        self.most_threads
    }

    /// Runs `job` with the numbers 0 to `threads - 1`, number 0 on this thread.
    pub fn in_parallel<T: Send>(&self, threads: usize, job: impl Fn(usize) -> T + Sync) -> Vec<T> {
        let results: Vec<Mutex<Option<T>>> = (0..threads).map(|_| Mutex::new(None)).collect();
        self.crew.fan_out(threads, &|number| {
            *results[number].lock().expect("no holder panics") = Some(job(number))
        });
        self.halted.store(false, Relaxed);
        results.into_iter().map(|result| result.into_inner().ok().flatten().expect("each job ran")).collect()
    }

    /// A count of work for one thread.
    pub fn meter(&self) -> Meter<'_> {
        Meter { run: self, work: 0, next_look: WORK_BETWEEN_LOOKS, positions: 0 }
    }

    /// An empty lease on the memory budget.
    pub fn lease(&self) -> Lease {
        Lease::on(&self.memory)
    }

    /// What leases can still take.
    pub fn free_memory(&self) -> u64 {
        self.memory.free()
    }

    /// The positions looked at so far. A meter adds its last ones when it is dropped.
    pub fn positions(&self) -> u64 {
        self.positions.load(Relaxed)
    }
}

/// One thread's count of its work, in units of very roughly a nanosecond.
/// Searches share time by this count and not by the clock, so that a run can be repeated.
pub struct Meter<'a> {
    run: &'a Run,
    work: u64,
    next_look: u64,
    positions: u64,
}

const WORK_BETWEEN_LOOKS: u64 = 200_000;

impl Meter<'_> {
    /// The work so far.
    pub fn work(&self) -> u64 {
        self.work
    }

    /// Counts a position for the report.
    #[inline]
    pub fn count_position(&mut self) {
        self.positions += 1;
    }

    /// Counts work, and looks at the clock every so often.
    #[inline]
    pub fn spend(&mut self, work: u64) -> Result<(), Stopped> {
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
