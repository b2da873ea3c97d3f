//! Solvers for a relay-sowing Mancala puzzle and its neighbours, with checkable proofs.

pub use relay_mancala_proof::{
    Claim, Flaw, Goal, Invariant, Outcome, Proof, ReadError, Rejection, Strategy, Verified,
};
pub use relay_mancala_rules::*;
pub use relay_mancala_search::*;
