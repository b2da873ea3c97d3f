//! Where each hand that is sown on one side leads.
//!
//! A board cannot sow these hands. A pattern stands for many sides, and its hands stop at the trough or come in from
//! nowhere. They are also sown on the patterns' numbers, with each relay looked up, as there are up to 33 million.

use relay_mancala_rules::{Capture, Relay, Rules};
use relay_mancala_runtime::{Meter, Stopped};

use crate::side::{Holes, Marks, Patterns};

/// The work of sowing all hands on one pattern.
pub(super) const WORK_A_PATTERN: u64 = 100;

/// The end of a hand: the pattern that it leaves times [`SideTransitions::stops`], plus its *stop*.
/// That is a hole, or next the trough, or last anywhere beyond.
pub(super) type Sown = u32;

/// What lifting an empty hole gives. No real hand ends in a hole and leaves the side empty.
pub(super) const NO_HAND: Sown = 0;

pub(super) struct SideTransitions {
    holes: usize,
    /// For each pattern and hole.
    lifts: Vec<Sown>,
    /// For each pattern and each hand of 1, 2, ... stones that comes in. The last crosses the side, like all larger ones.
    entries: Vec<Sown>,
}

impl SideTransitions {
    pub(super) fn bytes(patterns: &Patterns) -> usize {
        patterns.count * (2 * patterns.holes + 2) * size_of::<Sown>()
    }

    pub(super) fn new(patterns: &Patterns, relay: Relay, meter: &mut Meter) -> Result<Self, Stopped> {
        let Patterns { holes, count, weights, .. } = *patterns;
        let mut hands = Self {
            holes,
            lifts: Vec::with_capacity(count * holes),
            entries: Vec::with_capacity(count * (holes + 2)),
        };
        // A relay is a lift from a pattern that is listed already, since lifts lower the number.
        for (pattern, side) in (0..).zip(patterns.all()) {
            meter.spend(WORK_A_PATTERN)?;
            let rises = patterns.rises(side);
            for hole in 0..holes {
                let stop = hole + usize::from(side[hole]);
                let after = pattern - u32::from(side[hole]) * weights[hole] + rises[holes.min(stop + 1)]
                    - rises[hole + 1];
                let lift = if stop == hole { NO_HAND } else { hands.land(relay, side, after, stop) };
                hands.lifts.push(lift);
            }
        }
        for (pattern, side) in (0..).zip(patterns.all()) {
            let rises = patterns.rises(side);
            for stop in 0..holes + 2 {
                let entry = hands.land(relay, side, pattern + rises[holes.min(stop + 1)], stop);
                hands.entries.push(entry);
            }
        }
        Ok(hands)
    }

    /// The end of a hand that makes a pattern of `side`, and whose last stone falls at `stop`.
    #[inline(always)]
    fn land(&self, relay: Relay, side: Holes, pattern: u32, stop: usize) -> Sown {
        if relay == Relay::On && stop < self.holes && side[stop] > 0 {
            self.lifts(pattern as usize)[stop]
        } else {
            pattern * self.stops() as u32 + stop as u32
        }
    }

    #[inline(always)]
    pub(super) fn stops(&self) -> usize {
        self.holes + 2
    }

    #[inline(always)]
    pub(super) fn lifts(&self, pattern: usize) -> &[Sown] {
        &self.lifts[pattern * self.holes..][..self.holes]
    }

    #[inline(always)]
    pub(super) fn entries(&self, pattern: usize) -> &[Sown] {
        &self.entries[pattern * self.stops()..][..self.stops()]
    }

    /// The marks of each pattern.
    pub(super) fn marks(&self, patterns: &Patterns, rules: Rules) -> Vec<Marks> {
        let (mut all, last, stops) =
            (Vec::<Marks>::with_capacity(patterns.count), self.holes - 1, self.stops() as u32);
        for (pattern, side) in patterns.all().enumerate() {
            let mut marks = Marks::default();
            for (hole, &sown) in self.lifts(pattern).iter().enumerate().filter(|&(_, &sown)| sown != NO_HAND)
            {
                let (next, stop) = ((sown / stops) as usize, (sown % stops) as usize);
                if stop == self.holes {
                    marks.homing |= 1 << (last - hole);
                    marks.threatens |= all[next].threatens;
                } else if stop < self.holes
                    && rules.capture != Capture::None
                    && (rules.relay == Relay::On || side[stop] == 0)
                {
                    marks.threatens |= 1 << (last - stop);
                }
            }
            all.push(marks);
        }
        all
    }
}
