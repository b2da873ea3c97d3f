//! One side of the board on its own, and where each hand that is sown on it leads.
//!
//! A hole `d` cells before the trough sends its hand past the trough as soon as it holds more than `d` stones.
//! How many more makes no difference to this side, so counts are cut off there. That leaves `d + 2` states for
//! the hole, and 20,160 patterns for a side of six.

use fearless_simd::{Simd, prelude::*, u32x8};
use relay_mancala_rules::{Capture, Relay, Rules};

use crate::board::Cell;

/// The longest side that is worth tabling.
pub(super) const MOST_HOLES: usize = 8;

type Holes = [u8; MOST_HOLES];

/// The first `N` cells, with zeros for any that are missing.
#[inline(always)]
pub(super) fn first_cells<C: Cell, const N: usize>(cells: &[C]) -> [C; N] {
    let mut side = [C::ZERO; N];
    // A length that is known beforehand makes the copy one instruction.
    match cells.first_chunk() {
        Some(&chunk) => side = chunk,
        None => side[..cells.len()].copy_from_slice(cells),
    }
    side
}

/// The lowest byte of each of the first eight cells, the first lowest.
#[inline(always)]
pub(super) fn packed<C: Cell>(cells: &[C]) -> u64 {
    u64::from_le_bytes(first_cells(cells).map(|stones| stones.widen() as u8))
}

/// The numbering of the patterns. The first hole is the leading digit, so every lift lowers the number.
#[derive(Clone, Copy)]
pub(super) struct Patterns {
    pub(super) holes: usize,
    pub(super) count: usize,
    pub(super) weights: [u32; MOST_HOLES],
    caps: [u32; MOST_HOLES],
}

/// Where a hand came to an end.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Stop {
    /// In this hole, which was empty.
    Alone(u8),
    /// In a hole that held stones.
    Joined,
    /// With one stone left for the trough.
    AtTrough,
    /// With more stones left than that.
    Beyond,
}

#[derive(Clone, Copy)]
pub(super) struct Sown {
    pub(super) pattern: u32,
    pub(super) stop: Stop,
}

/// What the moves from a side do, with a bit for each hole.
#[derive(Clone, Copy, Default)]
pub(super) struct Marks {
    /// The holes whose move ends in the side's trough, the nearest first.
    pub(super) homing: u8,
    /// The holes of the other side that a move can capture.
    pub(super) threatens: u8,
}

impl Marks {
    /// From the end of the move from each hole.
    pub(super) fn of(rules: Rules, lifts: &[Option<Sown>]) -> Self {
        let (mut marks, last) = (Self::default(), lifts.len() - 1);
        for (hole, sown) in lifts.iter().enumerate() {
            match sown.map(|sown| sown.stop) {
                Some(Stop::AtTrough) => marks.homing |= 1 << (last - hole),
                Some(Stop::Alone(end)) if rules.capture != Capture::None => {
                    marks.threatens |= 1 << (last - usize::from(end));
                }
                _ => {}
            }
        }
        marks
    }
}

impl Patterns {
    pub(super) fn new(holes: usize) -> Self {
        let mut patterns = Self { holes, count: 1, weights: [0; _], caps: [0; _] };
        for hole in (0..holes).rev() {
            patterns.caps[hole] = (holes - hole + 1) as u32;
            patterns.weights[hole] = patterns.count as u32;
            patterns.count *= holes - hole + 2;
        }
        patterns
    }

    /// The pattern of the side that `cells` starts with. Whatever follows the side is ignored.
    #[inline(always)]
    pub(super) fn number<V: Simd, C: Cell>(&self, simd: V, cells: &[C]) -> usize {
        let mut stones = [0; MOST_HOLES];
        for (stones, cell) in stones.iter_mut().zip(first_cells::<C, MOST_HOLES>(cells)) {
            *stones = cell.min(u8::MAX.into()).widen() as u32;
        }
        let digits = u32x8::from_slice(simd, &stones).min(u32x8::from_slice(simd, &self.caps));
        (digits * u32x8::from_slice(simd, &self.weights)).reduce_sum() as usize
    }

    /// The stones of each pattern, in the order of their numbers.
    pub(super) fn all(&self) -> impl Iterator<Item = Holes> {
        std::iter::successors(Some([0; MOST_HOLES]), |&(mut side)| {
            let hole = (0..self.holes).rfind(|&hole| u32::from(side[hole]) < self.caps[hole])?;
            side[hole] += 1;
            side[hole + 1..].fill(0);
            Some(side)
        })
    }

    /// Sows a hand from hole `next` on, until it ends or leaves the side.
    pub(super) fn sow(&self, relay: Relay, mut side: Holes, mut next: usize, mut hand: u8) -> Sown {
        let stop = loop {
            if next == self.holes {
                break if hand == 1 { Stop::AtTrough } else { Stop::Beyond };
            }
            side[next] += 1;
            hand -= 1;
            match (hand, side[next], relay) {
                (0, 1, _) => break Stop::Alone(next as u8),
                (0, _, Relay::Off) => break Stop::Joined,
                (0, _, Relay::On) => hand = std::mem::take(&mut side[next]),
                _ => {}
            }
            next += 1;
        };
        let digit = |hole: usize| u32::from(side[hole]).min(self.caps[hole]);
        Sown { pattern: (0..MOST_HOLES).map(|hole| digit(hole) * self.weights[hole]).sum(), stop }
    }
}
