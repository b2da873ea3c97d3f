//! Timing a whole process.

use std::{
    io::{BufRead, BufReader, Read, Seek, Write},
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

/// Gives a command its first line, and the rest once it has printed one that starts with `mark`.
/// Returns how long it took to print one more for each of the rest, and all that it printed.
pub fn timed_after_first(command: &mut Command, input: &str, mark: &str) -> (Duration, String) {
    let child = command.stdin(Stdio::piped()).stdout(Stdio::piped()).spawn();
    let mut child = child.unwrap_or_else(|error| panic!("cannot run {command:?}: {error}"));
    let (mut sink, mut printed) = (child.stdin.take().expect("a pipe"), String::new());
    let mut source = BufReader::new(child.stdout.take().expect("a pipe"));
    let mut ask = |lines: &str| {
        let began = Instant::now();
        sink.write_all(lines.as_bytes()).expect("it reads its input");
        let answers = source.by_ref().lines().map_while(Result::ok).filter(|line| line.starts_with(mark));
        printed.extend(answers.take(lines.lines().count()).map(|line| line + "\n"));
        began.elapsed()
    };
    let (first, rest) = input.split_at(input.find('\n').expect("a first line") + 1);
    ask(first);
    let time = ask(rest);
    drop(sink);
    child.wait().expect("it ends with its input");
    (time, printed)
}

/// Of some runs that each give several times: the middle one by their sum, or the slower of the middle two.
pub fn median(runs: usize, mut run: impl FnMut() -> Vec<Duration>) -> Vec<Duration> {
    let mut all = vec![run()];
    while all.len() < runs && all.iter().flatten().sum::<Duration>() < Duration::from_secs(5) {
        all.push(run());
    }
    all.sort_unstable_by_key(|times| times.iter().sum::<Duration>());
    all.swap_remove(all.len() / 2)
}
