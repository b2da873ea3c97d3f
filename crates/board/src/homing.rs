//! Finding, without sowing, the moves that end in the mover's trough the first time they reach it.

use relay_mancala_rules::Relay;

use super::{Board, Ring};

/// A pass backwards from her trough. Until a move has passed that trough, every hole ahead of it is untouched,
/// so where a relay leads depends on that hole alone.
pub struct Homing {
    /// The receiving cells, by their distance before her trough.
    cell_at: Vec<u32>,
    /// Whether a hole may be relayed from, by distance.
    can_relay: Vec<bool>,
    /// Whether a last stone at a distance ends up in her trough. Entry 0 stands for all that overshoot it,
    /// so each distance is stored one further on.
    leads_home: Vec<bool>,
}

impl Homing {
    /// Prepares the pass for a ring.
    pub fn new(ring: &Ring) -> Self {
        let (own, others) = ring.receiving.split_at(ring.holes + 1);
        let cell_at: Vec<u32> = own.iter().rev().chain(others.iter().rev()).copied().collect();
        let can_relay = cell_at
            .iter()
            .map(|&cell| ring.is_hole(cell as usize) && ring.rules.relay == Relay::On)
            .collect();
        let leads_home = (0..=cell_at.len()).map(|entry| entry == 1).collect();
        Self { cell_at, can_relay, leads_home }
    }

    /// Appends the homing moves among the `reach` cells before her trough, nearest first.
    /// A `reach` of `ring.holes` covers her own side.
    pub fn find<B: Board>(&mut self, ring: &Ring, board: &B, reach: usize, moves: &mut Vec<u32>) {
        let end = (reach + 1).min(self.cell_at.len());
        let (cell_at, can_relay, leads_home) =
            (&self.cell_at[..end], &self.can_relay[..end], &mut self.leads_home[..=end]);
        for distance in 1..end {
            let cell = cell_at[distance];
            let stones = board.get(cell as usize);
            let entry_after = |stones: u64| (distance as u64 + 1).saturating_sub(stones) as usize;
            leads_home[distance + 1] =
                (stones > 0) & can_relay[distance] & leads_home[entry_after(stones + 1)];
            if leads_home[entry_after(stones)] && ring.is_hole(cell as usize) {
                moves.push(cell);
            }
        }
    }
}
