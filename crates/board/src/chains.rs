//! Where moves end, found without sowing them.
//!
//! Until a move has been round the ring to the hole that it began at, every hole ahead of the hand is untouched.
//! So one pass backwards from her trough tells where each chain of relays stops.

use std::hint::select_unpredictable;

use relay_mancala_rules::{Pick, Relay};

use crate::{Cell, Ring};

/// The pass along the chains of relays. Cells go by their *distance* before her trough, in stones dropped.
pub struct Chains {
    /// The cell at each distance.
    pub cell_at: Vec<u32>,
    /// Whether a last stone among others relays, by distance.
    relays: Vec<bool>,
    /// By distance: where a chain that lands there stops, which is 0 in her trough.
    /// Below zero, it passes her trough by that many cells.
    stop: Vec<i64>,
}

impl Chains {
    /// Prepares the pass for a ring.
    pub fn new(ring: &Ring) -> Self {
        let (own, others) = ring.receiving.split_at(ring.holes + 1);
        let cell_at: Vec<u32> = own.iter().rev().chain(others.iter().rev()).copied().collect();
        let relays = |&cell: &u32| ring.is_hole(cell as usize) && ring.rules.relay == Relay::On;
        Self { relays: cell_at.iter().map(relays).collect(), stop: vec![0; cell_at.len()], cell_at }
    }

    /// Shows `visit` each cell within `reach`, nearest first: its distance, its stones, and where a move of those
    /// stones stops.
    #[inline(always)]
    pub fn follow<C: Cell>(&mut self, cells: &[C], reach: usize, mut visit: impl FnMut(usize, u64, i64)) {
        let end = (reach + 1).min(self.cell_at.len());
        let (cell_at, relays, stop) = (&self.cell_at[..end], &self.relays[..end], &mut self.stop[..end]);
        for distance in 1..end {
            let stones = cells[cell_at[distance] as usize].widen();
            let lands = distance as i64 - stones as i64;
            let from = |stop: &[i64], at: i64| select_unpredictable(at < 0, at, stop[at.max(0) as usize]);
            stop[distance] =
                select_unpredictable((stones > 0) & relays[distance], from(stop, lands - 1), distance as i64);
            visit(distance, stones, from(stop, lands));
        }
    }

    /// Appends, nearest first, the moves within `reach` that end in her trough the first time they come to it.
    /// A `reach` of `ring.holes` covers her own side.
    pub fn homing<C: Cell>(&mut self, ring: &Ring, cells: &[C], reach: usize, moves: &mut Vec<u32>) {
        let first = moves.len();
        self.follow(cells, reach, |distance, _, stop| {
            if stop == 0 {
                moves.push(distance as u32);
            }
        });
        self.keep(ring, moves, first, |_| true);
    }

    /// Appends, nearest first, every move that keeps the turn or brings her haul to `wanted`, and some others.
    ///
    /// A move is left out only if it stops outside her trough, in untouched cells. It then ends the turn, and has
    /// passed her trough at most once. So if only sowing banks, it banks at most one stone.
    pub fn worth_sowing<C: Cell>(&mut self, ring: &Ring, cells: &[C], wanted: u64, moves: &mut Vec<u32>) {
        let (first, lap) = (moves.len(), self.cell_at.len());
        let takes_all = !ring.banks_only_by_sowing() || cells[ring.holes].widen() + 1 >= wanted;
        let reach = if ring.rules.pick == Pick::Own { ring.holes } else { lap };
        self.follow(cells, lap, |distance, stones, stop| {
            if (stones > 0) & (distance <= reach) & (takes_all | (stop <= 0)) {
                moves.push(distance as u32);
            }
        });
        self.keep(ring, moves, first, |distance| takes_all || self.may_return(cells, distance));
    }

    /// Whether the move from a distance ends in her trough, or passes it and gets back to the holes that it has sown.
    /// The whole ring must have been followed.
    #[inline]
    pub fn may_return<C: Cell>(&self, cells: &[C], distance: usize) -> bool {
        let lands = distance as i64 - cells[self.cell_at[distance] as usize].widen() as i64;
        let stop = if lands < 0 { lands } else { self.stop[lands as usize] };
        let (distance, again) = (distance as i64, stop + self.cell_at.len() as i64);
        stop == 0 || stop < 0 && (again <= distance || self.stop[again as usize] < distance)
    }

    /// Turns the distances in `moves[first..]` into cells, and keeps the holes whose distances `wants` accepts.
    #[inline(always)]
    fn keep(&self, ring: &Ring, moves: &mut Vec<u32>, first: usize, wants: impl Fn(usize) -> bool) {
        let mut kept = first;
        for index in first..moves.len() {
            let distance = moves[index] as usize;
            moves[kept] = self.cell_at[distance];
            kept += usize::from(ring.is_hole(moves[kept] as usize) && wants(distance));
        }
        moves.truncate(kept);
    }
}
