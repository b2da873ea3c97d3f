//! How much a board promises to bank, by a small learned network.
//!
//! The rows of weights that a board's features pick are summed. Lane 0 of the sum counts as it is, and the other
//! lanes count where they are positive, for and against in turn.

use fearless_simd::{Level, dispatch};
use relay_mancala_board::{Cell, Ring};

use super::features::{Features, Outline, ROWS};

pub(super) const LANES: usize = 32;
/// The weight that stands for 1.
pub(super) const UNIT: f32 = 128.0;
/// The score of a stone that is banked.
pub(super) const STONE: f32 = 0.5;

/// Rows of little-endian `i16`, as `train.rs` writes them. Each row is one line of the cache.
#[repr(align(64))]
pub(super) struct Weights(pub(super) [u8; ROWS * LANES * 2]);

impl Weights {
    #[inline(always)]
    pub(super) fn sum(&self, rows: &[u16]) -> [i16; LANES] {
        let (weights, mut sum) = (self.0.as_chunks::<2>().0.as_chunks::<LANES>().0, [0i16; LANES]);
        for &row in rows {
            for (sum, &weight) in sum.iter_mut().zip(&weights[usize::from(row)]) {
                *sum = sum.saturating_add(i16::from_le_bytes(weight));
            }
        }
        sum
    }
}

/// The network's output for a sum of rows.
#[inline(always)]
pub(super) fn output(sum: &[i16; LANES]) -> f32 {
    let signed = |lane: usize| i32::from(sum[lane].max(0)) * [1, -1][lane % 2];
    (2 * i32::from(sum[0]) + (1..LANES).map(signed).sum::<i32>()) as f32 / (2.0 * UNIT)
}

/// Scores the boards of one ring.
pub(super) struct Network<'a> {
    weights: &'a Weights,
    pub(super) features: Features,
    level: Level,
}

impl<'a> Network<'a> {
    pub(super) fn new(ring: &Ring, weights: &'a Weights) -> Self {
        Self { weights, features: Features::new(ring), level: Level::new() }
    }

    /// The haul that she may hope to end the turn with, times `STONE`: a first guess, and the network's correction.
    #[inline(never)]
    pub(super) fn score<C: Cell>(&mut self, ring: &Ring, cells: &[C]) -> (f32, Outline) {
        dispatch!(self.level, _simd => {
            let outline = self.features.read(ring, cells);
            (STONE * outline.hers as f32 + output(&self.weights.sum(&self.features.rows)), outline)
        })
    }
}
