//! Numbering the ways to fill some holes, one to one and fewest stones first.
//!
//! With `p(i)` the stones in holes `0..=i`, the numbers `p(i) + i` rise strictly. So the sum of the binomials
//! `C(p(i) + i, i + 1)` is their place in the combinatorial number system, which no other filling shares.

use std::sync::Arc;

use relay_mancala_board::{Cell, Ring};

/// Every board is padded to a multiple of this many cells.
const CHUNK: usize = 8;
/// Beyond this many stones nothing is ranked, however few the holes.
const MOST_STONES: usize = 8191;

#[derive(Clone)]
pub(super) struct Ranks {
    /// For each chunk of cells and each count of stones up to a cell, what that cell adds. A trough adds nothing.
    shares: Vec<Arc<[[u64; CHUNK]]>>,
    count: usize,
}

/// The number of ways to put at most `stones` stones into `holes` holes, unless it overflows.
pub(super) fn fillings(holes: usize, stones: u64) -> Option<u64> {
    let (few, many) = (stones.min(holes as u64), stones.max(holes as u64));
    (1..=few).try_fold(1, |ways: u64, step| {
        u64::try_from(u128::from(ways) * u128::from(many + step) / u128::from(step)).ok()
    })
}

/// For one hole after another, what it adds to a rank that the holes up to it hold 0, 1, ... stones.
pub(super) fn shares(count: usize) -> impl Iterator<Item = Vec<u64>> {
    let sums = |shares: &Vec<u64>| {
        let running = shares.iter().scan(0u64, |sum, &share| {
            *sum = sum.saturating_add(share);
            Some(*sum)
        });
        Some(running.collect())
    };
    std::iter::successors(Some((0..count as u64).collect()), sums)
}

impl Ranks {
    /// Ranks of a ring's holes with up to `stones` stones, or as many as fit 64 bits.
    pub(super) fn new(ring: &Ring, stones: u64) -> Self {
        let fits = |&stones: &u64| fillings(ring.players * ring.holes, stones).is_some();
        let count = (0..=stones.min(MOST_STONES as u64)).take_while(fits).count();
        let mut table = vec![vec![[0; CHUNK]; count]; ring.len.div_ceil(CHUNK)];
        for (cell, shares) in (0..ring.len).filter(|&cell| ring.is_hole(cell)).zip(shares(count)) {
            for (row, share) in table[cell / CHUNK].iter_mut().zip(shares) {
                row[cell % CHUNK] = share;
            }
        }
        Self { shares: table.into_iter().map(Arc::from).collect(), count }
    }

    /// The most stones that can be ranked.
    #[inline(always)]
    pub(super) fn most_stones(&self) -> i64 {
        self.count as i64 - 1
    }

    /// The rank of a board whose troughs are empty.
    #[inline(always)]
    pub(super) fn of<C: Cell>(&self, cells: &[C]) -> u64 {
        let (mut rank, mut stones) = (0, 0);
        for (cells, shares) in cells.as_chunks::<CHUNK>().0.iter().zip(&self.shares) {
            for (at, cell) in cells.iter().enumerate() {
                stones += cell.widen() as usize;
                rank += shares[stones][at];
            }
        }
        rank
    }
}

#[cfg(test)]
mod tests {
    use relay_mancala_rules::Rules;

    use super::*;

    #[test]
    fn ranks_count_the_fillings_without_gaps() {
        let ring = Ring::for_stones(Rules::default(), 3, 2, 4);
        let ranks = Ranks::new(&ring, 4);
        let board = |code: u32| {
            let [a, b, c, d, e, f] = [0, 1, 2, 3, 4, 5].map(|hole| code / 5u32.pow(hole) % 5);
            [a, b, 0, c, d, 0, e, f, 0, 0, 0, 0, 0, 0, 0, 0]
        };
        let fitting = (0..5u32.pow(6)).map(board).filter(|cells| cells.iter().sum::<u32>() <= 4);
        let mut found: Vec<u64> = fitting.map(|cells| ranks.of(&cells)).collect();
        found.sort_unstable();
        assert_eq!(found, (0..fillings(6, 4).unwrap()).collect::<Vec<_>>());
    }
}
