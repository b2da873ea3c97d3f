//! A position in the search, and a move from it with what is known of its worth.

use std::hint::select_unpredictable;

use relay_mancala_board::{Board, Ring};

use crate::{forecast::Forecast, score_state::ScoreState, side::Marks};

/// The key of a position that is not stored, such as one with too many stones to be numbered.
pub(super) const NO_KEY: u64 = u64::MAX;

/// A position in the frame of its mover, and the question: does its value reach `beta`?
#[derive(Clone)]
pub(super) struct Node<B, S> {
    pub(super) board: B,
    pub(super) score: S,
    pub(super) left: i64,
    pub(super) beta: i64,
}

/// A position in the frame of its mover, and the move that led to it.
#[derive(Clone)]
pub(super) struct Child<B, S> {
    pub(super) board: B,
    pub(super) score: S,
    pub(super) key: u64,
    pub(super) left: i64,
    /// The worth of the move itself to the team that made it.
    pub(super) gain: i64,
    /// Bounds on the worth of the move and all that follows, to that team.
    pub(super) low: i64,
    pub(super) high: i64,
    pub(super) forecast: Forecast,
    /// The cheapest child is searched first.
    pub(super) price: f32,
    /// Of the next player's side and of the one after it.
    pub(super) marks: [Marks; 2],
    pub(super) cell: u32,
    pub(super) same_team: bool,
    /// Whether its price is final.
    pub(super) is_scouted: bool,
}

/// A bound on the worth of a move, and the cell of that move.
pub(super) type Best = (i64, usize);

impl<B: Board, S: ScoreState> Child<B, S> {
    /// Fills a slot until a move is put there.
    pub(super) fn blank(node: &Node<B, S>) -> Self {
        Self {
            board: node.board.clone(),
            score: node.score,
            key: NO_KEY,
            left: 0,
            gain: 0,
            low: 0,
            high: 0,
            forecast: Forecast::default(),
            price: 0.0,
            marks: Default::default(),
            cell: 0,
            same_team: false,
            is_scouted: false,
        }
    }

    /// Takes in bounds on the position's own value.
    #[inline(always)]
    pub(super) fn learn(&mut self, bounds: (i64, i64)) {
        let (low, high) = seen_by(self.same_team, bounds);
        self.low = self.low.max(self.gain + low);
        self.high = self.high.min(self.gain + high);
    }

    /// The bounds on the position's own value.
    #[inline(always)]
    pub(super) fn own_bounds(&self) -> (i64, i64) {
        seen_by(self.same_team, (self.low - self.gain, self.high - self.gain))
    }

    #[inline(always)]
    pub(super) fn expect(&mut self, forecast: Forecast) {
        (self.forecast, self.price) = (forecast, forecast.price());
    }

    /// The next player's question, whose team wants the move to reach `beta` or wants it to fall short.
    #[inline(always)]
    pub(super) fn node(&self, beta: i64) -> Node<B, S> {
        let beta = select_unpredictable(self.same_team, beta - self.gain, self.gain - beta + 1);
        Node { board: self.board.clone(), score: self.score, left: self.left, beta }
    }
}

/// One team's bounds on a value as the same team or the other sees them.
#[inline(always)]
pub(super) fn seen_by(same_team: bool, (low, high): (i64, i64)) -> (i64, i64) {
    select_unpredictable(same_team, (low, high), (-high, -low))
}

/// Some of the slots that hold the children of a position, a bit for each. It yields them in order.
#[derive(Clone, Copy, Default)]
pub(super) struct Slots(u64);

impl Slots {
    /// Enough for the moves of any position. More than 64 would take more holes and stones than can be numbered.
    #[inline(always)]
    pub(super) fn needed(ring: &Ring) -> usize {
        ring.liftable.len().min(u64::BITS as usize)
    }

    #[inline(always)]
    pub(super) fn add_if(&mut self, is_added: bool, slot: usize) {
        self.0 |= u64::from(is_added) << slot;
    }

    #[inline(always)]
    pub(super) fn remove_if(&mut self, is_removed: bool, slot: usize) {
        self.0 &= !(u64::from(is_removed) << slot);
    }

    #[inline(always)]
    pub(super) fn is_empty(self) -> bool {
        self.0 == 0
    }

    #[inline(always)]
    pub(super) fn has_several(self) -> bool {
        self.0 & self.0.wrapping_sub(1) != 0
    }

    /// The slot after the last.
    #[inline(always)]
    pub(super) fn end(self) -> usize {
        self.0.bit_width() as usize
    }
}

impl Iterator for Slots {
    type Item = usize;

    #[inline(always)]
    fn next(&mut self) -> Option<usize> {
        let slot = self.0.lowest_one()?;
        self.0 &= self.0 - 1;
        Some(slot as usize)
    }
}
