//! The value of every position with few stones left, for two players who lift their own holes and do not relay.
//!
//! Such games drag on, and most of a search would go into their last stones. The table is worked out backwards from the
//! end, and grows by a *layer* for each further stone. A layer has a *block* for each number of them on the mover's side.
//! A block is cut into *strips* of 64 other sides, and a strip has a line for each side of hers.

mod class;
mod fill;
mod layers;
mod lines;
mod numbering;

use relay_mancala_rules::{Capture, Pick, Relay};

use self::{
    class::Class,
    lines::{EVEN, LANES, Line},
    numbering::{Numbering, Side},
};
use super::{pages::Pages, side::MOST_HOLES};
use crate::{
    board::Ring,
    run::{Lease, Run},
};

pub(super) struct Endgame<'a> {
    numbering: Numbering,
    /// Whether a last stone is captured even if it faces an empty hole.
    captures_always: bool,
    /// By their stones.
    classes: Vec<Class>,
    layers: Vec<Layer<'a>>,
    /// The work that the layers took.
    work: u64,
    lease: Lease<'a>,
}

struct Layer<'a> {
    lines: Pages<'a>,
    /// By the mover's stones: the block's first line, and the lines in a strip.
    blocks: Vec<(usize, usize)>,
}

impl<'a> Endgame<'a> {
    /// The table for no stones, if the rules and the board allow one.
    pub(super) fn new(run: &'a Run, ring: &Ring) -> Option<Self> {
        let applies = ring.players == 2 && ring.rules.pick == Pick::Own && ring.rules.relay == Relay::Off;
        if !applies || ring.holes > MOST_HOLES {
            return None;
        }
        let mut lines = Pages::zeroed(run, LANES).ok()?;
        lines.fill(EVEN);
        Some(Self {
            numbering: Numbering::new(ring.holes),
            captures_always: ring.rules.capture == Capture::Always,
            classes: vec![Class::empty()],
            layers: vec![Layer { lines, blocks: vec![(0, 1)] }],
            work: 0,
            lease: run.lease(),
        })
    }

    /// The most stones left that it covers.
    #[inline(always)]
    pub(super) fn stones(&self) -> usize {
        self.layers.len() - 1
    }

    /// The lines from the first of a block on, and the lines in one of its strips.
    #[inline(always)]
    fn block(&self, movers: usize, others: usize) -> (&[Line], usize) {
        let layer = &self.layers[movers + others];
        let (start, stride) = layer.blocks[movers];
        (&layer.lines.as_chunks().0[start..], stride)
    }

    /// The value for two sides, each given by its stones and its number.
    #[inline(always)]
    fn entry(&self, mover: (usize, usize), other: (usize, usize)) -> &u8 {
        let (lines, stride) = self.block(mover.0, other.0);
        &lines[other.1 / LANES * stride + mover.1][other.1 % LANES]
    }

    /// The lead still to come for the player to move, whose side is the first. Bytes beyond the holes are ignored.
    #[inline(always)]
    pub(super) fn value(&self, [movers, others]: [Side; 2]) -> i64 {
        i64::from(*self.entry(self.numbering.place(movers), self.numbering.place(others))) - i64::from(EVEN)
    }
}
