//! `hints` and `engine`: what each move is worth, and which to play.

use std::time::Duration;

use relay_mancala_proof::Goal;
use relay_mancala_rules::{Game, Hole};
use relay_mancala_solver::{Answer, Budget, Query, Question, Report, Solver, game::Moves};
use serde::Deserialize;

use crate::{
    json::{lossless, text},
    refusal::{Refusal, Result},
    setup::{Setup, shortened},
};

/// The engine's time for a move, unless its budget has less.
const TIME_TO_MOVE: Duration = Duration::from_millis(800);

/// A board, and the time to weigh its moves.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct HintsRequest {
    setup: Setup,
    seconds: f64,
}

/// A board on which the engine is to move.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct EngineRequest {
    setup: Setup,
}

/// What each move is worth.
pub fn hints(solver: &Solver, request: &HintsRequest, budget: &Budget) -> Result<String> {
    let budget = shortened(budget, Some(request.seconds))?;
    Ok(text(&lossless(&ask(solver, &request.setup.game()?, Question::Moves, &budget)?)))
}

/// The moves that the engine plays.
pub fn engine(solver: &Solver, request: &EngineRequest, budget: &Budget) -> Result<String> {
    Ok(text(&choose(solver, &request.setup.game()?, budget)?))
}

/// One move, or a whole winning line: a second search might not find the rest of it again.
fn choose(solver: &Solver, game: &Game, budget: &Budget) -> Result<Vec<Hole>> {
    let any = game.moves().next().ok_or_else(|| Refusal::bad_input("the game is over"))?;
    let time = budget.time.min(TIME_TO_MOVE);
    let time_to_find_a_win = time * 5 / 16;
    let within = |time| Budget { time, ..budget.clone() };
    if let Report::Turn(found) =
        ask(solver, game, Question::Turn(Goal::default()), &within(time_to_find_a_win))?
        && found.answer == Answer::Yes
        && !found.line.is_empty()
    {
        return Ok(found.line);
    }
    let weighed = Moves::try_from(ask(solver, game, Question::Moves, &within(time - time_to_find_a_win))?);
    Ok(vec![weighed.ok().and_then(|moves| moves.best).unwrap_or(any)])
}

fn ask(solver: &Solver, game: &Game, question: Question, budget: &Budget) -> Result<Report> {
    Ok(solver.ask(&Query::new(game.clone(), question).map_err(Refusal::bad_input)?, budget))
}
