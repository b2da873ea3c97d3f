//! What follows for one move from the bounds on either side of it.

use relay_mancala_exact::Bounds;
use relay_mancala_proof::Outcome;
use relay_mancala_rules::{Hole, Player};
use serde::Serialize;

use crate::answer::or_unknown;

/// What is proved of the final lead that a player can force.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
pub struct Standing {
    /// Her margin, once it is exact.
    pub margin: Option<i64>,
    /// She can force at least this.
    pub low: i64,
    /// She can force at most this.
    pub high: i64,
    /// The outcome, if the bounds show it.
    #[serde(serialize_with = "or_unknown")]
    pub outcome: Option<Outcome>,
}

impl From<Bounds> for Standing {
    fn from(bounds @ Bounds { low, high }: Bounds) -> Self {
        Self { margin: bounds.exact(), low, high, outcome: bounds.outcome() }
    }
}

/// One move of a game. All margins are those of the player who made it, and all that is stated is proved.
#[derive(Clone, Debug, Serialize)]
pub struct MoveCost {
    /// The move.
    #[serde(rename = "move")]
    pub hole: Hole,
    /// Who made it.
    pub player: Player,
    /// A best move, if one is known: the move itself if it lost nothing.
    pub best: Option<Hole>,
    /// Her margin before it less her margin after it, once that is exact.
    pub loss: Option<i64>,
    /// It lost at least this.
    pub loss_low: i64,
    /// It lost at most this.
    pub loss_high: i64,
    /// Her margin before it.
    pub before: Standing,
    /// Her margin after it.
    pub after: Standing,
    /// Whether it gave up a win or a draw, if the bounds show that.
    pub changed_outcome: Option<bool>,
    /// Moves of that turn to play in its place that are sure of more. Empty if none are known.
    pub better: Vec<Hole>,
}

/// A move as it was played.
#[derive(Clone, Copy)]
pub(super) struct Choice {
    pub(super) hole: Hole,
    pub(super) player: Player,
    /// Whether it was the only legal one.
    pub(super) is_forced: bool,
}

impl MoveCost {
    /// `surest` is her line that is known to force the most, with the lead that it forces.
    pub(super) fn new(choice: Choice, before: Bounds, after: Bounds, surest: (i64, Vec<Hole>)) -> Self {
        let (Choice { hole, player, is_forced }, (forced_lead, mut better)) = (choice, surest);
        let loss_low = (before.low - after.high).max(0);
        let loss_high = if is_forced { 0 } else { before.high - after.low };
        let best = match loss_high {
            0 => Some(hole),
            _ => better.first().copied().filter(|_| forced_lead == before.high),
        };
        better.retain(|_| forced_lead > after.high);
        let changed_outcome = match before.low.signum() > after.high.signum() {
            true => Some(true),
            false => (is_forced || before.high.signum() == after.low.signum()).then_some(false),
        };
        let loss = (loss_low == loss_high).then_some(loss_low);
        let (before, after) = (before.into(), after.into());
        Self { hole, player, best, loss, loss_low, loss_high, before, after, changed_outcome, better }
    }
}
