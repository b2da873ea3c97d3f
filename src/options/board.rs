//! The board that a question is about: a start board, a typed position, or a batch of positions.

use std::{
    fmt::Display,
    num::{IntErrorKind, ParseIntError},
    str::FromStr,
};

use relay_mancala::{Game, limits};

use super::{RuleOptions, Style};
use crate::{
    batch::{self, STDIN},
    exit::{Error, Result},
};

/// A start board or a position, and the rules.
#[derive(clap::Args)]
#[command(next_help_heading = "Board")]
pub struct BoardOptions {
    /// Holes a side [default: 6, or the preset's]
    #[arg(short = 'n', long, value_name = "N", allow_negative_numbers = true)]
    #[arg(value_parser = |text: &str| count::<usize>(text, limits::HOLES))]
    holes: Option<usize>,
    /// Stones a hole [default: 4, or the preset's]
    #[arg(short = 'k', long, value_name = "K", allow_negative_numbers = true, conflicts_with = "position")]
    #[arg(value_parser = |text: &str| count::<u64>(text, "10^12"))]
    stones: Option<u64>,
    /// Players [default: 2, or the preset's]
    #[arg(short, long, value_name = "P", allow_negative_numbers = true)]
    #[arg(value_parser = |text: &str| count::<usize>(text, limits::PLAYERS))]
    players: Option<usize>,
    /// A position such as 4,4,0,5,5,5:1/4,4,4,4,4,4:0/a, or - for each line of standard input
    #[arg(long, value_name = "TEXT", allow_hyphen_values = true)]
    position: Option<String>,
    #[command(flatten)]
    rules: RuleOptions,
}

/// The rules enforce the limits; this names one only for a number that could never get that far.
pub fn count<T: FromStr<Err = ParseIntError>>(
    text: &str,
    limit: impl Display,
) -> std::result::Result<T, String> {
    text.trim().parse().map_err(|error: ParseIntError| match error.kind() {
        IntErrorKind::PosOverflow => format!("the limit is 1 to {limit}"),
        _ => format!("expected a whole number from 1 to {limit}, in digits"),
    })
}

impl BoardOptions {
    /// Whether the positions come from standard input.
    pub fn is_batch(&self) -> bool {
        self.position.as_deref() == Some(STDIN)
    }

    /// Answers the one game that the options describe, or each game of a batch.
    pub fn each_game(&self, style: Style, mut answer: impl FnMut(&Game, Style) -> Result) -> Result {
        let (preset, rules) = (self.rules.preset, self.rules.rules());
        let Some(text) = &self.position else {
            let (holes, stones) = preset.size();
            let players = self.players.unwrap_or(preset.players());
            let game =
                Game::start(rules, players, self.holes.unwrap_or(holes), self.stones.unwrap_or(stones));
            return answer(&game?, style);
        };
        batch::each_position(text, style, |typed, style| {
            agree("--holes", self.holes, typed.position.holes())?;
            agree("--players", self.players, typed.position.players())?;
            answer(&Game::new(rules, typed.position)?, style)
        })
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
