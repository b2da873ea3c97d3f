//! How many more stones a player is sure to bank, judged from her own side alone.
//!
//! The floor is the value of a smaller game that is harder on her than the real one. It knows only the pattern of
//! her holes, and she may lift only those. All that happens beyond her side is the opponent's choice: a hand that is
//! out there may come to rest, or come back with any number of stones; on his turn he may sow such a hand, capture
//! a hole if the rules have captures, lift one of her holes if they allow that, or do nothing that she can see.
//! If he stands for several players, he may take another turn.
//!
//! The floors start at the stones on her side, and are lowered until none exceeds what the floors after the next
//! step promise. Each step of the real game is one of these choices, and each of her moves here is legal there, with
//! the same effect on her pattern and trough. The real game ends, and then she has banked whatever was on her side.
//! So by induction from its end she banks at least her floor.

use fearless_simd::Simd;
use relay_mancala_rules::{Capture, Pick, Rules, Troughs};

use super::side::{MOST_HOLES, Marks, Patterns, Sown, Stop};
use crate::{
    board::{Cell, Ring},
    run::{Lease, Meter, Run, Stopped},
};

/// What is known of a side from its pattern.
#[derive(Clone, Copy)]
#[repr(align(4))]
pub(super) struct Side {
    /// The floor if its owner is to move.
    pub(super) moving: u8,
    /// The floor if another player is.
    pub(super) waiting: u8,
    pub(super) marks: Marks,
}

pub(super) struct Floors<'a> {
    patterns: Patterns,
    sides: Vec<Side>,
    _lease: Lease<'a>,
}

/// The work of listing the choices of one pattern, and of lowering its floors once.
const LISTING_WORK: u64 = 200;
const LOWERING_WORK: u64 = 30;

impl<'a> Floors<'a> {
    /// About the work that the floors take, or `None` if the board can have none.
    pub(super) fn cost(ring: &Ring) -> Option<u64> {
        (ring.holes <= MOST_HOLES)
            .then(|| Patterns::new(ring.holes).count as u64 * (LISTING_WORK + 6 * LOWERING_WORK))
    }

    /// `None` if they do not fit in memory.
    pub(super) fn new(run: &'a Run, ring: &Ring) -> Result<Option<Self>, Stopped> {
        let Ring { rules, holes, .. } = *ring;
        let patterns = Patterns::new(holes);
        let (mut lease, mut loan, mut meter) = (run.lease(), run.lease(), run.meter());
        let workspace = patterns.count * size_of::<(Choices, [u8; PHASES])>();
        if loan.grow(workspace).and_then(|()| lease.grow(patterns.count * size_of::<Side>())).is_err() {
            return Ok(None);
        }
        let mut game = SideGame::new(ring, patterns, &mut meter)?;
        while game.lower(&mut meter)? {}
        let side = |(floors, choices): (&[u8; PHASES], &Choices)| Side {
            moving: floors[Phase::HerMove as usize],
            waiting: floors[Phase::HisMove as usize],
            marks: Marks::of(rules, &choices.lifts[..holes]),
        };
        let sides = game.floors.iter().zip(&game.choices).map(side).collect();
        Ok(Some(Self { patterns, sides, _lease: lease }))
    }

    /// The side that `cells` starts with.
    #[inline(always)]
    pub(super) fn get<V: Simd, C: Cell>(&self, simd: V, cells: &[C]) -> Side {
        self.sides[self.patterns.number(simd, cells)]
    }
}

/// Who acts next.
#[derive(Clone, Copy)]
enum Phase {
    HerMove,
    HisMove,
    /// Her hand has left her side and is still sowing.
    HerHandAway,
}

const PHASES: usize = 3;

/// A pattern, with the end of each hand that can be sown on it.
struct Choices {
    side: [u8; MOST_HOLES],
    lifts: [Option<Sown>; MOST_HOLES],
    /// For hands of 1, 2, ... stones that come in. The last crosses the side, like all larger ones.
    entries: [Option<Sown>; MOST_HOLES + 2],
}

struct SideGame {
    rules: Rules,
    has_several_rivals: bool,
    patterns: Patterns,
    choices: Vec<Choices>,
    floors: Vec<[u8; PHASES]>,
}

