//! Sowing only the moves that get as far as her trough. On a board with many empty holes those are a small part.

use fearless_simd::{Simd, dispatch, prelude::*, u8x64};
use relay_mancala_rules::{Pick, Relay};
use relay_mancala_runtime::{Meter, Stopped};

use crate::{
    Ending, Ring,
    fan::{Fan, copies_of, pick, sow_group},
};

/// Room for the moves that are sown together.
const MOVES: usize = 8;

/// A capture, a collection or a stone for a second rival can be a gain that never came by her trough.
/// Where she lifts only her own holes, there are too few moves to be worth sorting.
#[inline(always)]
pub(super) fn suits(ring: &Ring) -> bool {
    ring.banks_only_by_sowing() && ring.rules.pick == Pick::Any && ring.players <= 2
}

#[inline(always)]
pub(super) fn for_each_move<const W: usize, E: From<Stopped>>(
    board: &[u8; W],
    ring: &Ring,
    meter: &mut Meter,
    mut visit: impl FnMut(usize, Ending, [u8; W]) -> Result<(), E>,
) -> Result<(), E> {
    let mut cells = u32::MAX;
    while cells != 0 {
        meter.spend(90)?;
        let mut fan = Fan::EMPTY;
        cells = sow_first(board, ring, cells, &mut fan);
        for copy in 0..fan.legal.trailing_ones() as usize {
            let (ending, next) = fan.take(ring, copy);
            visit(cells.trailing_zeros() as usize, ending, next)?;
            cells &= cells - 1;
        }
    }
    Ok(())
}

/// Returns those of `cells` whose moves bank a stone, and sows the first few.
#[inline(never)]
fn sow_first<const W: usize>(board: &[u8; W], ring: &Ring, cells: u32, fan: &mut Fan<W, MOVES>) -> u32 {
    dispatch!(ring.level, simd => {
        let banking = cells & banking_cells(simd, board, ring);
        let (mut left, mut starts) = (banking, [[0; 64]; 3]);
        for copy in starts.as_flattened_mut().as_chunks_mut::<W>().0 {
            copy.fill(if left == 0 { ring.holes as u8 } else { left.trailing_zeros() as u8 });
            left &= left.wrapping_sub(1);
        }
        let [a, b, c] = &starts;
        if 3 * 64 / W <= MOVES {
            sow_group(simd, board, ring, [a, b, c], 0, fan);
        } else {
            sow_group(simd, board, ring, [a, b], 0, fan);
        }
        banking
    })
}

/// The cells, as bits, whose moves get as far as her trough. `Chains` finds that a hole at a time, which takes longer
/// than sowing a small board. Here all chains are followed at once, and each look-up doubles the relays followed.
#[inline(always)]
fn banking_cells<S: Simd, const W: usize>(simd: S, board: &[u8; W], ring: &Ring) -> u32 {
    let tables = &ring.lanes;
    let cell = u8x64::from_slice(simd, tables.cell.as_flattened());
    let stones = copies_of(simd, board) & u8x64::from_slice(simd, tables.holes.as_flattened());
    let (zero, one) = (u8x64::splat(simd, 0), u8x64::splat(simd, 1));
    let (lap, own_trough) = (u8x64::splat(simd, ring.len as u8), u8x64::splat(simd, ring.holes as u8));
    let distance = (own_trough - cell).min(own_trough - cell + lap);
    // A hand that would pass her trough stops in it, and an empty hole or a trough leads to itself.
    let (first, relay) = (cell + stones.min(distance), cell + stones.min(distance - one) + one);
    let (first, relay) = (first.min(first - lap), relay.min(relay - lap));
    let mut leads_to =
        if ring.rules.relay == Relay::On { stones.simd_eq(zero).select(cell, relay) } else { cell };
    // A relay covers at least two cells.
    for _ in 1..W.ilog2() {
        leads_to = pick::<S, W>(simd, leads_to, leads_to);
    }
    let banks = pick::<S, W>(simd, leads_to, first).simd_eq(own_trough) & stones.simd_ne(zero);
    banks.to_bitmask() as u32 & (u32::MAX >> (32 - W))
}
