//! The moves that `replay` and `review` take.

use std::io::{self, Read};

use super::board::BoardOptions;
use crate::{
    batch::STDIN,
    exit::{Error, Result},
};

/// The most text that is read from standard input: as much as a proof may hold.
const MAX_BYTES: u64 = relay_mancala_proof::MAX_BYTES;

/// A line of moves.
#[derive(clap::Args)]
pub struct MoveArguments {
    /// Hole names such as a3, or numbers as --numbering says; - reads them from standard input
    #[arg(value_name = "MOVE")]
    moves: Vec<String>,
}

impl MoveArguments {
    /// The line as it was typed.
    pub fn text(&self, board: &BoardOptions) -> Result<String> {
        if self.moves != [STDIN] {
            return Ok(self.moves.join(" "));
        }
        if board.is_batch() {
            return Err(Error::bad_input("standard input can hold the moves or the positions, but not both"));
        }
        let text = io::read_to_string(io::stdin().take(MAX_BYTES + 1))
            .map_err(|error| Error::bad_input(format!("cannot read standard input: {error}")))?;
        if text.len() as u64 > MAX_BYTES {
            return Err(Error::bad_input(format!("the line is past the limit of {} MiB", MAX_BYTES >> 20)));
        }
        Ok(text)
    }
}
