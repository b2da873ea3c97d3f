//! The routes under `/api`: each hands its request to a handler, in the lane for that kind of work.

use std::sync::Arc;

use axum::{
    Json, Router,
    body::Bytes,
    extract::{DefaultBodyLimit, State},
    http::header,
    response::{IntoResponse, Response},
    routing::post,
};
use relay_mancala_api::{
    self as api, AskRequest, Atlas, AtlasRequest, EngineRequest, HintsRequest, ReplayRequest,
};
use relay_mancala_proof::MAX_BYTES;
use relay_mancala_solver::Solver;

use crate::{jobs::Lanes, status::Refused};

/// What all requests share.
pub(crate) struct App {
    pub(crate) solver: Solver,
    pub(crate) lanes: Lanes,
    pub(crate) atlas: Atlas,
}

type Shared = State<Arc<App>>;
type Reply = Result<Response, Refused>;

pub(crate) fn routes(app: App) -> Router {
    Router::new()
        .route("/api/options", post(options))
        .route("/api/replay", post(replay))
        .route("/api/hints", post(hints))
        .route("/api/engine", post(engine))
        .route("/api/ask", post(ask))
        .route("/api/atlas", post(atlas))
        .route("/api/verify", post(verify).layer(DefaultBodyLimit::max(MAX_BYTES as usize)))
        .with_state(Arc::new(app))
}

async fn options(State(app): Shared) -> impl IntoResponse {
    ([(header::CONTENT_TYPE, "application/json")], api::options(&app.atlas, app.lanes.questions.longest()))
}

async fn replay(State(app): Shared, Json(request): Json<ReplayRequest>) -> Reply {
    app.lanes.moves.respond(Box::new(move |budget| api::replay(&request, budget))).await
}

async fn hints(State(app): Shared, Json(request): Json<HintsRequest>) -> Reply {
    let shared = app.clone();
    app.lanes.hints.respond(Box::new(move |budget| api::hints(&shared.solver, &request, budget))).await
}

async fn engine(State(app): Shared, Json(request): Json<EngineRequest>) -> Reply {
    let shared = app.clone();
    app.lanes.engine.respond(Box::new(move |budget| api::engine(&shared.solver, &request, budget))).await
}

async fn ask(State(app): Shared, Json(request): Json<AskRequest>) -> Reply {
    let shared = app.clone();
    let work = move |budget: &_| api::ask(&shared.solver, &shared.atlas, &request, budget);
    app.lanes.questions.stream(Box::new(work)).await
}

async fn atlas(State(app): Shared, Json(request): Json<AtlasRequest>) -> Reply {
    let shared = app.clone();
    app.lanes.maps.respond(Box::new(move |_| shared.atlas.map(&request))).await
}

async fn verify(State(app): Shared, file: Bytes) -> Reply {
    app.lanes.questions.stream(Box::new(move |budget| Ok(api::verify(&*file, budget)))).await
}
