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
//!
//! Of a side that is too long for a table, only the last holes count as her side here. The rest lie beyond it.
//!
//! The checker has this game too, in its own words, since it may import no search.

use std::mem::replace;

use fearless_simd::{Simd, prelude::*, u8x16};
use relay_mancala_board::{Board, Cell, Ring};
use relay_mancala_proof::Floor;
use relay_mancala_rules::{Capture, Pick, Rules, Troughs};
use relay_mancala_runtime::{Lease, Meter, Run, Stopped};

use crate::{
    kept::Kept,
    side::{Holes, MOST_HOLES, Marks, Patterns},
    side_transitions::{NO_HAND, SideTransitions, WORK_A_PATTERN},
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

pub(super) struct StaticBounds {
    patterns: Patterns,
    sides: Vec<Side>,
    lease: Lease,
}

const NAME: &str = "static-bounds";
/// The work of lowering the floors of one pattern once.
const LOWERING_WORK: u64 = 25;

/// The patterns of the holes that count, if the board can have floors.
fn patterns(ring: &Ring) -> Option<Patterns> {
    (ring.holes <= MOST_HOLES || ring.players == 2).then(|| Patterns::new(ring.holes.min(MOST_HOLES)))
}

impl StaticBounds {
    /// About the work that the floors take, or `None` if the board can have none.
    pub(super) fn cost(ring: &Ring) -> Option<u64> {
        patterns(ring).map(|patterns| patterns.count as u64 * (WORK_A_PATTERN + 6 * LOWERING_WORK))
    }

    /// `None` if they do not fit in memory.
    pub(super) fn new(run: &Run, ring: &Ring) -> Result<Option<Self>, Stopped> {
        patterns(ring).map_or(Ok(None), |patterns| Self::of_last_holes(run, ring, patterns))
    }

    pub(super) fn of_last_holes(run: &Run, ring: &Ring, patterns: Patterns) -> Result<Option<Self>, Stopped> {
        let (mut lease, mut loan, mut meter) = (run.lease(), run.lease(), run.meter());
        if loan
            .grow(workspace(&patterns))
            .and_then(|()| lease.grow(patterns.count * size_of::<Side>()))
            .is_err()
        {
            return Ok(None);
        }
        let hands = SideTransitions::new(&patterns, ring.rules.relay, &mut meter)?;
        let mut game = SideGame::new(ring, patterns, &hands);
        while game.lower(&mut meter)? {}
        let side = |(floors, marks): (&Phases, Marks)| Side {
            moving: floors.her_move,
            waiting: floors.his_move,
            marks,
        };
        let sides = game.floors.iter().zip(hands.marks(&patterns, ring.rules)).map(side).collect();
        Ok(Some(Self { patterns, sides, lease }))
    }

    /// `None` if they are not in the folder, or do not fit in memory.
    pub(super) fn read(run: &Run, ring: &Ring, kept: &Kept) -> Option<Self> {
        let (patterns, mut lease) = (patterns(ring)?, run.lease());
        let bytes = kept.read(run, NAME, patterns.count * size_of::<Side>())?;
        lease.grow(bytes.len()).ok()?;
        let side = |&[moving, waiting, homing, threatens]: &[u8; 4]| Side {
            moving,
            waiting,
            marks: Marks { homing, threatens },
        };
        Some(Self { patterns, sides: bytes.as_chunks().0.iter().map(side).collect(), lease })
    }

    pub(super) fn keep(&self, run: &Run, kept: &Kept) {
        let bytes =
            |&Side { moving, waiting, marks }: &Side| [moving, waiting, marks.homing, marks.threatens];
        kept.keep(run, NAME, self.sides.iter().map(bytes).collect::<Vec<_>>().as_flattened());
    }

    pub(super) fn bytes(&self) -> u64 {
        self.lease.bytes()
    }

    /// For the sides `2 * pair` and `2 * pair + 1` seats on.
    #[inline(always)]
    pub(super) fn get<V: Simd, B: Board>(&self, simd: V, ring: &Ring, board: &B, pair: usize) -> [Side; 2] {
        let two_sides = match ring.holes - self.patterns.holes {
            0 => board.two_sides(simd, ring, pair),
            skipped => last_holes(simd, ring, board, skipped),
        };
        let [first, second] = self.patterns.numbers(simd, two_sides);
        [self.sides[first], self.sides[second]]
    }
}

/// Both sides of a board for two, each without its first holes.
#[inline(always)]
fn last_holes<V: Simd, B: Board>(simd: V, ring: &Ring, board: &B, skipped: usize) -> u8x16<V> {
    let mut lanes = [[0; MOST_HOLES]; 2];
    for (lanes, first) in lanes.iter_mut().zip([skipped, ring.holes + 1 + skipped]) {
        for (lane, stones) in lanes.iter_mut().zip(&board.cells()[first..first + MOST_HOLES]) {
            *lane = stones.widen().min(255) as u8;
        }
    }
    u8x16::from_slice(simd, lanes.as_flattened())
}

/// The floors as a certificate states them, for a board that can have some. `None` if they do not fit in memory.
pub(super) fn lemma(run: &Run, ring: &Ring) -> Result<Option<Vec<Floor>>, Stopped> {
    let (patterns, mut loan, mut meter) = (Patterns::new(ring.holes), run.lease(), run.meter());
    if loan.grow(workspace(&patterns)).is_err() {
        return Ok(None);
    }
    let hands = SideTransitions::new(&patterns, ring.rules.relay, &mut meter)?;
    let mut game = SideGame::new(ring, patterns, &hands);
    while game.lower(&mut meter)? {}
    let floor = |of: &Phases| Floor { moving: of.her_move, waiting: of.his_move, sowing: of.her_hand_away };
    Ok(Some(game.floors.iter().map(floor).collect()))
}

/// The memory for working out the floors.
fn workspace(patterns: &Patterns) -> usize {
    SideTransitions::bytes(patterns)
        + patterns.count * (size_of::<(Phases, Marks)>() + (patterns.holes + 2) * size_of::<After>())
}

/// The floors of a pattern, by who acts next.
#[derive(Clone, Copy, PartialEq, Eq)]
struct Phases {
    her_move: u8,
    his_move: u8,
    /// Her hand has left her side and is still sowing.
    her_hand_away: u8,
}

/// The floor once a hand has been sown, by whose it was.
#[derive(Clone, Copy, PartialEq, Eq)]
struct After {
    hers: u8,
    his: u8,
}

struct SideGame<'a> {
    rules: Rules,
    has_several_rivals: bool,
    patterns: Patterns,
    hands: &'a SideTransitions,
    floors: Vec<Phases>,
    /// For each end of a hand.
    after: Vec<After>,
}

