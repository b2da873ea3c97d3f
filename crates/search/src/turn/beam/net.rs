//! How promising a board is, by a small learned network.
//!
//! Each hole picks two rows of weights, and the board as a whole a few more. The rows are summed. Lane 0 of the
//! sum counts as it is, and the other lanes count where they are positive, for and against in turn. The score
//! stands for the logarithm of the number of long lines that lead on from the board.

use std::hint::select_unpredictable;

use super::moves::cells_by_distance;
use crate::board::{Cell, Ring};

pub(super) const LANES: usize = 16;
/// The weight that stands for 1.
pub(super) const UNIT: f32 = 256.0;
/// Little-endian `i16` weights, as the files hold them.
pub(super) type Row = [[u8; 2]; LANES];

/// The distances before her trough at which a new band of holes with common weights begins.
const BANDS: [usize; 23] =
    [2, 3, 4, 5, 6, 7, 8, 10, 12, 14, 17, 20, 24, 28, 32, 37, 42, 48, 56, 68, 84, 110, 150];
const ZONES: [usize; 5] = [4, 7, 12, 22, 38];
/// The class of a hole by its stones. Two more classes tell how they compare with its distance.
const CLASSES: [u8; 25] =
    [0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 10, 11, 11, 11, 11, 12, 12, 12, 12, 12, 12, 12, 12, 13];
pub(super) const EXACT: u8 = 14;
/// A sink holds more stones than its distance, so only a move that laps the ring can empty it.
/// The nearest sinks swallow the most, so each has rows of its own.
const NEAR_SINKS: usize = 4;

/// Rows by band (24), class (16), obstacles after a relay from the hole (4) and after a move from it (4).
pub(super) const HOLE_ROWS: usize = 0;
/// Rows by zone (6) and the stones of three holes in a row (8 each).
pub(super) const TRIPLE_ROWS: usize = HOLE_ROWS + 24 * 256;
/// Rows by the number of moves that end in her trough.
pub(super) const OPEN_ROWS: usize = TRIPLE_ROWS + 6 * 512;
const FARTHEST_ROWS: usize = OPEN_ROWS + 16;
const PILE_ROWS: usize = FARTHEST_ROWS + 24;
const LAP_ROWS: usize = PILE_ROWS + NEAR_SINKS * 32;
const LENGTH_ROWS: usize = LAP_ROWS + NEAR_SINKS * 16;
const DENSITY_ROWS: usize = LENGTH_ROWS + 32;
const PROGRESS_ROWS: usize = DENSITY_ROWS + 32;
pub(super) const ROWS: usize = PROGRESS_ROWS + 32;

pub(super) type Weights = [Row; ROWS];

/// The most stones a hole, on average, for which the weights in `few.bin` are used.
const FEW_STONES: u64 = 5;

/// The weights that suit a ring. `train.rs` writes them.
pub(super) fn weights(ring: &Ring) -> &'static Weights {
    static FEW: &[u8; size_of::<Weights>()] = include_bytes!("few.bin");
    static MANY: &[u8; size_of::<Weights>()] = include_bytes!("many.bin");
    let bytes = if density(ring) <= FEW_STONES { FEW } else { MANY };
    bytemuck::cast_slice(bytes).try_into().expect("the sizes are equal")
}

pub(super) fn density(ring: &Ring) -> u64 {
    ring.stones / (ring.players * ring.holes) as u64
}

/// A hole, with what its rows do not owe to the stones.
struct Place {
    cell: u32,
    distance: u32,
    hole_row: u16,
    triple_row: u16,
}

/// What a board shows besides its rows.
pub(super) struct Outline {
    /// The stones in her trough and on her side, but not in sinks.
    pub(super) hers: u64,
    /// A bit for each of the nearest holes that is a sink.
    pub(super) sinks: usize,
}

/// Turns boards into rows.
pub(super) struct Features {
    /// Nearest first.
    places: Vec<Place>,
    /// How many obstacles (empty holes, other troughs, overshooting hers), up to 3, a chain meets after it lands
    /// at a distance. Entry 0 stands for all that overshoot, so each distance is stored one further on.
    obstacles: Vec<u8>,
    /// The rows of the last board read.
    pub(super) rows: Vec<u16>,
}

