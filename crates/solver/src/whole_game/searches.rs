//! The searches of one question about a hero's final lead, and turning what they proved into moves.

use hashbrown::HashSet;
use relay_mancala_board::Ring;
use relay_mancala_exact::{Engine, ExactSearch, Tested, Threshold};
use relay_mancala_proof::{Promise, Strategy};
use relay_mancala_rules::{Game, Hole, Player, Position};
use relay_mancala_runtime::{Run, Stopped};

use super::{
    by_turns::ByTurns,
    plain::{after, bytes_to_keep},
    shortfall::Shortfall,
};
use crate::checking::{CheckedStrategy, confirm_strategy};

/// How a side keeps a promise that is proved.
#[derive(Clone)]
pub(crate) enum Guide {
    /// No move can break it.
    Safe,
    /// By this strategy.
    Table(CheckedStrategy),
    /// By asking the exact search at each move.
    Search,
    /// By this turn from this position, and then by asking the exact search.
    Opening(Position, Vec<Hole>),
}

pub(crate) struct Searches<'a> {
    pub(crate) run: &'a Run,
    pub(crate) ring: &'a Ring,
    pub(crate) hero: Player,
    /// `None` where exact search has no prospect.
    exact: Option<Box<dyn ExactSearch + 'a>>,
}

impl<'a> Searches<'a> {
    /// For the lead of the player who is to move in `game`, whose ring this is.
    pub(crate) fn new(run: &'a Run, ring: &'a Ring, engine: Option<Engine>, game: &Game) -> Self {
        Self { run, ring, hero: game.mover(), exact: engine.map(|engine| engine.begin(run, game)) }
    }

    pub(crate) fn has_exact_search(&self) -> bool {
        self.exact.is_some()
    }

    pub(crate) fn exact(&mut self) -> Option<&mut (dyn ExactSearch + 'a)> {
        self.exact.as_deref_mut()
    }

    pub(crate) fn exact_work(&self) -> u64 {
        self.exact.as_ref().map_or(0, |exact| exact.work())
    }

    pub(crate) fn by_turns(&self, game: &Game, promise: Promise) -> ByTurns<'a> {
        ByTurns::new(self.run, self.ring, game, self.hero, promise, self.exact.is_none())
    }

    /// What the engine knows already of a game that is not over.
    pub(crate) fn recall(&self, game: &Game) -> Option<Tested> {
        self.exact.as_ref()?.recall(game, self.hero).ok()
    }

    /// A guess at whether the hero can force a final lead of `threshold`.
    pub(crate) fn guess(&self, game: &Game, threshold: i64) -> Option<bool> {
        self.exact.as_ref()?.guess(Threshold { game, hero: self.hero, lead: threshold })
    }

    /// Proves or refutes a promise by exact search, if `work` is enough.
    pub(crate) fn test(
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
        let tested = exact.test(Threshold { game, hero: self.hero, lead: threshold }, work);
        if tested.is_err() && !self.run.is_spent() {
            // The lines are too long or the memory too small for it, but the search by turns can go on.
            self.exact = None;
            return Ok(None);
        }
        tested
    }

    /// The next moves of the promising side, which is to move in a game that is not over.
    pub(crate) fn next_moves(
        &mut self,
        game: &Game,
        promise: Promise,
        guide: &Guide,
    ) -> Result<Vec<Hole>, Stopped> {
        if promise.is_kept(game, self.hero).is_some() {
            return Ok(game.moves().last().into_iter().collect());
        }
        Ok(match guide {
            Guide::Table(strategy) => strategy.next_moves(game, self.hero, promise),
            Guide::Opening(start, line) if start == game.position() => line.clone(),
            Guide::Safe | Guide::Search | Guide::Opening(..) => vec![
                self.test(game, promise, u64::MAX)?.ok_or(Stopped)?.by.expect("a proved promise can be kept"),
            ],
        })
    }

    /// How the promising side, which is to move, begins. It is empty if the budget runs out.
    pub(crate) fn first_turn(&mut self, game: &Game, promise: Promise, guide: &Guide) -> Vec<Hole> {
        match guide {
            Guide::Table(strategy) => strategy.moves.get(game.position()).cloned().unwrap_or_default(),
            _ => self.next_turn(game, promise, guide).map(|(line, _)| line).unwrap_or_default(),
        }
    }

    /// The promising side's moves to the end of its turn, or until the promise is safe, and the game after them.
    fn next_turn(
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

    /// The whole strategy, checked, unless the other side has more than `most_replies` moves against it.
    pub(crate) fn strategy(
        &mut self,
        start: &Game,
        promise: Promise,
        guide: Guide,
        mut most_replies: u64,
    ) -> Result<CheckedStrategy, Shortfall> {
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
        drop((seen, lease));
        confirm_strategy(run, start, self.hero, promise, strategy, None).ok_or_else(|| Shortfall::of(run))
    }
}
