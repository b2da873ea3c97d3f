//! Every way to fill one side with few stones, and what each move from it does to both sides.
//!
//! Without relays, where a move ends depends on the mover's side alone. So the moves are sown once for each side,
//! and not once for each pair of sides.

use std::ops::Range;

use relay_mancala_rules::{Capture, End, Rules};

use crate::{
    board::{Board, Cell, Ending, Ring},
    game::exact::{rank::Ranks, side::MOST_HOLES},
    run::{Meter, Stopped},
};

type Holes = [u8; MOST_HOLES];

/// A side's number, and where its row lies. The rows of a run are interleaved, so that the values of one run
/// against another lie together whichever way they are read.
#[derive(Clone, Copy, Default)]
pub(super) struct Side {
    pub(super) number: u32,
    row: u32,
    stride: u32,
}

impl Side {
    /// The index of the value if this side is to move.
    #[inline(always)]
    pub(super) fn against(self, other: usize) -> usize {
        self.row as usize + other * self.stride as usize
    }
}

/// The sides, numbered by their stones and then by how far these lie from the trough.
pub(super) struct Sides {
    holes: usize,
    ranks: Ranks,
    by_rank: Vec<Side>,
}

/// The sides of each number of stones, in runs of numbers. No move leads to the same or a later run.
pub(super) type Runs = Vec<Vec<Range<usize>>>;

#[derive(Clone, Copy)]
pub(super) struct Move {
    /// The mover's side after it, and her gain apart from any prey: first if there is no prey, then if there is.
    pub(super) ends: [(Side, i8); 2],
    pub(super) again: bool,
    /// Whether it leaves the other side as it is.
    pub(super) is_quiet: bool,
    /// Its index in `Moves::effects`.
    pub(super) effect: u16,
}

/// What becomes of the other side.
#[derive(Clone, Copy)]
pub(super) struct Struck {
    pub(super) side: Side,
    pub(super) prey: i8,
}

#[derive(Default)]
pub(super) struct Moves {
    moves: Vec<Move>,
    /// Where the moves of each side end.
    ends: Vec<usize>,
    /// For each effect, by the number of the other side.
    pub(super) effects: Vec<Vec<Struck>>,
}

fn stones(side: &Holes) -> usize {
    side.iter().map(|&stones| usize::from(stones)).sum()
}

impl Sides {
    /// The sides with up to `most` stones, and the holes of each. A row has a value for each side that fits beside it.
    pub(super) fn new(holes: usize, most: usize) -> (Self, Vec<Holes>, Runs) {
        let mut all: Vec<Holes> = vec![[0; _]];
        for hole in 0..holes {
            let with = |side: Holes| {
                (0..=most - stones(&side)).map(move |count| {
                    let mut side = side;
                    side[hole] = count as u8;
                    side
                })
            };
            all = all.into_iter().flat_map(with).collect();
        }
        let class = |side: &Holes| {
            let distance: usize = (0..holes).map(|hole| usize::from(side[hole]) * (holes - hole)).sum();
            (stones(side) as u8, distance as u16)
        };
        all.sort_by_cached_key(class);

        let (mut runs, mut first): (Runs, usize) = (vec![Vec::new(); most + 1], 0);
        for run in all.chunk_by(|a, b| class(a) == class(b)) {
            runs[stones(&run[0])].push(first..first + run.len());
            first += run.len();
        }
        let ranks = Ranks::new(holes, most as u64, u64::MAX);
        let (mut sides, mut start) = (Self { holes, ranks, by_rank: vec![Side::default(); all.len()] }, 0);
        for run in runs.iter().flatten() {
            for number in run.clone() {
                let rank = sides.rank(&all[number]);
                let (row, stride) = ((start + number - run.start) as u32, run.len() as u32);
                sides.by_rank[rank] = Side { number: number as u32, row, stride };
            }
            start += run.len() * up_to(&runs, most - stones(&all[run.start]));
        }
        (sides, all, runs)
    }

    #[inline(always)]
    fn rank<C: Cell>(&self, cells: &[C]) -> usize {
        self.ranks.of(cells[..self.holes].iter().map(|stones| stones.widen() as usize)) as usize
    }

    /// The side that `cells` starts with.
    #[inline(always)]
    pub(super) fn get<C: Cell>(&self, cells: &[C]) -> Side {
        self.by_rank[self.rank(cells)]
    }
}

/// The number of sides with up to `stones` stones.
pub(super) fn up_to(runs: &Runs, stones: usize) -> usize {
    runs[stones].last().map_or(0, |run| run.end)
}

impl Moves {
    pub(super) fn new<B: Board>(
        real: &Ring,
        (sides, all, runs): &(Sides, Vec<Holes>, Runs),
        meter: &mut Meter,
    ) -> Result<Self, Stopped> {
        // Captures and the end of the game depend on the other side, which is left empty here.
        let rules = Rules { capture: Capture::None, end: End::Board, ..real.rules };
        let (ring, holes) = (Ring::for_stones(rules, 2, real.holes, real.stones), real.holes);
        let (mut listed, mut effects) = (Self::default(), Vec::new());
        for side in all {
            meter.spend(100)?;
            let mut board = B::empty(&ring);
            board
                .cells_mut()
                .iter_mut()
                .zip(&side[..holes])
                .for_each(|(cell, &stones)| *cell = stones.into());
            board.for_each_move(&ring, meter, |cell, ending, next| {
                let holes_from = |first: usize| -> Holes {
                    std::array::from_fn(|hole| if hole < holes { next.get(first + hole) as u8 } else { 0 })
                };
                let (mut own, spilt) = (holes_from(0), holes_from(holes + 1));
                let gain = next.haul(&ring) as i8 - next.get(ring.trough(1)) as i8;
                let mut ends = [(sides.get(&own), gain); 2];

                let last = (cell + usize::from(side[cell])) % ring.receiving.len();
                let captures = real.rules.capture != Capture::None && last < holes && own[last] == 1;
                if captures {
                    own[last] = 0;
                    ends[usize::from(real.rules.capture == Capture::Occupied)..]
                        .fill((sides.get(&own), gain + 1));
                }
                let effect = (spilt, captures.then(|| holes - 1 - last));
                let known = effects.iter().position(|known| *known == effect);
                if known.is_none() {
                    // Sides come by their stones, so no later one leaves more room for the other.
                    let others = &all[..up_to(runs, runs.len() - 1 - stones(side))];
                    listed.effects.push(others.iter().map(|other| strike(sides, *other, effect)).collect());
                    effects.push(effect);
                }
                let effect = known.unwrap_or(effects.len() - 1) as u16;
                listed.moves.push(Move {
                    ends,
                    is_quiet: spilt == [0; _] && !captures,
                    again: ending != Ending::Over,
                    effect,
                });
                Ok::<(), Stopped>(())
            })?;
            listed.ends.push(listed.moves.len());
        }
        Ok(listed)
    }

    #[inline(always)]
    pub(super) fn of(&self, number: usize) -> &[Move] {
        &self.moves[number.checked_sub(1).map_or(0, |before| self.ends[before])..self.ends[number]]
    }
}

/// Adds the stones that spill over to a side, and empties the hole that is captured.
fn strike(sides: &Sides, mut side: Holes, (spilt, captured): (Holes, Option<usize>)) -> Struck {
    side.iter_mut().zip(spilt).for_each(|(stones, more)| *stones += more);
    let prey = captured.map_or(0, |hole| std::mem::take(&mut side[hole]));
    Struck { side: sides.get(&side), prey: prey as i8 }
}
