//! The start board of a cell.

use std::fmt;

use relay_mancala_rules::limits;

/// One start board. Boards are ordered by holes, then stones.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Board {
    /// N, the holes a side.
    pub holes: usize,
    /// K, the stones a hole.
    pub stones: u64,
}

impl Board {
    pub(crate) const FIRST: Self = Self { holes: 1, stones: 1 };
    pub(crate) const LAST: Self = Self { holes: limits::HOLES, stones: limits::START_STONES };
}

impl fmt::Display for Board {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "({},{})", self.holes, self.stones)
    }
}
