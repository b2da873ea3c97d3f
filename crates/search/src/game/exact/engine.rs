//! Running the exact search in slices on all threads, and growing what it knows between them.

use std::sync::Mutex;

use super::{
    Exact, Question, Tested,
    alpha_beta::{Interrupt, Searcher, Tally},
    child::{Best, Node},
    hunch::Practice,
    knowledge::Knowledge,
    standing::Standing,
};
use crate::{
    board::{Board, Ring},
    game::Bounds,
    run::{Lease, OutOfMemory, Run, Stopped},
};

pub(super) struct Engine<'a, B, S> {
    run: &'a Run<'a>,
    knowledge: Knowledge<'a>,
    /// The work of one thread, and the positions of all.
    done: Tally,
    practice: Option<(Practice, Lease<'a>)>,
    _boards: std::marker::PhantomData<(B, S)>,
}

/// Work done on one thread before more are started, which most tests never need.
const SOLO_WORK: u64 = 500_000;
/// A test that gets less than this fraction of the work so far is a side issue, and its threshold a poor one to learn.
const MINOR_TESTS: u64 = 7;
/// So many guesses take at most as much work as the search has.
const GUESSES: u64 = 32;
/// A smaller search is over before a network has learned anything.
const UNTAUGHT_POSITIONS: u64 = 10_000;

impl<'a, B: Board, S: Standing> Engine<'a, B, S> {
    pub(super) fn new(run: &'a Run, ring: &'a Ring) -> Result<Self, OutOfMemory> {
        let knowledge = Knowledge::new::<S>(run, ring)?;
        Ok(Self { run, knowledge, done: Tally::default(), practice: None, _boards: std::marker::PhantomData })
    }

    /// The question as the team that is to move sees it.
    fn root(&self, Question { game, hero, threshold }: Question) -> Node<B, S> {
        let (position, lead) = (game.position(), game.position().lead(hero));
        Node {
            board: B::load(self.knowledge.ring, position),
            standing: S::of(position, hero),
            left: position.stones_left() as i64,
            beta: if game.mover() == hero { threshold - lead } else { lead - threshold + 1 },
        }
    }

    /// Searches for about `work` on each of some threads. `None` if that was not enough.
    /// If there is a `chore`, the threads that practise do that instead, and any others search until it is done.
    fn search(
        &mut self,
        root: &Node<B, S>,
        threads: usize,
        work: u64,
        chore: Option<&(dyn Fn(&Knowledge) + Sync)>,
    ) -> Result<Option<Best>, Stopped> {
        let (run, knowledge) = (self.run, &self.knowledge);
        let results = run.in_parallel(threads, |thread| {
            let mut searcher = Searcher::<B, S>::new(run, knowledge, work, threads > 1);
            let result = match chore.filter(|_| thread < Practice::THREADS) {
                Some(chore) => {
                    chore(knowledge);
                    Err(Interrupt::Paused)
                }
                None => searcher.search_root(root),
            };
            if threads > 1 {
                run.halt();
            }
            (result, searcher.tally)
        });
        self.done.work += results.iter().map(|(_, tally)| tally.work).max().unwrap_or(0).max(1);
        for (_, tally) in &results {
            self.done.positions += tally.positions;
            self.done.stored += tally.stored;
        }
        let best = results.iter().find_map(|(result, _)| result.ok());
        let is_stuck = results.iter().all(|(result, _)| *result == Err(Interrupt::Stopped));
        if best.is_none() && (is_stuck || run.is_spent()) { Err(Stopped) } else { Ok(best) }
    }

    /// Teaches the network as much as the search so far warrants, while any other threads search on.
    fn practise(&mut self, root: &Node<B, S>) -> Result<Option<Best>, Stopped> {
        let (run, ring, mut lease) = (self.run, self.knowledge.ring, self.run.lease());
        if self.practice.is_none()
            && self.done.positions > UNTAUGHT_POSITIONS
            && Practice::bytes(ring).is_some_and(|bytes| lease.grow(bytes).is_ok())
        {
            self.practice = Some((Practice::new(ring, run.budget.seed), lease));
        }
        let searched = self.done.positions;
        let Some((mut practice, lease)) =
            self.practice.take_if(|(practice, _)| practice.begin_bout(searched))
        else {
            return Ok(None);
        };
        let shared = Mutex::new(&mut practice);
        // What it has learned when it is stopped is as good as any.
        let chore = |knowledge: &Knowledge| {
            let _ = Practice::take_part(&shared, knowledge, root, &mut run.meter());
        };
        let best = self.search(root, run.threads(), u64::MAX, Some(&chore));
        self.knowledge.network = Some(practice.network(ring));
        self.practice = Some((practice, lease));
        best
    }
}

