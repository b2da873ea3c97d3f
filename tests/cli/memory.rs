//! `--memory` holds however many threads there are.

use std::{
    fs,
    io::{BufRead, BufReader, Write},
    process::Stdio,
};

use crate::run::command;

/// The most memory that a batch has held by the time of its first answer.
fn peak_bytes(arguments: &str, position: &str) -> u64 {
    let mut batch = command(&format!("{arguments} --position - --json"));
    let mut child = batch.stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
    writeln!(child.stdin.as_mut().unwrap(), "{position}").unwrap();
    BufReader::new(child.stdout.as_mut().unwrap()).read_line(&mut String::new()).unwrap();
    let status = fs::read_to_string(format!("/proc/{}/status", child.id())).unwrap();
    child.wait().unwrap();
    let line = status.lines().find(|line| line.starts_with("VmHWM")).unwrap();
    1024 * line.split_whitespace().nth(1).unwrap().parse::<u64>().unwrap()
}

#[test]
fn many_threads_keep_within_the_memory() {
    // A debug build's code takes more than the budget allows for the program itself.
    let program = peak_bytes("turn", "1/1");
    for (holes, players) in [(10_000, 8), (300, 2), (8, 2)] {
        let position = vec!["5 ".repeat(holes); players].join("/");
        for question in ["solve", "solve --margin", "turn", "turn --most", "census"] {
            let peak = peak_bytes(&format!("{question} --memory 30M --time 0.3 --threads 64"), &position);
            assert!(peak < program + 25_000_000, "{question} on {holes} holes took {peak} bytes");
        }
    }
}
