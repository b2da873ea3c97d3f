//! A large zeroed table that threads share, on huge pages where the system has them.
#![allow(unsafe_code, reason = "views mapped memory as atomics, and prefetches")]

use std::{
    marker::PhantomData,
    ops::Deref,
    sync::atomic::{AtomicI8, AtomicU64},
};

use memmap2::{MmapOptions, MmapRaw};

use crate::run::{Lease, OutOfMemory, Run};

/// # Safety
/// The type is an atomic integer, for which all zeros are a value.
pub(super) unsafe trait Atomic {}
unsafe impl Atomic for AtomicI8 {}
unsafe impl Atomic for AtomicU64 {}

pub(super) struct Atomics<'a, T> {
    items: PhantomData<T>,
    map: MmapRaw,
    len: usize,
    _lease: Lease<'a>,
}

impl<'a, T: Atomic> Atomics<'a, T> {
    pub(super) fn zeroed(run: &'a Run, len: usize) -> Result<Self, OutOfMemory> {
        let bytes = len.checked_mul(size_of::<T>()).ok_or(OutOfMemory)?;
        let mut lease = run.lease();
        lease.grow(bytes)?;
        let map = MmapRaw::from(MmapOptions::new().len(bytes).map_anon().map_err(|_| OutOfMemory)?);
        // Only a hint: a table on small pages works too, with more misses in the address cache.
        #[cfg(target_os = "linux")]
        let _ = map.advise(memmap2::Advice::HugePage);
        Ok(Self { items: PhantomData, map, len, _lease: lease })
    }
}

impl<T: Atomic> Deref for Atomics<'_, T> {
    type Target = [T];

    #[inline(always)]
    fn deref(&self) -> &[T] {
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
