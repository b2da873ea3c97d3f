//! Claims about what A's first turn can reach.

mod both_ends;
mod destination;
mod invariant;

pub use destination::Destination;
pub use invariant::Invariant;
use relay_mancala_rules::Game;

use crate::{Flaw, Proof, Rejection, allowance::Meter, first_turn::rule_out, line::replay};

pub(crate) fn check_reachable(proof: &Proof, meter: &Meter) -> Result<(), Rejection> {
    let destination = Destination::new(proof.rules, proof.position.clone(), false).map_err(Flaw::from)?;
    let mut game = destination.start().ok_or(Flaw::NoStart)?;
    replay(&mut game, &proof.line, meter, |_| ())?;
    destination.is(game.position()).ok_or_else(|| Flaw::WrongEnd(game.position().clone()).into())
}

pub(crate) fn check_unreachable(
    proof: &Proof,
    any_mover: bool,
    invariant: Option<Invariant>,
    meter: &Meter,
) -> Result<(), Rejection> {
    let destination = Destination::new(proof.rules, proof.position.clone(), any_mover).map_err(Flaw::from)?;
    if let Some(invariant) = invariant {
        return invariant.breach(&destination).map(drop).ok_or(Flaw::InvariantHolds(invariant).into());
    }
    let Some(start) = destination.start() else { return Ok(()) };
    if destination.can_be_unsown() {
        return both_ends::rule_out(&start, &destination, meter);
    }
    let troughs_fit = |game: &Game| destination.troughs_fit(game.position());
    rule_out(&start, usize::MAX, meter, troughs_fit, |game, _| destination.is(game.position()))
}
