//! A row of the network's weights, in memory and in vector registers.

use fearless_simd::{Simd, f32x16, i32x16, prelude::*};

use crate::ordering::network::Rounded;

#[derive(Clone, Copy, Default)]
#[repr(align(64))]
pub(super) struct Row(pub(super) [[f32; 16]; 2]);

#[derive(Clone, Copy)]
pub(super) struct Lanes<V: Simd>(f32x16<V>, f32x16<V>);

impl<V: Simd> Lanes<V> {
    #[inline(always)]
    pub(super) fn of(simd: V, row: &Row) -> Self {
        Self(f32x16::from_slice(simd, &row.0[0]), f32x16::from_slice(simd, &row.0[1]))
    }

    #[inline(always)]
    pub(super) fn store(self, row: &mut Row) {
        self.0.store_slice(&mut row.0[0]);
        self.1.store_slice(&mut row.0[1]);
    }

    #[inline(always)]
    pub(super) fn round_into(self, row: &mut Rounded) {
        self.0.to_int::<i32x16<V>>().saturating_narrow(self.1.to_int()).store_slice(&mut row.0);
    }

    #[inline(always)]
    pub(super) fn plus(self, other: Self) -> Self {
        Self(self.0 + other.0, self.1 + other.1)
    }

    #[inline(always)]
    pub(super) fn times(self, factor: f32) -> Self {
        Self(self.0 * factor, self.1 * factor)
    }

    /// With each lane scaled by `leak` where that of `gate` is not positive.
    #[inline(always)]
    pub(super) fn gated(self, gate: Self, leak: f32) -> Self {
        let leaked = self.times(leak);
        Self(gate.0.simd_gt(0.0).select(self.0, leaked.0), gate.1.simd_gt(0.0).select(self.1, leaked.1))
    }

    #[inline(always)]
    pub(super) fn dot(self, other: Self) -> f32 {
        (self.0 * other.0 + self.1 * other.1).reduce_sum()
    }

    #[inline(always)]
    pub(super) fn add_to(self, simd: V, row: &mut Row) {
        self.plus(Self::of(simd, row)).store(row);
    }
}
