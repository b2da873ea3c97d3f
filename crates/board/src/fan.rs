//! All moves of a small board, sown side by side in vector registers.
//!
//! A 64-byte vector holds `64 / W` copies of the board, each playing a different hole. For each copy, `at` is the
//! cell to lift and `hand` its stones, both repeated in all `W` lanes. A copy whose move has ended has an empty
//! hand, for which a step changes nothing, so the relays need no branch of their own.

use fearless_simd::{Simd, dispatch, prelude::*, u8x16, u8x32, u8x64};
use relay_mancala_rules::{Capture, Relay};

use crate::{Ending, Ring, lane_tables::first_lanes};

/// The boards after each move, in the order of their cells, with one bit for each in the masks.
#[repr(C, align(64))]
pub(crate) struct Fan<const W: usize, const MOVES: usize = W> {
    boards: [[u8; W]; MOVES],
    pub(crate) legal: u32,
    in_own_trough: u32,
    has_empty_side: u32,
}

impl<const W: usize, const MOVES: usize> Fan<W, MOVES> {
    pub(crate) const EMPTY: Self =
        Self { boards: [[0; W]; MOVES], legal: 0, in_own_trough: 0, has_empty_side: 0 };

    #[inline(always)]
    pub(crate) fn take(&self, ring: &Ring, copy: usize) -> (Ending, [u8; W]) {
        let board = self.boards[copy % MOVES];
        let in_own_trough = self.in_own_trough >> copy & 1 == 1;
        if self.has_empty_side >> copy & 1 == 1 {
            // Lending out a copy lets the usual case keep its board in a register.
            let mut settled = board;
            return (ring.settle(&mut settled, in_own_trough), settled);
        }
        (if in_own_trough { Ending::Again } else { Ending::Over }, board)
    }
}

/// Fills the caller's fan, since copying one that has just been written stalls the processor.
#[inline(never)]
pub(crate) fn sow_fan<const W: usize>(board: &[u8; W], ring: &Ring, starts: &[[u8; 64]], fan: &mut Fan<W>) {
    dispatch!(ring.level, simd => {
        // Each relay waits for the one before, so up to three vectors go together.
        for (group, starts) in starts.chunks(3).enumerate() {
            match *starts {
                [ref a] => sow_group(simd, board, ring, [a], 3 * group, fan),
                [ref a, ref b] => sow_group(simd, board, ring, [a, b], 3 * group, fan),
                [ref a, ref b, ref c, ..] => sow_group(simd, board, ring, [a, b, c], 3 * group, fan),
                [] => {}
            }
        }
    });
}

#[inline(always)]
pub(crate) fn copies_of<S: Simd, const W: usize>(simd: S, board: &[u8; W]) -> u8x64<S> {
    if W == 16 {
        u8x64::block_splat(u8x16::from_slice(simd, board))
    } else {
        simd.combine_u8x32(u8x32::from_slice(simd, board), u8x32::from_slice(simd, board))
    }
}

/// For each copy, the stones of its cell `at`, in all its lanes.
#[inline(always)]
pub(crate) fn pick<S: Simd, const W: usize>(simd: S, boards: u8x64<S>, at: u8x64<S>) -> u8x64<S> {
    if W == 16 {
        return boards.swizzle_dyn_within_blocks(at);
    }
    let ((low, high), (low_at, high_at)) = (simd.split_u8x64(boards), simd.split_u8x64(at));
    simd.combine_u8x32(low.swizzle_dyn(low_at), high.swizzle_dyn(high_at))
}

/// One bit for each copy, from that of its first lane.
#[inline(always)]
fn bit_per_copy<const W: usize>(lanes: u64) -> u32 {
    // The product gathers the bits in the last copy.
    let gather = (0..64 / W).fold(0, |gather, copy| gather | 1 << (64 - W - copy * (W - 1)));
    ((lanes & first_lanes(W)).wrapping_mul(gather) >> (64 - W)) as u32 & ((1 << (64 / W)) - 1)
}

