//! `verify`: whether a proof file holds, in a sentence.

use std::io::Read;

use relay_mancala_proof::{ReadError, Rejection};
use relay_mancala_solver::{self as solver, Budget};
use relay_mancala_words::claim::statement;
use serde_json::json;

/// Checks a proof. `holds` is null if the budget ran out first, and false for a file that is no proof.
pub fn verify(file: impl Read, budget: &Budget) -> String {
    let (holds, sentence) = match solver::read_proof(file, budget) {
        Ok((proof, rest)) => {
            let (holds, verdict) = match solver::verify(&proof, &rest) {
                Ok(_) => (Some(true), "holds".into()),
                Err(Rejection::Flawed(flaw)) => (Some(false), format!("does not hold: {flaw}")),
                Err(undecided) => (None, format!("is undecided: {undecided}")),
            };
            (holds, format!("The proof {verdict}. Claim: {}", statement(&proof).replace("\n  ", " ")))
        }
        Err(error @ ReadError::Undecided) => (None, format!("The proof is undecided: {error}.")),
        Err(error) => (Some(false), format!("The file cannot be checked: {error}.")),
    };
    json!({ "holds": holds, "sentence": sentence }).to_string()
}
