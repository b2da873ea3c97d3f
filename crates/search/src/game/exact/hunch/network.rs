//! The network that makes forecasts, in whole numbers for speed.
//!
//! The rows that a position's features pick are summed, negative lanes are damped, and two more rows turn that into
//! the odds and the size.

use fearless_simd::{Simd, dispatch, i16x32, i64x8, prelude::*};

use super::{
    Forecast,
    features::{Features, ROWS},
};
use crate::{
    board::{Board, Ring},
    game::exact::{child::Child, standing::Standing},
};

/// The weight that stands for 1.
pub(super) const UNIT: f32 = 512.0;
/// A negative lane is damped by this many halvings.
pub(super) const DAMPING: u32 = 4;
/// The groups that are added in one go.
const BATCH: usize = 2;

#[derive(Clone, Copy, Default)]
#[repr(align(64))]
pub(super) struct Rounded(pub(super) [i16; 32]);

/// Without these rows after each group, the small counts of all groups would compete for the same few sets of the cache.
pub(super) const SPARE_ROWS: usize = 7;
type Group = [Rounded; ROWS + SPARE_ROWS];

#[derive(Clone)]
pub(crate) struct Network {
    pub(super) groups: Vec<Group>,
    pub(super) odds: Rounded,
    pub(super) size: Rounded,
}

impl Network {
    pub(super) fn zero(ring: &Ring) -> Self {
        let zero = Rounded::default();
        Self {
            groups: vec![[zero; _]; Features::count(ring).next_multiple_of(BATCH)],
            odds: zero,
            size: zero,
        }
    }

    /// Gives a forecast to each move, whose bounds must leave `beta` open.
    #[inline(never)]
    pub(in crate::game::exact) fn forecast<B: Board, S: Standing>(
        &self,
        ring: &Ring,
        children: &mut [Child<B, S>],
        beta: i64,
    ) {
        let mut features = Features::ZERO;
        dispatch!(ring.level, simd => for child in children {
            features.read(simd, ring, child, beta);
            child.expect(self.judge(simd, features.all()).seen_by(child.same_team));
        });
    }

    #[inline(always)]
    fn judge<V: Simd>(&self, simd: V, features: &[u8]) -> Forecast {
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
        let both = (low + high).bitcast::<i64x8<V>>().reduce_sum().to_ne_bytes();
        let [odds, size]: [i32; 2] = bytemuck::cast(both);
        Forecast { odds: odds as f32 / (UNIT * UNIT), size: size as f32 / (UNIT * UNIT) }
    }
}
