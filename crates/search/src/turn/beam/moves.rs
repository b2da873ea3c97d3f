//! The moves that are worth sowing: those that may end in the mover's trough.

use relay_mancala_rules::{Pick, Relay};

use crate::board::{Cell, Ring};

/// The cells that receive stones, by their distance before her trough, which comes first.
pub(super) fn cells_by_distance(ring: &Ring) -> impl Iterator<Item = usize> {
    let (own, others) = ring.receiving.split_at(ring.holes + 1);
    own.iter().rev().chain(others.iter().rev()).map(|&cell| cell as usize)
}

/// A pass backwards from her trough that follows every chain of relays without sowing it.
pub(super) struct Moves {
    cell_at: Vec<usize>,
    /// By distance: the distance at which a chain that lands there stops, which is 0 in her trough.
    /// Below zero, it passes her trough by that many cells.
    stop: Vec<i64>,
}

impl Moves {
    pub(super) fn new(ring: &Ring) -> Self {
        Self { cell_at: cells_by_distance(ring).collect(), stop: vec![0; ring.receiving.len()] }
    }

    /// Lists the holes whose chain ends in her trough, or passes it and may come round again.
    pub(super) fn list<C: Cell>(&mut self, ring: &Ring, cells: &[C], moves: &mut Vec<u32>) {
        let (lap, stop) = (self.cell_at.len() as i64, &mut self.stop[..]);
        let follow = |stop: &[i64], at: i64| if at < 0 { at } else { stop[at as usize] };
        for (distance, &cell) in (0..).zip(&self.cell_at).skip(1) {
            let stones = cells[cell].widen() as i64;
            let relays = (stones > 0) & ring.is_hole(cell) & (ring.rules.relay == Relay::On);
            let onward = follow(stop, distance - stones - 1);
            stop[distance as usize] = if relays { onward } else { distance };
        }

        moves.clear();
        let reach = if ring.rules.pick == Pick::Own { ring.holes } else { self.cell_at.len() };
        for (distance, &cell) in (0..).zip(&self.cell_at).skip(1).take(reach) {
            let stones = cells[cell].widen() as i64;
            let end = follow(stop, distance - stones);
            // Round the ring the holes are untouched, as far as the one that was lifted.
            let comes_round = end < 0 && (end + lap <= distance || stop[(end + lap) as usize] < distance);
            if (end == 0 || comes_round) && stones > 0 && ring.is_hole(cell) {
                moves.push(cell as u32);
            }
        }
    }
}
