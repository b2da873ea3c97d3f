//! Claims about what A's first turn can reach.

use relay_mancala_rules::{Game, Player, Position};
use serde::{Deserialize, Serialize};

use crate::{Flaw, Proof, Rejection, allowance::Meter, first_turn::rule_out, line::replay};

/// Something that holds for every reachable position.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Invariant {
    /// The stones fill a start board evenly.
    Total,
}

/// The start board with as many stones as the position.
fn start_of(proof: &Proof) -> Option<Game> {
    let position = &proof.position;
    let all_holes = (position.players() * position.holes()) as u64;
    let stones = position.total().is_multiple_of(all_holes).then(|| position.total() / all_holes)?;
    Game::start(proof.rules, position.players(), position.holes(), stones).ok()
}

pub(crate) fn check_reachable(proof: &Proof, meter: &Meter) -> Result<(), Rejection> {
    let mut game = start_of(proof).ok_or(Flaw::NoStart)?;
    replay(&mut game, &proof.line, meter, |_| ())?;
    if *game.position() == proof.position {
        Ok(())
    } else {
        Err(Flaw::WrongEnd(game.position().clone()).into())
    }
}

pub(crate) fn check_unreachable(
    proof: &Proof,
    any_mover: bool,
    invariant: Option<Invariant>,
    meter: &Meter,
) -> Result<(), Rejection> {
    let Some(start) = start_of(proof) else { return Ok(()) };
    if let Some(invariant) = invariant {
        return Err(Flaw::InvariantHolds(invariant).into());
    }
    let target = &proof.position;
    let is_target =
        |position: &Position| position.cells() == target.cells() && (any_mover || position == target);
    let troughs_fit =
        |game: &Game| target.seats().all(|p: Player| game.position().trough(p) <= target.trough(p));
    rule_out(&start, usize::MAX, meter, troughs_fit, |game, _| is_target(game.position()))
}
