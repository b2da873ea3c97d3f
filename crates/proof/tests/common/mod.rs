//! Small proofs to damage, made with the plain rules alone.

use relay_mancala_proof::{Allowance, Flaw, Proof, Rejection, verify};
use relay_mancala_rules::{Game, Rules};

pub fn start(players: usize, holes: usize, stones: u64) -> Game {
    Game::start(Rules::default(), players, holes, stones).unwrap()
}

/// What is wrong with a proof, if anything.
pub fn flaw(proof: &Proof) -> Option<Flaw> {
    match verify(proof, &Allowance::default()) {
        Ok(_) => None,
        Err(Rejection::Flawed(flaw)) => Some(flaw),
        Err(_) => panic!("an allowance with no limits ran out"),
    }
}
