//! Proofs that were dear to find: the record lines, and those that a store has kept. Each is checked again.

use std::time::Instant;

use relay_mancala_proof::{Claim, Goal, Proof};
use relay_mancala_rules::Game;
use relay_mancala_solver::{Answer, Budget, Evidence, verify};
use relay_mancala_survey::{self as survey, Board};
use serde_json::json;

use crate::{
    ask::{Question, Reply},
    atlas::Source,
    refusal::{Refusal, Result},
};

/// The reply that a kept proof gives for a cell of a map, if there is one that the checker accepts.
pub(crate) fn reply(
    source: &Source,
    records: &[&[u8]],
    game: &Game,
    question: Question,
    budget: &Budget,
) -> Result<Option<Reply>> {
    let began = Instant::now();
    let win = Claim::OneTurnWin(Goal { target: None, strict: source.subject().strict });
    let records = records.iter().filter_map(|&file| Proof::read(file).ok());
    let records = records.filter(|proof| question == Question::Turn && proof.claim == win);
    let mut proofs = stored(source, game, question)?.into_iter().chain(records);
    let Some(proof) = proofs.find(|proof| proof.rules == game.rules() && proof.position == *game.position())
    else {
        return Ok(None);
    };

    let mut answer = match proof.claim {
        Claim::OneTurnWin(_) => json!({ "answer": Answer::Yes, "line": proof.line }),
        Claim::Outcome { outcome } => {
            json!({ "outcome": outcome, "line": proof.strategy.get(game.position()).cloned().unwrap_or_default() })
        }
        // A refutation holds no moves, and a search repeats it sooner than the checker.
        _ => return Ok(None),
    };
    if verify(&proof, budget).is_err() {
        return Ok(None);
    }
    answer["evidence"] = json!(Evidence::Checked);
    answer["method"] = "kept proof".into();
    answer["seconds"] = began.elapsed().as_secs_f64().into();
    Ok(Some((answer, Some(proof))))
}

fn stored(source: &Source, game: &Game, question: Question) -> Result<Option<Proof>> {
    let (store, question) = match (source, question) {
        (Source::Store(store), Question::Turn) => (store, survey::Question::Turn),
        (Source::Store(store), Question::Outcome) => (store, survey::Question::Solve),
        _ => return Ok(None),
    };
    let board = Board { holes: game.position().holes(), stones: game.position().cells()[0] };
    store.kept_proof(board, question).map_err(Refusal::failed)
}
