//! Small boards: a byte a cell, and all moves of a position sown at once.

use fearless_simd::{Simd, prelude::*, u8x16, u8x32};
use relay_mancala_rules::limits;
use relay_mancala_runtime::{Meter, Stopped};

use crate::{
    Board, Ending, Ring, banking,
    fan::{Fan, sow_fan},
};

/// A board of up to `W` cells and 255 stones.
#[derive(Clone)]
pub struct Lanes<const W: usize>([u8; W]);

impl<const W: usize> Lanes<W> {
    #[inline(always)]
    fn gather<V: Simd>(&self, simd: V, cells: &[u8; 16]) -> u8x16<V> {
        let cells = u8x16::from_slice(simd, cells);
        if W == 16 {
            return u8x16::from_slice(simd, &self.0).swizzle_dyn_within_blocks(cells);
        }
        simd.split_u8x32(u8x32::from_slice(simd, &self.0).swizzle_dyn(simd.combine_u8x16(cells, cells))).0
    }
}

impl<const W: usize> Board for Lanes<W> {
    type Cell = u8;

    fn empty(_: &Ring) -> Self {
        Self([0; W])
    }

    #[inline(always)]
    fn cells(&self) -> &[u8] {
        &self.0
    }

    #[inline(always)]
    fn cells_mut(&mut self) -> &mut [u8] {
        &mut self.0
    }

    fn play(&mut self, ring: &Ring, cell: usize, meter: &mut Meter) -> Result<Ending, Stopped> {
        meter.spend(30)?;
        let mut fan = Fan::EMPTY;
        let ending;
        sow_fan(&self.0, ring, &[[cell as u8; 64]], &mut fan);
        (ending, self.0) = fan.take(ring, 0);
        Ok(ending)
    }

    #[inline(always)]
    fn for_each_move<E: From<Stopped>>(
        &self,
        ring: &Ring,
        meter: &mut Meter,
        mut visit: impl FnMut(usize, Ending, &Self) -> Result<(), E>,
    ) -> Result<(), E> {
        meter.spend(30 * ring.lanes.starts.len() as u64)?;
        let mut fan = Fan::EMPTY;
        sow_fan(&self.0, ring, &ring.lanes.starts, &mut fan);
        let mut copies = fan.legal;
        while copies != 0 {
            let copy = copies.trailing_zeros() as usize;
            copies &= copies - 1;
            let (ending, board) = fan.take(ring, copy);
            visit(ring.liftable[copy] as usize, ending, &Self(board))?;
        }
        Ok(())
    }

    #[inline(always)]
    fn for_each_gainful_move<E: From<Stopped>>(
        &self,
        ring: &Ring,
        meter: &mut Meter,
        mut visit: impl FnMut(usize, Ending, &Self) -> Result<(), E>,
    ) -> Result<(), E> {
        if banking::suits(ring) {
            banking::for_each_move(&self.0, ring, meter, |cell, ending, next| {
                visit(cell, ending, &Self(next))
            })
        } else {
            self.for_each_move(ring, meter, visit)
        }
    }

    #[inline(always)]
    fn handed_on<V: Simd>(&self, simd: V, ring: &Ring, seats: usize) -> Self {
        let (sources, mut board) = (&ring.lanes.sources[seats % limits::PLAYERS], [0; W]);
        let holes = ring.lanes.holes[0].as_chunks::<16>().0;
        for ((cells, sources), holes) in board.chunks_mut(16).zip(sources.as_chunks().0).zip(holes) {
            (self.gather(simd, sources) & u8x16::from_slice(simd, holes)).store_slice(cells);
        }
        Self(board)
    }

    #[inline(always)]
    fn two_sides<V: Simd>(&self, simd: V, ring: &Ring, pair: usize) -> u8x16<V> {
        self.gather(simd, &ring.lanes.pairs[pair])
    }

    fn bytes(&self) -> usize {
        W
    }
}
