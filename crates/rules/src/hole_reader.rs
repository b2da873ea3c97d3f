//! Reading the names of players and holes.

use std::str::FromStr;

use crate::{Hole, InputError, Player, error::excerpt, notation::is_padding};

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
