//! Running a job with `mancala`, and asserting its answers.

use std::{collections::HashSet, process::Command, time::Duration};

use serde_json::Value;
use tempfile::TempDir;

use crate::{
    jobs::{Case, Job, Timing},
    timing::{timed, timed_after_first},
};

pub struct Ours {
    tables: TempDir,
    /// The questions that have filled them.
    prepared: HashSet<String>,
}

impl Ours {
    pub fn new() -> Self {
        let tables = tempfile::tempdir_in(env!("CARGO_TARGET_TMPDIR")).expect("a temporary folder");
        Self { tables, prepared: HashSet::new() }
    }

    fn command(&self, job: &Job, arguments: &str) -> Command {
        let mut command = Command::new(env!("CARGO_BIN_EXE_mancala"));
        command.args(arguments.split_whitespace()).arg("--json").env_remove("MANCALA_TABLES");
        if job.tables.is_some() {
            command.arg("--tables").arg(self.tables.path());
        }
        command
    }

    /// Fills the tables that a job needs.
    pub fn prepare(&mut self, job: &Job) {
        if let Some(question) = job.tables.as_ref().filter(|&question| self.prepared.insert(question.clone()))
        {
            let (time, _) = timed(&mut self.command(job, question), "");
            eprintln!("`mancala {question}` filled the tables in {time:.1?}");
        }
    }

    /// The time of each process, and the reports.
    pub fn ask(&self, job: &Job, threads: &[&str]) -> (Vec<Duration>, Vec<Value>) {
        let run = |cases: &[Case]| {
            let input: String = cases.iter().map(|case| format!("{}\n", case.position)).collect();
            let mut command = self.command(job, &job.command);
            match job.timing {
                Timing::AfterFirst => timed_after_first(command.args(threads), &input, "{"),
                _ => timed(command.args(threads), &input),
            }
        };
        let at_once = if job.timing == Timing::Apart { 1 } else { job.cases.len() };
        let (times, output): (Vec<Duration>, String) = job.cases.chunks(at_once).map(run).unzip();
        let reports: Vec<Value> =
            output.lines().map(|line| serde_json::from_str(line).expect("JSON")).collect();
        assert_answers(job, &reports);
        (times, reports)
    }
}

fn assert_answers(job: &Job, reports: &[Value]) {
    assert_eq!(reports.len(), job.cases.len(), "{}", job.name);
    for (Case { position, allowed }, report) in job.cases.iter().zip(reports) {
        let found = job.answer(report);
        assert!(job.sum.is_some() || allowed.contains(&found), "{}: {found} for {position}", job.name);
        assert!(!job.is_checked || report["evidence"] == "checked", "{}: {position} is unchecked", job.name);
    }
    if let Some(expected) = job.sum {
        assert_eq!(
            reports.iter().map(|report| sum(&job.answer(report))).sum::<i64>(),
            expected,
            "{}",
            job.name
        );
    }
}

fn sum(answer: &Value) -> i64 {
    answer
        .as_array()
        .map_or_else(|| answer.as_i64().expect("an exact value"), |all| all.iter().map(sum).sum())
}
