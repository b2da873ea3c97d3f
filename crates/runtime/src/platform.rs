//! The clock, the threads and the large allocations of this machine.

pub(crate) use std::time::Instant;
use std::{panic, process, thread};

pub(crate) use memmap2::MmapMut as Block;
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

/// Runs `job` with the numbers 0 to `threads - 1`, number 0 on this thread.
pub(crate) fn fan_out(threads: usize, job: &(dyn Fn(usize) + Sync)) {
    thread::scope(|scope| {
        let others: Vec<_> = (1..threads).map(|number| scope.spawn(move || job(number))).collect();
        job(0);
        others.into_iter().for_each(|other| other.join().unwrap_or_else(|cause| panic::resume_unwind(cause)));
    });
}

/// Zeroed bytes that begin at a page.
pub(crate) fn zeroed_block(bytes: usize) -> Option<Block> {
    let block = Block::map_anon(bytes).ok()?;
    // Only a hint: a table on small pages works too, with more misses in the address cache.
    #[cfg(target_os = "linux")]
    let _ = block.advise(memmap2::Advice::HugePage);
    Some(block)
}
