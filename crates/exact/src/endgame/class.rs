//! The sides with one number of stones, and their moves, grouped by what they do to the other side.
//!
//! Without relays, where a move ends depends on the mover's side alone. So the moves are sown once for each side,
//! and not once for each pair of sides. The board sows them. Only the capture is stated here, since one move must stand
//! for all that it can capture from the other sides.

use fearless_simd::dispatch;
use hashbrown::HashMap;
use relay_mancala_board::{Board, Ending, Ring};
use relay_mancala_rules::{Capture, End, Rules};
use relay_mancala_runtime::{Meter, Stopped};

use super::{
    lines::LANES,
    numbering::{Numbering, Side, stones_in},
};
use crate::side::{MOST_HOLES, packed};

pub(super) const WORK_A_SIDE: u64 = 150;

pub(super) struct Class {
    pub(super) stones: usize,
    /// By their numbers.
    pub(super) sides: Vec<Side>,
    /// The moves that bank a stone.
    pub(super) groups: Vec<Group>,
    /// The sides by how far their stones lie from the trough. A move that banks nothing leads to an earlier run.
    pub(super) runs: Vec<Run>,
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) struct Effect {
    /// The stones that go to the other side.
    pub(super) spilt: Side,
    /// The hole there that is captured.
    pub(super) captured: Option<u8>,
    /// The mover's gain, apart from what she finds in that hole.
    pub(super) gain: u8,
    /// The stones that stay on her side.
    pub(super) kept: u8,
    pub(super) again: bool,
}

pub(super) struct Group {
    pub(super) effect: Effect,
    /// For each line of sides that the moves lead to.
    pub(super) moves: Vec<Vec<Move>>,
}

/// A move of a group: the number of the mover's side before it, and the lane of her side after it.
#[derive(Clone, Copy)]
pub(super) struct Move(u32);

impl Move {
    fn new(from: u32, to: usize) -> Self {
        Self(from * LANES as u32 + (to % LANES) as u32)
    }

    #[inline(always)]
    pub(super) fn before(self) -> usize {
        self.0 as usize / LANES
    }

    #[inline(always)]
    pub(super) fn lane(self) -> usize {
        self.0 as usize % LANES
    }
}

#[derive(Clone, Default)]
pub(super) struct Run {
    pub(super) sides: Vec<u32>,
    pub(super) quiet: Vec<Quiet>,
}

/// A move that banks nothing, by the numbers of the mover's side before and after it.
#[derive(Clone, Copy)]
pub(super) struct Quiet {
    pub(super) from: u32,
    pub(super) to: u32,
    /// The hole of the other side that must be empty, or else the move is a capture. `MOST_HOLES` for none.
    pub(super) unless: u8,
}

impl Class {
    /// The empty side, whose owner passes.
    pub(super) fn empty() -> Self {
        let pass = Run { sides: vec![0], quiet: vec![Quiet { from: 0, to: 0, unless: MOST_HOLES as u8 }] };
        Self { stones: 0, sides: vec![0], groups: Vec::new(), runs: vec![pass] }
    }

    /// The `count` sides with a stone more.
    pub(super) fn next<B: Board>(
        &self,
        real: &Ring,
        numbering: &Numbering,
        count: usize,
        meter: &mut Meter,
    ) -> Result<Self, Stopped> {
        // Captures and the end of the game depend on the other side, which is left empty here.
        let rules = Rules { capture: Capture::None, end: End::Board, ..real.rules };
        let (ring, holes, stones) =
            (Ring::for_stones(rules, 2, real.holes, real.stones), real.holes, self.stones + 1);
        let in_holes = Side::MAX >> (8 * (MOST_HOLES - holes));
        let runs = vec![Run::default(); stones * (holes - 1) + 1];
        let mut class = Self { stones, sides: Vec::new(), groups: Vec::new(), runs };
        let (sides, mut groups_by_effect) = (numbering.fuller(&self.sides, count), HashMap::new());

        for (from, &side) in (0..).zip(&sides) {
            meter.spend(WORK_A_SIDE)?;
            let (mut board, mut distance) = (B::empty(&ring), 0);
            for hole in 0..holes {
                board.cells_mut()[hole] = stones_in(side, hole).into();
                distance += usize::from(stones_in(side, hole)) * (holes - 1 - hole);
            }
            class.runs[distance].sides.push(from);
            board.for_each_move(&ring, meter, |cell, ending, next| {
                let [own, spilt] = dispatch!(ring.level, simd => packed(next.two_sides(simd, &ring, 0)))
                    .map(|side| side & in_holes);
                let (banked, given) = (next.haul(&ring) as u8, next.get(ring.trough(1)) as u8);
                let effect = Effect {
                    spilt,
                    captured: None,
                    gain: banked - given,
                    kept: 0,
                    again: ending != Ending::Over,
                };
                let last = (cell + usize::from(stones_in(side, cell))) % ring.receiving.len();
                let mut unless = MOST_HOLES as u8;
                if real.rules.capture != Capture::None && last < holes && stones_in(own, last) == 1 {
                    unless = (holes - 1 - last) as u8;
                    let capture = Effect { captured: Some(unless), gain: effect.gain + 1, ..effect };
                    class.add(&mut groups_by_effect, capture, from, numbering.place(own - (1 << (8 * last))));
                    // A hand that has been round the ring has put a stone into the facing hole.
                    if real.rules.capture == Capture::Always || banked > 0 {
                        return Ok(());
                    }
                }
                match numbering.place(own) {
                    (_, to) if banked == 0 => {
                        class.runs[distance].quiet.push(Quiet { from, to: to as u32, unless })
                    }
                    place => class.add(&mut groups_by_effect, effect, from, place),
                }
                Ok::<(), Stopped>(())
            })?;
        }
        Ok(Self { sides, ..class })
    }

    #[inline(always)]
    fn add(
        &mut self,
        groups_by_effect: &mut HashMap<Effect, usize>,
        effect: Effect,
        from: u32,
        (kept, to): (usize, usize),
    ) {
        let effect = Effect { kept: kept as u8, ..effect };
        let at = *groups_by_effect.entry(effect).or_insert_with(|| {
            self.groups.push(Group { effect, moves: Vec::new() });
            self.groups.len() - 1
        });
        let moves = &mut self.groups[at].moves;
        if moves.len() <= to / LANES {
            moves.resize(to / LANES + 1, Vec::new());
        }
        moves[to / LANES].push(Move::new(from, to));
    }
}
