//! Which positions of a census are winnable, worked out backwards along the moves that could matter.

use std::{
    ops::Range,
    sync::atomic::{AtomicU8, Ordering::Relaxed},
};

use relay_mancala_runtime::{Lease, OutOfMemory, Run};
use serde::Serialize;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Fate {
    /// Winnable if some position after it is.
    Open,
    Winnable,
    Lost,
}

struct Stage {
    stones_left: u64,
    numbers: Range<u32>,
    /// The moves between open positions that end in this layer: the numbers after and before.
    links: Vec<(u32, u32)>,
}

pub(super) struct Verdicts {
    /// By the number of the position.
    fates: Vec<AtomicU8>,
    stages: Vec<Stage>,
    lease: Lease,
}

impl Verdicts {
    pub(super) fn new(run: &Run) -> Self {
        Self { fates: Vec::new(), stages: Vec::new(), lease: run.lease() }
    }

    #[inline]
    pub(super) fn fate(&self, number: u32) -> Fate {
        [Fate::Open, Fate::Winnable, Fate::Lost][usize::from(self.fates[number as usize].load(Relaxed))]
    }

    #[inline]
    pub(super) fn set(&self, number: u32, fate: Fate) {
        self.fates[number as usize].store(fate as u8, Relaxed);
    }

    /// Adds the next layer, with all its positions open.
    pub(super) fn open(&mut self, stones_left: u64, numbers: Range<u32>) -> Result<(), OutOfMemory> {
        self.lease.reserve(&mut self.fates, numbers.len())?;
        self.lease.reserve(&mut self.stages, 1)?;
        self.lease.grow(size_of::<Level>())?;
        self.fates.resize_with(numbers.end as usize, || AtomicU8::new(Fate::Open as u8));
        self.stages.push(Stage { stones_left, numbers, links: Vec::new() });
        Ok(())
    }

    /// Takes the moves into the last layer, once that is expanded, and keeps those that cannot be judged yet.
    pub(super) fn close(&mut self, links: impl Iterator<Item = (u32, u32)>) -> Result<(), OutOfMemory> {
        let mut kept = Vec::new();
        for (after, before) in links {
            match self.fate(after) {
                Fate::Winnable => self.set(before, Fate::Winnable),
                Fate::Open if self.fate(before) == Fate::Open => {
                    self.lease.reserve(&mut kept, 1)?;
                    kept.push((after, before));
                }
                _ => {}
            }
        }
        self.lease.shrink(size_of::<(u32, u32)>() * (kept.capacity() - kept.len()));
        kept.shrink_to_fit();
        self.stages.last_mut().expect("a layer was opened").links = kept;
        Ok(())
    }

    /// Hands each win back to the positions before it.
    pub(super) fn settle(&self) {
        for &(after, before) in self.stages.iter().rev().flat_map(|stage| &stage.links) {
            if self.fate(after) == Fate::Winnable {
                self.set(before, Fate::Winnable);
            }
        }
    }

    pub(super) fn levels(&self) -> Vec<Level> {
        self.settle();
        let level = |Stage { stones_left, numbers, .. }: &Stage| Level {
            stones_left: *stones_left,
            positions: numbers.len() as u64,
            winnable: numbers.clone().filter(|&number| self.fate(number) == Fate::Winnable).count() as u64,
        };
        self.stages.iter().map(level).collect()
    }
}

/// The positions of a turn that have the same number of stones left.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
pub struct Level {
    /// The stones in holes.
    pub stones_left: u64,
    /// How many positions there are.
    pub positions: u64,
    /// How many of them are winnable.
    pub winnable: u64,
}
