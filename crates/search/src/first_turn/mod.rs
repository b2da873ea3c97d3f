//! Listing a whole turn, layer by layer, on all threads.
//!
//! Every move that keeps the turn banks a stone, so positions fall into layers that moves only ever leave forwards.
//! A layer is complete once those before it are expanded, and its boards are not needed after its own expansion.
//! So only the few layers at the [`Frontier`] hold boards, and they hold them whole.

mod frontier;
mod layer;
mod listing;
mod outbox;
mod sheet;
#[cfg(test)]
mod tests;
mod trail;

pub(crate) use frontier::{Frontier, Worker};
pub(crate) use layer::Layer;
pub(crate) use listing::Listing;
pub(crate) use sheet::Note;
pub(crate) use trail::{Step, Trail};

use crate::run::{OutOfMemory, Stopped};

/// The budget, of time or of memory, ran out in the middle of a layer. The frontier is then incomplete.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Cut;

impl From<Stopped> for Cut {
    fn from(_: Stopped) -> Self {
        Self
    }
}

impl From<OutOfMemory> for Cut {
    fn from(_: OutOfMemory) -> Self {
        Self
    }
}
