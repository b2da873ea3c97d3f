//! `/api/ask`: a question, answered as lines of JSON: progress now and then, and last the reply or an error.

use std::{
    sync::Arc,
    time::{Duration, Instant},
};

use axum::{Json, body::Body, extract::State, http::header, response::IntoResponse};
use futures_util::stream;
use relay_mancala_proof::{Goal, Proof};
use relay_mancala_rules::Game;
use relay_mancala_solver::{Budget, Progress, Query, Question as Asked, game::Proving};
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};
use tokio::time::timeout;

use crate::{
    jobs::Job,
    json::{Count, lossless},
    kept,
    refusal::{Refusal, Result},
    server::App,
    setup::Setup,
};

const TIME_BETWEEN_REPORTS: Duration = Duration::from_millis(250);
/// A larger proof would stall the page.
const PROOF_BYTES: usize = 32 << 20;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub(crate) enum Question {
    Turn,
    Shortest,
    Most,
    Reach,
    Outcome,
    Margin,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Request {
    setup: Setup,
    question: Question,
    #[serde(default)]
    strict: bool,
    seconds: Option<f64>,
    /// The map whose cell this is, which may have kept a proof.
    atlas: Option<usize>,
}

/// An answer as the command prints it, and its proof.
pub(crate) type Reply = (Value, Option<Proof>);

pub(crate) async fn answer(
    State(app): State<Arc<App>>,
    Json(request): Json<Request>,
) -> Result<impl IntoResponse> {
    let (game, shared) = (request.setup.game()?, app.clone());
    let job = app.lanes.questions.start(request.seconds, move |budget| {
        let began = Instant::now();
        let kept = match request.atlas {
            Some(index) => {
                kept::reply(shared.atlas(index)?, &shared.records, &game, request.question, budget)?
            }
            None => None,
        };
        let rest = Budget { time: budget.time.saturating_sub(began.elapsed()), ..budget.clone() };
        if let Some((answer, proof)) = kept {
            return Ok(last_line(&answer, proof.as_ref()));
        }
        let report = shared.solver.ask(&request.query(game)?, &rest);
        Ok(last_line(&lossless(&report), report.proof()))
    });
    let lines = stream::unfold(Some(job.await?), |job| async {
        let (line, job) = next_line(job?).await;
        Some((Ok::<_, !>(line + "\n"), job))
    });
    Ok(([(header::CONTENT_TYPE, "application/x-ndjson")], Body::from_stream(lines)))
}

/// The job comes back for as long as it has more to say.
async fn next_line(mut job: Job<String>) -> (String, Option<Job<String>>) {
    match timeout(TIME_BETWEEN_REPORTS, job.result()).await {
        Ok(Ok(reply)) => (reply, None),
        Ok(Err(refusal)) => (json!({ "error": refusal.message }).to_string(), None),
        Err(_) => {
            let Progress { positions, note } = job.monitor.progress();
            (json!({ "progress": { "positions": Count(positions), "note": note } }).to_string(), Some(job))
        }
    }
}

/// The proof travels as the text of its file, which the page saves untouched.
fn last_line(answer: &Value, proof: Option<&Proof>) -> String {
    let text = proof.and_then(|proof| proof.text().ok()).filter(|text| text.len() <= PROOF_BYTES);
    let too_large = proof.is_some() && text.is_none();
    json!({ "reply": { "answer": answer, "proof": text, "proof_too_large": too_large } }).to_string()
}

impl Request {
    fn query(&self, game: Game) -> Result<Query> {
        let (strict, goal) = (self.strict, Goal { target: None, strict: self.strict });
        let question = match self.question {
            Question::Turn => Asked::Turn(goal),
            Question::Shortest => Asked::Shortest(goal),
            Question::Most => Asked::Most { strict },
            Question::Reach => return Ok(Query::reach(game.rules(), &self.setup.typed()?)?),
            Question::Outcome => Asked::Outcome,
            Question::Margin => Asked::Margin { proving: Proving::IfCheap },
        };
        Query::new(game, question).map_err(Refusal::bad_input)
    }
}
