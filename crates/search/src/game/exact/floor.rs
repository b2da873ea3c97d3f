//! How many more stones a player is sure to bank, judged from her own side alone. For two players.
//!
//! The floor is the value of a smaller game that is harder on her than the real one. It knows the pattern of her
//! holes, and a number `left` that is at least the stones left; those not in the pattern form a pool. She may lift
//! only her own holes. All that happens beyond her side is the opponent's choice: a hand that is out there may
//! come to rest, or come back with any number of stones from the pool; on his turn he may sow such a hand, capture
//! a hole if the rules have captures, lift one of her holes if they allow that, or do nothing that she can see.
//!
//! Whatever happens in the real game is one of these choices, and each of her moves here is legal there, with the
//! same effect on her pattern and trough. So her best play here banks at least as much in the real game.
//! No floor exceeds the stones on her side, which covers a game that ends with each player banking her own.

use relay_mancala_rules::{Capture, Pick, Rules, Troughs};

use super::side::{MOST_HOLES, Patterns, Sown, Stop};
use crate::{
    board::Cell,
    run::{Lease, Meter, Run, Stopped},
};

/// Who acts next.
#[derive(Clone, Copy)]
pub(super) enum Phase {
    HerMove,
    HisMove,
    /// Her hand has left her side and is still sowing.
    HerHandAway,
    HisHandAway,
}

const PHASES: usize = 4;

/// A pattern, with the end of each hand that can be sown on it.
struct Choices {
    side: [u8; MOST_HOLES],
    stones: u8,
    lifts: [Sown; MOST_HOLES],
    /// For hands of 1, 2, ... stones that come in. The last crosses the side, like all larger ones.
    entries: [Sown; MOST_HOLES + 2],
}

pub(super) struct Floors<'a> {
    rules: Rules,
    patterns: Patterns,
    choices: Vec<Choices>,
    /// By `left`, then phase, then pattern.
    floors: Vec<u8>,
    /// The values of `left` that are done.
    levels: usize,
    /// How many of the last levels are equal.
    equal_levels: usize,
    lease: Lease<'a>,
}

impl<'a> Floors<'a> {
    /// No floors yet, and `None` if a side is too long ever to have them.
    pub(super) fn new(run: &'a Run, rules: Rules, holes: usize) -> Option<Self> {
        let patterns = (holes <= MOST_HOLES).then(|| Patterns::new(holes))?;
        Some(Self {
            rules,
            patterns,
            choices: Vec::new(),
            floors: Vec::new(),
            levels: 0,
            equal_levels: 0,
            lease: run.lease(),
        })
    }

    /// Whether a larger pool no longer changes anything. A level depends on fewer than `holes + 4` before it, and
    /// on `left` only while the pool is too small for some hand.
    fn has_settled(&self) -> bool {
        let holes = self.patterns.holes;
        self.equal_levels >= holes + 4 && self.levels > holes * (holes + 3) / 2 + holes + 4
    }

    /// The floors of the player to move and of her opponent, whose sides the slices start with.
    #[inline(always)]
    pub(super) fn get<C: Cell>(&self, movers: &[C], others: &[C], left: i64) -> (u8, u8) {
        if left >= self.levels as i64 && !self.has_settled() {
            return (0, 0);
        }
        let left = (left as usize).min(self.levels - 1);
        (
            self.at(left, Phase::HerMove, self.patterns.number(movers)),
            self.at(left, Phase::HisMove, self.patterns.number(others)),
        )
    }

    #[inline(always)]
    fn index(&self, left: usize, phase: Phase, pattern: usize) -> usize {
        (left * PHASES + phase as usize) * self.patterns.count + pattern
    }

    #[inline(always)]
    fn at(&self, left: usize, phase: Phase, pattern: usize) -> u8 {
        self.floors[self.index(left, phase, pattern)]
    }

    /// Works out levels up to `stones`, while all that was ever spent on them is within `work`.
    pub(super) fn extend(&mut self, meter: &mut Meter, stones: u64, work: u64) -> Result<(), Stopped> {
        let count = self.patterns.count;
        let cost = |levels: usize| (count * (200 + 20 * levels)) as u64;
        while self.levels as u64 <= stones && !self.has_settled() && cost(self.levels) <= work {
            let missing = count - self.choices.len();
            if self
                .lease
                .reserve(&mut self.floors, PHASES * count)
                .and_then(|()| self.lease.reserve(&mut self.choices, missing))
                .is_err()
            {
                break;
            }
            for pattern in self.choices.len()..count {
                meter.spend(200)?;
                self.choices.push(self.choices_of(pattern));
            }
            self.add_level(meter)?;
        }
        Ok(())
    }

