//! `mancala survey`: questions over a grid of boards, and what can be done with their store.

mod export;
mod files;
mod merge;
mod proof;
mod ranges;
mod run;
mod view;

use relay_mancala_survey as survey;

use crate::exit::{Error, Result, Status};

#[derive(clap::Args)]
#[command(args_conflicts_with_subcommands = true, subcommand_negates_reqs = true, after_help = EXAMPLES)]
pub struct Options {
    #[command(subcommand)]
    task: Option<Task>,
    #[command(flatten)]
    run: run::Options,
}

const EXAMPLES: &str = "\
Examples:
  mancala survey -n 1..12 -k 1..30 --store atlas.db --time 1 --csv atlas.csv
  mancala survey export --store atlas.db --png atlas.png
  mancala survey proof --store atlas.db -n 6 -k 14 --question solve --proof loss.json";

#[derive(clap::Subcommand)]
enum Task {
    /// Map or export what a store holds, without searching
    Export(export::Options),
    /// Write the proof of one cell's answer
    Proof(proof::Options),
    /// Join stores into one, checking their answers again
    Merge(merge::Options),
}

pub fn run(options: &Options) -> Result {
    match &options.task {
        None => run::run(&options.run),
        Some(Task::Export(options)) => export::run(options),
        Some(Task::Proof(options)) => proof::run(options),
        Some(Task::Merge(options)) => merge::run(options),
    }
}

impl From<survey::Error> for Error {
    fn from(error: survey::Error) -> Self {
        use survey::Error::*;
        let mut reported = Self::failed(&error);
        reported.status = match error {
            InUse(_)
            | HardLinked(_)
            | Sqlite { .. }
            | Conflict { .. }
            | PartsConflict { .. }
            | Refuted { .. }
            | NoProof { .. }
            | Io(_) => Status::Failed,
            Unconfirmed { .. } | Unanswered { .. } | Interrupted => Status::Undecided,
            _ => Status::BadInput,
        };
        reported
    }
}
