//! Meeting in the middle of the moves, which soonest finds a short line, however many laps it sows.
//!
//! Each end holds all boards at one number of moves from where it began. The two numbers add up to 1, then 2, and so
//! on, and the layers share a board when that sum is the length of a line.

use relay_mancala_board::{Board, Cell};

use super::{
    ends::{AHEAD, BEHIND, Ends, smaller},
    journey::Journey,
    progress::Progress,
};
use crate::complete::{
    layers::{Cut, Layer, Step},
    verdict::Verdict,
};

/// A frontier here never holds more than one layer.
const NEXT: Progress = (0, 0);

pub(super) struct ByMoves<'a, B: Board> {
    journey: Journey<'a>,
    ends: Ends<'a, B>,
    layers: [Layer<B::Cell, Step>; 2],
}

impl<'a, B: Board> ByMoves<'a, B> {
    pub(super) fn new(journey: Journey<'a>, in_her_trough: bool) -> Result<Self, Cut> {
        let mut ends = Ends::new(journey, in_her_trough, &|_| NEXT)?;
        let layers = [ends.frontiers[AHEAD].take(NEXT)?, ends.frontiers[BEHIND].take(NEXT)?];
        Ok(Self { journey, ends, layers })
    }

    /// The positions that it will have expanded after one more layer.
    pub(super) fn expanded_next(&self) -> usize {
        self.ends.expanded + self.layers[smaller(&self.layers)].len()
    }

    /// Adds a move at the end that has fewer boards.
    pub(super) fn advance(&mut self) -> Result<Option<Verdict>, Cut> {
        let (ring, end) = (self.journey.ring, smaller(&self.layers));
        let most = self.journey.position.cells()[ring.holes];
        self.ends
            .expand(end, &self.layers[end], &|board| (board[ring.holes].widen() <= most).then_some(NEXT))?;
        self.layers[end] = self.ends.frontiers[end].take(NEXT)?;
        self.verdict()
    }

    /// What the present layers settle.
    pub(super) fn verdict(&self) -> Result<Option<Verdict>, Cut> {
        if self.layers.iter().any(|layer| layer.len() == 0) {
            return Ok(Some(self.ends.impossible()));
        }
        self.ends.meet(&self.layers)
    }
}
