//! A pattern database for two players: the stones that she is sure to lose, however her turn goes on.
//!
//! It looks at the *window*, the last holes before her rival's trough, and counts the *sinks* on her own side: holes
//! with more stones than their distance to her trough. A stone is lost if it falls into his trough, or ends the turn in
//! the window or in a sink. The rest of the ring is forgotten, and taken to send any hand into the window at any time.
//!
//! A run of the hand that starts in the window or enters it must pass his trough, which costs a stone, or the turn ends.
//! A sink that is never lifted keeps two stones or more. One that is lifted sends the hand past her trough and past no
//! other sink, so the hand enters the window or ends the turn with at least one more stone on his side.

use relay_mancala_board::{Cell, Ring};
use relay_mancala_rules::{Relay, Troughs};
use relay_mancala_runtime::{Lease, Run};

use super::layers::Cut;

/// The most holes in the window. One more would make the table ten times as large.
const WINDOW: usize = 7;
/// The most sinks that are counted.
const SINKS: usize = 7;

/// The piles of a window by their distance to his trough, from 1 on.
type Piles = [u64; WINDOW + 1];

pub(crate) struct Losses {
    window: usize,
    /// By the number of a window, and by sinks.
    least: Vec<[u8; SINKS + 1]>,
    _lease: Lease,
}

impl Losses {
    /// About the work of making the table, if it holds for a ring.
    pub(crate) fn work(ring: &Ring) -> Option<u64> {
        let rules = ring.rules;
        let holds = ring.players == 2 && ring.banks_only_by_sowing() && rules.troughs == Troughs::All;
        (holds && rules.relay == Relay::On).then(|| 1000 * windows(ring.holes.min(WINDOW)) as u64)
    }

    /// Lowers each entry from the loss of stopping at once, until no run of the hand lowers any.
    pub(crate) fn new(run: &Run, ring: &Ring) -> Result<Self, Cut> {
        let (window, mut meter, mut lease) = (ring.holes.min(WINDOW), run.meter(), run.lease());
        let mut least = Vec::new();
        lease.reserve(&mut least, windows(window))?;
        least.extend((0..windows(window)).map(|number| {
            let stones = piles(number, window).iter().sum::<u64>() as u8;
            std::array::from_fn(|sinks| stones + (2 * sinks as u8).saturating_sub(1))
        }));
        let mut has_changed = true;
        while std::mem::take(&mut has_changed) {
            for at in 0..least.len() {
                meter.spend(300)?;
                let (piles, mut entry) = (piles(at, window), least[at]);
                let moves = (1..=window).filter(|&from| piles[from] > 0).map(|from| (from, piles[from]));
                let visits = (1..=window as u64 + 2).map(|hand| (window + 1, hand));
                for (from, hand) in moves.chain(visits) {
                    let Some(after) = cross(piles, from, hand, window) else { continue };
                    let after = least[number(window, |distance| after[distance])];
                    for (sinks, loss) in entry.iter_mut().enumerate() {
                        *loss = (*loss).min(1 + after[sinks.saturating_sub(usize::from(from > window))]);
                    }
                }
                has_changed |= std::mem::replace(&mut least[at], entry) != entry;
            }
        }
        Ok(Self { window, least, _lease: lease })
    }

    /// The most that her trough can come to hold.
    #[inline]
    pub(crate) fn ceiling<C: Cell>(&self, ring: &Ring, cells: &[C]) -> u64 {
        let nearest_first = cells[..ring.holes].iter().rev().zip(1..=2 * SINKS as u64);
        let sinks = nearest_first.filter(|&(stones, distance)| stones.widen() > distance).count();
        let window = number(self.window, |distance| cells[ring.len - 1 - distance].widen());
        ring.stones - cells[ring.len - 1].widen() - u64::from(self.least[window][sinks.min(SINKS)])
    }
}

fn windows(window: usize) -> usize {
    (1..=window).map(|distance| distance + 2).product()
}

/// All piles that pass his trough count as the least such, which sows the window alike and loses no more.
#[inline(always)]
fn number(window: usize, pile: impl Fn(usize) -> u64) -> usize {
    let digit = |distance: usize| pile(distance).min(distance as u64 + 1) as usize;
    (1..=window).rev().fold(0, |number, distance| number * (distance + 2) + digit(distance))
}

fn piles(mut number: usize, window: usize) -> Piles {
    let mut piles = Piles::default();
    for (distance, pile) in piles.iter_mut().enumerate().take(window + 1).skip(1) {
        (*pile, number) = ((number % (distance + 2)) as u64, number / (distance + 2));
    }
    piles
}

/// The window after a hand from a distance, if that gets past his trough. No board can take a hand from outside.
fn cross(mut piles: Piles, from: usize, mut hand: u64, window: usize) -> Option<Piles> {
    if from <= window {
        piles[from] = 0;
    }
    for pile in piles[1..from].iter_mut().rev() {
        (*pile, hand) = match (*pile, hand) {
            (0, 1) => return None,
            (pile, 1) => (0, pile + 1),
            (pile, hand) => (pile + 1, hand - 1),
        };
    }
    (hand > 1).then_some(piles)
}

#[cfg(test)]
mod tests {
    use fastrand::Rng;
    use relay_mancala_board::{Board, Wide};
    use relay_mancala_proof::{Allowance, turn_figures};
    use relay_mancala_rules::{Game, Rules};
    use relay_mancala_runtime::Budget;
    use relay_mancala_testing::random_game;

    use super::*;

    #[test]
    fn no_turn_banks_more_than_the_ceiling() {
        let (run, mut rng, mut attained) = (Run::new(&Budget::default()), Rng::with_seed(1), 0);
        for holes in [1, 2, 3, 4, 5, 8] {
            let losses = Losses::new(&run, &Ring::for_stones(Rules::default(), 2, holes, 1)).unwrap();
            for _ in 0..500 {
                let stones = rng.u64(1..26);
                let position = random_game(&mut rng, 2, holes, stones).position().clone();
                let game = Game::new(Rules::default(), position.clone()).unwrap();
                let most = turn_figures(&game, false, &Allowance::default()).unwrap().most;
                let (ring, haul) = (Ring::new(&game), most - position.trough(game.mover()));
                let ceiling = losses.ceiling(&ring, Wide::<u16>::load(&ring, &position).cells());
                assert!(haul <= ceiling, "{position}");
                attained += usize::from(haul == ceiling && ceiling < stones);
            }
        }
        assert!(attained > 100, "only {attained} ceilings were attained");
    }
}
