//! Raising the low end against a coalition, by spending nearly all work on one end of her turn.
//!
//! Her turn may end in tens of thousands of ways, and a search from the root spreads its work over them. Here each
//! end has its own low bound, which the exact search raises a stone at a time. Each stone costs several times the last,
//! so the early ones are a cheap and good forecast, and the work goes to the end that promises most for least. All
//! ends and all replies share the engine's tables. A failure proves nothing about the root.

use std::{cmp::Reverse, collections::BinaryHeap};

use hashbrown::HashSet;
use relay_mancala_exact::Bounds;
use relay_mancala_proof::Promise;
use relay_mancala_rules::{Game, Hole};
use relay_mancala_runtime::{Lease, Stopped};

use super::{
    mtd::MtdDriver,
    plain::{after, bytes_to_keep},
    searches::{Guide, Searches},
};

/// With less work than this to spend, the search from the root may yet be quicker.
const LEAST_WORK: u64 = 20_000_000;
/// The positions of her turn that are listed, and the ends of it that are kept.
const MOST_LISTED: usize = 100_000;
const MOST_ENDS: usize = 500;
/// The work of an end's first tests.
const FIRST_WORK: u64 = 30_000;
/// A bound that is higher by one stone takes about so many doublings of the work.
const DOUBLINGS_A_STONE: i64 = 3;

/// A resumable search for a turn of the hero's.
#[derive(Default)]
pub(crate) struct Concentration {
    ends: Vec<TurnEnd>,
    /// The ends still in the race, the cheapest first.
    queue: BinaryHeap<Reverse<(i64, usize)>>,
    /// The part of the exact search's work that was its own.
    work: u64,
    /// Taken once the ends are listed.
    lease: Option<Lease>,
}

struct TurnEnd {
    line: Vec<Hole>,
    game: Game,
    bounds: Bounds,
    work: u64,
}

impl TurnEnd {
    /// The doublings of the work that any given bound is likely to take, up to a constant.
    fn price(&self) -> i64 {
        i64::from(self.work.ilog2()) - DOUBLINGS_A_STONE * self.bounds.low
    }

    /// Tries to raise its bound by a stone, and returns whether the test came to an end.
    fn test(&mut self, searches: &mut Searches, work: u64) -> Result<bool, Stopped> {
        let before = searches.exact_work();
        let tested = searches.test(&self.game, Promise::AtLeast(self.bounds.low + 1), work)?;
        self.work += searches.exact_work().saturating_sub(before);
        let Some(Bounds { low, high }) = tested.map(|tested| tested.bounds) else { return Ok(false) };
        self.bounds = Bounds { low: low.max(self.bounds.low), high: high.min(self.bounds.high) };
        Ok(true)
    }
}

impl Concentration {
    /// Whether it has a part in a question, once each step may take this much work.
    pub(crate) fn suits(game: &Game, searches: &Searches, work: u64) -> bool {
        searches.ring.players > 2
            && game.mover() == searches.hero
            && searches.has_exact_search()
            && work >= LEAST_WORK
    }

    /// Searches on for about `work`, or until the low end is `enough`. Ends that cannot reach `least` are dropped.
    pub(crate) fn advance(
        &mut self,
        game: &Game,
        searches: &mut Searches,
        known: &mut MtdDriver,
        (least, enough): (i64, i64),
        work: u64,
    ) -> Result<(), Stopped> {
        if self.lease.is_none() {
            self.enter_ends(game, searches)?;
        }
        let (began, until) = (searches.exact_work(), searches.exact_work().saturating_add(work));
        while searches.exact_work() < until
            && searches.has_exact_search()
            && known.bounds.low < enough.min(known.bounds.high)
            && let Some(Reverse((_, at))) = self.queue.pop()
        {
            let end = &mut self.ends[at];
            if end.bounds.low <= known.bounds.low {
                if end.bounds.high < least.max(known.bounds.low + 1) {
                    continue;
                }
                end.test(searches, end.work.min(until - searches.exact_work()))?;
            }
            if end.bounds.low > known.bounds.low {
                let guide = || Guide::Opening(game.position().clone(), end.line.clone());
                known.learn(Bounds { low: end.bounds.low, ..known.bounds }, guide);
                known.opening = end.line.clone();
            }
            self.queue.push(Reverse((end.price(), at)));
        }
        self.work += searches.exact_work().saturating_sub(began);
        Ok(())
    }

