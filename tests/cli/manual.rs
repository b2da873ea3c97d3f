//! The `console` examples of the manual, run in a shell.
//!
//! After `$ ` comes a command, and below it all that it prints, or nothing if that does not matter.
//! `…` stands for any text, over any number of lines. A command must succeed unless `$ echo $?` follows.
//! The method, count and time in an answer's last line are not compared.

use std::{fs, os::unix::fs::symlink, path::Path, process::Command};

use crate::run::{BINARY, Ran};

const ROOT: &str = env!("CARGO_MANIFEST_DIR");

/// Each command of a page, with the output that is shown for it.
fn examples(page: &str) -> Vec<(String, String)> {
    let mut examples: Vec<(String, String)> = Vec::new();
    for block in page.split("```console\n").skip(1) {
        for line in block.lines().take_while(|&line| line != "```") {
            match (line.strip_prefix("$ "), examples.last_mut()) {
                (Some("echo $?"), Some((command, _))) => *command += "\necho $?",
                (Some(command), _) => examples.push((command.into(), String::new())),
                (None, Some((_, shown))) => *shown += &format!("{line}\n"),
                (None, None) => panic!("output before any command: {line}"),
            }
        }
    }
    examples
}

fn without_effort(text: &str) -> String {
    let lines = text.lines().map(|line| match line.rsplit_once(" (") {
        Some((standing, effort)) if effort.ends_with(" s).") || effort == "…)." => standing,
        _ => line.trim_end(),
    });
    lines.collect::<Vec<_>>().join("\n").trim().into()
}

fn is_shown_as(printed: &str, shown: &str) -> bool {
    let mut pieces = shown.split('…');
    let Some(rest) = printed.strip_prefix(pieces.next().unwrap_or_default()) else { return false };
    let Some(last) = pieces.next_back() else { return rest.is_empty() };
    pieces
        .try_fold(rest, |rest, piece| Some(rest.split_once(piece)?.1))
        .is_some_and(|rest| rest.ends_with(last))
}

fn run_examples(page: &str) {
    let examples = examples(&fs::read_to_string(Path::new(ROOT).join(page)).unwrap());
    assert!(!examples.is_empty(), "{page} has no examples");
    let folder = tempfile::tempdir().unwrap();
    symlink(Path::new(ROOT).join("results"), folder.path().join("results")).unwrap();
    for (command, shown) in examples {
        let command = command.replace("cargo run --release --", "mancala");
        let script = format!("exec 2>&1\nmancala() {{ \"$0\" \"$@\"; }}\n{command}");
        let output = Command::new("sh").args(["-c", &script, BINARY]).current_dir(&folder).output().unwrap();
        let printed = Ran::from(output).exits(0).stdout;
        let is_right =
            shown.trim().is_empty() || is_shown_as(&without_effort(&printed), &without_effort(&shown));
        assert!(is_right, "{page}: `{command}` printed\n{printed}\nand not\n{shown}");
    }
}

#[test]
fn wrong_output_is_noticed() {
    assert!(is_shown_as("a\nb\nc\nd", "a\n…\nd") && is_shown_as("abc", "…b…"));
    for shown in ["ab", "bc", "…b", "b…", "a…c…b…", "ab…bc"] {
        assert!(!is_shown_as("abc", shown), "{shown}");
    }
}

#[test]
fn readme() {
    run_examples("README.md");
}

#[test]
fn commands() {
    run_examples("docs/commands.md");
}

#[test]
fn players() {
    run_examples("docs/players.md");
}

#[test]
fn rules() {
    run_examples("docs/rules.md");
}

#[test]
fn formats() {
    run_examples("docs/formats.md");
}

#[test]
fn reach() {
    run_examples("docs/reach.md");
}

#[test]
fn results() {
    run_examples("docs/results.md");
}

#[test]
fn hard_questions() {
    run_examples("docs/hard-questions.md");
}

#[test]
fn certificates() {
    run_examples("docs/certificates.md");
}
