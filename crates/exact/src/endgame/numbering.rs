//! The ways to fill one side with few stones, and their numbers.

use crate::{rank::shares, side::MOST_HOLES};

/// A side with a byte for each hole, the first hole lowest.
pub(super) type Side = u64;

/// The most stones whose values fit a byte.
pub(super) const MOST_STONES: usize = i8::MAX as usize;

/// Numbers the sides that have the same stones, from 0 and without gaps.
#[derive(Clone)]
pub(super) struct Numbering {
    holes: usize,
    /// What the stones up to each hole add to the number. The last hole adds nothing, since the others fix it.
    shares: Box<[[u32; 256]; MOST_HOLES - 1]>,
}

impl Numbering {
    pub(super) fn new(holes: usize) -> Self {
        let mut table = Box::new([[0; _]; _]);
        for (row, shares) in table.iter_mut().zip(shares(MOST_STONES + 1).take(holes - 1)) {
            row.iter_mut().zip(shares).for_each(|(entry, share)| *entry = share as u32);
        }
        Self { holes, shares: table }
    }

    /// A side's stones and its number. Bytes beyond its holes are ignored.
    #[inline(always)]
    pub(super) fn place(&self, side: Side) -> (usize, usize) {
        let sums = side.wrapping_mul(0x0101_0101_0101_0101);
        let shares = self.shares.iter().zip(sums.to_le_bytes()).map(|(shares, sum)| shares[usize::from(sum)]);
        (usize::from((sums >> (8 * (self.holes - 1))) as u8), shares.sum::<u32>() as usize)
    }

    /// The `count` sides with a stone more than these, by their numbers.
    pub(super) fn fuller(&self, sides: &[Side], count: usize) -> Vec<Side> {
        let mut fuller = vec![0; count];
        for &side in sides {
            // The new stone is the first, so each side comes up once.
            for hole in 0..self.holes.min(side.trailing_zeros() as usize / 8 + 1) {
                let side = side + (1 << (8 * hole));
                fuller[self.place(side).1] = side;
            }
        }
        fuller
    }
}

#[inline(always)]
pub(super) fn stones_in(side: Side, hole: usize) -> u8 {
    (side >> (8 * hole)) as u8
}
