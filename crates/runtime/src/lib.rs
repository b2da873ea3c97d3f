//! What the searches need of the machine: budgets, the clock, threads, and memory that is paid for before it is taken.
//!
//! All that differs from one kind of machine to another stands in `platform.rs`, and for WebAssembly in `browser.rs`.

mod budget;
#[cfg(not(target_family = "wasm"))]
mod files;
mod memory;
mod monitor;
mod pages;
#[cfg_attr(target_family = "wasm", path = "browser.rs")]
mod platform;
mod pool;
mod run;
mod tables;

pub use budget::Budget;
pub use memory::{Lease, OutOfMemory};
pub use monitor::{Monitor, Progress};
pub use pages::{Atomics, Pages, prefetch};
pub use pool::Pool;
pub use run::{Meter, Run, SOLO_WORK, Stopped};
pub use tables::{Seal, Tables};
