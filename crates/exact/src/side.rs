//! One side of the board on its own.
//!
//! A hole `d` cells before the trough sends its hand past the trough as soon as it holds more than `d` stones.
//! How many more makes no difference to this side, so counts are cut off there. That leaves `d + 2` states for
//! the hole, and 20,160 patterns for a side of six.

use std::{array::from_fn, ops::Range};

use fearless_simd::{Simd, i16x8, prelude::*, u8x16, u16x8, u64x2};

/// The longest side that is worth tabling.
pub(super) const MOST_HOLES: usize = 8;

pub(super) type Holes = [u8; MOST_HOLES];

/// Each of two sides as a word, with the first hole in the lowest byte.
#[inline(always)]
pub(super) fn packed<V: Simd>(two_sides: u8x16<V>) -> [u64; 2] {
    two_sides.bitcast::<u64x2<V>>().to_array().map(u64::from_le)
}

/// The numbering of the patterns. The first hole is the leading digit, so every lift lowers the number.
#[derive(Clone, Copy)]
pub(super) struct Patterns {
    pub(super) holes: usize,
    pub(super) count: usize,
    pub(super) weights: [u32; MOST_HOLES],
    /// The largest digit of each hole, and the factors that join digits. Each is there twice, for two sides.
    caps: [Holes; 2],
    of_pairs: [[u16; 4]; 2],
    of_halves: [[i16; 4]; 2],
    of_side: u64,
}

/// What the moves from a side do, with a bit for each hole.
#[derive(Clone, Copy, Default)]
pub(super) struct Marks {
    /// The holes whose move ends in the side's trough, the nearest first.
    pub(super) homing: u8,
    /// The holes of the other side that a move can capture, at once or after moves into the trough.
    pub(super) threatens: u8,
}

impl Patterns {
    pub(super) fn new(holes: usize) -> Self {
        let cap = |hole: usize| if hole < holes { holes - hole + 1 } else { 0 };
        let states = |holes: Range<usize>| holes.map(|hole| cap(hole) + 1).product::<usize>();
        Self {
            holes,
            count: states(0..holes),
            weights: from_fn(|hole| states(hole + 1..holes) as u32),
            caps: [from_fn(|hole| cap(hole) as u8); 2],
            of_pairs: [from_fn(|pair| u16::from_ne_bytes([1, cap(2 * pair + 1) as u8 + 1])); 2],
            of_halves: [[states(2..4), 1, states(6..8), 1].map(|factor| factor as i16); 2],
            of_side: bytemuck::cast([1, states(4..8) as u32]),
        }
    }

    /// The patterns of two sides.
    #[inline(always)]
    pub(super) fn numbers<V: Simd>(&self, simd: V, two_sides: u8x16<V>) -> [usize; 2] {
        // Each product joins neighbouring digits into one, until a side is one number.
        let digits = two_sides.min(u8x16::from_slice(simd, self.caps.as_flattened())).bitcast::<u16x8<V>>();
        let pairs = (digits * u16x8::from_slice(simd, self.of_pairs.as_flattened())) >> 8;
        let halves = pairs
            .bitcast::<i16x8<V>>()
            .pairwise_dot_product(i16x8::from_slice(simd, self.of_halves.as_flattened()));
        let [first, second] = halves.bitcast::<u64x2<V>>().to_array();
        [
            (first.wrapping_mul(self.of_side) >> 32) as usize,
            (second.wrapping_mul(self.of_side) >> 32) as usize,
        ]
    }

    /// What a stone for each of the first 0, 1, ... holes adds to a side's number.
    #[inline(always)]
    pub(super) fn rises(&self, side: Holes) -> [u32; MOST_HOLES + 1] {
        let mut rises = [0; _];
        for hole in 0..MOST_HOLES {
            rises[hole + 1] = rises[hole] + u32::from(side[hole] < self.caps[0][hole]) * self.weights[hole];
        }
        rises
    }

    /// The stones of each pattern, in the order of their numbers.
    pub(super) fn all(self) -> impl Iterator<Item = Holes> {
        std::iter::successors(Some([0; MOST_HOLES]), move |&(mut side)| {
            let hole = (0..self.holes).rfind(|&hole| side[hole] < self.caps[0][hole])?;
            side[hole] += 1;
            side[hole + 1..].fill(0);
            Some(side)
        })
    }
}
