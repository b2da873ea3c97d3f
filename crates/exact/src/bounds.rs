//! What is known of a final lead.

use relay_mancala_proof::Outcome;
use relay_mancala_rules::{Player, Position};

/// The final lead under best play lies between these, both included.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Bounds {
    /// She can force this much.
    pub low: i64,
    /// She can force no more.
    pub high: i64,
}

impl Bounds {
    /// The bounds if all stones left go against her, or for her.
    pub fn of(position: &Position, hero: Player) -> Self {
        let (lead, left) = (position.lead(hero), position.stones_left() as i64);
        Self { low: lead - left, high: lead + left }
    }

    /// The lead, once the bounds have met.
    pub fn exact(self) -> Option<i64> {
        (self.low == self.high).then_some(self.low)
    }

    /// The outcome, if the bounds show it.
    pub fn outcome(self) -> Option<Outcome> {
        Some(Outcome::of_margin(self.low)).filter(|&outcome| outcome == Outcome::of_margin(self.high))
    }
}
