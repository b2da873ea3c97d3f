//! The names of players and holes.

use std::{fmt, str::FromStr};

use serde::{Deserialize, Serialize, Serializer};

use crate::{InputError, error::excerpt, limits, notation::is_padding};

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

impl FromStr for Player {
    type Err = InputError;

    fn from_str(text: &str) -> Result<Self, InputError> {
        let player = text.trim().parse().ok().and_then(Self::from_letter);
        player.ok_or_else(|| InputError::Word { found: excerpt(text), expected: "the letters a to h".into() })
    }
}

impl TryFrom<String> for Player {
    type Error = InputError;

    fn try_from(text: String) -> Result<Self, InputError> {
        text.parse()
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

impl FromStr for Hole {
    type Err = InputError;

    fn from_str(text: &str) -> Result<Self, InputError> {
        let TypedMove { side, number } = text.parse()?;
        Ok(Self { side: side.ok_or_else(|| InputError::HoleName(excerpt(text)))?, number })
    }
}

impl TryFrom<String> for Hole {
    type Error = InputError;

    fn try_from(text: String) -> Result<Self, InputError> {
        text.parse()
    }
}

/// A move as typed: a hole name, or a bare number for a hole on the mover's own side.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct TypedMove {
    side: Option<Player>,
    number: u16,
}

impl TypedMove {
    /// The hole that is meant when `mover` plays this.
    pub fn hole(self, mover: Player) -> Hole {
        Hole { side: self.side.unwrap_or(mover), number: self.number }
    }
}

impl FromStr for TypedMove {
    type Err = InputError;

    fn from_str(text: &str) -> Result<Self, InputError> {
        let name = text.trim_matches(is_padding);
        let side = name.chars().next().and_then(Player::from_letter);
        let digits = &name[usize::from(side.is_some())..];
        match digits.parse() {
            Ok(number) if !digits.starts_with('+') => Ok(Self { side, number }),
            _ => Err(InputError::HoleName(excerpt(name))),
        }
    }
}

impl From<Hole> for TypedMove {
    fn from(Hole { side, number }: Hole) -> Self {
        Self { side: Some(side), number }
    }
}
