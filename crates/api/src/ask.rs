//! `ask`: a question, its progress and its reply.

use relay_mancala_proof::{Goal, Proof};
use relay_mancala_rules::{Game, Hole};
use relay_mancala_runtime::Run;
use relay_mancala_solver::{Budget, Monitor, Progress, Query, Question as Asked, Solver, game::Proving};
use serde::Deserialize;
use serde_json::{Value, json};

use crate::{
    atlas::Atlas,
    json::{Count, lossless},
    kept,
    question::Question,
    refusal::{Refusal, Result},
    setup::{Setup, shortened},
};

/// A larger proof would stall the page.
const PROOF_BYTES: usize = 32 << 20;

/// A board and a question about it.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct AskRequest {
    setup: Setup,
    question: Question,
    #[serde(default)]
    strict: bool,
    /// The moves to review.
    #[serde(default)]
    line: Vec<Hole>,
    seconds: Option<f64>,
    /// The map whose cell this is, which may have kept a proof.
    atlas: Option<usize>,
}

/// Answers a question as the command's `--json` does, with its proof.
pub fn ask(solver: &Solver, atlas: &Atlas, request: &AskRequest, budget: &Budget) -> Result<String> {
    let (game, budget) = (request.setup.game()?, shortened(budget, request.seconds)?);
    let run = Run::new(&budget);
    if let Some(index) = request.atlas
        && let Some((answer, proof)) = kept::reply(atlas.source(index)?, &game, request.question, &run)?
    {
        return Ok(reply(&answer, Some(&proof)));
    }
    let rest = Budget { time: budget.time.saturating_sub(run.elapsed()), ..budget };
    let report = solver.ask(&request.query(game)?, &rest);
    Ok(reply(&lossless(&report), report.proof()))
}

/// How far a question has come.
pub fn progress(monitor: &Monitor) -> String {
    let Progress { positions, note } = monitor.progress();
    json!({ "positions": Count(positions), "note": note }).to_string()
}

/// The proof travels as the text of its file, which the page saves untouched.
fn reply(answer: &Value, proof: Option<&Proof>) -> String {
    let text = proof.and_then(|proof| proof.text().ok()).filter(|text| text.len() <= PROOF_BYTES);
    let too_large = proof.is_some() && text.is_none();
    json!({ "answer": answer, "proof": text, "proof_too_large": too_large }).to_string()
}

impl AskRequest {
    fn query(&self, game: Game) -> Result<Query> {
        let (strict, goal) = (self.strict, Goal { target: None, strict: self.strict });
        let question = match self.question {
            Question::Turn => Asked::Turn(goal),
            Question::Shortest => Asked::Shortest(goal),
            Question::Most => Asked::Most { strict },
            Question::Reach => return Ok(Query::reach(game.rules(), &self.setup.typed()?)?),
            Question::Outcome => Asked::Outcome,
            Question::Margin => Asked::Margin { proving: Proving::IfCheap },
            Question::Review => Asked::Review { line: self.line.clone() },
        };
        Query::new(game, question).map_err(Refusal::bad_input)
    }
}
