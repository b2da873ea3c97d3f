//! Long work with the GIL released, which Ctrl-C cancels.

use std::{panic, sync::mpsc, thread, time::Duration};

use pyo3::prelude::*;
use relay_mancala::Monitor;

use crate::errors::refused;

const BETWEEN_LOOKS: Duration = Duration::from_millis(50);

/// Python handles signals only on its main thread, so that one waits while another works.
pub(crate) fn interruptibly<T: Send>(
    py: Python,
    monitor: &Monitor,
    work: impl FnOnce() -> T + Send,
) -> PyResult<T> {
    py.detach(|| {
        thread::scope(|scope| {
            let (dropped_when_done, done) = mpsc::channel::<()>();
            let worker = scope.spawn(move || {
                let _held = dropped_when_done;
                work()
            });
            while done.recv_timeout(BETWEEN_LOOKS) == Err(mpsc::RecvTimeoutError::Timeout) {
                Python::attach(|py| py.check_signals()).inspect_err(|_| monitor.cancel())?;
            }
            Ok(worker.join().unwrap_or_else(|cause| panic::resume_unwind(cause)))
        })
    })
}

/// As good as for ever, and still safe to add to the clock.
const LONGEST_SECONDS: f64 = 1e9;

pub(crate) fn duration(seconds: f64) -> PyResult<Duration> {
    (seconds >= 0.0).ok_or_else(|| refused(format!("a time cannot be {seconds} seconds")))?;
    Ok(Duration::from_secs_f64(seconds.abs().min(LONGEST_SECONDS)))
}
