//! What stands for `platform.rs` in WebAssembly: the host's clock, one thread, and plain allocations.

use std::{
    ops::{Deref, DerefMut},
    time::Duration,
};

#[allow(unsafe_code, reason = "the host's function takes nothing, and returns a number")]
#[link(wasm_import_module = "host")]
unsafe extern "C" {
    /// Milliseconds that never run backwards.
    safe fn now() -> f64;
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Instant(f64);

impl Instant {
    pub(crate) fn now() -> Self {
        Self(now())
    }

    pub(crate) fn elapsed(&self) -> Duration {
        Duration::from_secs_f64((now() - self.0) / 1000.0)
    }
}

pub(crate) fn cores() -> usize {
    1
}

/// A module cannot ask, so its host sets the budget.
pub(crate) fn available_memory() -> u64 {
    2 << 30
}

#[derive(Default)]
pub(crate) struct Crew(());

impl Crew {
    /// Runs `job` with the number 0.
    pub(crate) fn fan_out(&self, threads: usize, job: &(dyn Fn(usize) + Sync)) {
        assert!(threads <= 1, "a module has one thread");
        job(0);
    }
}

const PAGE: usize = 4096;

pub(crate) struct Block {
    bytes: Box<[u8]>,
    start: usize,
}

impl Deref for Block {
    type Target = [u8];

    #[inline(always)]
    fn deref(&self) -> &[u8] {
        &self.bytes[self.start..]
    }
}

impl DerefMut for Block {
    fn deref_mut(&mut self) -> &mut [u8] {
        &mut self.bytes[self.start..]
    }
}

/// At least so many zeroed bytes that begin at a page.
pub(crate) fn zeroed_block(bytes: usize) -> Option<Block> {
    let bytes: Box<[u8]> = bytemuck::try_zeroed_slice_box(bytes.checked_add(PAGE)?).ok()?;
    Some(Block { start: bytes.as_ptr().addr().wrapping_neg() % PAGE, bytes })
}
