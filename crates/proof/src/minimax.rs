//! Ruling out a greater margin where a proof gives no strategy for the others, by trying both sides' moves.

use hashbrown::HashMap;
use relay_mancala_rules::{Game, Hole};

use crate::{Flaw, Promise, Rejection, allowance::Meter, first_turn::rule_out};

/// Shows that the player to move cannot force a final lead above `margin`.
pub(crate) fn rule_out_more(start: &Game, margin: i64, meter: &Meter) -> Result<(), Rejection> {
    let promise = Promise::AtMost(margin);
    let is_kept = |game: &Game| promise.is_kept(game, start.mover());
    // Her own turn comes first, as the deep search could spend everything below its first line.
    let is_open = |game: &Game| is_kept(game).is_none();
    rule_out(start, usize::MAX, meter, is_open, |game, _| is_kept(game) == Some(false))?;
    can_be_kept(start, promise, meter)?.ok_or(Flaw::Beaten(margin).into())
}

/// A position on the way down, with the moves not yet judged. The last is tried first.
struct Choice {
    game: Game,
    untried: Vec<Hole>,
}

impl Choice {
    fn new(game: Game, meter: &Meter) -> Result<Self, Rejection> {
        meter.remember(&game)?;
        let mut ranked = Vec::new();
        for hole in game.moves() {
            let (next, played) = meter.try_move(&game, hole)?;
            ranked.push((played.again, next.position().lead(game.mover()), hole));
        }
        ranked.sort_unstable();
        let untried: Vec<Hole> = ranked.iter().map(|&(.., hole)| hole).collect();
        meter.hold(size_of_val(untried.as_slice()))?;
        Ok(Self { game, untried })
    }
}

/// Searches depth first, on a stack of its own because a game can be very long. No position comes round again.
fn can_be_kept(start: &Game, promise: Promise, meter: &Meter) -> Result<bool, Rejection> {
    let hero = start.mover();
    if let Some(is_kept) = promise.is_kept(start, hero) {
        return Ok(is_kept);
    }
    let mut known = HashMap::new();
    let mut path = vec![Choice::new(start.clone(), meter)?];
    while let Some(Choice { game, untried }) = path.last_mut() {
        let wanted = promise.is_to_move(game, hero);
        if let Some(&hole) = untried.last() {
            let (next, _) = meter.try_move(game, hole)?;
            let Some(is_kept) = promise.is_kept(&next, hero).or_else(|| known.get(next.position()).copied())
            else {
                path.push(Choice::new(next, meter)?);
                continue;
            };
            if is_kept != wanted {
                untried.pop();
                continue;
            }
        }
        // A move is left only if it gives the side to move what it wants.
        known.insert(game.position().clone(), if untried.is_empty() { !wanted } else { wanted });
        path.pop();
    }
    Ok(known[start.position()])
}
