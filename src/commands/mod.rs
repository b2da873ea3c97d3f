//! The commands, a file each.

mod completions;
mod man;
mod replay;
mod solve;
mod turn;
mod verify;

use crate::exit::Result;

/// A command with its options.
#[derive(clap::Subcommand)]
pub enum Command {
    /// Find or refute a win within one turn, or the most that a turn can bank
    Turn(turn::Options),
    /// Find who wins under best play, by how much, or what each move is worth
    Solve(solve::Options),
    /// Show the boards along a line of moves
    Replay(replay::Options),
    /// Check proof files
    Verify(verify::Options),
    /// Print a completion script for a shell
    Completions(completions::Options),
    /// Print the man page, or write one for each command
    Man(man::Options),
}

impl Command {
    /// Runs the command.
    pub fn run(self) -> Result {
        match self {
            Self::Turn(options) => turn::run(&options),
            Self::Solve(options) => solve::run(&options),
            Self::Replay(options) => replay::run(&options),
            Self::Verify(options) => verify::run(&options),
            Self::Completions(options) => completions::run(&options),
            Self::Man(options) => man::run(&options),
        }
    }
}
