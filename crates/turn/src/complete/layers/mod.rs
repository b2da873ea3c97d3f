//! Listing a whole turn, layer by layer, on all threads.
//!
//! Every move that keeps the turn banks a stone, so positions fall into layers that moves only ever leave forwards.
//! A layer is complete once those before it are expanded, and its boards are not needed after its own expansion.
//! So only the few layers at the [`Frontier`] hold boards, and they hold them whole.

mod cut;
mod frontier;
mod insert_buffer;
mod layer;
mod pending;
mod shard;
mod trail;

pub use cut::Cut;
pub(crate) use frontier::{Frontier, Worker};
pub(crate) use layer::Layer;
pub(crate) use pending::locked;
pub(crate) use shard::{Arrival, Note, Shard, hash, share_of, shares};
pub(crate) use trail::{Step, Trail};
