//! The commands, a file each.

mod census;
mod completions;
mod man;
mod reach;
mod replay;
mod review;
mod serve;
mod solve;
mod solve_in_parts;
mod survey;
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
    /// Find what each move of a game cost, and where the game turned
    Review(review::Options),
    /// Find whether A can reach a position in her first turn, and go on to win from it
    Reach(reach::Options),
    /// Count the positions of a whole turn, and those from which it can be won
    Census(census::Options),
    /// Show the boards along a line of moves
    Replay(replay::Options),
    /// Check proof files
    Verify(verify::Options),
    /// Answer a whole grid of boards into a store that resumes, and map or export it
    Survey(Box<survey::Options>),
    /// Open the explorer: a page on this machine to watch wins, play, and walk the atlas
    Serve(serve::Options),
    /// Print a completion script for a shell
    Completions(completions::Options),
    /// Print the man page, or write one for each command
    Man(man::Options),
}

impl Command {
    /// Runs the command. `cli` describes all of them, for the man pages and completions.
    pub fn run(self, cli: fn() -> clap::Command) -> Result {
        match self {
            Self::Turn(options) => turn::run(&options),
            Self::Solve(options) => solve::run(&options),
            Self::Review(options) => review::run(&options),
            Self::Reach(options) => reach::run(&options),
            Self::Census(options) => census::run(&options),
            Self::Replay(options) => replay::run(&options),
            Self::Verify(options) => verify::run(&options),
            Self::Survey(options) => survey::run(&options),
            Self::Serve(options) => serve::run(&options),
            Self::Completions(options) => completions::run(&options, cli),
            Self::Man(options) => man::run(&options, cli),
        }
    }
}
