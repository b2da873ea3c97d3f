//! The board that a question is about: a start board, a typed position, or a batch of positions.

use relay_mancala::{Game, Position, Query, Question, Rules, TypedPosition};

use super::{RuleOptions, count::count, shape::ShapeOptions, style::Style};
use crate::{
    batch::STDIN,
    exit::{Error, Result},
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
    /// Go on to the position that these moves lead to, such as "a3 a6 b2"
    #[arg(long, value_name = "MOVES")]
    after: Vec<String>,
    #[command(flatten)]
    rules: RuleOptions,
}

impl BoardOptions {
    /// Whether the positions come from standard input.
    pub fn is_batch(&self) -> bool {
        self.position.as_deref() == Some(STDIN)
    }

    /// The start board, or the position in `text`, and then the moves of `--after`.
    pub fn game(&self, text: Option<&str>, style: Style) -> Result<Game> {
        let preset = self.rules.preset;
        let (holes, stones) = preset.size();
        let position = match text {
            Some(text) => self.shape.read(text, preset)?.position,
            None => Position::start(
                self.shape.players.unwrap_or(preset.players()),
                self.shape.holes.unwrap_or(holes),
                self.stones.unwrap_or(stones),
            )?,
        };
        let game = Game::new(self.rules(), position)?;
        if self.after.is_empty() {
            return Ok(game);
        }
        let read = style.read_line(&game, &self.after.join(" "));
        Ok(read.map_err(|error| Error::bad_input(format!("--after: {error}")))?.1)
    }

    /// The same position, but as it was typed if no move follows: with no side collected and no player passed over.
    pub fn typed(&self, text: Option<&str>, style: Style) -> Result<TypedPosition> {
        match text {
            Some(text) if self.after.is_empty() => self.shape.read(text, self.rules.preset),
            _ => {
                Ok(TypedPosition { position: self.game(text, style)?.position().clone(), names_mover: true })
            }
        }
    }

    /// The rules.
    pub fn rules(&self) -> Rules {
        self.rules.rules()
    }

    /// What `--position` holds.
    pub fn text(&self) -> Option<&str> {
        self.position.as_deref()
    }

    /// A question about the start board, or the position in `text`.
    pub fn query(&self, text: Option<&str>, question: &Question, style: Style) -> Result<Query> {
        Query::new(self.game(text, style)?, question.clone()).map_err(Error::bad_input)
    }
}
