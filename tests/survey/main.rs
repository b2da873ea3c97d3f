//! `mancala survey` as people run it.

mod exports;
mod format;
#[cfg(target_os = "linux")]
mod lines;
mod memory;
mod results;
mod safety;
mod shards;
#[cfg(unix)]
mod slurm;
mod surveying;

use std::{
    fs,
    path::PathBuf,
    process::{Command, Stdio},
};

use serde_json::Value;
use tempfile::TempDir;

/// The columns that do not vary from run to run.
const VERDICTS: &str = "--columns holes,stones,one_turn,outcome";

/// An empty folder in which commands run.
struct Folder(TempDir);

impl Folder {
    fn new() -> Self {
        Self(TempDir::new().unwrap())
    }

    fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    fn read(&self, name: &str) -> String {
        fs::read_to_string(self.path(name)).unwrap()
    }

    fn command(&self, arguments: &str) -> Command {
        let mut command = Command::new(env!("CARGO_BIN_EXE_mancala"));
        command.args(arguments.split_whitespace()).current_dir(&self.0).stdin(Stdio::null());
        command
    }

    /// The standard output of a command that must succeed.
    #[track_caller]
    fn run(&self, arguments: &str) -> String {
        let output = self.command(arguments).output().unwrap();
        assert!(output.status.success(), "{arguments}: {}", String::from_utf8_lossy(&output.stderr));
        String::from_utf8(output.stdout).unwrap()
    }

    #[track_caller]
    fn json(&self, arguments: &str) -> Value {
        serde_json::from_str(&self.run(&format!("{arguments} --json"))).unwrap()
    }

    #[track_caller]
    fn refuses(&self, arguments: &str, status: i32, cause: &str) {
        let output = self.command(arguments).output().unwrap();
        let message = String::from_utf8_lossy(&output.stderr);
        assert_eq!(output.status.code(), Some(status), "{arguments}: {message}");
        assert!(message.contains(cause), "{arguments}: {message}");
    }

    /// Every column of every recorded cell.
    fn table(&self, store: &str) -> String {
        self.run(&format!("survey export --store {store} --csv -"))
    }

    /// Reaches into a store as its documented format allows.
    fn database(&self, store: &str) -> rusqlite::Connection {
        rusqlite::Connection::open(self.path(store)).unwrap()
    }

    #[track_caller]
    fn edit(&self, store: &str, sql: &str) {
        assert!(self.database(store).execute(sql, []).unwrap() > 0, "{sql} changed nothing");
    }

    /// A copy of the store of format 1 that is kept with the tests.
    fn fixture(&self, name: &str) {
        fs::write(self.path(name), include_bytes!("format-1.db")).unwrap();
    }
}
