//! The functions that `crates/web/site/solver/instance.js` gives the module.
#![allow(unsafe_code, reason = "calls JavaScript")]

use std::io::{self, Read};

#[link(wasm_import_module = "host")]
unsafe extern "C" {
    /// Milliseconds that never run backwards.
    #[cfg(feature = "solver")]
    pub(crate) safe fn now() -> f64;
    /// Whether the answer is no longer wanted. Asking is slow.
    #[cfg(feature = "solver")]
    pub(crate) safe fn is_stopped() -> bool;
    fn receive(buffer: *mut u8, room: usize) -> usize;
    fn send(kind: Message, text: *const u8, length: usize);
}

/// The bytes of the request in hand.
pub(crate) struct Request;

impl Read for Request {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        // SAFETY: the host writes at most `room` bytes, and keeps no view of them.
        Ok(unsafe { receive(buffer.as_mut_ptr(), buffer.len()) })
    }
}

#[repr(u32)]
pub(crate) enum Message {
    Reply,
    Refusal,
    Crash,
    #[cfg(feature = "solver")]
    Progress,
}

impl Message {
    pub(crate) fn send(self, text: &str) {
        // SAFETY: the host copies these bytes before it returns.
        unsafe { send(self, text.as_ptr(), text.len()) }
    }
}
