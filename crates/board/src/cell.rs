//! The integer types that count the stones of one cell.

use std::{
    fmt::Debug,
    hash::Hash,
    ops::{Add, AddAssign, Range, Sub},
};

use fearless_simd::{Simd, prelude::*};

/// The size of the widest vector.
pub(super) const VECTOR_BYTES: usize = 64;

/// The count of one cell.
pub trait Cell:
    bytemuck::Pod
    + Default
    + Debug
    + Ord
    + Hash
    + Send
    + Sync
    + Add<Output = Self>
    + AddAssign
    + Sub<Output = Self>
    + From<u8>
{
    /// No stones.
    const ZERO: Self;

    /// The count must fit.
    fn narrow(count: u64) -> Self;

    /// The count.
    fn widen(self) -> u64;

    /// Adds `stones` to each cell of a range. `cells` must be a whole number of the widest vectors.
    fn add_to_range<S: Simd>(simd: S, cells: &mut [Self], range: Range<usize>, stones: Self);
}

macro_rules! cells {
    ($($type:ty: $vector:ident),+) => {$(
        impl Cell for $type {
            const ZERO: Self = 0;

            #[inline(always)]
            fn narrow(count: u64) -> Self {
                debug_assert!(Self::try_from(count).is_ok());
                count as Self
            }

            #[inline(always)]
            fn widen(self) -> u64 {
                self.into()
            }

            // Vectors start at multiples of their length, so a relay loads exactly what the last lift stored.
            #[inline(always)]
            fn add_to_range<S: Simd>(simd: S, cells: &mut [Self], range: Range<usize>, stones: Self) {
                let len = S::$vector::LEN;
                let lane = S::$vector::from_fn(simd, #[inline(always)] |lane| lane as Self);
                let (full, none) = (S::$vector::splat(simd, stones), S::$vector::splat(simd, 0));
                let mut added = lane.simd_ge((range.start % len) as Self).select(full, none);
                let mut first = range.start / len * len;
                while first + len < range.end {
                    let vector = &mut cells[first..first + len];
                    (S::$vector::from_slice(simd, vector) + added).store_slice(vector);
                    (first, added) = (first + len, full);
                }
                let vector = &mut cells[first..first + len];
                let added = lane.simd_lt((range.end - first) as Self).select(added, none);
                (S::$vector::from_slice(simd, vector) + added).store_slice(vector);
            }
        }
    )+};
}

cells!(u8: u8s, u16: u16s, u32: u32s, u64: u64s);
