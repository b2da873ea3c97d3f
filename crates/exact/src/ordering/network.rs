//! The network that makes forecasts, in whole numbers for speed.
//!
//! The rows that a position's features pick are summed, negative lanes are damped, and two more rows turn that into
//! the odds and the size.

use fearless_simd::{Simd, i16x32, i64x8, prelude::*};
use relay_mancala_board::{Board, Ring};

use super::features::{Features, ROWS};
use crate::{
    child::{Child, Slots},
    forecast::Forecast,
    score_state::ScoreState,
};

/// The weight that stands for 1.
pub(crate) const UNIT: f32 = 512.0;
/// A negative lane is damped by this many halvings.
pub(crate) const DAMPING: u32 = 4;
/// The groups that are added in one go.
const BATCH: usize = 6;
/// The children that are judged in one go.
const CHILDREN: usize = 8;

#[derive(Clone, Copy, Default)]
#[repr(align(64))]
pub(crate) struct Rounded(pub(crate) [i16; 32]);

/// Without these rows after each group, the small counts of all groups would compete for the same few sets of the cache.
pub(crate) const SPARE_ROWS: usize = 7;
type Group = [Rounded; ROWS + SPARE_ROWS];

#[derive(Clone)]
pub(crate) struct Network {
    pub(crate) groups: Vec<Group>,
    pub(crate) odds: Rounded,
    pub(crate) size: Rounded,
}

impl Network {
    pub(crate) fn zero(ring: &Ring) -> Self {
        let zero = Rounded::default();
        Self {
            groups: vec![[zero; _]; Features::count(ring).next_multiple_of(BATCH)],
            odds: zero,
            size: zero,
        }
    }

    /// Gives a forecast to each open move, whose bounds must leave `beta` open.
    #[inline(always)]
    pub(crate) fn forecast<V: Simd, B: Board, S: ScoreState>(
        &self,
        simd: V,
        ring: &Ring,
        children: &mut [Child<B, S>],
        mut open: Slots,
        beta: i64,
    ) {
        // Short loops keep more children in flight than one long one would.
        while !open.is_empty() {
            let mut features = [Features::ZERO; CHILDREN];
            for (features, slot) in features.iter_mut().zip(open) {
                features.read(simd, ring, &children[slot], beta);
            }
            let mut sums = [[0; 2]; CHILDREN];
            for ((sums, features), _) in sums.iter_mut().zip(&features).zip(open) {
                *sums = self.judge(simd, features.all());
            }
            for ([odds, size], slot) in sums.into_iter().zip(&mut open) {
                let child = &mut children[slot];
                let forecast =
                    Forecast { odds: odds as f32 / (UNIT * UNIT), size: size as f32 / (UNIT * UNIT) };
                child.expect(forecast.seen_by(child.same_team));
            }
        }
    }

    /// The odds and the size, times the square of the unit.
    #[inline(always)]
    fn judge<V: Simd>(&self, simd: V, features: &[u8]) -> [i32; 2] {
        let mut sum = i16x32::splat(simd, 0);
        for (groups, features) in
            self.groups.as_chunks::<BATCH>().0.iter().zip(features.as_chunks::<BATCH>().0)
        {
            for (group, &feature) in groups.iter().zip(features) {
                sum += i16x32::from_slice(simd, &group[usize::from(feature) % ROWS].0);
            }
        }
        let hidden = sum.max(sum >> DAMPING);
        let odds = hidden.pairwise_dot_product(i16x32::from_slice(simd, &self.odds.0));
        let size = hidden.pairwise_dot_product(i16x32::from_slice(simd, &self.size.0));
        // Both are summed at once. What the one carries into the other is far too small to matter.
        let (low, high) = odds.interleave(size);
        bytemuck::cast((low + high).bitcast::<i64x8<V>>().reduce_sum())
    }
}
