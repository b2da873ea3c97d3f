//! The clock, the threads and the large allocations of this machine.

pub(crate) use std::time::Instant;
use std::{process, sync::Mutex, thread};

pub(crate) use memmap2::MmapMut as Block;
use rayon_core::{ThreadPool, ThreadPoolBuilder};
use sysinfo::{Pid, Process, ProcessRefreshKind, ProcessesToUpdate, System};

pub(crate) fn cores() -> usize {
    thread::available_parallelism().map_or(1, usize::from)
}

/// What the machine has free, within the limit of this process's own control group, such as a container's or a Slurm
/// job's. Where the system does not say, 2 GiB.
pub(crate) fn available_memory() -> u64 {
    let Ok(mut system) = System::new() else { return 2 << 30 };
    let (own, nothing) = (Pid::from_u32(process::id()), ProcessRefreshKind::nothing().without_tasks());
    system.refresh_memory();
    system.refresh_processes_specifics(ProcessesToUpdate::Some(&[own]), false, nothing);
    let limits = system.process(own).and_then(Process::cgroup_limits);
    system.available_memory().min(limits.map_or(u64::MAX, |limits| limits.total_memory))
}

/// Threads that are started when they are first needed, and wait from one job for the next.
#[derive(Default)]
pub(crate) struct Crew(Mutex<Option<ThreadPool>>);

impl Crew {
    /// Runs `job` with the numbers 0 to `threads - 1`, all at once, number 0 on this thread.
    pub(crate) fn fan_out(&self, threads: usize, job: &(dyn Fn(usize) + Sync)) {
        if threads <= 1 {
            return job(0);
        }
        // The pool is taken while it works, so a job that fans out in turn does not wait for its own crew.
        let idle = || self.0.lock().expect("no holder panics");
        let pool = idle().take().filter(|pool| pool.current_num_threads() + 1 >= threads);
        let pool = pool.unwrap_or_else(|| {
            ThreadPoolBuilder::new().num_threads(threads - 1).build().expect("the system starts a thread")
        });
        pool.in_place_scope(|scope| {
            // Jobs may wait for each other, so each gets a thread of its own, and none can be stolen.
            scope.spawn_broadcast(|_, thread| {
                if thread.index() + 1 < threads {
                    job(thread.index() + 1);
                }
            });
            job(0);
        });
        *idle() = Some(pool);
    }
}

/// Zeroed bytes that begin at a page.
pub(crate) fn zeroed_block(bytes: usize) -> Option<Block> {
    let block = Block::map_anon(bytes).ok()?;
    // Only a hint: a table on small pages works too, with more misses in the address cache.
    #[cfg(target_os = "linux")]
    let _ = block.advise(memmap2::Advice::HugePage);
    Some(block)
}
