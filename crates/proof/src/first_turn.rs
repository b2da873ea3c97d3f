//! Trying every line of one turn, with plain sowing.

use std::collections::VecDeque;

use hashbrown::HashSet;
use relay_mancala_rules::{Game, Hole, Played};

use crate::{Flaw, Rejection, allowance::Meter};

/// Shows that no line of at most `max_moves` moves, the empty one included, ends as `refutes` describes.
/// Positions that `can_lead_there` rejects are not played on from.
pub(crate) fn rule_out(
    start: &Game,
    max_moves: usize,
    meter: &Meter,
    can_lead_there: impl Fn(&Game) -> bool,
    refutes: impl Fn(&Game, Option<Played>) -> bool,
) -> Result<(), Rejection> {
    if refutes(start, None) {
        return Err(Flaw::Refuted(Vec::new()).into());
    }
    // Breadth first, so that each position is met by its shortest line.
    let mut seen = HashSet::new();
    let mut queue = VecDeque::from([(start.clone(), 0, None)]);
    let mut arrivals: Vec<(Option<usize>, Hole)> = Vec::new();
    while let Some((game, moves, arrival)) = queue.pop_front()
        && moves < max_moves
    {
        for hole in game.moves() {
            let (next, played) = meter.try_move(&game, hole)?;
            if refutes(&next, Some(played)) {
                let steps =
                    std::iter::successors(Some((arrival, hole)), |&(earlier, _)| Some(arrivals[earlier?]));
                let mut line: Vec<Hole> = steps.map(|(_, hole)| hole).collect();
                line.reverse();
                return Err(Flaw::Refuted(line).into());
            }
            if played.again && can_lead_there(&next) && seen.insert(next.position().clone()) {
                meter.remember(&next)?;
                queue.push_back((next, moves + 1, Some(arrivals.len())));
                arrivals.push((arrival, hole));
            }
        }
    }
    Ok(())
}
