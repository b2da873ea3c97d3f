//! What the network sees of a board: each feature is the number of a row of weights.
//!
//! Cells go by their distance before her trough. A *sink* is a hole with more stones than its distance: only a move
//! that laps the ring can empty it, and until then it swallows a stone of every move that passes.

use std::array::from_fn;

use relay_mancala_board::{Cell, Ring};
use relay_mancala_rules::{Pick, Troughs};

/// The most cells that a board may have.
pub(super) const MAX_CELLS: usize = 1 << 10;
/// Cells are read this many at a time, which the compiler does in vectors.
const CHUNK: usize = 16;

/// The distances at which a new band of holes with common weights begins.
const BANDS: [usize; 23] =
    [2, 3, 4, 5, 6, 7, 8, 10, 12, 14, 17, 20, 24, 28, 32, 37, 42, 48, 56, 68, 84, 110, 150];
const ZONES: [usize; 5] = [4, 7, 12, 22, 38];
/// The class of a sink. Class 14 just reaches her trough, and the others go by the stones.
pub(super) const SINK: u16 = 15;
/// The nearest sinks swallow the most, so each has rows of its own.
const NEAR_SINKS: usize = 4;

/// The *trouble* of a chain of relays is 0 if it ends in her trough, and 1 if it fails only within this distance,
/// where any move changes its luck. It is 2 if one empty hole further off is in its way, and 3 if more are.
const NEAR: u16 = 6;
/// What a landing does to the trouble that follows it, two bits an entry: on stones, in a near gap, in a far gap.
const TROUBLE_AFTER: u32 = 0b11_11_10_10_01_01_01_01_11_10_01_00;

/// Rows by band (24), class (16), and the trouble of a relay from the hole (4) and of a move from it (4).
const HOLE_ROWS: usize = 0;
/// Rows by zone (6) and the stones of three holes in a row (8 each).
pub(super) const TRIPLE_ROWS: usize = HOLE_ROWS + 24 * 256;
/// Rows by the number of moves that end in her trough.
pub(super) const OPEN_ROWS: usize = TRIPLE_ROWS + 6 * 512;
/// For each trouble up to 2, rows by the band of the farthest move that has no more (24) and by the stones
/// within its reach (64).
const REACH_ROWS: usize = OPEN_ROWS + 16;
/// For each near sink, rows by how far round the ring it would sow (32) and by the trouble there (16).
const LAP_ROWS: usize = REACH_ROWS + 3 * 88;
const LENGTH_ROWS: usize = LAP_ROWS + NEAR_SINKS * 48;
const DENSITY_ROWS: usize = LENGTH_ROWS + 32;
pub(super) const ROWS: usize = DENSITY_ROWS + 32;

/// The stones a hole when the search began.
pub(super) fn density(ring: &Ring) -> u64 {
    ring.stones / (ring.players * ring.holes) as u64
}

/// What a board shows besides its rows.
pub(super) struct Outline {
    /// A first guess at her final haul: the stones in her trough and on her side, but not in sinks.
    /// If she lifts only her own holes, laps fetch the others' stones, and the guess is all of them.
    pub(super) hers: u64,
    /// A bit for each of the nearest holes that is a sink.
    pub(super) sinks: usize,
}

/// Turns boards into rows. Entry `i` of each list is for distance `i + 1`, unless it says otherwise.
pub(super) struct Features {
    hole_rows: Vec<[u16; CHUNK]>,
    triple_rows: Vec<[u16; CHUNK]>,
    /// The stones, after two leading zeros. Other troughs count as empty holes.
    piles: Vec<u16>,
    /// The trouble of a chain that lands at a distance, stored one further on: entry 0 is for all that overshoot.
    relaying: Box<[u8; 2 * MAX_CELLS]>,
    /// The trouble of a move.
    moving: Vec<[u8; CHUNK]>,
    /// The rows of the last board read.
    pub(super) rows: Vec<u16>,
}

impl Features {
    pub(super) fn new(ring: &Ring) -> Self {
        let chunks = (ring.receiving.len() - 1).div_ceil(CHUNK);
        let first_rows = |base: usize, size: usize, bounds: &[usize]| {
            let row =
                |index: usize| (base + size * bounds.partition_point(|&first| first <= index + 1)) as u16;
            (0..chunks).map(|chunk| from_fn(|lane| row(chunk * CHUNK + lane))).collect()
        };
        Self {
            hole_rows: first_rows(HOLE_ROWS, 256, &BANDS),
            triple_rows: first_rows(TRIPLE_ROWS, 512, &ZONES),
            piles: vec![0; chunks * CHUNK + 2],
            relaying: Box::new(from_fn(|entry| u8::from(entry == 0))),
            moving: vec![[3; CHUNK]; chunks],
            rows: Vec::new(),
        }
    }

    #[inline(always)]
    pub(super) fn read<C: Cell>(&mut self, ring: &Ring, cells: &[C]) -> Outline {
        let stride = ring.holes + usize::from(ring.rules.troughs == Troughs::All);
        for (back, piles) in self.piles[2..].chunks_mut(stride).take(ring.players).enumerate() {
            let side = &cells[(ring.players - back) % ring.players * (ring.holes + 1)..][..ring.holes];
            for (pile, &stones) in piles.iter_mut().zip(side.iter().rev()) {
                *pile = stones.widen().min(0x7fff) as u16;
            }
        }
        let count = ring.receiving.len() - 1;
        self.follow_chains(count);
        self.list_holes(count);
        let afloat = self.list_reach(ring.holes as u16);
        let sinks = self.list_laps(ring);
        self.rows.push((LENGTH_ROWS + (ring.holes / 3).min(31)) as u16);
        self.rows.push((DENSITY_ROWS + density(ring).min(31) as usize) as u16);
        let hers =
            if ring.rules.pick == Pick::Own { ring.stones } else { cells[ring.holes].widen() + afloat };
        Outline { hers, sinks }
    }

