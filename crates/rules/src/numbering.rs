//! The ways in which tables and programs number the holes.

use crate::{Hole, Player, Position, words::words};

words! {
    /// What a bare number in a line stands for. The examples are for two players and six holes a side.
    Numbering {
        /// A hole on the mover's side: 1 to 6.
        Side = "side",
        /// The same from zero: 0 to 5.
        Side0 = "side0",
        /// Round the board, troughs counted: 1 to 6 and 8 to 13. These are OpenSpiel's actions.
        Ring = "ring" | "openspiel",
        /// The same from zero: 0 to 5 and 7 to 12.
        Ring0 = "ring0",
        /// Round the board, troughs skipped: 1 to 6 and 7 to 12.
        Holes = "holes",
        /// The same from zero: 0 to 5 and 6 to 11.
        Holes0 = "holes0",
    }
}

impl Numbering {
    /// The number of a1.
    pub(crate) fn first(self) -> usize {
        matches!(self, Self::Side | Self::Ring | Self::Holes).into()
    }

    /// How much greater a hole's number is than that of the same hole one side earlier.
    fn stride(self, board: &Position) -> usize {
        match self {
            Self::Side | Self::Side0 => 0,
            Self::Ring | Self::Ring0 => board.holes() + 1,
            Self::Holes | Self::Holes0 => board.holes(),
        }
    }

    /// Whether all sides have the same numbers, so that a number needs a mover to name a hole.
    pub fn is_by_side(self) -> bool {
        matches!(self, Self::Side | Self::Side0)
    }

    /// The number of a hole of this board.
    pub fn number(self, hole: Hole, board: &Position) -> usize {
        (hole.side.seat() * self.stride(board) + usize::from(hole.number) + self.first()).saturating_sub(1)
    }

    /// The greatest number on this board.
    pub(crate) fn last(self, board: &Position) -> usize {
        (board.players() - 1) * self.stride(board) + board.holes() + self.first() - 1
    }

    /// The hole that the player to move means by a number, if there is one.
    pub fn hole(self, number: usize, board: &Position) -> Option<Hole> {
        let offset = number.checked_sub(self.first())?;
        let (seat, index) = match self.stride(board) {
            0 => (board.mover().seat(), offset),
            stride => (offset / stride, offset % stride),
        };
        (seat < board.players() && index < board.holes())
            .then(|| Hole { side: Player::new(seat), number: index as u16 + 1 })
    }
}
