//! A large zeroed table that threads share, on huge pages where the system has them.
#![allow(unsafe_code, reason = "views mapped memory as atomics, and prefetches")]

use std::{ops::Deref, sync::atomic::AtomicU64};

use memmap2::{MmapOptions, MmapRaw};

use crate::run::{Lease, OutOfMemory, Run};

pub(super) struct Atomics<'a> {
    map: MmapRaw,
    len: usize,
    _lease: Lease<'a>,
}

impl<'a> Atomics<'a> {
    pub(super) fn zeroed(run: &'a Run, len: usize) -> Result<Self, OutOfMemory> {
        let bytes = len.checked_mul(size_of::<AtomicU64>()).ok_or(OutOfMemory)?;
        let mut lease = run.lease();
        lease.grow(bytes)?;
        let map = MmapRaw::from(MmapOptions::new().len(bytes).map_anon().map_err(|_| OutOfMemory)?);
        // Only a hint: a table on small pages works too, with more misses in the address cache.
        #[cfg(target_os = "linux")]
        let _ = map.advise(memmap2::Advice::HugePage);
        Ok(Self { map, len, _lease: lease })
    }
}

impl Deref for Atomics<'_> {
    type Target = [AtomicU64];

    #[inline(always)]
    fn deref(&self) -> &[AtomicU64] {
        // SAFETY: the map is private, writable, aligned to a page, `len` items long and zeroed at first. It lives
        // as long as `self`, and is only ever touched through these atomics.
        unsafe { std::slice::from_raw_parts(self.map.as_mut_ptr().cast(), self.len) }
    }
}

/// Starts loading an item into the cache.
#[inline(always)]
pub(super) fn prefetch<T>(_item: &T) {
    // SAFETY: every x86-64 processor has this instruction, and it changes nothing that a program can see.
    #[cfg(target_arch = "x86_64")]
    unsafe {
        std::arch::x86_64::_mm_prefetch(std::ptr::from_ref(_item).cast(), std::arch::x86_64::_MM_HINT_T0);
    }
}
