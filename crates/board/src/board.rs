//! What every search asks of a board.

use fearless_simd::{Simd, prelude::*, u8x16};
use relay_mancala_rules::Position;
use relay_mancala_runtime::{Meter, Stopped};

use crate::{Cell, Ending, Ring};

/// A board in the mover's frame.
pub trait Board: Clone + Send + Sync + 'static {
    /// What counts the stones of a cell.
    type Cell: Cell;

    /// A board with no stones.
    fn empty(ring: &Ring) -> Self;

    /// The ring's cells, then zeros as padding.
    fn cells(&self) -> &[Self::Cell];

    /// The same, to be changed.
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

    /// The stones in a cell.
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