impl<B: Board, S: Standing> Exact for Engine<'_, B, S> {
    fn test(&mut self, question: Question, work: u64) -> Result<Option<Tested>, Stopped> {
        let (root, began) = (self.root(question), self.done.work);
        self.knowledge.grow(self.run, self.done)?;
        let mut best = self.search(&root, 1, SOLO_WORK.min(work), None)?;
        while best.is_none() && self.done.work - began < work {
            // The search pauses each time its work has grown by half, to let the tables and the network grow.
            self.knowledge.grow(self.run, self.done)?;
            self.knowledge.grow_endgame::<B>(self.run, self.done)?;
            let slice = (self.done.work / 2).min(work - (self.done.work - began));
            let is_worth_practice = work >= self.done.work / MINOR_TESTS;
            let found = if is_worth_practice { self.practise(&root)? } else { None };
            best = match found {
                None => self.search(&root, self.run.threads(), slice, None)?,
                found => found,
            };
        }

        let (mover, lead) = (question.game.mover(), question.game.position().lead(question.hero));
        Ok(best.map(|(value, cell)| {
            let succeeds = value >= root.beta;
            let (low, high) = if succeeds { (value, root.left) } else { (-root.left, value) };
            let (low, high) =
                if mover == question.hero { (lead + low, lead + high) } else { (lead - high, lead - low) };
            Tested {
                bounds: Bounds { low, high },
                by: succeeds.then(|| self.knowledge.ring.hole(cell, mover)),
            }
        }))
    }

    fn guess(&self, question: Question) -> Option<bool> {
        self.knowledge.network.as_ref()?;
        let mut searcher = Searcher::new(self.run, &self.knowledge, self.done.work / GUESSES, false);
        let succeeds = searcher.expects_success(&self.root(question))?;
        Some(succeeds == (question.game.mover() == question.hero))
    }

    fn work(&self) -> u64 {
        self.done.work
    }
}

#[cfg(test)]
mod tests {
    use std::collections::HashMap;

    use relay_mancala_rules::{Game, Player, Preset, Rules};

    use super::*;
    use crate::{
        Budget,
        board::Lanes,
        game::{
            exact::standing::{Coalition, Duel},
            tests::minimax,
        },
    };

    /// Asks a question on either side of the margin, with a network that has been taught on far too few positions.
    fn taught_search_finds_the_margin<S: Standing>(game: &Game, threads: usize) {
        let budget = Budget { threads, ..Budget::default() };
        let (run, ring) = (Run::new(&budget), Ring::new(game));
        let margin = minimax(game, Player::A, &mut HashMap::new());
        let question = |threshold| Question { game, hero: Player::A, threshold };
        let mut engine = Engine::<Lanes<16>, S>::new(&run, &ring).unwrap();
        (engine.done.positions, engine.done.work) = (2 * UNTAUGHT_POSITIONS, SOLO_WORK);
        engine.practise(&engine.root(question(margin))).unwrap();
        assert!(engine.guess(question(margin)).is_some());

        let mut bounds = |threshold| engine.test(question(threshold), u64::MAX).unwrap().unwrap().bounds;
        assert_eq!((bounds(margin).low, bounds(margin + 1).high), (margin, margin), "{:?}", game.rules());
    }

    /// Cuts searches off after all amounts of work, and asks on with whatever they left in the table.
    fn cut_off_searches_bound_the_margin<S: Standing>(game: &Game, threads: usize) -> usize {
        let budget = Budget { threads, ..Budget::default() };
        let (run, ring) = (Run::new(&budget), Ring::new(game));
        let margin = minimax(game, Player::A, &mut HashMap::new());
        let (mut engine, mut cut_off) = (Engine::<Lanes<16>, S>::new(&run, &ring).unwrap(), 0);
        for work in (6..24).map(|power| 1 << power) {
            for threshold in margin - 2..=margin + 3 {
                match engine.test(Question { game, hero: Player::A, threshold }, work).unwrap() {
                    Some(Tested { bounds: Bounds { low, high }, .. }) => {
                        assert!((low..=high).contains(&margin), "{low} to {high} for {game:?}");
                        assert!(low >= threshold || high < threshold);
                    }
                    None => cut_off += 1,
                }
            }
        }
        cut_off
    }

    #[test]
    fn a_search_that_is_cut_off_leaves_only_true_bounds() {
        let mut cut_off = 0;
        for (threads, rules) in [1, 2].into_iter().cycle().zip(Rules::all(2)) {
            cut_off +=
                cut_off_searches_bound_the_margin::<Duel>(&Game::start(rules, 2, 3, 2).unwrap(), threads);
        }
        let triangle = Game::start(Rules::default(), 3, 2, 2).unwrap();
        cut_off += cut_off_searches_bound_the_margin::<Coalition>(&triangle, 2);
        assert!(cut_off > 300, "only {cut_off} searches were cut off");
    }

    #[test]
    fn the_network_never_changes_a_value() {
        for (threads, rules) in [1, 2].into_iter().cycle().zip(Rules::all(2)) {
            taught_search_finds_the_margin::<Duel>(&Game::start(rules, 2, 3, 2).unwrap(), threads);
        }
        for rules in [Preset::Puzzle.rules(), Preset::Avalanche.rules()] {
            taught_search_finds_the_margin::<Coalition>(&Game::start(rules, 3, 2, 2).unwrap(), 2);
        }
    }
}
