//! Numbering the ways to fill some holes, one to one and fewest stones first.
//!
//! With `p(i)` the stones in holes `0..=i`, the numbers `p(i) + i` rise strictly. So the sum of the binomials
//! `C(p(i) + i, i + 1)` is their place in the combinatorial number system, which no other filling shares.

/// Beyond this many stones nothing is ranked, however few the holes.
const MOST_STONES: usize = 8191;

pub(super) struct Ranks {
    /// `C(p + i, i + 1)` at `i * row + p`.
    binomials: Vec<u64>,
    row: usize,
}

/// The number of ways to put at most `stones` stones into `holes` holes, unless it overflows.
pub(super) fn fillings(holes: usize, stones: u64) -> Option<u64> {
    let (few, many) = (stones.min(holes as u64), stones.max(holes as u64));
    (1..=few).try_fold(1, |ways: u64, step| {
        u64::try_from(u128::from(ways) * u128::from(many + step) / u128::from(step)).ok()
    })
}

impl Ranks {
    /// Ranks of up to `holes` holes with up to `stones` stones, or as many as keep the ranks below `limit`.
    pub(super) fn new(holes: usize, stones: u64, limit: u64) -> Self {
        let fits = |&stones: &u64| fillings(holes, stones).is_some_and(|ways| ways <= limit);
        let row = (0..=stones.min(MOST_STONES as u64)).take_while(fits).count().max(1);
        let mut binomials: Vec<u64> = (0..row as u64).collect();
        for at in row..holes * row {
            binomials.push(if at % row == 0 { 0 } else { binomials[at - 1] + binomials[at - row] });
        }
        Self { binomials, row }
    }

    /// The most stones that can be ranked.
    #[inline(always)]
    pub(super) fn most_stones(&self) -> i64 {
        self.row as i64 - 1
    }

    /// The rank of holes with these stones.
    #[inline(always)]
    pub(super) fn of(&self, holes: impl Iterator<Item = usize>) -> u64 {
        let (mut rank, mut at) = (0, 0);
        for stones in holes {
            rank += self.binomials[at + stones];
            at += stones + self.row;
        }
        rank
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn ranks_count_the_fillings_without_gaps() {
        let ranks = Ranks::new(4, 6, u64::MAX);
        let all = (0..7u32.pow(4)).map(|code| [0, 1, 2, 3].map(|hole| code / 7u32.pow(hole) % 7));
        let fitting = all.filter(|holes| holes.iter().sum::<u32>() <= 6);
        let mut found: Vec<u64> =
            fitting.map(|holes| ranks.of(holes.iter().map(|&stones| stones as usize))).collect();
        found.sort_unstable();
        assert_eq!(found, (0..fillings(4, 6).unwrap()).collect::<Vec<_>>());
    }
}
