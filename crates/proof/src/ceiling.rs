//! The most that a turn can bank, whatever the moves.

use relay_mancala_rules::{Capture, Game, Pick};

/// A number of stones that the mover's trough cannot exceed in this turn.
///
/// Where she may lift only her own holes, stones leave a rival's side only when a move sweeps right across it, or by
/// her one capture. A sweep drops a stone into every hole and empties only those that it relays from, with two or
/// more stones, so it never empties two neighbours. From then on at least half the holes of that side, rounded down,
/// hold stones; a last sweep that stops half way ends on a stone, and so keeps that true.
pub fn ceiling(game: &Game) -> u64 {
    let (position, rules, mover) = (game.position(), game.rules(), game.mover());
    if game.is_over() {
        return position.trough(mover);
    }
    let captures = u64::from(rules.capture != Capture::None);
    let out_of_reach = |side: &[u64]| {
        let if_never_crossed = side.iter().sum::<u64>() - captures * side.iter().max().unwrap_or(&0);
        if_never_crossed.min((side.len() as u64 / 2).saturating_sub(captures))
    };
    let rivals = position.seats().filter(|&player| player != mover && rules.pick == Pick::Own);
    let kept: u64 = rivals.map(|rival| out_of_reach(position.side(rival))).sum();
    position.trough(mover) + position.stones_left() - kept
}
