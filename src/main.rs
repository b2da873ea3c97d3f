//! The `mancala` command: arguments in, text or JSON out.

mod batch;
mod commands;
mod exit;
mod interrupt;
mod options;
mod output;
mod output_file;
mod progress;
mod reply;
mod responder;
mod view;

use std::process::ExitCode;

use clap::Parser;

/// Settles a relay-sowing Mancala puzzle and its neighbours, with checkable proofs
#[derive(Parser)]
#[command(name = "mancala", version, after_help = AFTER_HELP, max_term_width = 100)]
struct Cli {
    #[command(subcommand)]
    command: commands::Command,
}

const AFTER_HELP: &str = "\
Examples:
  mancala solve                    who wins the puzzle's board?
  mancala turn -n 25 -k 53         is there a win within the first turn?
  mancala replay a3 a6             the boards along a line
  mancala solve --moves --rules avalanche --position 4,1,1,2,0,2:17/1,0,0,0,1,1:18
                                   the best move in a game that you are playing

Exit status:
  0  answered, yes and no alike
  1  a proof does not hold, or the run failed
  2  bad usage or input
  3  undecided, or not exact, within the budget";

fn main() -> ExitCode {
    Cli::parse().command.run().unwrap_or_else(exit::Error::report).into()
}
