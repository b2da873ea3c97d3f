//! What a search has proved of an aim.

use relay_mancala_board::{Board, Ending, Ring};

use crate::aim::Aim;

/// A line that meets an aim, or the proof that none does.
#[derive(Clone, Debug)]
pub enum Verdict {
    /// These cells, in the mover's frame, meet the aim.
    Line(Vec<u32>),
    /// No line does.
    Impossible(Refutation),
}

/// The word of a search that has left out no line. Only the complete searches can make one.
#[derive(Clone, Copy, Debug)]
pub struct Refutation {
    work: u64,
}

impl Refutation {
    pub(super) fn after(work: u64) -> Self {
        Self { work }
    }

    /// About the work of repeating it.
    pub fn work(self) -> u64 {
        self.work
    }
}

impl Verdict {
    pub(super) fn refuted(work: u64) -> Self {
        Self::Impossible(Refutation::after(work))
    }

    /// The verdict if the troughs settle it without a move.
    pub(crate) fn by_counting<B: Board>(ring: &Ring, aim: &Aim, start: &B) -> Option<Self> {
        if aim.is_met(ring, start, Ending::Again) {
            return Some(Self::Line(Vec::new()));
        }
        aim.is_lost(ring, start).then(|| Self::refuted(0))
    }
}
