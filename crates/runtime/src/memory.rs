//! Accounts of memory, and leases on them.

use std::sync::{
    Arc,
    atomic::{AtomicU64, Ordering::Relaxed},
};

/// The memory budget has no room for more.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct OutOfMemory;

/// A limit on leases. What is taken from an account is taken from its parent too.
#[derive(Debug)]
pub(crate) struct Account {
    limit: u64,
    leased: AtomicU64,
    parent: Option<Arc<Self>>,
}

impl Account {
    pub(crate) fn open(limit: u64, parent: Option<Arc<Self>>) -> Arc<Self> {
        Arc::new(Self { limit, leased: AtomicU64::new(0), parent })
    }

    pub(crate) fn free(&self) -> u64 {
        let own = self.limit - self.leased.load(Relaxed);
        self.parent.as_ref().map_or(own, |parent| parent.free().min(own))
    }

    fn take(&self, bytes: u64) -> Result<(), OutOfMemory> {
        let within_limit = |leased: u64| leased.checked_add(bytes).filter(|&sum| sum <= self.limit);
        self.leased.try_update(Relaxed, Relaxed, within_limit).map_err(|_| OutOfMemory)?;
        let taken = self.parent.as_ref().map_or(Ok(()), |parent| parent.take(bytes));
        taken.inspect_err(|_| _ = self.leased.fetch_sub(bytes, Relaxed))
    }

    fn give_back(&self, bytes: u64) {
        self.leased.fetch_sub(bytes, Relaxed);
        self.parent.iter().for_each(|parent| parent.give_back(bytes));
    }
}

/// A share of a memory budget, given back when it is dropped. It may outlive the question that took it.
#[derive(Debug)]
pub struct Lease {
    account: Arc<Account>,
    bytes: u64,
}

impl Lease {
    pub(crate) fn on(account: &Arc<Account>) -> Self {
        Self { account: account.clone(), bytes: 0 }
    }

    /// What it holds.
    pub fn bytes(&self) -> u64 {
        self.bytes
    }

    /// Takes more of the budget. Call it before allocating.
    pub fn grow(&mut self, bytes: usize) -> Result<(), OutOfMemory> {
        self.account.take(bytes as u64)?;
        self.bytes += bytes as u64;
        Ok(())
    }

    /// Gives some of it back.
    pub fn shrink(&mut self, bytes: usize) {
        self.bytes -= bytes as u64;
        self.account.give_back(bytes as u64);
    }

    /// Makes room for `more` items in a vector whose whole capacity this lease pays for.
    #[inline]
    pub fn reserve<T>(&mut self, items: &mut Vec<T>, more: usize) -> Result<(), OutOfMemory> {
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

impl Drop for Lease {
    fn drop(&mut self) {
        self.account.give_back(self.bytes);
    }
}
