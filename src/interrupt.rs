//! Ctrl-C and SIGTERM: a search ends with what it knows; at any other time the process ends.
//!
//! SIGHUP is left alone, since a handler for it would undo `nohup`.

use std::{
    process,
    sync::{
        Mutex, MutexGuard, Once, PoisonError,
        atomic::{AtomicBool, Ordering},
    },
};

use relay_mancala::Monitor;

/// What shells report for a process ended by Ctrl-C.
const ENDED_BY_CTRL_C: i32 = 130;

static INTERRUPTED: AtomicBool = AtomicBool::new(false);
/// The monitor of the work under way, and how many guards it has.
static RUNNING: Mutex<Option<(Monitor, usize)>> = Mutex::new(None);

fn running() -> MutexGuard<'static, Option<(Monitor, usize)>> {
    RUNNING.lock().unwrap_or_else(PoisonError::into_inner)
}

/// Whether a search was interrupted, so that no further question should be started.
pub fn is_interrupted() -> bool {
    INTERRUPTED.load(Ordering::Relaxed)
}

/// While one exists, Ctrl-C and SIGTERM cancel a monitor instead of ending the process.
pub struct Guard(());

impl Guard {
    /// Guards that exist at the same time must be for the same monitor.
    pub fn new(monitor: &Monitor) -> Self {
        static HANDLERS: Once = Once::new();
        running().get_or_insert_with(|| (monitor.clone(), 0)).1 += 1;
        // Without a handler a signal still ends the process, so failing to set one is no reason to give up.
        HANDLERS.call_once(|| {
            drop(ctrlc::set_handler(on_ctrl_c));
            #[cfg(unix)]
            drop(watch_for_sigterm());
        });
        Self(())
    }
}

impl Drop for Guard {
    fn drop(&mut self) {
        running().take_if(|(_, guards)| {
            *guards -= 1;
            *guards == 0
        });
    }
}

/// Runs `work` under a [`Guard`].
pub fn cancelling<T>(monitor: &Monitor, work: impl FnOnce() -> T) -> T {
    let _guard = Guard::new(monitor);
    work()
}

/// Returns whether there was a search to cancel.
fn cancel_search() -> bool {
    let running = running();
    let Some((monitor, _)) = &*running else { return false };
    INTERRUPTED.store(true, Ordering::Relaxed);
    monitor.cancel();
    true
}

fn on_ctrl_c() {
    if is_interrupted() || !cancel_search() {
        process::exit(ENDED_BY_CTRL_C);
    }
}

#[cfg(unix)]
fn watch_for_sigterm() -> std::io::Result<()> {
    use signal_hook::{consts::SIGTERM, iterator::Signals, low_level::emulate_default_handler};

    let mut signals = Signals::new([SIGTERM])?;
    std::thread::spawn(move || {
        for signal in &mut signals {
            // A repeat must not lose the answer: `timeout` signals both the process and its group.
            if !cancel_search() && !is_interrupted() {
                drop(emulate_default_handler(signal));
            }
        }
    });
    Ok(())
}
