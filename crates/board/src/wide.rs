//! Boards of any size: a slice of cells, sown a vector at a time.

use fearless_simd::{Simd, dispatch};
use relay_mancala_rules::{Capture, Relay};
use relay_mancala_runtime::{Meter, Stopped};

use super::{Board, Cell, Ending, Ring, cell::VECTOR_BYTES};

/// A board of any size. Its cells are padded to a whole number of vectors, and by at least one.
pub struct Wide<C>(Box<[C]>);

impl<C: Cell> Clone for Wide<C> {
    fn clone(&self) -> Self {
        Self(self.0.clone())
    }

    #[inline]
    fn clone_from(&mut self, source: &Self) {
        self.0.copy_from_slice(&source.0);
    }
}

impl<C: Cell> Board for Wide<C> {
    type Cell = C;

    fn empty(ring: &Ring) -> Self {
        Self(vec![C::ZERO; (ring.len + 1).next_multiple_of(VECTOR_BYTES / size_of::<C>())].into())
    }

    #[inline(always)]
    fn cells(&self) -> &[C] {
        &self.0
    }

    #[inline(always)]
    fn cells_mut(&mut self) -> &mut [C] {
        &mut self.0
    }

    #[inline(never)]
    fn play(&mut self, ring: &Ring, cell: usize, meter: &mut Meter) -> Result<Ending, Stopped> {
        let cells = &mut *self.0;
        let last = dispatch!(ring.level, simd => sow_with_relays(simd, cells, ring, cell, meter))?;
        if ring.rules.capture != Capture::None && last < ring.holes && cells[last].widen() == 1 {
            let facing = 2 * ring.holes - last;
            if ring.rules.capture == Capture::Always || cells[facing] != C::ZERO {
                let captured = std::mem::take(&mut cells[last]) + std::mem::take(&mut cells[facing]);
                cells[ring.holes] += captured;
            }
        }
        Ok(ring.settle(cells, last == ring.holes))
    }

    #[inline(always)]
    fn for_each_move<E: From<Stopped>>(
        &self,
        ring: &Ring,
        meter: &mut Meter,
        mut visit: impl FnMut(usize, Ending, &Self) -> Result<(), E>,
    ) -> Result<(), E> {
        let mut next = self.clone();
        for cell in self.legal_cells(ring) {
            let ending = next.play(ring, cell, meter)?;
            visit(cell, ending, &next)?;
            next.clone_from(self);
        }
        Ok(())
    }
}

/// Returns the cell of the last stone.
#[inline(always)]
fn sow_with_relays<S: Simd, C: Cell>(
    simd: S,
    cells: &mut [C],
    ring: &Ring,
    mut cell: usize,
    meter: &mut Meter,
) -> Result<usize, Stopped> {
    let lap = ring.receiving.len();
    let vectors = |cells: usize| (cells * size_of::<C>() / 48) as u64;
    // The caller will have copied the board.
    meter.spend(10 + vectors(ring.len))?;
    loop {
        let mut hand = std::mem::take(&mut cells[cell]).widen();
        if hand > lap as u64 {
            let laps = (hand - 1) / lap as u64;
            hand -= laps * lap as u64;
            add_laps(simd, cells, ring, C::narrow(laps));
            meter.spend(8 + vectors(lap))?;
        }
        meter.spend(8 + vectors(hand as usize))?;
        cell = drop_hand(simd, cells, ring, cell, hand as usize);
        if cells[cell].widen() == 1 || !ring.is_hole(cell) || ring.rules.relay == Relay::Off {
            return Ok(cell);
        }
    }
}

#[inline(always)]
fn add_laps<S: Simd, C: Cell>(simd: S, cells: &mut [C], ring: &Ring, laps: C) {
    let mut first = 0;
    while first < ring.len {
        let end = stretch_end(ring, first);
        C::add_to_range(simd, cells, first..end, laps);
        first = end + 1;
    }
}

/// Where the unbroken stretch of receiving cells around `cell` ends: at a skipped trough, or with the ring.
#[inline(always)]
fn stretch_end(ring: &Ring, cell: usize) -> usize {
    let lap = ring.receiving.len();
    if lap + 1 >= ring.len { lap } else { ring.trough((cell / (ring.holes + 1)).max(1)) }
}

/// Drops at most a lap of stones after `from`, and returns the cell of the last.
#[inline(always)]
fn drop_hand<S: Simd, C: Cell>(simd: S, cells: &mut [C], ring: &Ring, from: usize, mut hand: usize) -> usize {
    let (mut first, mut end) = (from + 1, stretch_end(ring, from));
    while hand > end - first {
        C::add_to_range(simd, cells, first..end, C::narrow(1));
        hand -= end - first;
        first = if end + 1 >= ring.len { 0 } else { end + 1 };
        end = stretch_end(ring, first);
    }
    C::add_to_range(simd, cells, first..first + hand, C::narrow(1));
    first + hand - 1
}
