//! The names of players and holes.

use std::fmt;

use serde::{Deserialize, Serialize, Serializer};

use crate::limits;

/// A player and her side, written `a` to `h`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Deserialize)]
#[serde(try_from = "String")]
pub struct Player(u8);

impl Player {
    /// The player who starts.
    pub const A: Self = Self(0);

    /// The player in a seat, counted from 0.
    ///
    /// # Panics
    /// If the seat is past [`limits::PLAYERS`].
    pub fn new(seat: usize) -> Self {
        assert!(seat < limits::PLAYERS, "no seat {seat}");
        Self(seat as u8)
    }

    /// Her seat, counted from 0.
    pub fn seat(self) -> usize {
        self.0.into()
    }

    /// Her letter, in lower case.
    pub fn letter(self) -> char {
        (b'a' + self.0).into()
    }

    pub(crate) fn from_letter(letter: char) -> Option<Self> {
        (0..limits::PLAYERS).map(Self::new).find(|player| player.letter() == letter.to_ascii_lowercase())
    }
}

impl fmt::Display for Player {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.letter().fmt(f)
    }
}

impl Serialize for Player {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(self)
    }
}

/// A hole, and the move that lifts it, written like `a3`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Deserialize)]
#[serde(try_from = "String")]
pub struct Hole {
    /// Whose side it is on.
    pub side: Player,
    /// Its place on that side in sowing order, counted from 1.
    pub number: u16,
}

impl fmt::Display for Hole {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}{}", self.side, self.number)
    }
}

impl Serialize for Hole {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(self)
    }
}
