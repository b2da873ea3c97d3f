//! Signals and closed pipes.

use std::{
    fs,
    io::{self, BufRead, BufReader, Read, Write},
    os::unix::process::ExitStatusExt,
    process::{Child, Command, Stdio},
    thread,
    time::Duration,
};

use crate::run::{BINARY, Ran, command, mancala_in};

const BATCH: &str = "turn --most --threads 1 --time 100 --json --position -";

fn send(signal: &str, child: &Child) {
    let kill = format!("kill -{signal} {}", child.id());
    assert!(Command::new("sh").args(["-c", &kill]).status().unwrap().success());
}

fn ends_with_what_is_known(signals: &[&str]) {
    let mut child = command(BATCH).stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
    let hard = vec!["5 ".repeat(200); 2].join("/");
    writeln!(child.stdin.as_mut().unwrap(), "1/1\n{hard}\n1/1").unwrap();

    // The first answer shows that the process is up and about to start the long search.
    let (mut output, mut text) = (BufReader::new(child.stdout.take().unwrap()), String::new());
    output.read_line(&mut text).unwrap();
    thread::sleep(Duration::from_millis(500));
    for signal in signals {
        send(signal, &child);
    }
    output.read_to_string(&mut text).unwrap();

    let objects = Ran { stdout: text, ..child.wait_with_output().unwrap().into() }.exits(3).objects();
    assert_eq!(objects.len(), 2, "the rest of the batch is dropped");
    assert_eq!(objects[1]["exact"], false);
    assert!(objects[1]["most"].as_u64() > Some(0) && objects[1]["seconds"].as_f64() < Some(100.0));
}

#[test]
fn ctrl_c_ends_a_search_with_what_is_known() {
    ends_with_what_is_known(&["INT"]);
}

#[test]
fn sigterm_ends_a_search_with_what_is_known_even_if_it_comes_twice() {
    ends_with_what_is_known(&["TERM", "TERM"]);
}

#[test]
fn a_hangup_under_nohup_ends_nothing_and_sigterm_ends_a_process_that_waits() {
    let mut nohup = Command::new("nohup");
    nohup.arg(BINARY).args(BATCH.split(' ')).stdin(Stdio::piped()).stdout(Stdio::piped());
    let mut child = nohup.spawn().unwrap();
    let (mut input, mut output) =
        (child.stdin.take().unwrap(), BufReader::new(child.stdout.take().unwrap()).lines());
    for _ in 0..3 {
        writeln!(input, "1/1").unwrap();
        assert!(output.next().unwrap().unwrap().contains("\"exact\":true"));
        send("HUP", &child);
    }
    send("TERM", &child);
    assert_eq!(child.wait().unwrap().signal(), Some(15));
}

#[test]
fn sigterm_ends_a_survey_with_its_export() {
    let folder = tempfile::tempdir().unwrap();
    let mut survey = command("survey -n 1..200 -k 5 --only turn --threads 1 --store s.db --csv s.csv --json");
    let child = survey.current_dir(&folder).stdout(Stdio::piped()).spawn().unwrap();
    // A recorded cell shows that the survey is under way.
    for _ in 0..600 {
        if mancala_in(&folder, "survey export --store s.db --csv -").stdout.contains("\n1,5,") {
            break;
        }
        thread::sleep(Duration::from_millis(100));
    }
    send("TERM", &child);
    assert_eq!(Ran::from(child.wait_with_output().unwrap()).exits(3).object()["ending"], "interrupted");
    assert!(fs::read_to_string(folder.path().join("s.csv")).unwrap().contains("\n1,5,"));
}

#[test]
fn a_closed_pipe_ends_quietly_and_the_proof_is_still_saved() {
    let folder = tempfile::tempdir().unwrap();
    for arguments in
        ["turn --proof p.json", "verify p.json", "solve --json", "replay a3", "man", "completions zsh"]
    {
        let (reader, writer) = io::pipe().unwrap();
        drop(reader);
        let output = command(arguments).current_dir(&folder).stdout(writer).output().unwrap();
        assert_eq!(Ran::from(output).exits(0).stderr, "", "{arguments}");
    }
}
