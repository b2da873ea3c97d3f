//! Values in lines of the cache, and turning a square of them on its side.

use fearless_simd::{Simd, prelude::*, u8x64};

pub(super) const LANES: usize = 64;

/// The values of one side that is to move against `LANES` others, each plus [`EVEN`]. Zero is less than any value.
pub(super) type Line = [u8; LANES];
pub(super) const EVEN: u8 = 128;

#[repr(align(64))]
pub(super) struct Square(pub(super) [Line; LANES]);

#[inline(always)]
pub(super) fn load<V: Simd>(simd: V, line: &Line) -> u8x64<V> {
    u8x64::from_slice(simd, line)
}

/// Raises each value of a line to that of a move.
#[inline(always)]
pub(super) fn raise<V: Simd>(simd: V, line: &mut Line, worth: u8x64<V>) {
    load(simd, line).max(worth).store_slice(line);
}

impl Square {
    pub(super) const ZERO: Self = Self([[0; LANES]; LANES]);

    /// Makes lane `i` of each line from line `i` of the source.
    #[inline(always)]
    pub(super) fn transpose<'a, V: Simd>(&mut self, simd: V, source: impl Fn(usize) -> &'a Line) {
        // Each round of interleaving moves one bit of a value's line into its lane, and six move them all.
        for low in 0..8 {
            let mut eight = [u8x64::splat(simd, 0); 8];
            for (high, line) in eight.iter_mut().enumerate() {
                *line = load(simd, source(8 * high + low));
            }
            for (high, line) in interleave_thrice(eight).iter().enumerate() {
                line.store_slice(&mut self.0[8 * high + low]);
            }
        }
        for lines in self.0.as_chunks_mut::<8>().0 {
            let mut eight = [u8x64::splat(simd, 0); 8];
            for (line, stored) in eight.iter_mut().zip(&*lines) {
                *line = load(simd, stored);
            }
            for (line, stored) in interleave_thrice(eight).iter().zip(lines) {
                line.store_slice(stored);
            }
        }
    }
}

#[inline(always)]
fn interleave_thrice<V: Simd>(mut lines: [u8x64<V>; 8]) -> [u8x64<V>; 8] {
    for _ in 0..3 {
        let before = lines;
        for at in 0..4 {
            (lines[2 * at], lines[2 * at + 1]) = before[at].interleave(before[at + 4]);
        }
    }
    lines
}
