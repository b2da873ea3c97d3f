//! One side of the board on its own, and where each hand that is sown on it leads.
//!
//! A hole `d` cells before the trough sends its hand past the trough as soon as it holds more than `d` stones.
//! How many more makes no difference to this side, so counts are cut off there. That leaves `d + 2` states for
//! the hole, and 20,160 patterns for a side of six.

use relay_mancala_rules::Relay;

use crate::board::Cell;

/// The longest side that is worth tabling.
pub(super) const MOST_HOLES: usize = 8;

type Holes = [u8; MOST_HOLES];

/// The numbering of the patterns. The first hole is the leading digit, so every lift lowers the number.
#[derive(Clone, Copy)]
pub(super) struct Patterns {
    pub(super) holes: usize,
    pub(super) count: usize,
    pub(super) weights: [u32; MOST_HOLES],
    caps: Holes,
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

impl Patterns {
    pub(super) fn new(holes: usize) -> Self {
        let mut patterns = Self { holes, count: 1, weights: [0; _], caps: [0; _] };
        for hole in (0..holes).rev() {
            patterns.caps[hole] = (holes - hole + 1) as u8;
            patterns.weights[hole] = patterns.count as u32;
            patterns.count *= holes - hole + 2;
        }
        patterns
    }

    /// The pattern of the side that `cells` starts with. Whatever follows the side is ignored.
    #[inline(always)]
    pub(super) fn number<C: Cell>(&self, cells: &[C]) -> usize {
        let digits = cells
            .iter()
            .zip(self.caps)
            .map(|(&stones, cap)| stones.min(C::narrow(cap.into())).widen() as u32);
        digits.zip(self.weights).map(|(digit, weight)| digit * weight).sum::<u32>() as usize
    }

    pub(super) fn holes_of(&self, pattern: usize) -> Holes {
        let digit = |hole: usize| pattern as u32 / self.weights[hole] % (u32::from(self.caps[hole]) + 1);
        std::array::from_fn(|hole| if hole < self.holes { digit(hole) as u8 } else { 0 })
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
        Sown { pattern: self.number(&side) as u32, stop }
    }
}
