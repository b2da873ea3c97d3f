//! What is known of a final lead.

use relay_mancala_proof::Outcome;
use relay_mancala_rules::{Player, Position};
use serde::{Serialize, Serializer};

/// The final lead under best play lies between these, both included.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Bounds {
    pub(super) low: i64,
    pub(super) high: i64,
}

impl Bounds {
    /// The bounds if all stones left go against her, or for her.
    pub(super) fn of(position: &Position, hero: Player) -> Self {
        let (lead, left) = (position.lead(hero), position.stones_left() as i64);
        Self { low: lead - left, high: lead + left }
    }

    pub(super) fn exact(self) -> Option<i64> {
        (self.low == self.high).then_some(self.low)
    }

    pub(super) fn outcome(self) -> Option<Outcome> {
        Some(Outcome::of_margin(self.low)).filter(|&outcome| outcome == Outcome::of_margin(self.high))
    }
}

/// Writes an outcome that is still open as "unknown".
pub(super) fn or_unknown<S: Serializer>(outcome: &Option<Outcome>, serializer: S) -> Result<S::Ok, S::Error> {
    match outcome {
        Some(outcome) => outcome.serialize(serializer),
        None => "unknown".serialize(serializer),
    }
}
