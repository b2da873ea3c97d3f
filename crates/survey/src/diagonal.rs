//! Straight lines across the plane of N and K.

use std::str::FromStr;

use crate::Error;

/// The boards with K = aN + b, written like `2N+2`, `N` or `K = 2n - 1`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Diagonal {
    slope: u64,
    offset: i64,
}

impl Diagonal {
    /// The K at an N, or 0 where the line lies below the boards.
    pub(crate) fn stones(self, holes: usize) -> u64 {
        self.slope.saturating_mul(holes as u64).saturating_add_signed(self.offset)
    }
}

impl FromStr for Diagonal {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        let plain: String = text.to_lowercase().replace(['−', '–'], "-").split_whitespace().collect();
        let (slope, offset) = plain.trim_start_matches("k=").split_once('n').ok_or(Error::Diagonal)?;
        let slope = if slope.is_empty() { Ok(1) } else { slope.trim_end_matches(['*', '×', '·']).parse() };
        let offset = match offset.chars().next() {
            None => Some(0),
            Some('+' | '-') => offset.parse().ok(),
            Some(_) => None,
        };
        match (slope, offset) {
            (Ok(slope @ 1..), Some(offset)) => Ok(Self { slope, offset }),
            _ => Err(Error::Diagonal),
        }
    }
}
