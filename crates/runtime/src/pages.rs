//! Large zeroed tables, on huge pages where the system has them.
#![allow(unsafe_code, reason = "views mapped memory as atomics, and prefetches")]

use std::{
    ops::{Deref, DerefMut},
    sync::atomic::{AtomicPtr, AtomicU64, Ordering::Relaxed},
};

use crate::{
    Lease, OutOfMemory, Run,
    platform::{Block, zeroed_block},
};

const HUGE_PAGE: usize = 2 << 20;

/// Bytes that begin at a page.
pub struct Pages {
    block: Block,
    len: usize,
    _lease: Lease,
}

impl Pages {
    /// So many zeros, paid for by a run.
    pub fn zeroed(run: &Run, len: usize) -> Result<Self, OutOfMemory> {
        // Linux aligns a map to huge pages only if it is a whole number of them.
        let bytes = if len < HUGE_PAGE / 2 { Some(len) } else { len.checked_next_multiple_of(HUGE_PAGE) };
        let (bytes, mut lease) = (bytes.ok_or(OutOfMemory)?, run.lease());
        lease.grow(bytes)?;
        Ok(Self { block: zeroed_block(bytes).ok_or(OutOfMemory)?, len, _lease: lease })
    }

    /// The first bytes of a mapped file, which count as memory like any others.
    pub(crate) fn of_block(run: &Run, block: Block, len: usize) -> Result<Self, OutOfMemory> {
        let mut lease = run.lease();
        lease.grow(block.len())?;
        Ok(Self { block, len, _lease: lease })
    }

    /// The rest of that file.
    pub(crate) fn beyond(&self) -> &[u8] {
        &self.block[self.len..]
    }
}

impl Deref for Pages {
    type Target = [u8];

    #[inline(always)]
    fn deref(&self) -> &[u8] {
        &self.block[..self.len]
    }
}

impl DerefMut for Pages {
    fn deref_mut(&mut self) -> &mut [u8] {
        &mut self.block[..self.len]
    }
}

/// Words that threads share.
pub struct Atomics {
    /// Into `pages`, whose bytes stay where they are when it moves.
    words: AtomicPtr<AtomicU64>,
    pages: Pages,
}

impl Atomics {
    /// So many zeros, paid for by a run.
    pub fn zeroed(run: &Run, len: usize) -> Result<Self, OutOfMemory> {
        let mut pages = Pages::zeroed(run, len.checked_mul(size_of::<u64>()).ok_or(OutOfMemory)?)?;
        let words = AtomicU64::from_mut_slice(bytemuck::cast_slice_mut(&mut pages)).as_mut_ptr();
        Ok(Self { words: AtomicPtr::new(words), pages })
    }
}

impl Deref for Atomics {
    type Target = [AtomicU64];

    #[inline(always)]
    fn deref(&self) -> &[AtomicU64] {
        // SAFETY: these are the words that `zeroed` viewed as atomics. They live as long as `self`, and are only ever
        // touched through this view.
        unsafe { std::slice::from_raw_parts(self.words.load(Relaxed), self.pages.len / size_of::<u64>()) }
    }
}

/// Starts loading an item into the second cache, which can wait for more lines at once than the first.
#[inline(always)]
pub fn prefetch<T>(_item: &T) {
    // SAFETY: every x86-64 processor has this instruction, and it changes nothing that a program can see.
    #[cfg(target_arch = "x86_64")]
    unsafe {
        std::arch::x86_64::_mm_prefetch(std::ptr::from_ref(_item).cast(), std::arch::x86_64::_MM_HINT_T1);
    }
}