impl<'a> SideGame<'a> {
    fn new(ring: &Ring, patterns: Patterns, hands: &'a SideTransitions) -> Self {
        let stones = patterns.all().map(|side| side.iter().sum());
        let floors = stones
            .map(|stones| Phases { her_move: stones, his_move: stones, her_hand_away: stones })
            .collect();
        let mut after = vec![After { hers: u8::MAX, his: u8::MAX }; patterns.count * hands.stops()];
        // An empty hole is no choice for either of them.
        after[NO_HAND as usize].hers = 0;
        Self { rules: ring.rules, has_several_rivals: ring.players > 2, patterns, hands, floors, after }
    }

    /// Lowers each floor to what the next step promises, and returns whether anything was too high.
    fn lower(&mut self, meter: &mut Meter) -> Result<bool, Stopped> {
        let mut any_fell = false;
        for (pattern, side) in self.patterns.all().enumerate() {
            meter.spend(LOWERING_WORK)?;
            let floors = self.promised(pattern, side);
            any_fell |= replace(&mut self.floors[pattern], floors) != floors;
            any_fell |= self.pass_on(pattern, side);
        }
        Ok(any_fell)
    }

    #[inline(always)]
    fn promised(&self, pattern: usize, side: Holes) -> Phases {
        let Phases { her_move, mut his_move, mut her_hand_away } = self.floors[pattern];
        let (mut her_best, mut his_best) = (0, u8::MAX);
        for after in self.hands.lifts(pattern).iter().map(|&sown| self.after[sown as usize]) {
            (her_best, his_best) = (her_best.max(after.hers), his_best.min(after.his));
        }
        for after in self.hands.entries(pattern).iter().map(|&sown| self.after[sown as usize]) {
            (her_hand_away, his_move) = (her_hand_away.min(after.hers), his_move.min(after.his));
        }
        if self.rules.pick == Pick::Any {
            his_move = his_move.min(his_best);
        }
        // Her last hole faces his first, where only a hand that has crossed her side can end.
        for hole in 0..self.patterns.holes - 1 {
            his_move = his_move.min(self.if_captured(pattern, side, hole));
        }
        // He may do nothing, and her hand may come to rest.
        let her_move = her_move.min(her_best);
        let his_move = his_move.min(her_move);
        Phases { her_move, his_move, her_hand_away: her_hand_away.min(his_move) }
    }

    /// The floor after he has captured a hole, and no limit if he cannot. A board's capture needs both sides, so here
    /// and in `pass_on` the rule stands as its worst case for her.
    #[inline(always)]
    fn if_captured(&self, pattern: usize, side: Holes, hole: usize) -> u8 {
        if self.rules.capture == Capture::None {
            return u8::MAX;
        }
        self.floors[pattern - usize::from(side[hole]) * self.patterns.weights[hole] as usize].her_move
    }

    /// Works out the floors after the hands that leave a pattern, and returns whether any has changed.
    #[inline(always)]
    fn pass_on(&mut self, pattern: usize, side: Holes) -> bool {
        let (Phases { her_move, his_move, her_hand_away }, holes) =
            (self.floors[pattern], self.patterns.holes);
        // The floor with him to move is never the higher one, since he may do nothing.
        let after_his_turn = if self.has_several_rivals { his_move } else { her_move };
        let feeds_her = self.rules.troughs == Troughs::All;
        let passing = u8::from(feeds_her) + his_move.min(self.if_captured(pattern, side, holes - 1));

        let (after, mut any_changed) = (&mut self.after[pattern * (holes + 2)..][..holes + 2], false);
        let mut set = |stop: usize, hers, his| {
            any_changed |= replace(&mut after[stop], After { hers, his }) != After { hers, his }
        };
        for hole in (0..holes).filter(|&hole| side[hole] > 0) {
            let emptied = || self.floors[pattern - self.patterns.weights[hole] as usize].his_move;
            let hers = match (side[hole], self.rules.capture) {
                (1, Capture::Always) => 1 + emptied(),
                (1, Capture::Occupied) => his_move.min(2 + emptied()),
                _ => his_move,
            };
            set(hole, hers, after_his_turn);
        }
        set(holes, 1 + her_move, if feeds_her { 1 + after_his_turn } else { passing });
        set(holes + 1, 1 + her_hand_away, passing);
        any_changed
    }
}
