//! Questions about a single turn: can the player to move win before anyone else moves?

mod aim;
mod dive;
mod exhaustive;
mod find;
mod hunt;

pub(crate) use aim::Aim;
pub use find::{Found, find};
pub(crate) use hunt::{Hunt, Verdict};
