//! Ctrl-C and closed pipes.

use std::{
    io::{self, BufRead, BufReader, Read, Write},
    process::{Command, Stdio},
    thread,
    time::Duration,
};

use crate::run::{Ran, command};

#[test]
fn ctrl_c_ends_a_search_with_what_is_known() {
    let mut search = command("turn --most --threads 1 --time 100 --json --position -");
    let mut child = search.stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
    let hard = vec!["5 ".repeat(200); 2].join("/");
    writeln!(child.stdin.as_mut().unwrap(), "1/1\n{hard}\n1/1").unwrap();

    // The first answer shows that the process is up and about to start the long search.
    let (mut output, mut text) = (BufReader::new(child.stdout.take().unwrap()), String::new());
    output.read_line(&mut text).unwrap();
    thread::sleep(Duration::from_millis(500));
    assert!(
        Command::new("sh").args(["-c", &format!("kill -INT {}", child.id())]).status().unwrap().success()
    );
    output.read_to_string(&mut text).unwrap();

    let objects = Ran { stdout: text, ..child.wait_with_output().unwrap().into() }.exits(3).objects();
    assert_eq!(objects.len(), 2, "the rest of the batch is dropped");
    assert_eq!(objects[1]["exact"], false);
    assert!(objects[1]["most"].as_u64() > Some(0) && objects[1]["seconds"].as_f64() < Some(100.0));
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
