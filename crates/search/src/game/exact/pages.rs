//! Large zeroed tables, on huge pages where the system has them.
#![allow(unsafe_code, reason = "views mapped memory as atomics, and prefetches")]

use std::{
    ops::{Deref, DerefMut},
    sync::atomic::AtomicU64,
};

use memmap2::{MmapMut, MmapRaw};

use crate::run::{Lease, OutOfMemory, Run};

const HUGE_PAGE: usize = 2 << 20;

pub(super) struct Pages<'a> {
    map: MmapMut,
    len: usize,
    lease: Lease<'a>,
}

impl<'a> Pages<'a> {
    pub(super) fn zeroed(run: &'a Run, len: usize) -> Result<Self, OutOfMemory> {
        // Linux aligns a map to huge pages only if it is a whole number of them.
        let bytes = if len < HUGE_PAGE / 2 { Some(len) } else { len.checked_next_multiple_of(HUGE_PAGE) };
        let (bytes, mut lease) = (bytes.ok_or(OutOfMemory)?, run.lease());
        lease.grow(bytes)?;
        let map = MmapMut::map_anon(bytes).map_err(|_| OutOfMemory)?;
        // Only a hint: a table on small pages works too, with more misses in the address cache.
        #[cfg(target_os = "linux")]
        let _ = map.advise(memmap2::Advice::HugePage);
        Ok(Self { map, len, lease })
    }
}

impl Deref for Pages<'_> {
    type Target = [u8];

    #[inline(always)]
    fn deref(&self) -> &[u8] {
        &self.map[..self.len]
    }
}

impl DerefMut for Pages<'_> {
    fn deref_mut(&mut self) -> &mut [u8] {
        &mut self.map[..self.len]
    }
}

/// Words that threads share.
pub(super) struct Atomics<'a> {
    map: MmapRaw,
    len: usize,
    _lease: Lease<'a>,
}

impl<'a> Atomics<'a> {
    pub(super) fn zeroed(run: &'a Run, len: usize) -> Result<Self, OutOfMemory> {
        let Pages { map, lease, .. } =
            Pages::zeroed(run, len.checked_mul(size_of::<u64>()).ok_or(OutOfMemory)?)?;
        Ok(Self { map: map.into(), len, _lease: lease })
    }
}

impl Deref for Atomics<'_> {
    type Target = [AtomicU64];

    #[inline(always)]
    fn deref(&self) -> &[AtomicU64] {
        // SAFETY: the map is private, writable, aligned to a page, at least `len` words long and zeroed at first. It
        // lives as long as `self`, and is only ever touched through these atomics.
        unsafe { std::slice::from_raw_parts(self.map.as_mut_ptr().cast(), self.len) }
    }
}

/// Starts loading an item into the second cache, which can wait for more lines at once than the first.
#[inline(always)]
pub(super) fn prefetch<T>(_item: &T) {
    // SAFETY: every x86-64 processor has this instruction, and it changes nothing that a program can see.
    #[cfg(target_arch = "x86_64")]
    unsafe {
        std::arch::x86_64::_mm_prefetch(std::ptr::from_ref(_item).cast(), std::arch::x86_64::_MM_HINT_T1);
    }
}
