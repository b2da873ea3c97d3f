//! How many lines meet the goal in one turn?

use relay_mancala_board::Ring;
use relay_mancala_proof::Goal;
use relay_mancala_rules::Game;
use relay_mancala_runtime::Run;
use relay_mancala_turn::{Aim, count_lines};
use serde::Serialize;

use crate::{
    answer::{Effort, Evidence, Theorem},
    checking::recount_lines,
};

/// The answer to [`Question::Count`](crate::Question::Count).
#[derive(Clone, Debug, Serialize)]
pub struct Count {
    /// The number of lines, unless the budget ran out or it does not fit.
    pub count: Option<u128>,
    /// The lines counted before that.
    pub at_least: u128,
    /// What the count rests on.
    pub evidence: Option<Evidence>,
    /// The theorem, if that is the evidence.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub reason: Option<Theorem>,
    /// What it cost.
    #[serde(flatten)]
    pub effort: Effort,
}

pub(crate) fn answer(run: &Run, game: &Game, goal: Goal) -> Count {
    let is_met = goal.is_met(game.position(), game.mover());
    let (lines, work) = match is_met || game.is_over() {
        true => (is_met.into(), Ok(0)),
        false => count_lines(run, &Ring::new(game), game, &Aim::new(game.position(), goal)),
    };
    let evidence = work
        .ok()
        .filter(|_| lines < u128::MAX)
        .map(|work| Evidence::of(recount_lines(run, game, goal, lines, work)));
    Count {
        count: evidence.map(|_| lines),
        at_least: lines,
        evidence,
        reason: None,
        effort: Effort::of(run, "listing"),
    }
}
