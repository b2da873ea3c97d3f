//! The layers of the table, and looking up a value.

use std::sync::Arc;

use relay_mancala_board::Ring;
use relay_mancala_rules::{Capture, Pick, Relay};
use relay_mancala_runtime::{Lease, Pages, Run, Seal};

use super::{
    class::Class,
    lines::{EVEN, LANES, Line},
    numbering::{Numbering, Side},
};
use crate::{kept::Kept, side::MOST_HOLES};

/// Its copies share their layers.
#[derive(Clone)]
pub(crate) struct Endgame {
    pub(super) numbering: Numbering,
    /// Whether a last stone is captured even if it faces an empty hole.
    pub(super) captures_always: bool,
    /// By their stones. Those of mapped layers are listed only once a further layer needs them.
    pub(super) classes: Vec<Arc<Class>>,
    pub(super) layers: Vec<Layer>,
    pub(super) kept: Option<Kept>,
    /// With less work than this in all, there is no use in trying to add one.
    pub(crate) next_work: u64,
}

#[derive(Clone)]
pub(super) struct Layer {
    pub(super) lines: Arc<Pages>,
    /// For lines that are mapped from a file.
    pub(super) seal: Option<Arc<Seal>>,
    /// By the mover's stones: the block's first line, and the lines in a strip.
    pub(super) blocks: Vec<(usize, usize)>,
    /// For the class with as many stones.
    pub(super) lease: Arc<Lease>,
    /// What it and the earlier layers take to build. Mapped ones count too, or each process would add to the folder.
    pub(super) work: u64,
}

impl Endgame {
    /// The table for no stones, if the rules and the board allow one.
    pub(crate) fn new(run: &Run, ring: &Ring, kept: Option<Kept>) -> Option<Self> {
        let applies = ring.players == 2 && ring.rules.pick == Pick::Own && ring.rules.relay == Relay::Off;
        if !applies || ring.holes > MOST_HOLES {
            return None;
        }
        let mut lines = Pages::zeroed(run, LANES).ok()?;
        lines.fill(EVEN);
        Some(Self {
            numbering: Numbering::new(ring.holes),
            captures_always: ring.rules.capture == Capture::Always,
            classes: vec![Arc::new(Class::empty())],
            layers: vec![Layer {
                lines: Arc::new(lines),
                seal: None,
                blocks: vec![(0, 1)],
                lease: Arc::new(run.lease()),
                work: 0,
            }],
            kept,
            next_work: 1,
        })
    }

    pub(crate) fn bytes(&self) -> u64 {
        self.layers.iter().map(|layer| layer.lines.len() as u64 + layer.lease.bytes()).sum()
    }

    pub(crate) fn work(&self) -> u64 {
        self.layers[self.stones()].work
    }

    /// The most stones left that it covers.
    #[inline(always)]
    pub(crate) fn stones(&self) -> usize {
        self.layers.len() - 1
    }

    /// The lines from the first of a block on, and the lines in one of its strips.
    #[inline(always)]
    pub(super) fn block(&self, movers: usize, others: usize) -> (&[Line], usize) {
        let layer = &self.layers[movers + others];
        let (start, stride) = layer.blocks[movers];
        (&layer.lines.as_chunks().0[start..], stride)
    }

    /// Where the value for two sides lies, each given by its stones and its number.
    #[inline(always)]
    fn locate(&self, mover: (usize, usize), other: (usize, usize)) -> (&Layer, usize) {
        let layer = &self.layers[mover.0 + other.0];
        let (start, stride) = layer.blocks[mover.0];
        (layer, (start + other.1 / LANES * stride + mover.1) * LANES + other.1 % LANES)
    }

    /// That value, from a layer that is known to be sound.
    #[inline(always)]
    pub(super) fn entry(&self, mover: (usize, usize), other: (usize, usize)) -> u8 {
        let (layer, at) = self.locate(mover, other);
        layer.lines[at]
    }

    /// The lead still to come for the player to move, whose side is the first. Bytes beyond the holes are ignored.
    /// `None` where a file is damaged.
    #[inline(always)]
    pub(crate) fn value(&self, [movers, others]: [Side; 2]) -> Option<i64> {
        let (layer, at) = self.locate(self.numbering.place(movers), self.numbering.place(others));
        let is_sound = layer.seal.as_ref().is_none_or(|seal| seal.holds_at(&layer.lines, at));
        is_sound.then_some(i64::from(layer.lines[at]) - i64::from(EVEN))
    }
}