    fn choices_of(&self, pattern: usize) -> Choices {
        let (patterns, relay) = (&self.patterns, self.rules.relay);
        let side = patterns.holes_of(pattern);
        let unused = Sown { pattern: 0, stop: Stop::Joined };
        let lift = |hole: usize| {
            let mut rest = side;
            match std::mem::take(&mut rest[hole]) {
                0 => unused,
                hand => patterns.sow(relay, rest, hole + 1, hand),
            }
        };
        let entry = |more: usize| {
            if more < patterns.holes + 2 { patterns.sow(relay, side, 0, more as u8 + 1) } else { unused }
        };
        Choices {
            side,
            stones: side.iter().sum(),
            lifts: std::array::from_fn(lift),
            entries: std::array::from_fn(entry),
        }
    }

    fn add_level(&mut self, meter: &mut Meter) -> Result<(), Stopped> {
        let (left, level_len) = (self.levels, PHASES * self.patterns.count);
        self.floors.resize((left + 1) * level_len, 0);
        // Within a level, a move leads only to a lower pattern, and a hand that is away only to a move.
        for phases in [[Phase::HerMove, Phase::HisMove], [Phase::HerHandAway, Phase::HisHandAway]] {
            for pattern in 1..self.patterns.count {
                if usize::from(self.choices[pattern].stones) <= left {
                    meter.spend(20)?;
                    for phase in phases {
                        let index = self.index(left, phase, pattern);
                        self.floors[index] = self.value(left, phase, pattern);
                    }
                }
            }
        }
        let mut latest = self.floors.rchunks(level_len);
        self.equal_levels = if latest.next() == latest.next() { self.equal_levels + 1 } else { 1 };
        self.levels += 1;
        Ok(())
    }

    #[inline(always)]
    fn value(&self, left: usize, phase: Phase, pattern: usize) -> u8 {
        let Choices { side, stones, lifts, entries } = &self.choices[pattern];
        let (holes, pool) = (self.patterns.holes, left - usize::from(*stones));
        let occupied = (0..holes).filter(|&hole| side[hole] > 0);
        let come_in = |hers: bool| {
            // A hand that comes in has passed his trough.
            let toll = usize::from(!hers || self.rules.troughs == Troughs::All);
            entries[..pool.saturating_sub(toll).min(holes + 2)]
                .iter()
                .map(move |&sown| self.after(hers, sown, left - toll))
        };
        let he_captures = self.rules.capture != Capture::None && pool > 0;
        let captured = |hole: usize| {
            let stones = usize::from(side[hole]);
            self.at(
                left - stones - 1,
                Phase::HerMove,
                pattern - stones * self.patterns.weights[hole] as usize,
            )
        };

        let floor = match phase {
            Phase::HerMove => occupied.map(|hole| self.after(true, lifts[hole], left)).fold(0, u8::max),
            Phase::HisMove => {
                let lifts_hers = self.rules.pick == Pick::Any;
                let mut floor = come_in(false).fold(u8::MAX, u8::min);
                if pool > 0 || !lifts_hers {
                    floor = floor.min(self.at(left, Phase::HerMove, pattern));
                }
                if lifts_hers {
                    floor = occupied
                        .clone()
                        .map(|hole| self.after(false, lifts[hole], left))
                        .fold(floor, u8::min);
                }
                if he_captures {
                    // Her last hole faces his first, where only a hand that has crossed her side can end.
                    floor = occupied.filter(|&hole| hole < holes - 1).map(captured).fold(floor, u8::min);
                }
                floor
            }
            Phase::HerHandAway => come_in(true).fold(self.at(left, Phase::HisMove, pattern), u8::min),
            Phase::HisHandAway if he_captures && side[holes - 1] > 0 => {
                captured(holes - 1).min(self.at(left, Phase::HisMove, pattern))
            }
            Phase::HisHandAway => self.at(left, Phase::HisMove, pattern),
        };
        floor.min(*stones)
    }

    /// The floor once a hand, hers or his, has been sown.
    #[inline(always)]
    fn after(&self, hers: bool, sown: Sown, left: usize) -> u8 {
        let pattern = sown.pattern as usize;
        let (next, away) =
            if hers { (Phase::HisMove, Phase::HerHandAway) } else { (Phase::HerMove, Phase::HisHandAway) };
        let banking = |stones: u8, phase: Phase, pattern: usize| {
            stones + self.at(left - usize::from(stones), phase, pattern)
        };
        let banks = hers || self.rules.troughs == Troughs::All;
        match sown.stop {
            Stop::AtTrough if banks => banking(1, Phase::HerMove, pattern),
            Stop::AtTrough | Stop::Beyond => banking(banks.into(), away, pattern),
            Stop::Alone(hole) if hers && self.rules.capture != Capture::None => {
                let emptied = pattern - self.patterns.weights[usize::from(hole)] as usize;
                match self.rules.capture {
                    Capture::Always => banking(1, next, emptied),
                    _ if left > self.choices[pattern].stones.into() => {
                        banking(2, next, emptied).min(banking(0, next, pattern))
                    }
                    _ => banking(0, next, pattern),
                }
            }
            Stop::Alone(_) | Stop::Joined => banking(0, next, pattern),
        }
    }
}
