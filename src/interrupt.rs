//! Ctrl-C: a search ends with what it knows; at any other time, or pressed twice, the process ends.

use std::{
    process,
    sync::{
        Mutex, MutexGuard, Once, PoisonError,
        atomic::{AtomicBool, Ordering},
    },
};

use relay_mancala::Monitor;

/// What shells report for a process ended by Ctrl-C.
const INTERRUPTED: i32 = 130;

static PRESSED: AtomicBool = AtomicBool::new(false);
static RUNNING: Mutex<Option<Monitor>> = Mutex::new(None);

fn running() -> MutexGuard<'static, Option<Monitor>> {
    RUNNING.lock().unwrap_or_else(PoisonError::into_inner)
}

/// Whether Ctrl-C was pressed, so that no further question should be started.
pub fn is_interrupted() -> bool {
    PRESSED.load(Ordering::Relaxed)
}

/// Runs `work`, during which Ctrl-C cancels `monitor` instead of ending the process.
pub fn cancelling<T>(monitor: &Monitor, work: impl FnOnce() -> T) -> T {
    static HANDLER: Once = Once::new();
    let outer = running().replace(monitor.clone());
    // Without a handler Ctrl-C still ends the process, so failing to set one is no reason to give up.
    HANDLER.call_once(|| drop(ctrlc::set_handler(on_ctrl_c)));
    let result = work();
    *running() = outer;
    result
}

fn on_ctrl_c() {
    match &*running() {
        Some(monitor) if !PRESSED.swap(true, Ordering::Relaxed) => monitor.cancel(),
        _ => process::exit(INTERRUPTED),
    }
}
