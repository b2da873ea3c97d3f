//! Working out the values for one split of the stones between the sides.
//!
//! A move is worth its gain less the opponent's value after it. That value lies in a block where the sides have changed
//! places, so squares of values are transposed, and then one vector serves a move against a whole line of other sides.

use fearless_simd::{Level, Simd, dispatch, prelude::*, u8x64};
use relay_mancala_runtime::{Meter, Stopped, prefetch};

use super::{
    class::{Class, Effect, Group, Quiet},
    lines::{LANES, Line, Square, load, raise},
    numbering::{Side, stones_in},
    table::Endgame,
};
use crate::side::MOST_HOLES;

/// The work of the banking moves of a line, and again of its quiet ones.
pub(super) const WORK_A_LINE: u64 = 16;
/// The work of finding where a group of moves takes a strip. With few holes that is most of the work.
pub(super) const WORK_A_GROUP: u64 = 200;

/// Gives each position of a block the worth of its best move that banks a stone, from the earlier layers.
#[inline(always)]
pub(super) fn banking_moves<V: Simd>(
    simd: V,
    earlier: &Endgame,
    (movers, others): (&Class, &Class),
    block: &mut [Line],
    meter: &mut Meter,
) -> Result<(), Stopped> {
    let mut square = Square::ZERO;
    let strips = block.chunks_exact_mut(movers.sides.len()).zip(others.sides.chunks(LANES));
    for (number, (strip, sides)) in strips.enumerate() {
        meter.spend(WORK_A_LINE * strip.len() as u64 + WORK_A_GROUP * movers.groups.len() as u64)?;
        // Writing the lines in order fetches them faster than the moves would.
        strip.fill([0; LANES]);
        for group in &movers.groups {
            match group.effect {
                Effect { again: true, spilt: 0, gain, kept, .. } => {
                    let (lines, stride) = earlier.block(kept.into(), others.stones);
                    let gain = u8x64::splat(simd, gain);
                    for (moves, next) in group.moves.iter().zip(lines[number * stride..].chunks(LANES)) {
                        for &step in moves {
                            raise(simd, &mut strip[step.before()], load(simd, &next[step.lane()]) + gain);
                        }
                    }
                }
                Effect { again: true, .. } => laps_to_the_trough(earlier, group, sides, strip),
                _ => last_moves(simd, earlier, group, sides, strip, &mut square),
            }
        }
    }
    Ok(())
}

/// The moves of a group that ends the turn, against some other sides.
#[inline(always)]
fn last_moves<V: Simd>(
    simd: V,
    earlier: &Endgame,
    Group { effect, moves }: &Group,
    others: &[Side],
    strip: &mut [Line],
    square: &mut Square,
) {
    let (mut gains, mut possible) = ([0; LANES], [0; LANES]);
    let mut rows = [(earlier.block(0, 0).0, 0); LANES];
    let prey_bits = effect.captured.map_or(0, |hole| 0xff << (8 * hole));
    for (lane, &other) in others.iter().enumerate() {
        let other = other + effect.spilt;
        let prey = effect.captured.map_or(0, |hole| stones_in(other, hole.into()));
        let (stones, number) = earlier.numbering.place(other & !prey_bits);
        let (lines, stride) = earlier.block(stones, effect.kept.into());
        (rows[lane], gains[lane]) = ((&lines[number..], stride), effect.gain + prey);
        possible[lane] = if prey > 0 || prey_bits == 0 || earlier.captures_always { 0xff } else { 0 };
    }
    let (gains, possible) = (load(simd, &gains), load(simd, &possible));
    for (at, moves) in moves.iter().enumerate().filter(|(_, moves)| !moves.is_empty()) {
        square.transpose(
            simd,
            #[inline(always)]
            |lane| {
                let (lines, stride) = rows[lane];
                lines.get((at + 1) * stride).inspect(|&next| prefetch(next));
                &lines[at * stride]
            },
        );
        for &step in moves {
            raise(simd, &mut strip[step.before()], (gains - load(simd, &square.0[step.lane()])) & possible);
        }
    }
}

/// The moves of a group that goes round the ring and keeps the turn. They are too few to be worth vectors.
fn laps_to_the_trough(
    earlier: &Endgame,
    Group { effect, moves }: &Group,
    others: &[Side],
    strip: &mut [Line],
) {
    for (lane, &other) in others.iter().enumerate() {
        let other = earlier.numbering.place(other + effect.spilt);
        for (at, moves) in moves.iter().enumerate() {
            for &step in moves {
                let next = (effect.kept.into(), at * LANES + step.lane());
                let best = &mut strip[step.before()][lane];
                *best = (earlier.entry(next, other) + effect.gain).max(*best);
            }
        }
    }
}

