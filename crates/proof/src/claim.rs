//! What a proof can claim about its position.

use std::{cmp::Ordering, fmt};

use relay_mancala_rules::{Game, Player, Position};
use serde::{Deserialize, Serialize};

use crate::{Invariant, ceiling};

/// What the player to move wants from her turn. The default is a one-turn win.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Goal {
    /// The stones that her trough must reach, in place of a win.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub target: Option<u64>,
    /// Whether her last move, too, must end in her trough.
    pub strict: bool,
}

impl Goal {
    /// Whether the stones lie as `player` wants them. Once true, this stays true.
    pub fn is_met(self, position: &Position, player: Player) -> bool {
        self.target.map_or_else(|| position.is_won_by(player), |target| position.trough(player) >= target)
    }

    /// False only if the player to move cannot meet the goal in this turn. Banked stones never come back.
    pub(crate) fn is_in_reach(self, game: &Game) -> bool {
        match self.target {
            Some(target) => ceiling(game) >= target,
            None => game.position().lead(game.mover()) + game.position().stones_left() as i64 > 0,
        }
    }
}

/// The result of best play, for the player to move.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Outcome {
    /// She can force a final lead above zero.
    Win,
    /// She can force a final lead of zero, and no more.
    Draw,
    /// The others can keep her final lead below zero.
    Loss,
}

impl Outcome {
    /// The outcome that a margin stands for.
    pub fn of_margin(margin: i64) -> Self {
        match margin.cmp(&0) {
            Ordering::Greater => Self::Win,
            Ordering::Equal => Self::Draw,
            Ordering::Less => Self::Loss,
        }
    }
}

impl fmt::Display for Outcome {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::Win => "win",
            Self::Draw => "draw",
            Self::Loss => "loss",
        })
    }
}

/// The statement that a proof supports.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(tag = "kind", rename_all = "kebab-case", deny_unknown_fields)]
pub enum Claim {
    /// The line meets the goal within one turn.
    OneTurnWin(Goal),
    /// No line meets the goal within one turn.
    NoOneTurnWin(Goal),
    /// The line meets the goal, and no shorter one does.
    Shortest(Goal),
    /// The line leaves `most` stones in her trough, and no line of this turn leaves more.
    Most {
        /// The stones in her trough.
        most: u64,
        /// Whether only lines that end in her trough count.
        #[serde(default)]
        strict: bool,
    },
    /// The strategy forces this outcome.
    Outcome {
        /// The outcome for the player to move.
        outcome: Outcome,
    },
    /// The strategy forces this final lead, and she can force no greater one.
    Margin {
        /// The final lead of the player to move.
        margin: i64,
    },
    /// The strategy forces this final lead or a greater one.
    MarginAtLeast {
        /// The least final lead of the player to move.
        margin: i64,
    },
    /// The line leads from the start board to the position, within A's first turn.
    Reachable {},
    /// The position does not occur in A's first turn.
    Unreachable {
        /// Whether that holds whoever is to move in it.
        #[serde(default)]
        any_mover: bool,
        /// The reason, if it is simpler than a search.
        #[serde(default, skip_serializing_if = "Option::is_none")]
        invariant: Option<Invariant>,
    },
}
