//! The searches behind outcomes, margins and the values of moves.
//!
//! Two share the work. One goes by whole turns, with one-turn wins as its leaves, and suits lively boards of any
//! size. The other is exact, and suits small ones. Against a coalition it is also run on the best ends of her turn.

mod by_turns;
mod concentration;
mod findings;
mod mtd;
mod plain;
mod prover;
mod replies;
mod searches;
mod shortfall;
mod turn_prover;

pub(crate) use concentration::Concentration;
pub(crate) use mtd::{FIRST_QUOTA, MtdDriver};
pub(crate) use plain::{after, bytes_to_keep};
pub(crate) use prover::show;
pub use replies::Rebuttal;
pub(crate) use replies::rebut_each_move;
pub(crate) use searches::{Guide, Searches};
pub use shortfall::Shortfall;
