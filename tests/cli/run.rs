//! Running the binary, and looking at what it did.

use std::{
    io::{Seek, Write},
    path::Path,
    process::{Command, Output},
};

use serde_json::Value;

pub const BINARY: &str = env!("CARGO_BIN_EXE_mancala");

/// A finished run.
#[derive(Debug)]
pub struct Ran {
    pub status: i32,
    pub stdout: String,
    pub stderr: String,
}

/// The command with these arguments, which are parted at spaces.
pub fn command(arguments: &str) -> Command {
    let mut command = Command::new(BINARY);
    command.args(arguments.split_whitespace()).env_remove("CLICOLOR_FORCE").env_remove("MANCALA_TABLES");
    command
}

pub fn mancala(arguments: &str) -> Ran {
    command(arguments).output().unwrap().into()
}

pub fn mancala_in(folder: impl AsRef<Path>, arguments: &str) -> Ran {
    command(arguments).current_dir(folder).output().unwrap().into()
}

pub fn mancala_reading(input: impl AsRef<[u8]>, arguments: &str) -> Ran {
    let mut file = tempfile::tempfile().unwrap();
    file.write_all(input.as_ref()).and_then(|()| file.rewind()).unwrap();
    command(arguments).stdin(file).output().unwrap().into()
}

/// The one object that a question answered within its budget prints.
#[track_caller]
pub fn answer(arguments: &str) -> Value {
    mancala(&format!("{arguments} --json")).exits(0).object()
}

impl From<Output> for Ran {
    fn from(output: Output) -> Self {
        Self {
            status: output.status.code().expect("no signal ends the process"),
            stdout: String::from_utf8(output.stdout).unwrap(),
            stderr: String::from_utf8(output.stderr).unwrap(),
        }
    }
}

impl Ran {
    #[track_caller]
    pub fn exits(self, status: i32) -> Self {
        assert_eq!(self.status, status, "{self:#?}");
        self
    }

    #[track_caller]
    pub fn prints(self, text: &str) -> Self {
        assert!(self.stdout.contains(text), "no {text:?} in:\n{}", self.stdout);
        self
    }

    #[track_caller]
    pub fn complains(self, text: &str) -> Self {
        assert!(self.stderr.contains(text), "no {text:?} in:\n{}", self.stderr);
        self
    }

    pub fn objects(&self) -> Vec<Value> {
        self.stdout.lines().map(|line| serde_json::from_str(line).expect(line)).collect()
    }

    #[track_caller]
    pub fn object(&self) -> Value {
        let [object] = self.objects().try_into().expect("one object");
        object
    }
}

/// The moves under a key of an answer, as they would be typed.
pub fn moves(line: &Value) -> String {
    line.as_array().unwrap().iter().map(|name| name.as_str().unwrap()).collect::<Vec<_>>().join(" ")
}
