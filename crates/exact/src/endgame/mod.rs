//! The value of every position with few stones left, for two players who lift their own holes and do not relay.
//!
//! Such games drag on, and most of a search would go into their last stones. The table is worked out by retrograde
//! analysis, and grows by a *layer* for each further stone. A layer has a *block* for each number of them on the mover's side.
//! A block is cut into *strips* of 64 other sides, and a strip has a line for each side of hers.

mod class;
mod growth;
mod lines;
mod numbering;
mod retrograde;
mod table;

pub(crate) use table::Endgame;
