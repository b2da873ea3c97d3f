//! `/api/hints` and `/api/engine`: what each move is worth, and which to play.

use std::{sync::Arc, time::Duration};

use axum::{Json, extract::State, response::Response};
use relay_mancala_proof::Goal;
use relay_mancala_rules::{Game, Hole};
use relay_mancala_search::{Answer, Budget, game, turn};
use serde::Deserialize;

use crate::{
    json::lossless,
    refusal::{Refusal, Result},
    server::App,
    setup::Setup,
};

/// The engine looks this long for a win within the turn, and then weighs the moves.
const TIME_TO_FIND_A_WIN: Duration = Duration::from_millis(250);
const TIME_TO_WEIGH_MOVES: Duration = Duration::from_millis(550);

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
    app.lanes
        .hints
        .respond(Some(seconds), move |budget| Ok(lossless(&game::moves(&setup.game()?, budget))))
        .await
}

pub(crate) async fn engine(
    State(app): State<Arc<App>>,
    Json(request): Json<EngineRequest>,
) -> Result<Response> {
    app.lanes.engine.respond(None, move |budget| choose(&request.setup.game()?, budget)).await
}

/// One move, or a whole winning line: a second search might not find the rest of it again.
fn choose(game: &Game, budget: &Budget) -> Result<Vec<Hole>> {
    let any = game.moves().next().ok_or_else(|| Refusal::bad_input("the game is over"))?;
    let found = turn::find(game, Goal::default(), &Budget { time: TIME_TO_FIND_A_WIN, ..budget.clone() });
    if found.answer == Answer::Yes && !found.line.is_empty() {
        return Ok(found.line);
    }
    let weighed = game::moves(game, &Budget { time: TIME_TO_WEIGH_MOVES, ..budget.clone() });
    Ok(vec![weighed.best.unwrap_or(any)])
}
