//! The `mancala` command: arguments in, text or JSON out.

use std::ffi::OsString;

use clap::{CommandFactory, Parser};

use crate::{commands, exit};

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
  mancala review --rules kalah 3 6 2 1
                                   what each move of a game cost

Exit status:
  0  answered, yes and no alike
  1  a proof does not hold, or the run failed
  2  bad usage or input
  3  undecided, or not exact, within the budget";

/// Runs the command, whose own name is the first argument, and returns its exit status.
/// It is the whole program: it handles signals, and ends the process on bad usage.
pub fn run_command(arguments: impl IntoIterator<Item = OsString>) -> u8 {
    Cli::parse_from(arguments).command.run(Cli::command).unwrap_or_else(exit::Error::report).into()
}
