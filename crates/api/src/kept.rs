//! Proofs that were dear to find, which a store has kept. Each is checked again.

use relay_mancala_proof::{Claim, Proof};
use relay_mancala_rules::Game;
use relay_mancala_runtime::Run;
use relay_mancala_solver::{Answer, Evidence, verify};
use serde_json::{Value, json};

use crate::{atlas::Source, question::Question, refusal::Result};

/// The reply that a kept proof gives for a cell of a map, if there is one that the checker accepts.
pub(crate) fn reply(
    source: &dyn Source,
    game: &Game,
    question: Question,
    run: &Run,
) -> Result<Option<(Value, Proof)>> {
    let is_about_game = |proof: &Proof| proof.rules == game.rules() && proof.position == *game.position();
    let Some(proof) = source.kept_proof(game, question)?.filter(is_about_game) else { return Ok(None) };

    let mut answer = match proof.claim {
        Claim::OneTurnWin(_) => json!({ "answer": Answer::Yes, "line": proof.line }),
        Claim::Outcome { outcome } => {
            json!({ "outcome": outcome, "line": proof.opening() })
        }
        // A refutation holds no moves, and a search repeats it sooner than the checker.
        _ => return Ok(None),
    };
    if verify(&proof, &run.budget).is_err() {
        return Ok(None);
    }
    answer["evidence"] = json!(Evidence::Checked);
    answer["method"] = "kept proof".into();
    answer["seconds"] = run.elapsed().as_secs_f64().into();
    Ok(Some((answer, proof)))
}
