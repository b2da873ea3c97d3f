//! The searches of one question about a hero's final lead, and turning what they proved into moves.

use hashbrown::HashSet;
use relay_mancala_proof::{Promise, Strategy};
use relay_mancala_rules::{Game, Hole, Player};

use super::{
    Shortfall,
    by_turns::ByTurns,
    exact::{self, Exact, Question, Tested},
    plain::{after, bytes_to_keep},
};
use crate::{
    board::Ring,
    run::{Run, Stopped},
};

/// How a side keeps a promise that is proved.
#[derive(Clone)]
pub(super) enum Guide {
    /// By this strategy, which is empty if no move can break the promise.
    Table(Strategy),
    /// By asking the exact search at each move.
    Search,
}

pub(super) struct Solver<'a> {
    pub(super) run: &'a Run<'a>,
    pub(super) ring: &'a Ring,
    pub(super) hero: Player,
    /// `None` where exact search has no prospect.
    exact: Option<Box<dyn Exact + 'a>>,
}

impl<'a> Solver<'a> {
    pub(super) fn new(run: &'a Run, ring: &'a Ring, hero: Player) -> Self {
        Self { run, ring, hero, exact: exact::engine(run, ring) }
    }

    pub(super) fn has_exact_search(&self) -> bool {
        self.exact.is_some()
    }

    pub(super) fn exact_work(&self) -> u64 {
        self.exact.as_ref().map_or(0, |exact| exact.work())
    }

    pub(super) fn by_turns(&self, game: &Game, promise: Promise) -> ByTurns<'a> {
        ByTurns::new(self.run, self.ring, game, self.hero, promise)
    }

    /// A guess at whether the hero can force a final lead of `threshold`.
    pub(super) fn guess(&self, game: &Game, threshold: i64) -> Option<bool> {
        self.exact.as_ref()?.guess(Question { game, hero: self.hero, threshold })
    }

    /// Proves or refutes a promise by exact search, if `work` is enough.
    pub(super) fn test(
        &mut self,
        game: &Game,
        promise: Promise,
        work: u64,
    ) -> Result<Option<Tested>, Stopped> {
        let threshold = match promise {
            Promise::AtLeast(bound) => bound,
            Promise::AtMost(bound) => bound + 1,
        };
        let Some(exact) = &mut self.exact else { return Ok(None) };
        let tested = exact.test(Question { game, hero: self.hero, threshold }, work);
        if tested.is_err() && !self.run.is_spent() {
            // The lines are too long or the memory too small for it, but the search by turns can go on.
            self.exact = None;
            return Ok(None);
        }
        tested
    }

    /// The next moves of the promising side, which is to move in a game that is not over.
    pub(super) fn next_moves(
        &mut self,
        game: &Game,
        promise: Promise,
        guide: &Guide,
    ) -> Result<Vec<Hole>, Stopped> {
        if promise.is_kept(game, self.hero).is_some() {
            return Ok(game.moves().last().into_iter().collect());
        }
        Ok(match guide {
            Guide::Table(strategy) => strategy[game.position()].clone(),
            Guide::Search => vec![
                self.test(game, promise, u64::MAX)?.ok_or(Stopped)?.by.expect("a proved promise can be kept"),
            ],
        })
    }

    /// The promising side's moves to the end of its turn, or until the promise is safe, and the game after them.
    pub(super) fn next_turn(
        &mut self,
        start: &Game,
        promise: Promise,
        guide: &Guide,
    ) -> Result<(Vec<Hole>, Game), Stopped> {
        let (mut game, mut line, mut again) = (start.clone(), Vec::new(), true);
        while again && promise.is_kept(&game, self.hero).is_none() {
            for hole in self.next_moves(&game, promise, guide)? {
                let (next, played) = after(&game, hole, &mut self.run.meter())?;
                (game, again) = (next, played.again);
                line.push(hole);
            }
        }
        Ok((line, game))
    }

    /// The whole strategy, unless the other side has more than `most_replies` moves against it.
    pub(super) fn strategy(
        &mut self,
        start: &Game,
        promise: Promise,
        guide: Guide,
        mut most_replies: u64,
    ) -> Result<Strategy, Shortfall> {
        if let Guide::Table(strategy) = guide {
            return Ok(strategy);
        }
        let run = self.run;
        let stopped = |Stopped| Shortfall::of(run);
        let (mut meter, mut lease) = (run.meter(), run.lease());
        let (mut strategy, mut seen, mut pending) = (Strategy::new(), HashSet::new(), vec![start.clone()]);
        while let Some(game) = pending.pop() {
            if promise.is_kept(&game, self.hero).is_some() || !seen.insert(game.position().clone()) {
                continue;
            }
            lease.grow(bytes_to_keep(&game, 0)).map_err(|_| Shortfall::Memory)?;
            if promise.is_to_move(&game, self.hero) {
                meter.spend(2000).map_err(stopped)?;
                let (line, next) = self.next_turn(&game, promise, &guide).map_err(stopped)?;
                strategy.insert(game.position().clone(), line);
                pending.push(next);
                continue;
            }
            for hole in game.moves() {
                most_replies = most_replies.checked_sub(1).ok_or(Shortfall::TooLarge)?;
                pending.push(after(&game, hole, &mut meter).map_err(stopped)?.0);
            }
        }
        Ok(strategy)
    }
}
