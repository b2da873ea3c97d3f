//! What questions that run at the same time share: the memory, and the cores.

use std::sync::{
    Arc,
    atomic::{AtomicUsize, Ordering::Relaxed},
};

use crate::{Budget, Lease, memory::Account};

/// Memory that no lease covers: the program itself and its small buffers.
const UNLEASED_BYTES: u64 = 9 << 20;

/// A memory budget for many questions, and a count of those under way.
#[derive(Debug)]
pub struct Pool {
    memory: Arc<Account>,
    threads: usize,
    running: Arc<AtomicUsize>,
}

impl Pool {
    /// A pool that keeps the whole process within a budget's memory, and shares out its threads.
    pub fn new(&Budget { memory, threads, .. }: &Budget) -> Self {
        let memory = Account::open(memory - UNLEASED_BYTES.min(memory / 3), None);
        Self { memory, threads: threads.max(1), running: Arc::default() }
    }

    /// An empty lease, for what no single question pays for.
    pub fn lease(&self) -> Lease {
        Lease::on(&self.memory)
    }

    pub(crate) fn account(&self, limit: u64) -> Arc<Account> {
        Account::open(limit, Some(self.memory.clone()))
    }

    pub(crate) fn seat(&self) -> Seat {
        self.running.fetch_add(1, Relaxed);
        Seat { running: self.running.clone(), threads: self.threads }
    }
}

/// One question's place among those under way.
pub(crate) struct Seat {
    running: Arc<AtomicUsize>,
    threads: usize,
}

impl Seat {
    /// Its share of the pool's threads, which grows as other questions end.
    pub(crate) fn threads(&self) -> usize {
        self.threads.div_ceil(self.running.load(Relaxed))
    }
}

impl Drop for Seat {
    fn drop(&mut self) {
        self.running.fetch_sub(1, Relaxed);
    }
}