    /// Raises the low end of a margin with as much work as the other steps have had, each time that has doubled.
    pub(crate) fn keep_pace(
        &mut self,
        game: &Game,
        searches: &mut Searches,
        known: &mut MtdDriver,
    ) -> Result<(), Stopped> {
        let (others, Bounds { low, high }) = (searches.exact_work().saturating_sub(self.work), known.bounds);
        if others / 2 > self.work && Self::suits(game, searches, others / 4) {
            self.advance(game, searches, known, (low + 1, high), others - self.work)?;
        }
        Ok(())
    }

    /// Gives each of the likeliest ends the bound that comes at almost no cost.
    fn enter_ends(&mut self, game: &Game, searches: &mut Searches) -> Result<(), Stopped> {
        self.ends = list_ends(game, searches, self.lease.insert(searches.run.lease()))?;
        for (at, end) in self.ends.iter_mut().enumerate() {
            while end.bounds.exact().is_none()
                && end.work < 4 * FIRST_WORK
                && end.test(searches, FIRST_WORK)?
            {}
            self.queue.push(Reverse((end.price(), at)));
        }
        Ok(())
    }
}

/// The ends of her turn that look best. If the turn is too large to list, its greediest lines come first.
fn list_ends(start: &Game, searches: &mut Searches, lease: &mut Lease) -> Result<Vec<TurnEnd>, Stopped> {
    let (hero, mut meter, mut loan) = (searches.hero, searches.run.meter(), searches.run.lease());
    let (mut seen, mut ends) = (HashSet::new(), Vec::new());
    let (mut listed, mut pending) = (vec![(start.clone(), Vec::new())], BinaryHeap::from([(0, 0)]));
    'listing: while let Some((_, at)) = pending.pop() {
        let (game, line) = listed[at].clone();
        meter.count_position();
        for hole in game.moves() {
            let (next, played) = after(&game, hole, &mut meter)?;
            if !seen.insert(next.position().clone()) {
                continue;
            }
            if seen.len() > MOST_LISTED || loan.grow(bytes_to_keep(&next, line.len())).is_err() {
                break 'listing;
            }
            let line = [&line[..], &[hole]].concat();
            if played.again && !next.is_over() {
                pending.push((next.position().lead(hero), listed.len()));
                listed.push((next, line));
            } else {
                let bounds = Bounds::of(next.position(), hero);
                ends.push(TurnEnd { line, game: next, bounds, work: FIRST_WORK });
            }
        }
    }
    // The truth lies between her lead now and what is sure.
    let floors = searches.exact().and_then(|exact| exact.window_floors());
    ends.sort_by_cached_key(|TurnEnd { game, bounds, .. }| {
        let sure = floors.as_ref().map_or(bounds.low, |floors| floors.bounds(game.position(), hero).0);
        -(game.position().lead(hero) + sure)
    });
    ends.truncate(MOST_ENDS);
    ends.shrink_to_fit();
    drop((seen, listed, loan));
    ends.retain(|end| lease.grow(bytes_to_keep(&end.game, end.line.len())).is_ok());
    Ok(ends)
}

#[cfg(test)]
mod tests {
    use std::collections::HashMap;

    use relay_mancala_board::Ring;
    use relay_mancala_exact::Engine;
    use relay_mancala_proof::{Claim, Proof};
    use relay_mancala_runtime::{Budget, Run};
    use relay_mancala_testing::{minimax, random_game};

    use super::*;
    use crate::{verify, whole_game::prover::show};

    #[test]
    fn the_race_ends_at_the_margin_with_a_turn_that_the_checker_accepts() {
        let (mut rng, budget) = (fastrand::Rng::with_seed(18), Budget { threads: 1, ..Budget::default() });
        let games = (0..60).map(|round| random_game(&mut rng, 3 + round % 2, 2, 7));
        for (game, most_moves) in
            games.filter(|game| !game.is_over()).zip([1000, u64::MAX].into_iter().cycle())
        {
            let (run, ring) = (Run::new(&budget), Ring::new(&game));
            let mut searches = Searches::new(&run, &ring, Engine::new(&run, &game, None), &game);
            let mut known = MtdDriver::new(game.position(), &searches);
            let range = (known.bounds.low, known.bounds.high);
            Concentration::default().advance(&game, &mut searches, &mut known, range, u64::MAX).unwrap();
            let margin = minimax(&game, game.mover(), &mut HashMap::new());
            assert_eq!(known.bounds.low, margin, "{game:?}");

            let mut proof =
                Proof::new(game.rules(), game.position().clone(), Claim::MarginAtLeast { margin });
            let shown = show(
                &mut searches,
                &game,
                Promise::AtLeast(margin),
                known.low_end.guide,
                most_moves,
                &mut proof,
            );
            assert!(
                if shown.is_ok() { verify(&proof, &budget).is_ok() } else { most_moves < u64::MAX },
                "{game:?}"
            );
        }
    }
}
