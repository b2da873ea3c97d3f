//! Counting the positions and the lines of one turn, with plain sowing.

use std::collections::BTreeMap;

use hashbrown::HashMap;
use relay_mancala_rules::Game;

use crate::{Allowance, Goal, Rejection, allowance::Meter, line::counts};

/// A turn in figures. Its positions are those in which the turn is still the mover's, the first included.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct TurnFigures {
    /// How many positions there are.
    pub positions: u64,
    /// Those from which she has a one-turn win.
    pub winnable: u64,
    /// The fullest that her trough gets.
    pub most: u64,
    /// Those from which no move keeps the turn.
    pub dead_ends: u64,
    /// The fewest moves of a one-turn win.
    pub shortest_win: Option<u64>,
}

/// What a position can still come to.
#[derive(Clone, Copy)]
struct Prospect {
    most: u64,
    fewest_moves: Option<u64>,
    lines: u128,
    goes_on: bool,
}

/// Lists the mover's turn and gives its figures. With `strict`, only lines that end in her trough count.
pub fn turn_figures(start: &Game, strict: bool, allowance: &Allowance) -> Result<TurnFigures, Rejection> {
    let all = prospects(start, Goal { target: None, strict }, true, &Meter::new(allowance))?;
    let count = |is_so: fn(&Prospect) -> bool| all.values().filter(|prospect| is_so(prospect)).count() as u64;
    Ok(TurnFigures {
        positions: all.len() as u64,
        winnable: count(|prospect| prospect.fewest_moves.is_some()),
        most: all[start].most,
        dead_ends: count(|prospect| !prospect.goes_on),
        shortest_win: all[start].fewest_moves,
    })
}

/// Counts the lines that meet the goal, each ending with the move that first does, up to `u128::MAX`.
pub fn count_lines(start: &Game, goal: Goal, allowance: &Allowance) -> Result<u128, Rejection> {
    Ok(prospects(start, goal, false, &Meter::new(allowance))?[start].lines)
}

/// Positions where the goal is met or out of reach are played on from only if the `whole` turn is wanted.
fn prospects(
    start: &Game,
    goal: Goal,
    whole: bool,
    meter: &Meter,
) -> Result<HashMap<Game, Prospect>, Rejection> {
    let mover = start.mover();
    let is_met = |game: &Game| goal.is_met(game.position(), mover);
    let is_wanted = |game: &Game| whole || !is_met(game) && goal.is_in_reach(game);
    let at_rest = |game: &Game| Prospect {
        most: game.position().trough(mover),
        fewest_moves: is_met(game).then_some(0),
        lines: is_met(game).into(),
        goes_on: false,
    };

    // Forwards: each position is judged by the moves that end the turn, and those that keep it are noted.
    let mut known = HashMap::from([(start.clone(), at_rest(start))]);
    let mut links: BTreeMap<u64, Vec<(Game, Game)>> = BTreeMap::new();
    let mut unplayed = vec![start.clone()];
    while let Some(game) = unplayed.pop() {
        for hole in is_wanted(&game).then(|| game.moves()).into_iter().flatten() {
            let (next, played) = meter.try_move(&game, hole)?;
            if played.again {
                meter.remember(&next)?;
                if !known.contains_key(&next) {
                    known.insert(next.clone(), at_rest(&next));
                    unplayed.push(next.clone());
                }
                links.entry(next.position().stones_left()).or_default().push((game.clone(), next));
            } else if counts(Some(played), goal.strict) {
                known.entry_ref(&game).and_modify(|prospect| prospect.take_in(at_rest(&next)));
            }
        }
    }
    // Backwards: a move that keeps the turn banks a stone, so the positions with fewest stones are complete first.
    for (game, next) in links.values().flatten() {
        let later = known[next];
        known.entry_ref(game).and_modify(|prospect| {
            prospect.take_in(later);
            prospect.goes_on = true;
        });
    }
    Ok(known)
}

impl Prospect {
    /// Takes in the prospect after one more move.
    fn take_in(&mut self, later: Self) {
        self.most = self.most.max(later.most);
        if self.fewest_moves != Some(0) {
            self.fewest_moves =
                self.fewest_moves.into_iter().chain(later.fewest_moves.map(|moves| moves + 1)).min();
            self.lines = self.lines.saturating_add(later.lines);
        }
    }
}
