//! Judges boards by a cost for each cell, for a player who may lift any hole.
//!
//! As the cost is a sum, one pass along the chains of relays gives it for every move, without sowing.
//! A *sink*, a hole with more stones than its distance to her trough, swallows a stone of every move that passes.

use fastrand::Rng;
use relay_mancala_board::{Chains, Ring};

/// A way to bank stones, as the costs that lead to it. A stone that is left behind costs about 1.
pub(super) struct Way {
    /// Whether a stone costs only as far as it lies beyond a *front*, which moves towards her trough on a schedule.
    has_front: bool,
    /// For a stone in another's trough, and more for one on another's side.
    in_trough: f32,
    abroad: f32,
    /// For a sink, for each hole of its distance, and for each of its stones.
    sink: [f32; 3],
    /// For a *ripe* hole, which has just enough stones to reach her trough. If it costs, it is played at once.
    ripe: f32,
    /// For an empty hole.
    gap: f32,
    /// What a pile saves, times the square of its stones up to `PILE`.
    pile: f32,
    /// Boards are of one kind if so many holes before her trough are alike. Those decide which moves get through, so
    /// a beam of one kind soon dies out.
    near: usize,
}

/// Each relay leaves an empty hole, so the stretch from which a move still gets through shrinks as the turn goes on.
/// She clears the sinks, far ones first as each lap refills the nearer, and then starts her moves at the far end of
/// that stretch, pushing the stones before her.
pub(super) const HARVEST: Way = Way {
    has_front: true,
    in_trough: 0.7,
    abroad: 0.0,
    sink: [36.0, 4.0, 0.0],
    ripe: 1.8,
    gap: 0.0,
    pile: 0.0,
    near: 8,
};

/// With too few stones for a harvest she keeps lapping, which fetches stones from the whole ring.
pub(super) const LAPS: Way = Way {
    has_front: false,
    in_trough: 0.3,
    abroad: 0.8,
    sink: [5.3, 0.0, 1.8],
    ripe: 0.0,
    gap: 1.0,
    pile: 0.045,
    near: 11,
};

const PILE: u64 = 8;

/// Where the front starts, as a multiple of the holes that hold the stones she needs, and where it stops.
const FIRST_FRONT: f32 = 1.8;
const LAST_FRONT: f32 = 12.0;
/// The moves after which it would reach her trough, as a multiple of the stones that she needs.
const SCHEDULE: f32 = 1.15;
/// Its breadth, as a share of its distance.
const BREADTH: f32 = 0.3;

pub(super) const KINDS: usize = 1 << 12;

/// A sum over the cells of a board: its cost in the upper half, then a hash, and in the lowest bits its kind.
#[derive(Clone, Copy)]
pub(super) struct Mark(pub(super) u64);

const UNIT: f32 = 1024.0;

fn cost(stones: f32) -> u64 {
    ((stones * UNIT) as u64) << 32
}

impl Mark {
    pub(super) fn score(self) -> f32 {
        (self.0 >> 32) as f32 / -UNIT
    }

    pub(super) fn kind(self) -> usize {
        self.0 as usize % KINDS
    }
}

/// What the stones of one cell add to a mark.
#[derive(Clone, Copy, Default)]
struct Place {
    /// The lower half of a mark, for each stone.
    hash: u64,
    /// A whole mark for each stone, and for each in a sink.
    stone: u64,
    sunk: u64,
    /// This is 0 for a trough.
    sink: u64,
    gap: u64,
    pile: u64,
    /// The stones with which it is ripe.
    ripe_at: u64,
    ripe: u64,
}

impl Place {
    #[inline(always)]
    fn mark(&self, stones: u64) -> u64 {
        let afloat = self.stone * stones - self.pile * stones.min(PILE).pow(2)
            + self.gap * u64::from(stones == 0)
            + self.ripe * u64::from(stones == self.ripe_at);
        std::hint::select_unpredictable(stones > self.ripe_at, self.sunk * stones + self.sink, afloat)
    }
}

/// Each list is by the distance before her trough.
pub(super) struct Costs {
    way: &'static Way,
    places: Vec<Place>,
    /// What a stone dropped into every nearer cell adds to the mark.
    passing: Vec<u64>,
    /// What the chain of relays from a cell adds to it.
    relaying: Vec<u64>,
    /// The moves that end in her trough, and what each adds.
    homing: Vec<(usize, u64)>,
    first_front: f32,
    moves: f32,
    /// Whether some board that was expanded had no sink.
    has_cleared_sinks: bool,
}

impl Costs {
    pub(super) fn new(ring: &Ring, chains: &Chains, way: &'static Way, need: u64, rng: &mut Rng) -> Self {
        let place = |(distance, &cell): (usize, &u32)| {
            let kinds = if distance <= way.near { 0 } else { KINDS as u32 - 1 };
            let hash = u64::from(rng.u32(..) & !kinds);
            if !ring.is_hole(cell as usize) {
                return Place {
                    hash,
                    stone: hash + cost(way.in_trough),
                    ripe_at: u64::MAX,
                    ..Place::default()
                };
            }
            Place {
                hash,
                stone: hash + cost(if distance > ring.holes { 1.0 + way.abroad } else { 1.0 }),
                sunk: hash + cost(way.sink[2]),
                sink: cost(way.sink[0] + way.sink[1] * distance as f32),
                gap: cost(way.gap),
                pile: cost(way.pile),
                ripe_at: distance as u64,
                ripe: cost(way.ripe),
            }
        };
        let places: Vec<Place> = chains.cell_at.iter().enumerate().map(place).collect();
        let (need, lap) = (need.min(ring.stones * 2 / 3).max(1) as f32, places.len());
        let holes = need * (ring.players * ring.holes) as f32 / ring.stones as f32;
        let mut costs = Self {
            way,
            places,
            passing: vec![0; lap + 1],
            relaying: vec![0; lap],
            homing: Vec::new(),
            first_front: (FIRST_FRONT * holes).min(lap as f32),
            moves: SCHEDULE * need,
            has_cleared_sinks: false,
        };
        costs.advance(0);
        costs
    }

