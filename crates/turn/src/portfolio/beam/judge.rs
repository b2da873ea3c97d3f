//! What a beam ranks its boards by.

use relay_mancala_board::{Cell, Ring};

use super::{
    net::{Network, Weights},
    ripple::Ripple,
};

pub(super) const KINDS: usize = 16 * 32;

/// How a style scores a board.
#[derive(Clone, Copy)]
pub(super) enum Measure<'a> {
    Learned(&'a Weights),
    Ripple,
}

pub(super) enum Judge<'a> {
    Learned(Network<'a>),
    Ripple(Ripple),
}

impl<'a> Judge<'a> {
    pub(super) fn new(ring: &Ring, measure: Measure<'a>) -> Self {
        match measure {
            Measure::Learned(weights) => Self::Learned(Network::new(ring, weights)),
            Measure::Ripple => Self::Ripple(Ripple::default()),
        }
    }

    /// The board's score, and a number below `KINDS` that it shares with the boards most like it.
    /// `None` if it is too early to prefer any board.
    pub(super) fn rate<C: Cell>(&mut self, ring: &Ring, cells: &[C]) -> Option<(f32, usize)> {
        match self {
            Self::Learned(network) => {
                let (score, outline) = network.score(ring, cells);
                let passes = cells[ring.trough(1 % ring.players)].widen() as usize % 32;
                Some((score, passes * 16 + outline.sinks))
            }
            Self::Ripple(ripple) => ripple.score(ring, cells).map(|(score, length)| (score, length % KINDS)),
        }
    }
}
