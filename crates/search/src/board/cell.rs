//! The integer types that count the stones of one cell.

use std::{
    fmt::Debug,
    hash::Hash,
    ops::{Add, AddAssign},
};

/// Cells that a wide board changes at once.
pub(super) const CHUNK: usize = 16;

pub(crate) trait Cell:
    bytemuck::Pod + Default + Debug + Ord + Hash + Send + Sync + Add<Output = Self> + AddAssign
{
    const ZERO: Self;
    /// A chunk of ones and a chunk of zeros: each window of it is some ones, then zeros.
    const ONES_THEN_ZEROS: &[Self; 2 * CHUNK];

    /// The count must fit.
    fn narrow(count: u64) -> Self;

    fn widen(self) -> u64;
}

macro_rules! cells {
    ($($type:ty),+) => {$(
        impl Cell for $type {
            const ZERO: Self = 0;
            const ONES_THEN_ZEROS: &[Self; 2 * CHUNK] = &{
                let mut cells = [0; 2 * CHUNK];
                cells.split_at_mut(CHUNK).0.copy_from_slice(&[1; CHUNK]);
                cells
            };

            #[inline(always)]
            fn narrow(count: u64) -> Self {
                debug_assert!(Self::try_from(count).is_ok());
                count as Self
            }

            #[inline(always)]
            fn widen(self) -> u64 {
                self.into()
            }
        }
    )+};
}

cells!(u8, u16, u32, u64);
