//! Exact search, move by move to the end of the game, for boards that are small enough.
//!
//! An [`Engine`] keeps all that is learned about one rule set and board shape. Each question begins an [`ExactSearch`]
//! on it, and several may do so at once.

mod adviser;
mod alpha_beta;
mod bounds;
mod child;
mod endgame;
mod engine;
mod expansion;
mod forecast;
mod kept;
mod knowledge;
mod lemma;
mod ordering;
mod rank;
mod score_state;
mod search;
mod shared;
mod side;
mod side_transitions;
mod static_bounds;
#[cfg(test)]
mod tests;
mod training;
mod transposition;
mod window_bounds;

pub use bounds::Bounds;
pub use engine::Engine;
pub use lemma::FloorsCheck;
pub use search::{ExactSearch, Tested, Threshold};
