//! What a caller allows a search, and how she watches or cancels it.

use std::{
    process,
    sync::{
        Arc, Mutex,
        atomic::{AtomicBool, AtomicU64, Ordering::Relaxed},
    },
    thread,
    time::Duration,
};

use sysinfo::{Pid, Process, ProcessRefreshKind, ProcessesToUpdate};

/// The limits of one search.
#[derive(Clone, Debug)]
pub struct Budget {
    /// Wall-clock time.
    pub time: Duration,
    /// Bytes of memory, taken as needed.
    pub memory: u64,
    /// Threads. With one, none is spawned and a seed repeats its run.
    pub threads: usize,
    /// The seed of the randomised searches.
    pub seed: u64,
    /// Reports progress, and cancels.
    pub monitor: Monitor,
}

impl Default for Budget {
    /// A minute, half of the available memory, all cores and seed 0.
    fn default() -> Self {
        Self {
            time: Duration::from_secs(60),
            memory: available_memory() / 2,
            threads: thread::available_parallelism().map_or(1, usize::from),
            seed: 0,
            monitor: Monitor::default(),
        }
    }
}

/// What the machine has free, within the limit of this process's own control group, such as a container's or a Slurm
/// job's. Where the system does not say, 2 GiB.
fn available_memory() -> u64 {
    let Ok(mut system) = sysinfo::System::new() else { return 2 << 30 };
    system.refresh_memory();
    let own = Pid::from_u32(process::id());
    system.refresh_processes_specifics(
        ProcessesToUpdate::Some(&[own]),
        false,
        ProcessRefreshKind::nothing().without_tasks(),
    );
    let limits = system.process(own).and_then(Process::cgroup_limits);
    system.available_memory().min(limits.map_or(u64::MAX, |limits| limits.total_memory))
}

/// A handle on running searches. Its clones share one state, so another thread can hold one.
#[derive(Clone, Debug, Default)]
pub struct Monitor(Arc<Shared>);

#[derive(Debug, Default)]
struct Shared {
    cancelled: AtomicBool,
    positions: AtomicU64,
    note: Mutex<String>,
}

/// How far the searches have come.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Progress {
    /// The positions looked at so far.
    pub positions: u64,
    /// What is known so far, such as "best haul 31". It may be empty.
    pub note: String,
}

impl Monitor {
    /// Makes the searches end with what they know.
    pub fn cancel(&self) {
        self.0.cancelled.store(true, Relaxed);
    }

    /// Whether [`cancel`](Self::cancel) was called.
    pub fn is_cancelled(&self) -> bool {
        self.0.cancelled.load(Relaxed)
    }

    /// The progress so far.
    pub fn progress(&self) -> Progress {
        Progress {
            positions: self.0.positions.load(Relaxed),
            note: self.0.note.lock().expect("no holder panics").clone(),
        }
    }

    pub(crate) fn count(&self, positions: u64) {
        self.0.positions.fetch_add(positions, Relaxed);
    }

    pub(crate) fn set_note(&self, note: String) {
        *self.0.note.lock().expect("no holder panics") = note;
    }
}
