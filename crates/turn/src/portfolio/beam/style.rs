//! The ways in which a beam plays, and the boards that each suits.

use relay_mancala_board::Ring;
use relay_mancala_rules::{Pick, Relay};

use super::costs::{HARVEST, LAPS, Way};

/// The most cells that a board may have.
const MAX_CELLS: usize = 1 << 10;

#[derive(Clone, Copy)]
pub(crate) struct Style {
    pub(super) name: &'static str,
    /// The costs that it ranks boards by. With none, it looks for a ripple.
    pub(super) way: Option<&'static Way>,
    /// Its share of the work, where the dive has 1.
    pub(super) share: u64,
    /// The spread of the noise on a score, which makes each pass take other lines.
    pub(super) noise: f32,
    /// How much a board loses for the better ones of its kind. Without this, one kind crowds out all others, and the
    /// beam dies with it.
    pub(super) crowding: f32,
}

impl Style {
    /// The styles that suit a ring. Where the piles are large for its length there is none: the dive does better.
    pub(crate) fn for_ring(ring: &Ring) -> Vec<Self> {
        if ring.rules.relay == Relay::Off || ring.len > MAX_CELLS || ring.stones > u16::MAX.into() {
            return Vec::new();
        }
        let (stones, cells) = (ring.stones / (ring.players * ring.holes) as u64, ring.len as u64);
        // With fewer stones the complete search does as well, and with more the dive has a chance.
        let share = if (3..=ring.holes as u64 / 4).contains(&stones) { 12 } else { 1 };
        let harvest = Self { name: "harvest", way: Some(&HARVEST), share, noise: 0.5, crowding: 2.7 };
        let laps = Self { name: "laps", way: Some(&LAPS), noise: 0.7, crowding: 2.5, ..harvest };
        let ripple = Self { name: "ripple", way: None, share, noise: 2.0, crowding: 4.0 };
        match ring.rules.pick {
            // Her laps thin any board out, and the end of the turn is the hard part.
            Pick::Own if ring.holes >= 12 && stones <= cells => vec![ripple],
            Pick::Any if 4 * stones < cells => match stones {
                ..3 => Vec::new(),
                3 => vec![laps, Self { share: 1, ..harvest }],
                _ => vec![harvest],
            },
            _ => Vec::new(),
        }
    }
}