#[inline(always)]
pub(crate) fn sow_group<S: Simd, const W: usize, const V: usize, const MOVES: usize>(
    simd: S,
    board: &[u8; W],
    ring: &Ring,
    starts: [&[u8; 64]; V],
    first_vector: usize,
    fan: &mut Fan<W, MOVES>,
) {
    let tables = &ring.lanes;
    let cell = u8x64::from_slice(simd, tables.cell.as_flattened());
    let holes = u8x64::from_slice(simd, tables.holes.as_flattened());
    let skipped = u8x64::from_slice(simd, tables.skipped.as_flattened());
    let (zero, one) = (u8x64::splat(simd, 0), u8x64::splat(simd, 1));
    let lap = u8x64::splat(simd, ring.receiving.len() as u8);
    let own_trough = u8x64::splat(simd, ring.holes as u8);
    let copies = copies_of(simd, board);

    let (mut boards, mut at, mut hands) = ([copies; V], [zero; V], [zero; V]);
    for v in 0..V {
        at[v] = u8x64::from_slice(simd, starts[v]);
        hands[v] = pick::<S, W>(simd, copies & holes, at[v]);
        fan.legal |= bit_per_copy::<W>(hands[v].simd_ne(zero).to_bitmask()) << ((first_vector + v) * 64 / W);
    }
    let mut fullest = hands.iter().fold(
        zero,
        #[inline(always)]
        |fullest, &hand| fullest.max(hand),
    );
    loop {
        for v in 0..V {
            boards[v] = cell.simd_eq(at[v]).select(boards[v] - hands[v], boards[v]);
        }
        while fullest.simd_gt(lap).any_true() {
            fullest = fullest.saturating_sub(lap);
            for v in 0..V {
                let laps = hands[v].simd_gt(lap);
                boards[v] = laps.select(boards[v] + (one & !skipped), boards[v]);
                hands[v] = laps.select(hands[v] - lap, hands[v]);
            }
        }
        fullest = zero;
        for v in 0..V {
            // Of x and x plus or minus a lap, the one that has not wrapped round is the smaller byte.
            let stones_before = cell - one - at[v];
            let stones_before = stones_before.min(stones_before + lap) | skipped;
            boards[v] = stones_before.simd_lt(hands[v]).select(boards[v] + one, boards[v]);
            at[v] = (at[v] + hands[v]).min(at[v] + hands[v] - lap);
            let landed_on = pick::<S, W>(simd, boards[v] & holes, at[v]);
            hands[v] = landed_on.simd_gt(one).select(landed_on, zero);
            fullest = fullest.max(hands[v]);
        }
        if ring.rules.relay == Relay::Off || fullest.simd_eq(zero).all_true() {
            break;
        }
    }

    for v in 0..V {
        if ring.rules.capture != Capture::None {
            // Her holes are the only ones that count here, so a wrapped `facing` is never used.
            let facing = (own_trough + own_trough - at[v]) & u8x64::splat(simd, W as u8 - 1);
            let prey = pick::<S, W>(simd, boards[v], facing);
            let least_prey = u8x64::splat(simd, u8::from(ring.rules.capture == Capture::Occupied));
            let captures = at[v].simd_lt(own_trough) & hands[v].simd_eq(zero) & prey.simd_ge(least_prey);
            let emptied = (captures & (cell.simd_eq(at[v]) | cell.simd_eq(facing))).select(zero, boards[v]);
            boards[v] = (captures & cell.simd_eq(own_trough)).select(emptied + prey + one, emptied);
        }
        let first = (first_vector + v) * 64 / W;
        boards[v].store_slice(fan.boards[first..first + 64 / W].as_flattened_mut());
        fan.in_own_trough |= bit_per_copy::<W>(at[v].simd_eq(own_trough).to_bitmask()) << first;
        if ring.minds_empty_sides() {
            let occupied = boards[v].simd_ne(zero).to_bitmask();
            for &side in &tables.sides {
                // A copy's last lane is no hole, so it is free to show a borrow.
                let borrowed = (first_lanes(W) << (W - 1)) - (occupied & side);
                fan.has_empty_side |= bit_per_copy::<W>(borrowed >> (W - 1)) << first;
            }
        }
    }
}