impl SideGame {
    fn new(ring: &Ring, patterns: Patterns, meter: &mut Meter) -> Result<Self, Stopped> {
        let rules = ring.rules;
        let (mut choices, mut floors) =
            (Vec::with_capacity(patterns.count), Vec::with_capacity(patterns.count));
        for side in patterns.all() {
            meter.spend(LISTING_WORK)?;
            let lift = |hole: usize| {
                let mut rest = side;
                let hand = std::mem::take(&mut rest[hole]);
                (hand > 0).then(|| patterns.sow(rules.relay, rest, hole + 1, hand))
            };
            let entry = |more| {
                (more < patterns.holes + 2).then(|| patterns.sow(rules.relay, side, 0, more as u8 + 1))
            };
            choices.push(Choices {
                side,
                lifts: std::array::from_fn(lift),
                entries: std::array::from_fn(entry),
            });
            floors.push([side.iter().sum(); PHASES]);
        }
        Ok(Self { rules, has_several_rivals: ring.players > 2, patterns, choices, floors })
    }

    /// Lowers each floor to what the next step promises, and returns whether any was too high.
    fn lower(&mut self, meter: &mut Meter) -> Result<bool, Stopped> {
        let mut any_fell = false;
        for pattern in 1..self.patterns.count {
            meter.spend(LOWERING_WORK)?;
            for phase in [Phase::HerMove, Phase::HisMove, Phase::HerHandAway] {
                let floor = self.at(phase, pattern);
                if floor > 0 {
                    let promised = self.promised(phase, pattern);
                    any_fell |= promised < floor;
                    self.floors[pattern][phase as usize] = floor.min(promised);
                }
            }
        }
        Ok(any_fell)
    }

    #[inline(always)]
    fn at(&self, phase: Phase, pattern: usize) -> u8 {
        self.floors[pattern][phase as usize]
    }

    #[inline(always)]
    fn promised(&self, phase: Phase, pattern: usize) -> u8 {
        let Choices { lifts, entries, .. } = &self.choices[pattern];
        let worst = |hers: bool, hands: &[Option<Sown>], otherwise: u8| {
            hands.iter().flatten().map(|&sown| self.after(hers, sown)).fold(otherwise, u8::min)
        };
        match phase {
            Phase::HerMove => lifts.iter().flatten().map(|&sown| self.after(true, sown)).fold(0, u8::max),
            Phase::HerHandAway => worst(true, entries, self.at(Phase::HisMove, pattern)),
            Phase::HisMove => {
                let lifts = if self.rules.pick == Pick::Any { &lifts[..] } else { &[] };
                let floor = worst(false, lifts, worst(false, entries, self.at(Phase::HerMove, pattern)));
                // Her last hole faces his first, where only a hand that has crossed her side can end.
                (0..self.patterns.holes - 1).map(|hole| self.if_captured(pattern, hole)).fold(floor, u8::min)
            }
        }
    }

    /// The floor after he has captured a hole, and no limit if he cannot.
    #[inline(always)]
    fn if_captured(&self, pattern: usize, hole: usize) -> u8 {
        if self.rules.capture == Capture::None {
            return u8::MAX;
        }
        let stones = usize::from(self.choices[pattern].side[hole]);
        self.at(Phase::HerMove, pattern - stones * self.patterns.weights[hole] as usize)
    }

    /// The floor once a hand, hers or his, has been sown.
    #[inline(always)]
    fn after(&self, hers: bool, sown: Sown) -> u8 {
        let pattern = sown.pattern as usize;
        let banked = u8::from(hers || self.rules.troughs == Troughs::All);
        // The floor with him to move is never the higher one, since he may do nothing.
        let after_his_turn = if self.has_several_rivals { Phase::HisMove } else { Phase::HerMove };
        match (sown.stop, hers) {
            (Stop::AtTrough, true) => 1 + self.at(Phase::HerMove, pattern),
            (Stop::AtTrough, false) if banked > 0 => 1 + self.at(after_his_turn, pattern),
            (Stop::Beyond, true) => 1 + self.at(Phase::HerHandAway, pattern),
            (Stop::AtTrough | Stop::Beyond, false) => {
                banked
                    + self.at(Phase::HisMove, pattern).min(self.if_captured(pattern, self.patterns.holes - 1))
            }
            (Stop::Alone(hole), true) if self.rules.capture != Capture::None => {
                let emptied =
                    self.at(Phase::HisMove, pattern - self.patterns.weights[usize::from(hole)] as usize);
                match self.rules.capture {
                    Capture::Always => 1 + emptied,
                    _ => (2 + emptied).min(self.at(Phase::HisMove, pattern)),
                }
            }
            (Stop::Alone(_) | Stop::Joined, true) => self.at(Phase::HisMove, pattern),
            (Stop::Alone(_) | Stop::Joined, false) => self.at(after_his_turn, pattern),
        }
    }
}
