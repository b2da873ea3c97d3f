//! What the network sees of a position: a number for each group of weights, which picks a row of that group.
//!
//! Each hole goes by its stones and whether it can be captured, each team by the stones that it still needs,
//! and each side by its moves into its trough and by its largest capture.

use std::hint::select_unpredictable;

use fearless_simd::{Simd, mask8x16, prelude::*, u8x16, u64x2};
use relay_mancala_board::{Board, Cell, Ring};
use relay_mancala_rules::Capture;

use crate::{child::Child, score_state::ScoreState, side::MOST_HOLES};

/// Larger counts look like the last of these.
pub(crate) const COUNTS: usize = 32;
/// The rows of a group. The second half is for a hole that can be captured.
pub(crate) const ROWS: usize = 2 * COUNTS;
/// With more holes in all there is too much to learn.
pub(crate) const LONGEST_RING: usize = 60;

/// One for each cell, two for the moves into a trough, and two for captures if it looks for them. Zeros follow.
#[derive(Clone, Copy)]
pub(crate) struct Features([[u8; 16]; 5]);

impl Features {
    pub(crate) const ZERO: Self = Self([[0; _]; _]);

    pub(crate) fn count(ring: &Ring) -> usize {
        ring.len + 2 + 2 * usize::from(sees_captures(ring))
    }

    #[inline(always)]
    pub(crate) fn all(&self) -> &[u8] {
        self.0.as_flattened()
    }

    /// Reads a child whose bounds leave `beta` open, as the player who moves next sees it.
    #[inline(always)]
    pub(crate) fn read<V: Simd, B: Board, S: ScoreState>(
        &mut self,
        simd: V,
        ring: &Ring,
        child: &Child<B, S>,
        beta: i64,
    ) {
        let [movers, others] = child.marks;
        let mut threatened = u64::from(others.threatens) | u64::from(movers.threatens) << (ring.holes + 1);
        for (cells, features) in child.board.cells().chunks(16).zip(&mut self.0) {
            let counts = counts(simd, cells);
            mask8x16::from_bitmask(simd, threatened)
                .select(counts + COUNTS as u8, counts)
                .store_slice(features);
            threatened >>= 16;
        }
        // Between two players a stone changes the lead by two.
        let per_stone = if S::PLAYERS == Some(2) { 2 } else { 1 };
        let stones = |lead: i64| (lead as u64 / per_stone).min(COUNTS as u64 - 1) as u8;
        let (short, over) = (stones(beta - child.low), stones(child.high - beta));
        let features = self.0.as_flattened_mut();
        // The troughs are empty, so their places are free.
        (features[ring.trough(0)], features[ring.trough(1)]) =
            select_unpredictable(child.same_team, (short, over), (over, short));
        features[ring.len] = movers.homing;
        // With more than two players, the mover's seat says more than the next side does.
        features[ring.len + 1] = child.score.seat().map_or(others.homing, |seat| seat as u8);
        if sees_captures(ring) {
            features[ring.len + 2..][..2].copy_from_slice(&largest_captures(simd, ring, &child.board));
        }
    }
}

#[inline(always)]
fn sees_captures(ring: &Ring) -> bool {
    ring.rules.capture != Capture::None && ring.holes <= MOST_HOLES
}

#[inline(always)]
fn counts<V: Simd, C: Cell>(simd: V, cells: &[C]) -> u8x16<V> {
    let mut counts = [0; 16];
    for (count, stones) in counts.iter_mut().zip(cells) {
        *count = (*stones).min((COUNTS as u8 - 1).into()).widen() as u8;
    }
    u8x16::from_slice(simd, &counts)
}

/// About the most that each of two sides can capture without a relay. Unlike the marks, it sees hands that go round the ring.
#[inline(always)]
fn largest_captures<V: Simd, B: Board>(simd: V, ring: &Ring, board: &B) -> [u8; 2] {
    let (stones, holes) = (board.two_sides(simd, ring, 0), ring.holes as u8);
    let lane = u8x16::from_slice(simd, &[0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15]);
    let (hole, first) = (lane & 7, lane & 8);

    let last = (hole + stones).min(hole + stones - ring.receiving.len() as u8);
    let is_alone = stones.swizzle_dyn_within_blocks(first + last).simd_eq(0) | last.simd_eq(hole);
    let captures = hole.simd_lt(holes) & stones.simd_gt(0) & last.simd_lt(holes) & is_alone;
    let prey = stones.swizzle_dyn_within_blocks((first ^ 8) + (holes - 1) - last);
    let mut most = captures.select(stones.simd_gt(holes).select(prey + 2, prey + 1), u8x16::splat(simd, 0));
    for bits in [32, 16, 8] {
        most = most.max((most.bitcast::<u64x2<V>>() >> bits).bitcast::<u8x16<V>>());
    }
    let most = most.min(COUNTS as u8 - 1);
    [most[0], most[8]]
}
