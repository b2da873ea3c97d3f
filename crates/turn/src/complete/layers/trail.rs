//! How each expanded position was first reached: all that is left of a layer, at eight bytes a position.

use relay_mancala_board::Cell;
use relay_mancala_runtime::{Lease, OutOfMemory, Run};

use super::{Layer, Note};

/// A move, and the number of the position that the search came from.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Step {
    pub(crate) from: u32,
    pub(crate) cell: u32,
}

impl Step {
    /// The note of a position where a search begins.
    pub(crate) const NONE: Self = Self { from: u32::MAX, cell: u32::MAX };

    /// The note of a position that lies one move from where the search began.
    pub(crate) fn first(cell: usize) -> Self {
        Self { cell: cell as u32, ..Self::NONE }
    }
}

impl Note for Step {}

pub(crate) struct Trail {
    /// For each layer, the number of its first position and the steps to all.
    layers: Vec<(u32, Vec<Step>)>,
    lease: Lease,
}

impl Trail {
    pub(crate) fn new(run: &Run) -> Self {
        Self { layers: Vec::new(), lease: run.lease() }
    }

    /// Call it for each layer before that is expanded.
    pub(crate) fn record<C: Cell>(&mut self, layer: &Layer<C, Step>) -> Result<(), OutOfMemory> {
        let mut steps = Vec::new();
        self.lease.reserve(&mut steps, layer.len())?;
        self.lease.reserve(&mut self.layers, 1)?;
        layer.shards.iter().flatten().for_each(|shard| steps.extend_from_slice(&shard.notes));
        self.layers.push((layer.numbers.start, steps));
        Ok(())
    }

    /// The cells played from where the search began, up to and including `last`.
    pub(crate) fn line(&self, last: Step) -> Vec<u32> {
        let before = |step: &Step| {
            let (first, steps) =
                self.layers[..self.layers.partition_point(|&(first, _)| first <= step.from)].last()?;
            steps.get((step.from - first) as usize).copied()
        };
        let steps = std::iter::successors(Some(last), before).filter(|&step| step != Step::NONE);
        let mut line: Vec<u32> = steps.map(|step| step.cell).collect();
        line.reverse();
        line
    }
}
