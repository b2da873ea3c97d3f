//! The tuned boards, over which every search is written once.
//!
//! A board lies in the mover's frame: cells `0..N` are her holes, cell `N` is her trough, and the other sides
//! follow in sowing order. Its troughs start empty and count only what is banked during the search, so the
//! width of a cell depends on the stones in holes alone, and no cell can overflow.

mod cell;
mod homing;
mod lanes;
mod ring;
mod set;
#[cfg(test)]
pub(crate) mod tests;
mod wide;

pub(crate) use cell::Cell;
use fearless_simd::{Simd, prelude::*, u8x16};
pub(crate) use homing::Homing;
pub(crate) use lanes::Lanes;
use relay_mancala_rules::Position;
pub(crate) use ring::{Layout, Ring};
pub(crate) use set::BoardSet;
pub(crate) use wide::Wide;

use crate::run::{Meter, Stopped};

/// How a move left the turn.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Ending {
    /// In her trough, and the turn is still hers (though the game may be over).
    Again,
    /// In her trough, but she has no move and must pass.
    Pass,
    /// Anywhere else.
    Over,
}

pub(crate) trait Board: Clone + Send + Sync + 'static {
    type Cell: Cell;

    fn empty(ring: &Ring) -> Self;

    /// The ring's cells, then zeros as padding.
    fn cells(&self) -> &[Self::Cell];

    fn cells_mut(&mut self) -> &mut [Self::Cell];

    /// Plays the non-empty hole at `cell`. The board stays in the frame of the player who moved.
    /// After `Stopped` it is in the middle of the move.
    fn play(&mut self, ring: &Ring, cell: usize, meter: &mut Meter) -> Result<Ending, Stopped>;

    /// Shows `visit` the cell, ending and board of each legal move, in the order of the cells, until it fails.
    /// On small boards this is several times faster than a `play` for each.
    fn for_each_move<E: From<Stopped>>(
        &self,
        ring: &Ring,
        meter: &mut Meter,
        visit: impl FnMut(usize, Ending, &Self) -> Result<(), E>,
    ) -> Result<(), E>;

    /// Like `for_each_move`, but may leave out moves that end the turn with no gain for her: no stone banked, and
    /// no win any nearer. That is most moves, where holes are many and stones few.
    #[inline(always)]
    fn for_each_gainful_move<E: From<Stopped>>(
        &self,
        ring: &Ring,
        meter: &mut Meter,
        visit: impl FnMut(usize, Ending, &Self) -> Result<(), E>,
    ) -> Result<(), E> {
        self.for_each_move(ring, meter, visit)
    }

    /// The holes of a position, seen from its mover, with empty troughs.
    fn load(ring: &Ring, position: &Position) -> Self {
        let mut board = Self::empty(ring);
        let first = position.mover().seat() * (ring.holes + 1);
        for cell in (0..ring.len).filter(|&cell| ring.is_hole(cell)) {
            board.cells_mut()[cell] = Self::Cell::narrow(position.cells()[(first + cell) % ring.len]);
        }
        board
    }

    /// A board with these counts in its cells, troughs included.
    fn of_counts(ring: &Ring, counts: &[u64]) -> Self {
        let mut board = Self::empty(ring);
        board.cells_mut().iter_mut().zip(counts).for_each(|(cell, &count)| *cell = Self::Cell::narrow(count));
        board
    }

    #[inline]
    fn get(&self, cell: usize) -> u64 {
        self.cells()[cell].widen()
    }

    /// What the mover has banked.
    #[inline]
    fn haul(&self, ring: &Ring) -> u64 {
        self.get(ring.holes)
    }

    /// The cells that she may lift.
    fn legal_cells(&self, ring: &Ring) -> impl Iterator<Item = usize> {
        ring.liftable.iter().map(|&cell| cell as usize).filter(|&cell| self.get(cell) > 0)
    }

    /// The holes as the player `seats` further on sees them, with empty troughs.
    #[inline]
    fn handed_on<V: Simd>(&self, _simd: V, ring: &Ring, seats: usize) -> Self {
        let mut board = Self::empty(ring);
        let sides = self.cells()[..ring.len].chunks(ring.holes + 1).cycle().skip(seats);
        for (to, from) in board.cells_mut()[..ring.len].chunks_mut(ring.holes + 1).zip(sides) {
            to[..ring.holes].copy_from_slice(&from[..ring.holes]);
        }
        board
    }

    /// The sides `2 * pair` and `2 * pair + 1` seats on, in eight lanes each, with counts cut off at 255.
    /// Lanes beyond the holes or the players may hold anything.
    #[inline(always)]
    fn two_sides<V: Simd>(&self, simd: V, ring: &Ring, pair: usize) -> u8x16<V> {
        let mut lanes = [0; 16];
        for (lanes, side) in lanes.chunks_mut(8).zip(self.cells().chunks(ring.holes + 1).skip(2 * pair)) {
            lanes.iter_mut().zip(side).for_each(|(lane, stones)| *lane = stones.widen().min(255) as u8);
        }
        u8x16::from_slice(simd, &lanes)
    }

    /// The memory that one board takes.
    fn bytes(&self) -> usize {
        size_of::<Self>() + size_of_val(self.cells())
    }
}

/// Evaluates an expression with `$board` standing for the board type that suits a ring.
macro_rules! with_board {
    ($ring:expr, $board:ident => $body:expr) => {
        $crate::board::with_board!(@match $ring, $board, $body,
            Lanes16 => $crate::board::Lanes<16>, Lanes32 => $crate::board::Lanes<32>,
            Wide8 => $crate::board::Wide<u8>, Wide16 => $crate::board::Wide<u16>,
            Wide32 => $crate::board::Wide<u32>, Wide64 => $crate::board::Wide<u64>)
    };
    (@match $ring:expr, $board:ident, $body:expr, $($layout:ident => $type:ty),+) => {
        match $ring.layout {
            $($crate::board::Layout::$layout => {
                type $board = $type;
                $body
            })+
        }
    };
}
pub(crate) use with_board;
