//! How an answer is shown.

use relay_mancala::{Game, Hole, InputError, Layout, Notation, Numbering, read_line};

use super::words::words;
use crate::exit::{Error, Result};

/// The options that every answer obeys.
#[derive(Clone, Copy, Default, clap::Args)]
#[command(next_help_heading = "Output")]
pub struct Style {
    /// Print one JSON object a question, on one line
    #[arg(long)]
    pub json: bool,
    /// Tell each move of the line and draw the board after it
    #[arg(long)]
    pub steps: bool,
    /// Fold nothing: print every move of a long line and every hole of a long board
    #[arg(long)]
    pub full: bool,
    /// Read and print holes as numbers: on the mover's side (1-6), round the ring (1-6, 8-13, as OpenSpiel does),
    /// or round the holes (1-12); with 0, from zero [default: read side, print names]
    #[arg(long, value_name = "KIND", value_parser = words!(Numbering))]
    pub numbering: Option<Numbering>,
    /// Print lines as 3 6 2, as 3-6 2, as 36 2, or as 1. 3 2. 6 3. 2
    #[arg(long, value_name = "KIND", value_parser = words!(Layout))]
    pub layout: Option<Layout>,
    /// Draw boards clockwise, with each trough on its owner's left, as in Congkak
    #[arg(long)]
    pub clockwise: bool,
    /// Whether the question is one of many, so that its answer takes one line.
    #[arg(skip)]
    pub batch: bool,
}

impl Style {
    /// Reads a line from `start`, and gives the game after it too.
    pub fn read_line(self, start: &Game, text: &str) -> Result<(Vec<Hole>, Game)> {
        read_line(start, text, self.notation().numbering).map_err(|error| match error {
            InputError::Ambiguous(_) | InputError::OtherNumbering { .. } => {
                Error::bad_input(format!("{error}; --numbering says which is meant"))
            }
            _ => error.into(),
        })
    }

    /// How moves are written.
    pub fn notation(self) -> Notation {
        let by_digits = (self.layout == Some(Layout::Digits)).then_some(Numbering::Side);
        Notation { numbering: self.numbering.or(by_digits), layout: self.layout }
    }
}
