//! The five rule switches and their presets.

use serde::{Deserialize, Serialize};

use crate::{InputError, words::words};

words! {
    /// Which holes the mover may lift.
    Pick {
        /// Those of every side.
        Any = "any",
        /// Only her own.
        Own = "own",
    }
}

words! {
    /// Which troughs receive stones.
    Troughs {
        /// Every trough.
        All = "all",
        /// Only the mover's; the others are skipped.
        Own = "own",
    }
}

words! {
    /// What follows a last stone in a hole that held stones.
    Relay {
        /// That hole is lifted and sown in the same move.
        On = "on",
        /// The turn ends.
        Off = "off",
    }
}

words! {
    /// What follows a last stone in an empty hole of the mover's own side.
    Capture {
        /// Nothing.
        None = "none",
        /// She banks it and the stones facing it, if there are any.
        Occupied = "occupied",
        /// She banks it and the stones facing it, even if there are none.
        Always = "always",
    }
}

words! {
    /// When the game ends.
    End {
        /// Once all holes are empty. A player with no move passes.
        Board = "board",
        /// Once some side is empty. Each player then banks her own side.
        Side = "side",
    }
}

words! {
    /// A named rule set with its usual board.
    Preset {
        /// Lift from either side, sow into every trough, relay.
        Puzzle = "puzzle",
        /// Kalah's board with relays and no captures.
        Avalanche = "avalanche",
        /// Dakon, also known as Congkak.
        Dakon = "dakon" | "congkak",
        /// Kalah, with captures only from an occupied hole.
        Kalah = "kalah",
        /// Tchuka Ruma: the puzzle's rules for one player.
        Tchuka = "tchuka",
    }
    else not_covered
}

/// Names of Oware, the best-known game that no switches spell.
const OWARE: [&str; 7] = ["oware", "awari", "awale", "awalé", "wari", "warri", "ayo"];

fn not_covered(word: &str) -> Option<InputError> {
    OWARE.contains(&word).then_some(InputError::Oware)
}

/// A complete rule set. The default is the puzzle's.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
#[allow(missing_docs, reason = "each field is described by its type")]
pub struct Rules {
    pub pick: Pick,
    pub troughs: Troughs,
    pub relay: Relay,
    pub capture: Capture,
    pub end: End,
}

impl Default for Rules {
    fn default() -> Self {
        Preset::Puzzle.rules()
    }
}

impl Rules {
    /// Refuses the combinations that make no sense for this many players.
    pub fn check(self, players: usize) -> Result<(), InputError> {
        if self.capture != Capture::None && players != 2 {
            return Err(InputError::CapturePlayers(players));
        }
        if self.pick == Pick::Any && self.troughs == Troughs::Own && players > 1 {
            return Err(InputError::Endless);
        }
        Ok(())
    }

    /// Every rule set that is allowed for this many players.
    pub fn all(players: usize) -> Vec<Self> {
        let mut sets = Vec::new();
        for &pick in Pick::ALL {
            for &troughs in Troughs::ALL {
                for &relay in Relay::ALL {
                    for &capture in Capture::ALL {
                        sets.extend(End::ALL.iter().map(|&end| Self { pick, troughs, relay, capture, end }));
                    }
                }
            }
        }
        sets.retain(|rules| rules.check(players).is_ok());
        sets
    }
}

impl Preset {
    /// The preset's five switches.
    pub fn rules(self) -> Rules {
        let (pick, troughs, relay, capture, end) = match self {
            Self::Puzzle | Self::Tchuka => (Pick::Any, Troughs::All, Relay::On, Capture::None, End::Board),
            Self::Avalanche => (Pick::Own, Troughs::Own, Relay::On, Capture::None, End::Side),
            Self::Dakon => (Pick::Own, Troughs::Own, Relay::On, Capture::Always, End::Board),
            Self::Kalah => (Pick::Own, Troughs::Own, Relay::Off, Capture::Occupied, End::Side),
        };
        Rules { pick, troughs, relay, capture, end }
    }

    /// Players on the usual board.
    pub fn players(self) -> usize {
        if self == Self::Tchuka { 1 } else { 2 }
    }

    /// Holes a side, and stones a hole, on the usual board.
    pub fn size(self) -> (usize, u64) {
        match self {
            Self::Puzzle | Self::Avalanche | Self::Kalah => (6, 4),
            Self::Dakon => (7, 7),
            Self::Tchuka => (4, 2),
        }
    }
}