/// Adds the moves that bank nothing, which lead from either block of a split to the other.
///
/// `block` is for the `fuller` sides to move. `replies` is the other block, transposed to lie like it. A run of fuller
/// sides needs the replies to earlier runs only, and its own replies then need nothing but that run.
#[inline(always)]
pub(super) fn quiet_moves<V: Simd>(
    simd: V,
    (fuller, emptier): (&Class, &Class),
    block: &mut [Line],
    replies: &mut [Line],
    meter: &mut Meter,
) -> Result<(), Stopped> {
    let (stride, zero) = (fuller.sides.len(), u8x64::splat(simd, 0));
    let masks: Vec<_> = emptier.sides.chunks(LANES).map(|sides| empty_holes(sides.iter().copied())).collect();
    let squares = || masks.iter().map(|_| Square::ZERO).collect::<Vec<_>>();
    let (mut after, mut best, mut square) = (squares(), squares(), Square::ZERO);
    for run in &fuller.runs {
        meter.spend(WORK_A_LINE * (run.sides.len() * masks.len()) as u64)?;
        for ((strip, replies), masks) in
            block.chunks_exact_mut(stride).zip(replies.chunks_exact(stride)).zip(&masks)
        {
            for &Quiet { from, to, .. } in &run.quiet {
                prefetch(&replies[to as usize]);
                prefetch(&strip[from as usize]);
            }
            for &Quiet { from, to, unless } in &run.quiet {
                let worth = zero - load(simd, &replies[to as usize]);
                raise(simd, &mut strip[from as usize], worth & load(simd, &masks[usize::from(unless)]));
            }
        }
        for numbers in run.sides.chunks(LANES) {
            for ((strip, after), best) in block.chunks_exact(stride).zip(&mut after).zip(&mut best) {
                after.transpose(
                    simd,
                    #[inline(always)]
                    |lane| &strip[*numbers.get(lane).unwrap_or(&numbers[0]) as usize],
                );
                *best = Square::ZERO;
            }
            let masks = empty_holes(numbers.iter().map(|&number| fuller.sides[number as usize]));
            for run in &emptier.runs {
                for &Quiet { from, to, unless } in &run.quiet {
                    let (from, to) = (from as usize, to as usize);
                    let worth = zero - load(simd, &after[to / LANES].0[to % LANES]);
                    raise(
                        simd,
                        &mut best[from / LANES].0[from % LANES],
                        worth & load(simd, &masks[usize::from(unless)]),
                    );
                }
            }
            for (replies, best) in replies.chunks_exact_mut(stride).zip(&best) {
                numbers.iter().for_each(|&number| prefetch(&replies[number as usize]));
                square.transpose(
                    simd,
                    #[inline(always)]
                    |lane| &best.0[lane],
                );
                for (&number, line) in numbers.iter().zip(&square.0) {
                    raise(simd, &mut replies[number as usize], load(simd, line));
                }
            }
        }
    }
    Ok(())
}

/// For each hole, all ones in the lanes of the sides where it is empty. Then all ones, for no hole.
fn empty_holes(sides: impl Iterator<Item = Side>) -> [Line; MOST_HOLES + 1] {
    let mut masks = [[0xff; LANES]; _];
    for (lane, side) in sides.enumerate() {
        for (mask, stones) in masks.iter_mut().zip(side.to_le_bytes()) {
            mask[lane] = if stones == 0 { 0xff } else { 0 };
        }
    }
    masks
}

/// Copies a block with a line for each of `movers` sides in a strip, so that its lanes become lines.
pub(super) fn transpose_block(
    level: Level,
    from: &[Line],
    (movers, others): (usize, usize),
    to: &mut [Line],
    meter: &mut Meter,
) -> Result<(), Stopped> {
    let mut square = Square::ZERO;
    for (first, strip) in (0..).step_by(LANES).zip(from.chunks_exact(movers)) {
        meter.spend(movers as u64)?;
        for (lines, strip) in strip.chunks(LANES).zip(to.chunks_exact_mut(others)) {
            strip[first..].iter().take(LANES).chain(lines).for_each(prefetch);
            dispatch!(level, simd => square.transpose(
                simd,
                #[inline(always)]
                |lane| lines.get(lane).unwrap_or(&lines[0]),
            ));
            for (line, turned) in strip[first..].iter_mut().zip(&square.0) {
                *line = *turned;
            }
        }
    }
    Ok(())
}
