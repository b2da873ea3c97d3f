//! The MTD driver: closing in on a final lead from both ends, the cheaper end first.
//!
//! A promise far from the true margin is quick to prove, and each step nearer costs more. So the bounds are good
//! whenever the budget ends. Once the exact search can guess the margin, most of the work goes straight there.

use relay_mancala_exact::{Bounds, Tested};
use relay_mancala_proof::Promise;
use relay_mancala_rules::{Game, Hole, Position};
use relay_mancala_runtime::Stopped;

use super::searches::{Guide, Searches};
use crate::checking::CheckedStrategy;

pub(crate) const FIRST_QUOTA: u64 = 100_000;
/// Beside an exact search, the search by turns gets this fraction of the work, once that is worth starting.
const BY_TURNS_SHARE: u64 = 32;
/// A try at the guessed margin gets this many times the work of a try at an end.
const GUESS_FACTOR: u64 = 32;

/// One end of the bounds.
pub(crate) struct End {
    pub(crate) guide: Guide,
    /// How far to try to move it next.
    stride: i64,
    /// The work for that try, doubled each time it is too little.
    quota: u64,
}

pub(crate) struct MtdDriver {
    pub(crate) bounds: Bounds,
    pub(crate) low_end: End,
    pub(crate) high_end: End,
    /// The hero's moves that achieve the low end, if she is to move and any are known.
    pub(crate) opening: Vec<Hole>,
    /// The quota of the ends at which the guessed margin last proved too hard.
    guessed_at: u64,
    /// Two players' final leads differ by even numbers.
    grain: i64,
}

impl MtdDriver {
    pub(crate) fn new(position: &Position, searches: &Searches) -> Self {
        let bounds = Bounds::of(position, searches.hero);
        let end = || End { guide: Guide::Safe, stride: i64::MAX, quota: FIRST_QUOTA };
        let grain = if position.players() == 2 { 2 } else { 1 };
        Self { bounds, low_end: end(), high_end: end(), opening: Vec::new(), guessed_at: 0, grain }
    }

    /// The work of the next step.
    pub(crate) fn quota(&self) -> u64 {
        self.low_end.quota.min(self.high_end.quota)
    }

    /// Tries to narrow the bounds, which must not have met.
    pub(crate) fn step(&mut self, game: &Game, searches: &mut Searches) -> Result<(), Stopped> {
        if self.recall(game, searches) {
            return Ok(());
        }
        let quota = self.quota();
        if self.guessed_at < quota
            && let Some(guess) = self.guess(game, searches)
        {
            let promise = Promise::AtLeast(guess.max(self.bounds.low + self.grain));
            match searches.test(game, promise, quota.saturating_mul(GUESS_FACTOR))? {
                Some(tested) => self.learn_tested(tested),
                None => self.guessed_at = quota,
            }
            return Ok(());
        }
        self.move_an_end(game, searches)
    }

    /// Takes in what the engine knows already, from this question or others. Returns whether the bounds have met.
    pub(crate) fn recall(&mut self, game: &Game, searches: &Searches) -> bool {
        if self.bounds.exact().is_none()
            && let Some(known) = searches.recall(game)
        {
            self.learn_tested(known);
        }
        self.bounds.exact().is_some()
    }

    /// Tries to make the bounds show the outcome, with about as much work as the steps of that quota.
    /// Returns whether it has learned anything.
    pub(crate) fn step_to_outcome(
        &mut self,
        game: &Game,
        searches: &mut Searches,
        quota: u64,
    ) -> Result<bool, Stopped> {
        let (Bounds { low, high }, work) = (self.bounds, quota.saturating_mul(GUESS_FACTOR));
        let (win, loss) = (Promise::AtLeast(1), Promise::AtMost(-1));
        if !searches.has_exact_search() {
            return Ok(high > 0 && self.attempt(game, searches, win, quota)?
                || low < 0 && self.attempt(game, searches, loss, quota)?);
        }
        let looks_won = high > 0 && (low == 0 || searches.guess(game, 1) != Some(false));
        self.attempt(game, searches, if looks_won { win } else { loss }, work)
    }

    /// The greatest lead within the bounds that she seems able to force.
    pub(crate) fn guess(&self, game: &Game, searches: &Searches) -> Option<i64> {
        let Bounds { mut low, mut high } = self.bounds;
        while low < high {
            let middle = high - (high - low) / self.grain / 2 * self.grain;
            (low, high) =
                if searches.guess(game, middle)? { (middle, high) } else { (low, middle - self.grain) };
        }
        Some(low)
    }

    fn learn_tested(&mut self, Tested { bounds, by }: Tested) {
        if bounds.low > self.bounds.low {
            self.opening = by.into_iter().collect();
        }
        self.learn(Bounds { high: self.bounds.high, ..bounds }, || Guide::Search);
        self.learn(bounds, || Guide::Search);
    }

    fn move_an_end(&mut self, game: &Game, searches: &mut Searches) -> Result<(), Stopped> {
        let Bounds { low, high } = self.bounds;
        let raises = self.low_end.quota <= self.high_end.quota;
        let end = if raises { &mut self.low_end } else { &mut self.high_end };
        end.stride = end.stride.min((high - low) / self.grain / 2 + 1);
        let (distance, quota) = ((end.stride * self.grain).min(high - low), end.quota);
        let promise =
            if raises { Promise::AtLeast(low + distance) } else { Promise::AtMost(high - distance) };
        if !self.attempt(game, searches, promise, quota)? {
            let end = if raises { &mut self.low_end } else { &mut self.high_end };
            (end.stride, end.quota) = ((end.stride / 2).max(1), quota.saturating_mul(2));
        }
        Ok(())
    }

    /// Returns whether `work` was enough to prove or refute a promise.
    fn attempt(
        &mut self,
        game: &Game,
        searches: &mut Searches,
        promise: Promise,
        work: u64,
    ) -> Result<bool, Stopped> {
        if let Some(tested) = searches.test(game, promise, work)? {
            self.learn_tested(tested);
            return Ok(true);
        }
        let work = if searches.has_exact_search() { work / BY_TURNS_SHARE } else { work };
        if work >= FIRST_QUOTA
            && let Some(strategy) = searches.by_turns(game, promise).advance(work)?
        {
            self.learn_strategy(game, promise, strategy);
            return Ok(true);
        }
        Ok(false)
    }

    pub(crate) fn learn_strategy(&mut self, game: &Game, promise: Promise, strategy: CheckedStrategy) {
        let Bounds { low, high } = self.bounds;
        let in_grains = |distance: i64| (distance + self.grain - 1) / self.grain * self.grain;
        let bounds = match promise {
            Promise::AtLeast(bound) if bound > low => Bounds { low: low + in_grains(bound - low), high },
            Promise::AtMost(bound) if bound < high => Bounds { low, high: high - in_grains(high - bound) },
            _ => return,
        };
        if bounds.low > low {
            self.opening = strategy.moves.get(game.position()).cloned().unwrap_or_default();
        }
        self.learn(bounds, || Guide::Table(strategy));
    }

    /// Takes in bounds of which at most one end is news.
    pub(crate) fn learn(&mut self, bounds: Bounds, guide: impl FnOnce() -> Guide) {
        if bounds.low > self.bounds.low {
            (self.bounds.low, self.low_end.guide) = (bounds.low, guide());
        } else if bounds.high < self.bounds.high {
            (self.bounds.high, self.high_end.guide) = (bounds.high, guide());
        }
    }
}
