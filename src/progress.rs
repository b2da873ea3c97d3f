//! A progress bar for a search, on a terminal only.

use std::{
    io::{self, IsTerminal},
    sync::mpsc::{self, Receiver, RecvTimeoutError},
    thread,
    time::{Duration, Instant},
};

use indicatif::{ProgressBar, ProgressStyle};
use relay_mancala::Budget;

use crate::{interrupt, view::words::counted};

/// Quick answers come before the first redraw, and so with no bar at all.
const REDRAW: Duration = Duration::from_millis(250);

/// Runs a search that Ctrl-C can cut short, with a bar that shows how much of its time is used.
pub fn watched<T>(budget: &Budget, search: impl FnOnce() -> T) -> T {
    interrupt::cancelling(&budget.monitor, || {
        if !io::stderr().is_terminal() {
            return search();
        }
        thread::scope(|scope| {
            let (_dropped_when_done, done) = mpsc::channel();
            scope.spawn(move || draw_until(&done, budget));
            search()
        })
    })
}

fn draw_until(done: &Receiver<()>, budget: &Budget) {
    let started = Instant::now();
    let style = ProgressStyle::with_template("{bar:20} {wide_msg}").expect("the template is well formed");
    let bar = ProgressBar::new(budget.time.as_millis() as u64).with_style(style);
    while done.recv_timeout(REDRAW) == Err(RecvTimeoutError::Timeout) {
        let (elapsed, progress) = (started.elapsed(), budget.monitor.progress());
        let mut parts = vec![format!("{} of {} s", elapsed.as_secs(), budget.time.as_secs_f64())];
        parts.extend((progress.positions > 0).then(|| counted(progress.positions, "position")));
        parts.extend(Some(progress.note).filter(|note| !note.is_empty()));
        bar.set_position(elapsed.as_millis() as u64);
        bar.set_message(parts.join(", "));
    }
    bar.finish_and_clear();
}
