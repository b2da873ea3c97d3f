//! The ways in which a beam plays, each with its measure of a board.

use relay_mancala_board::Ring;
use relay_mancala_rules::{Pick, Relay};

use super::{
    features::{MAX_CELLS, density},
    judge::Measure::{self, Learned, Ripple},
    net::Weights,
};

#[derive(Clone, Copy)]
pub(crate) struct Style<'a> {
    pub(super) measure: Measure<'a>,
    /// Within this distance, a hole of hers that has just enough stones to reach her trough is played at once.
    /// That keeps sinks from forming, and so rules out the lines that use them to lap the ring.
    pub(super) tidy_within: usize,
    /// In a full layer a board gets at most this many children, by random moves. Where moves abound, many parents
    /// with a few children each get further than a few with all of theirs.
    pub(super) brood: usize,
    /// The spread of the noise on a score, which makes each pass take other lines.
    pub(super) noise: f32,
    /// How much a board loses for the better ones of its kind. Without this, the lines that put off lapping the ring
    /// crowd out those that pay for it early and gain later.
    pub(super) crowding: f32,
}

pub(super) const ALL: usize = usize::MAX;

static FEW: Weights = Weights(*include_bytes!("few.bin"));
static MANY: Weights = Weights(*include_bytes!("many.bin"));
static LAPS: Weights = Weights(*include_bytes!("laps.bin"));
static OWN: Weights = Weights(*include_bytes!("own.bin"));

impl Style<'static> {
    /// The styles that suit a ring. Where the piles are large for its length there is none: the dive does better.
    pub(crate) fn for_ring(ring: &Ring) -> Vec<Self> {
        let harvest =
            Self { measure: Learned(&FEW), tidy_within: ALL, brood: ALL, noise: 2.0, crowding: 1.0 };
        let laps = Self { measure: Learned(&LAPS), tidy_within: 0, crowding: 12.0, ..harvest };
        let (stones, cells) = (density(ring), ring.len as u64);
        match ring.rules.pick {
            _ if ring.rules.relay == Relay::Off || ring.len > MAX_CELLS => vec![],
            // Her laps thin any board out, and the end of the turn is the hard part.
            Pick::Own if ring.holes >= 12 && stones <= cells => {
                let ripple = Self { measure: Ripple, tidy_within: 0, crowding: 4.0, ..harvest };
                vec![Self { measure: Learned(&OWN), tidy_within: 0, brood: 7, ..harvest }, ripple]
            }
            Pick::Any if 4 * stones < cells => match stones {
                ..=3 => vec![laps],
                4 => vec![harvest, laps],
                _ => vec![Self { measure: Learned(&MANY), brood: 7, ..harvest }],
            },
            _ => vec![],
        }
    }
}
