//! How near a board is to being drained by a ripple, for a player who lifts only her own holes.
//!
//! A hand of two crosses a row `1 0 1 0` and leaves `0 1 0 1`, the thinnest row that a hand can cross again and again.
//! Each lap also empties the first hole beyond the row, and so makes the row one hole longer. So laps that come in with
//! one stone and with two by turns drive a *ripple* round the ring, until about half a stone a hole is left. They fail
//! only if a hand falls into an empty hole ahead of the ripple.

use relay_mancala_board::Ring;

/// With more stones a hole than this, any board will do: it is too early to start a ripple.
const DENSE: i64 = 6;

// The scores, of which a lap that the ripple is sure to survive has 1.
const LENGTH: f32 = 0.3;
/// For a ripple that survives all the way to her side.
const ARRIVAL: f32 = 10.0;
/// For a stone in a hole of hers that overshoots her trough. Lifting those would break the ripple.
const STRANDED: f32 = -2.0;
/// For an empty hole of hers ahead of the ripple.
const GAP: f32 = -1.0;

/// Scores the boards of one ring.
#[derive(Default)]
pub(super) struct Ripple {
    /// The stones in each hole, from the first after her trough to the last before it.
    piles: Vec<i64>,
}

impl Ripple {
    /// The board's score and the length of its ripple, unless it is too dense to have either.
    pub(super) fn score(&mut self, ring: &Ring, cells: &[u16]) -> Option<(f32, usize)> {
        let (hers, others) = cells.split_at(ring.holes + 1);
        self.piles.clear();
        for side in others.chunks(ring.holes + 1).chain([hers]) {
            self.piles.extend(side[..ring.holes].iter().map(|&stones| i64::from(stones)));
        }
        let piles = &mut self.piles[..];
        if piles.iter().sum::<i64>() > DENSE * piles.len() as i64 {
            return None;
        }
        let first_of_hers = piles.len() - ring.holes;
        let steps = piles.windows(2).take_while(|pair| pair[0] + pair[1] == 1).count();
        let length = steps + usize::from(piles[0] <= 1);

        let by_distance = piles[first_of_hers..].iter().rev().zip(1..);
        let stranded: i64 =
            by_distance.map(|(&stones, distance)| stones * i64::from(stones > distance)).sum();
        let gaps = piles[length.max(first_of_hers)..].iter().filter(|&&stones| stones == 0).count();
        // A 1 at the end of the row is the next hole to be emptied.
        let next = length - usize::from(length > 0 && piles[length - 1] == 1);
        let reach = reach(&mut piles[..first_of_hers], next);

        let arrival = if reach == first_of_hers { ARRIVAL } else { 0.0 };
        let prospect = reach as f32 + arrival + LENGTH * length as f32;
        Some((prospect + STRANDED * stranded as f32 + GAP * gaps as f32, length))
    }
}

/// How many holes the ripple will cover when a hand first falls into an empty one, if it empties hole `next` next.
fn reach(piles: &mut [i64], next: usize) -> usize {
    // Each lap adds a stone to every hole, so a hole holds its entry plus the laps so far.
    for (laps, first) in (1..).zip(next..piles.len()) {
        let mut at = first;
        while let Some(pile) = piles.get_mut(at) {
            let hand = std::mem::replace(pile, -laps) + laps;
            if hand == 1 {
                return first;
            }
            at += hand as usize;
        }
    }
    piles.len()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_ripple_reaches_as_far_as_no_hand_falls_into_an_empty_hole() {
        // The first hand, of three, ends in the empty hole.
        assert_eq!(reach(&mut [1, 0, 2, 5, 5, 0], 2), 2);
        // The first hand empties the last hole, and the second, of three, ends there.
        assert_eq!(reach(&mut [3, 1, 9, 9, 4], 0), 1);
        assert_eq!(reach(&mut [1, 0, 4, 4, 4, 4], 2), 6);
    }
}
