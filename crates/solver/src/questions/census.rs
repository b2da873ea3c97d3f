//! The turn as a whole: how many positions it has, and from how many of them she can still win in it.

use relay_mancala_board::Ring;
use relay_mancala_proof::TurnFigures;
use relay_mancala_rules::Game;
use relay_mancala_runtime::Run;
use relay_mancala_turn::{Level, Listed, Lister, list_turn};
use serde::Serialize;

use crate::{
    answer::{Effort, Evidence},
    checking::recount,
};

/// The answer to [`Question::Census`](crate::Question::Census). Unless it is `exact`, its figures are those of the part that was listed.
#[derive(Clone, Debug, Serialize)]
pub struct Census {
    /// Whether the whole turn was listed.
    pub exact: bool,
    /// The same in a word: "complete" or "unknown".
    pub status: &'static str,
    /// The positions in which the turn is still hers, the first included.
    pub positions: u64,
    /// Those of them from which she has a one-turn win.
    pub winnable: u64,
    /// The fullest that her trough gets.
    pub most: u64,
    /// The positions from which no move keeps the turn.
    pub dead_ends: u64,
    /// The fewest moves of a one-turn win, if there is one.
    pub shortest_win: Option<u64>,
    /// The positions by the stones in their holes, most stones first.
    pub by_stones_left: Vec<Level>,
    /// What exact figures rest on.
    pub evidence: Option<Evidence>,
    /// What they cost.
    #[serde(flatten)]
    pub effort: Effort,
}

pub(crate) fn answer(run: &Run, game: &Game, strict: bool, list: Option<Lister>) -> Census {
    let ring = &Ring::new(game);
    let Listed { is_whole: exact, figures, by_stones_left } = list_turn(run, ring, game, strict, list);
    let TurnFigures { positions, winnable, most, dead_ends, shortest_win } = figures;
    let cells_sown = positions.saturating_mul((ring.liftable.len() * ring.len) as u64);
    let evidence = exact.then(|| Evidence::of(recount(run, game, strict, figures, cells_sown)));
    let (status, effort) = (if exact { "complete" } else { "unknown" }, Effort::of(run, "listing"));
    Census {
        exact,
        status,
        positions,
        winnable,
        most,
        dead_ends,
        shortest_win,
        by_stones_left,
        evidence,
        effort,
    }
}
