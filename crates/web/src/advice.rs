//! `/api/hints` and `/api/engine`: what each move is worth, and which to play.

use std::{sync::Arc, time::Duration};

use axum::{Json, extract::State, response::Response};
use relay_mancala_proof::Goal;
use relay_mancala_rules::{Game, Hole};
use relay_mancala_solver::{Answer, Budget, Query, Question, Report, game::Moves};
use serde::Deserialize;

use crate::{
    json::lossless,
    refusal::{Refusal, Result},
    server::App,
    setup::Setup,
};

/// The engine's time for a move, unless the server allows less.
const TIME_TO_MOVE: Duration = Duration::from_millis(800);

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct HintsRequest {
    setup: Setup,
    seconds: f64,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct EngineRequest {
    setup: Setup,
}

pub(crate) async fn hints(
    State(app): State<Arc<App>>,
    Json(request): Json<HintsRequest>,
) -> Result<Response> {
    let HintsRequest { setup, seconds } = request;
    let shared = app.clone();
    let weigh = move |budget: &Budget| Ok(lossless(&ask(&shared, &setup.game()?, Question::Moves, budget)?));
    app.lanes.hints.respond(Some(seconds), weigh).await
}

pub(crate) async fn engine(
    State(app): State<Arc<App>>,
    Json(request): Json<EngineRequest>,
) -> Result<Response> {
    let shared = app.clone();
    app.lanes.engine.respond(None, move |budget| choose(&shared, &request.setup.game()?, budget)).await
}

/// One move, or a whole winning line: a second search might not find the rest of it again.
fn choose(app: &App, game: &Game, budget: &Budget) -> Result<Vec<Hole>> {
    let any = game.moves().next().ok_or_else(|| Refusal::bad_input("the game is over"))?;
    let time = budget.time.min(TIME_TO_MOVE);
    let time_to_find_a_win = time * 5 / 16;
    let within = |time| Budget { time, ..budget.clone() };
    if let Report::Turn(found) = ask(app, game, Question::Turn(Goal::default()), &within(time_to_find_a_win))?
        && found.answer == Answer::Yes
        && !found.line.is_empty()
    {
        return Ok(found.line);
    }
    let weighed = Moves::try_from(ask(app, game, Question::Moves, &within(time - time_to_find_a_win))?);
    Ok(vec![weighed.ok().and_then(|moves| moves.best).unwrap_or(any)])
}

fn ask(app: &App, game: &Game, question: Question, budget: &Budget) -> Result<Report> {
    Ok(app.solver.ask(&Query::new(game.clone(), question).map_err(Refusal::bad_input)?, budget))
}
