//! Questions about a single turn: can the player to move win before anyone else moves?

mod aim;
mod beam;
mod climb;
mod count;
mod dive;
mod exhaustive;
mod find;
mod hunt;
mod most;
mod moves;
mod shortest;
#[cfg(test)]
mod tests;

pub(crate) use aim::Aim;
pub use count::{Count, count};
pub(crate) use find::find_in;
pub use find::{Found, find};
pub(crate) use hunt::{Best, Hunt, Verdict};
pub use most::{Most, most};
pub use shortest::{Shortest, shortest};