    /// Whether a harvest has yet to begin.
    pub(super) fn is_opening(&self) -> bool {
        self.way.has_front && !self.has_cleared_sinks
    }

    /// Moves the front to where it stands after so many moves.
    pub(super) fn advance(&mut self, moves: usize) {
        if !self.way.has_front {
            return;
        }
        // Unlike `powf` and `exp`, roots and products are the same on every machine, so a seed repeats there.
        let rest = (1.0 - moves as f32 / self.moves).max(0.0);
        let front = (self.first_front * (rest * rest.sqrt()).sqrt()).max(LAST_FRONT);
        for (distance, place) in self.places.iter_mut().enumerate().filter(|(_, place)| place.sink > 0) {
            let beyond = ((distance as f32 - front) / (BREADTH * front)).min(16.0);
            let odds = (0..4).fold(1.0 + beyond / 16.0, |odds, _| odds * odds);
            place.stone = place.hash + cost(odds / (1.0 + odds));
        }
    }

    pub(super) fn mark(&self, chains: &Chains, cells: &[u16]) -> Mark {
        let places = self.places.iter().zip(&chains.cell_at).skip(1);
        Mark(places.map(|(place, &cell)| place.mark(cells[cell as usize].into())).sum())
    }

    /// Appends the moves that end in her trough on first reaching it, each with the mark of the board after it, and in
    /// `laps` those that must be sown to tell. If ripe holes cost, the nearest is the only move: any other that
    /// passed it would make it a sink.
    pub(super) fn foresee(
        &mut self,
        chains: &mut Chains,
        cells: &[u16],
        foreseen: &mut Vec<(u32, Mark)>,
        laps: &mut Vec<u32>,
    ) {
        let Self { places, passing, relaying, homing, .. } = self;
        let (mut mark, mut ripe, mut has_sink, mut passed) = (0, usize::MAX, false, 0u64);
        homing.clear();
        chains.follow(cells, places.len(), |distance, stones, stop| {
            let place = &places[distance];
            let (now, with_one_more) = (place.mark(stones), place.mark(stones + 1));
            // A hand that passes her trough gets a sum that is never used.
            let sown = |hand: u64| {
                let last = distance.saturating_sub(hand as usize);
                passed.wrapping_sub(passing[last]).wrapping_add(relaying[last]).wrapping_add(place.gap)
            };
            let (moving, relay) =
                (sown(stones).wrapping_sub(now), sown(stones + 1).wrapping_sub(with_one_more));
            (relaying[distance], passing[distance]) = (relay, passed);
            passed = passed.wrapping_add(with_one_more.wrapping_sub(now));
            mark += now;
            has_sink |= stones > place.ripe_at;
            if stop <= 0 && place.sink > 0 {
                if stop < 0 {
                    laps.push(distance as u32);
                } else if ripe == usize::MAX {
                    ripe = if stones == place.ripe_at && place.ripe > 0 { homing.len() } else { ripe };
                    homing.push((distance, moving));
                }
            }
        });
        self.has_cleared_sinks |= !has_sink;
        laps.retain(|&distance| ripe == usize::MAX && chains.may_return(cells, distance as usize));
        laps.iter_mut().for_each(|lap| *lap = chains.cell_at[*lap as usize]);
        let moves = homing.get(ripe..).unwrap_or(homing).iter();
        foreseen.extend(
            moves.map(|&(distance, added)| (chains.cell_at[distance], Mark(mark.wrapping_add(added)))),
        );
    }
}

#[cfg(test)]
mod tests {
    use relay_mancala_board::{Board, Ending, Wide};
    use relay_mancala_rules::{Game, Rules};
    use relay_mancala_runtime::{Budget, Run};
    use relay_mancala_testing::random_game;

    use super::*;

    #[test]
    fn a_foreseen_mark_is_that_of_the_sown_board() {
        let (run, mut rng, mut moves) = (Run::new(&Budget::default()), Rng::with_seed(1), 0);
        for round in 0..1000 {
            let (players, holes) = (1 + round % 3, rng.usize(1..30));
            let position = random_game(&mut rng, players, holes, 4 * (players * holes) as u64);
            let game = Game::new(Rules::default(), position.position().clone()).unwrap();
            let (ring, mut foreseen) = (Ring::new(&game), Vec::new());
            let (board, mut chains) = (Wide::<u16>::load(&ring, game.position()), Chains::new(&ring));
            let mut costs =
                Costs::new(&ring, &chains, [&HARVEST, &LAPS][round % 2], ring.stones / 2, &mut rng);
            costs.advance(round % 50);
            costs.foresee(&mut chains, board.cells(), &mut foreseen, &mut Vec::new());
            for (cell, mark) in foreseen {
                let mut next = board.clone();
                assert_eq!(next.play(&ring, cell as usize, &mut run.meter()), Ok(Ending::Again));
                assert_eq!(mark.0, costs.mark(&chains, next.cells()).0, "{game:?}");
                moves += 1;
            }
        }
        assert!(moves > 1000);
    }
}
