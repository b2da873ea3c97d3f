//! Timing a whole process.

use std::{
    io::{Seek, Write},
    process::{Command, Stdio},
    time::{Duration, Instant},
};

/// Runs a command to its end. Returns how long it took, and what it printed.
pub fn timed(command: &mut Command, input: &str) -> (Duration, String) {
    let mut file = tempfile::tempfile().expect("a temporary file");
    file.write_all(input.as_bytes()).and_then(|()| file.rewind()).expect("room for the input");
    let began = Instant::now();
    let output = command.stdin(file).stderr(Stdio::inherit()).output();
    let output = output.unwrap_or_else(|error| panic!("cannot run {command:?}: {error}"));
    (began.elapsed(), String::from_utf8_lossy(&output.stdout).into_owned())
}

/// The middle one of some runs, or the slower of the middle two.
pub fn median(runs: usize, mut run: impl FnMut() -> Duration) -> Duration {
    let mut times = vec![run()];
    while times.len() < runs && times.iter().sum::<Duration>() < Duration::from_secs(20) {
        times.push(run());
    }
    times.sort_unstable();
    times[times.len() / 2]
}
