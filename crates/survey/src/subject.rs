//! The game that a store is about.

use std::fmt;

use relay_mancala_proof::Goal;
use relay_mancala_rules::{Game, InputError, Preset, Rules};

use crate::Board;

/// What all cells of one store have in common.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Subject {
    /// The rules.
    pub rules: Rules,
    /// The number of players.
    pub players: usize,
    /// Whether the last move of a one-turn win, too, must end in the mover's trough.
    pub strict: bool,
}

impl Subject {
    /// The start of the game on one board.
    pub fn game(self, board: Board) -> Result<Game, InputError> {
        Game::start(self.rules, self.players, board.holes, board.stones)
    }

    /// Refuses rules and players that make no game.
    pub(crate) fn check(self) -> Result<(), InputError> {
        self.game(Board::FIRST).map(drop)
    }

    pub(crate) fn goal(self) -> Goal {
        Goal { target: None, strict: self.strict }
    }
}

impl fmt::Display for Subject {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Rules { pick, troughs, relay, capture, end } = self.rules;
        match Preset::ALL.iter().find(|preset| preset.rules() == self.rules) {
            Some(preset) => write!(f, "{preset} rules")?,
            None => write!(f, "pick {pick}, troughs {troughs}, relay {relay}, capture {capture}, end {end}")?,
        }
        write!(f, " for {} player{}", self.players, if self.players == 1 { "" } else { "s" })?;
        f.write_str(if self.strict { " (strict)" } else { "" })
    }
}