    #[inline(always)]
    fn follow_chains(&mut self, count: usize) {
        let relaying = &mut *self.relaying;
        let places = self.piles[2..][..count].iter().zip(self.moving.as_flattened_mut());
        for (distance, (&pile, moving)) in (1u16..).zip(places) {
            let entry = |entry: u16| usize::from(entry) % (2 * MAX_CELLS);
            let landing = u32::from(pile == 0) * if distance <= NEAR { 8 } else { 16 };
            let onward = u32::from(relaying[entry(distance.saturating_sub(pile))]);
            relaying[entry(distance + 1)] = (TROUBLE_AFTER >> (landing + 2 * onward) & 3) as u8;
            *moving = relaying[entry((distance + 1).saturating_sub(pile))];
        }
    }

    /// Starts the rows with two for each hole.
    #[inline(always)]
    fn list_holes(&mut self, count: usize) {
        self.rows.clear();
        for (chunk, (rows, moving)) in self.hole_rows.iter().zip(&self.moving).enumerate() {
            let (first, mut rows) = (chunk * CHUNK, *rows);
            let (piles, relaying) = (&self.piles[first + 2..][..CHUNK], &self.relaying[first + 2..][..CHUNK]);
            for lane in 0..CHUNK {
                let (pile, distance) = (piles[lane], first as u16 + lane as u16 + 1);
                let size =
                    pile.min(10) + u16::from(pile >= 12) + u16::from(pile >= 16) + u16::from(pile >= 24);
                let class = if pile < distance { size } else { SINK - u16::from(pile == distance) };
                rows[lane] += class * 16 + u16::from(relaying[lane] * 4 + moving[lane]);
            }
            self.rows.extend_from_slice(&rows);
        }
        self.rows.truncate(count);
        for (chunk, mut rows) in self.triple_rows.iter().copied().enumerate() {
            let piles = &self.piles[chunk * CHUNK..][..CHUNK + 2];
            for lane in 0..CHUNK {
                rows[lane] += piles[lane].min(7) * 64 + piles[lane + 1].min(7) * 8 + piles[lane + 2].min(7);
            }
            self.rows.extend_from_slice(&rows);
        }
        self.rows.truncate(2 * count);
    }

    /// Adds the rows for how far the moves reach, and returns the stones on her side that are not in sinks.
    #[inline(always)]
    fn list_reach(&mut self, holes: u16) -> u64 {
        let (mut open, mut farthest) = ([0u16; CHUNK], [[0u16; CHUNK]; 3]);
        for (chunk, moving) in (0u16..).zip(&self.moving) {
            for lane in 0..CHUNK {
                let distance = chunk * CHUNK as u16 + lane as u16 + 1;
                open[lane] += u16::from(moving[lane] == 0);
                for (trouble, farthest) in (0..).zip(&mut farthest) {
                    farthest[lane] = farthest[lane].max(distance * u16::from(moving[lane] <= trouble));
                }
            }
        }
        self.rows.push(OPEN_ROWS as u16 + open.iter().sum::<u16>().min(15));
        for (trouble, farthest) in (0..).zip(&farthest) {
            let farthest = farthest.iter().fold(1, |most, &distance| distance.max(most));
            let band = self.hole_rows.as_flattened()[usize::from(farthest) - 1] / 256;
            let stones = ((4 * self.afloat(farthest)) as f32).sqrt().min(63.0) as u16;
            let first = REACH_ROWS as u16 + trouble * 88;
            self.rows.extend_from_slice(&[first + band, first + 24 + stones]);
        }
        self.afloat(holes).into()
    }

    /// The stones within a distance that are not in sinks.
    #[inline(always)]
    fn afloat(&self, within: u16) -> u32 {
        // No lane overflows: it has 64 piles, each less than `MAX_CELLS`.
        let mut sums = [0u16; CHUNK];
        for (chunk, piles) in (0u16..).zip(self.piles[2..].as_chunks::<CHUNK>().0) {
            for lane in 0..CHUNK {
                let distance = chunk * CHUNK as u16 + lane as u16 + 1;
                sums[lane] += piles[lane] * u16::from((piles[lane] <= distance) & (distance <= within));
            }
        }
        sums.iter().map(|&sum| u32::from(sum)).sum()
    }

    /// Adds the rows for the laps that would clear the nearest sinks, and returns a bit for each of those.
    #[inline(always)]
    fn list_laps(&mut self, ring: &Ring) -> usize {
        let (lap, mut sinks) = (ring.receiving.len(), 0);
        for near in 0..NEAR_SINKS.min(ring.holes) {
            let past = usize::from(self.piles[near + 2]).saturating_sub(near + 1);
            if past > 0 {
                sinks |= 1 << near;
                let trouble = |past: usize| usize::from(self.relaying[(lap - past % lap) % lap + 1]);
                let (way, troubles) = ((past * 24 / lap).min(31), trouble(past) * 4 + trouble(past + 1));
                self.rows.extend([way, 32 + troubles].map(|row| (LAP_ROWS + near * 48 + row) as u16));
            }
        }
        sinks
    }
}
