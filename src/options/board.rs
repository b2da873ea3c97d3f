//! The board that a question is about: a start board, a typed position, or a batch of positions.

use relay_mancala::Game;

use super::{RuleOptions, Style, count::count, shape::ShapeOptions};
use crate::{
    batch::{self, STDIN},
    exit::Result,
};

/// A start board or a position, and the rules.
#[derive(clap::Args)]
#[command(next_help_heading = "Board")]
pub struct BoardOptions {
    #[command(flatten)]
    shape: ShapeOptions,
    /// Stones a hole [default: 4, or the preset's]
    #[arg(short = 'k', long, value_name = "K", allow_negative_numbers = true, conflicts_with = "position")]
    #[arg(value_parser = |text: &str| count::<u64>(text, "10^12"))]
    stones: Option<u64>,
    /// A position such as 4,4,0,5,5,5:1/4,4,4,4,4,4:0/a, or - for each line of standard input
    #[arg(long, value_name = "TEXT", allow_hyphen_values = true)]
    position: Option<String>,
    #[command(flatten)]
    rules: RuleOptions,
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
            let players = self.shape.players.unwrap_or(preset.players());
            let game =
                Game::start(rules, players, self.shape.holes.unwrap_or(holes), self.stones.unwrap_or(stones));
            return answer(&game?, style);
        };
        batch::each_position(text, style, |text, style| {
            let typed = self.shape.read(text, preset)?;
            answer(&Game::new(rules, typed.position)?, style)
        })
    }
}
