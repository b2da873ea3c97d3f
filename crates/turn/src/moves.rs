//! The moves that are worth sowing, found without sowing them.
//!
//! Until a move has been round the ring to the hole that it began at, every hole ahead of the hand is untouched.
//! So one pass backwards from her trough tells where each chain of relays stops. A move is left out only if it
//! stops outside her trough, in untouched cells. It then ends the turn, and has passed her trough at most once.
//! Unless the rules have captures or a final collection, it banks at most one stone.

use std::hint::select_unpredictable;

use relay_mancala_board::{Cell, Ring};
use relay_mancala_rules::{Capture, End, Pick, Relay};

pub(super) struct Moves {
    /// The cells that receive stones, by their distance before her trough, which comes first.
    cell_at: Vec<u32>,
    /// By distance: the distance at which a chain that lands there stops, which is 0 in her trough.
    /// Below zero, it passes her trough by that many cells.
    stop: Vec<i64>,
}

impl Moves {
    pub(super) fn new(ring: &Ring) -> Self {
        let (own, others) = ring.receiving.split_at(ring.holes + 1);
        let cell_at = own.iter().rev().chain(others.iter().rev()).copied().collect();
        Self { cell_at, stop: vec![0; ring.receiving.len()] }
    }

    /// Appends, nearest first, every move that keeps the turn or brings her haul to `wanted`, and some others.
    pub(super) fn list<C: Cell>(&mut self, ring: &Ring, cells: &[C], wanted: u64, moves: &mut Vec<u32>) {
        let reach = if ring.rules.pick == Pick::Own { ring.holes } else { self.cell_at.len() };
        let holes = (0..).zip(&self.cell_at).skip(1).take(reach);
        let holes =
            holes.filter(|&(_, &cell)| (cells[cell as usize] != C::ZERO) & ring.is_hole(cell as usize));
        let banks_by_sowing = ring.rules.capture == Capture::None && ring.rules.end == End::Board;
        if !banks_by_sowing || cells[ring.holes].widen() + 1 >= wanted {
            return moves.extend(holes.map(|(_, &cell)| cell));
        }

        let (lap, stop) = (self.cell_at.len() as i64, &mut self.stop[..]);
        let follow = |stop: &[i64], at: i64| select_unpredictable(at < 0, at, stop[at.max(0) as usize]);
        for (distance, &cell) in (0..).zip(&self.cell_at).skip(1) {
            let stones = cells[cell as usize].widen() as i64;
            let relays = (stones > 0) & ring.is_hole(cell as usize) & (ring.rules.relay == Relay::On);
            stop[distance as usize] =
                select_unpredictable(relays, follow(stop, distance - stones - 1), distance);
        }
        for (distance, &cell) in holes {
            let end = follow(stop, distance - cells[cell as usize].widen() as i64);
            let comes_round = end < 0 && (end + lap <= distance || stop[(end + lap) as usize] < distance);
            if end == 0 || comes_round {
                moves.push(cell);
            }
        }
    }
}
