//! `-n` and `-p`: the size of a start board, or what a typed position must have.

use relay_mancala::{InputError, Preset, Shape, TypedPosition, limits};

use super::count::count;
use crate::exit::{Error, Result};

/// Holes and players.
#[derive(Clone, Copy, clap::Args)]
#[command(next_help_heading = "Board")]
pub struct ShapeOptions {
    /// Holes a side [default: the position's, or else 6 or the preset's]
    #[arg(short = 'n', long, value_name = "N", allow_negative_numbers = true)]
    #[arg(value_parser = |text: &str| count::<usize>(text, limits::HOLES))]
    pub holes: Option<usize>,
    /// Players [default: the position's, or else 2 or the preset's]
    #[arg(short, long, value_name = "P", allow_negative_numbers = true)]
    #[arg(value_parser = |text: &str| count::<usize>(text, limits::PLAYERS))]
    pub players: Option<usize>,
}

impl ShapeOptions {
    /// Reads a position, which must agree with these options.
    pub fn read(self, text: &str, preset: Preset) -> Result<TypedPosition> {
        let shape = Shape { holes: self.holes, players: self.players, preset: Some(preset) };
        let typed = TypedPosition::read(text, shape).map_err(|error| match error {
            InputError::Unparted { .. } => Error::bad_input(format!("{error}; or give -n and -p to match")),
            _ => error.into(),
        })?;
        agree("--holes", self.holes, typed.position.holes())?;
        agree("--players", self.players, typed.position.players())?;
        Ok(typed)
    }
}

fn agree(option: &str, given: Option<usize>, found: usize) -> Result<()> {
    match given {
        Some(given) if given != found => {
            Err(Error::bad_input(format!("{option} is {given}, but the position has {found}")))
        }
        _ => Ok(()),
    }
}