impl Features {
    pub(super) fn new(ring: &Ring) -> Self {
        let place = |(distance, cell): (usize, usize)| Place {
            cell: cell as u32,
            distance: distance as u32,
            hole_row: (HOLE_ROWS + 256 * BANDS.partition_point(|&first| first <= distance)) as u16,
            triple_row: (TRIPLE_ROWS + 512 * ZONES.partition_point(|&first| first <= distance)) as u16,
        };
        let places = cells_by_distance(ring).enumerate().filter(|&(_, cell)| ring.is_hole(cell)).map(place);
        let mut obstacles = vec![3; ring.receiving.len() + 1];
        obstacles[..2].copy_from_slice(&[1, 0]);
        Self { places: places.collect(), obstacles, rows: Vec::new() }
    }

    #[inline(never)]
    pub(super) fn read<C: Cell>(&mut self, ring: &Ring, cells: &[C]) -> Outline {
        let (lap, obstacles) = (ring.receiving.len(), &mut self.obstacles[..]);
        let (mut open, mut farthest, mut triple) = (0, 0, 0);
        self.rows.resize(2 * self.places.len(), 0);
        for (place, rows) in self.places.iter().zip(self.rows.as_chunks_mut().0) {
            let (stones, distance) = (cells[place.cell as usize].widen() as usize, place.distance as usize);
            let relaying = (obstacles[distance.saturating_sub(stones)] + u8::from(stones == 0)).min(3);
            obstacles[distance + 1] = relaying;
            let moving = obstacles[(distance + 1).saturating_sub(stones)];
            open += usize::from(moving == 0);
            farthest = select_unpredictable(moving == 0, place.hole_row, farthest);
            let class = CLASSES[stones.min(CLASSES.len() - 1)];
            let class = select_unpredictable(stones >= distance, EXACT + u8::from(stones > distance), class);
            triple = (triple * 8 + stones.min(7) as u16) % 512;
            *rows =
                [place.hole_row + u16::from(class * 16 + relaying * 4 + moving), place.triple_row + triple];
        }

        let mut visit = |row: usize| self.rows.push(row as u16);
        let mut sinks = 0;
        for near in 0..NEAR_SINKS.min(ring.holes) {
            let past = (cells[ring.holes - 1 - near].widen() as usize).saturating_sub(near + 1);
            if past > 0 {
                sinks |= 1 << near;
                let ahead = |past: usize| usize::from(obstacles[(lap - past % lap) % lap + 1]);
                visit(PILE_ROWS + near * 32 + (past.saturating_mul(24) / lap).min(31));
                visit(LAP_ROWS + near * 16 + ahead(past) * 4 + ahead(past + 1));
            }
        }
        visit(OPEN_ROWS + open.min(15));
        visit(FARTHEST_ROWS + usize::from(farthest / 256));
        visit(LENGTH_ROWS + (ring.holes / 3).min(31));
        visit(DENSITY_ROWS + density(ring).min(31) as usize);
        visit(PROGRESS_ROWS + (cells[ring.holes].widen() * 32 / (ring.stones + 1)) as usize);
        let own = cells[..ring.holes].iter().rev().map(|count| count.widen()).zip(1..);
        let afloat: u64 = own.map(|(stones, distance)| if stones > distance { 0 } else { stones }).sum();
        Outline { hers: cells[ring.holes].widen() + afloat, sinks }
    }
}

/// A sum of rows.
pub(super) struct Sum([i16; LANES]);

impl Sum {
    #[inline(never)]
    pub(super) fn of(weights: &Weights, rows: &[u16]) -> Self {
        Self(rows.iter().fold([0; LANES], |sum, &row| {
            let row = &weights[usize::from(row)];
            std::array::from_fn(|lane| sum[lane].saturating_add(i16::from_le_bytes(row[lane])))
        }))
    }

    /// How fast the score grows with a lane.
    #[cfg(test)]
    #[inline(always)]
    pub(super) fn slope(&self, lane: usize) -> f32 {
        let sign = if lane == 0 { 1.0 } else { [0.5, -0.5][lane % 2] };
        sign * f32::from(u8::from(lane == 0 || self.0[lane] > 0))
    }

    #[inline(always)]
    pub(super) fn score(&self) -> f32 {
        let signed = |lane: usize| i32::from(self.0[lane].max(0)) * [1, -1][lane % 2];
        (2 * i32::from(self.0[0]) + (1..LANES).map(signed).sum::<i32>()) as f32 / (2.0 * UNIT)
    }
}
