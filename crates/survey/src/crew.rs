//! Threads that each run one search at a time, and stop together.

use std::{
    sync::{
        Mutex, MutexGuard,
        atomic::{AtomicBool, Ordering::SeqCst},
        mpsc::{self, RecvTimeoutError},
    },
    thread,
    time::Duration,
};

use relay_mancala_solver::{Budget, Monitor};

use crate::Error;

const TICK: Duration = Duration::from_millis(50);
/// As much as a program's main thread usually has.
const STACK_BYTES: usize = 8 << 20;

/// A search holds back part of its memory for its stack and small buffers. With less than this, that part is too small.
const LEAST_SHARE: u64 = 12 << 20;
/// For SQLite's caches and the cells that are being read.
const STORE_BYTES: u64 = 4 << 20;

/// The memory for each of the two queues: the open cells, and the findings not yet committed.
pub(crate) fn queue_memory(whole: &Budget) -> u64 {
    whole.memory / 16
}

/// What is left of a budget for the searches, with no more threads than it has room for.
pub(crate) fn for_searches(whole: &Budget) -> Budget {
    let memory = (whole.memory - 2 * queue_memory(whole)).saturating_sub(STORE_BYTES).max(whole.memory / 2);
    let threads = (whole.threads as u64).min(memory / LEAST_SHARE).max(1) as usize;
    Budget { memory, threads, ..whole.clone() }
}

pub(crate) fn locked<T>(shared: &Mutex<T>) -> MutexGuard<'_, T> {
    shared.lock().expect("another thread of the survey has panicked")
}

/// One thread's share of a budget.
pub(crate) struct Worker<'a> {
    whole: &'a Budget,
    stopped: &'a AtomicBool,
    /// That of the search under way. Each has its own, which counts its positions alone.
    monitor: Mutex<Monitor>,
}

/// What each of a budget's threads has of it.
pub(crate) fn share_of(whole: &Budget) -> Budget {
    Budget { memory: whole.memory / whole.threads.max(1) as u64, threads: 1, ..whole.clone() }
}

impl Worker<'_> {
    /// The budget for the next search.
    pub fn budget(&self, time: Duration, seed: u64) -> Budget {
        let monitor = Monitor::default();
        locked(&self.monitor).clone_from(&monitor);
        Budget { time, seed, monitor, ..share_of(self.whole) }
    }

    /// Whether the whole budget was cancelled, or something has failed.
    pub fn is_stopped(&self) -> bool {
        self.stopped.load(SeqCst) || self.whole.monitor.is_cancelled()
    }
}

/// Runs `work` on each of the budget's threads, and `tick` on this one every so often, until all are done.
/// The first error stops the rest.
pub(crate) fn work_together(
    whole: &Budget,
    work: impl Fn(&Worker) -> Result<(), Error> + Sync,
    mut tick: impl FnMut() -> Result<(), Error>,
) -> Result<(), Error> {
    let stopped = &AtomicBool::new(false);
    let workers: Vec<Worker> =
        (0..whole.threads.max(1)).map(|_| Worker { whole, stopped, monitor: Mutex::default() }).collect();
    thread::scope(|scope| {
        let (done, results) = mpsc::channel();
        let mut result = workers.iter().try_for_each(|worker| {
            let (done, work) = (done.clone(), &work);
            let thread = thread::Builder::new().stack_size(STACK_BYTES);
            thread.spawn_scoped(scope, move || done.send(work(worker)).is_ok()).map(drop).map_err(Error::Io)
        });
        drop(done);
        loop {
            stopped.store(result.is_err(), SeqCst);
            for worker in workers.iter().filter(|worker| worker.is_stopped()) {
                locked(&worker.monitor).cancel();
            }
            result = match results.recv_timeout(TICK) {
                Ok(ended) => result.and(ended),
                Err(RecvTimeoutError::Timeout) => result.and_then(|()| tick()),
                Err(RecvTimeoutError::Disconnected) => return result,
            };
        }
    })
}
