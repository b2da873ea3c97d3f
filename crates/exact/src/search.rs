//! One question's exact search: in slices on all threads, with the shared knowledge growing between them.

use std::{
    marker::PhantomData,
    sync::{Arc, Mutex},
};

use relay_mancala_board::{Board, Ring};
use relay_mancala_proof::{Floors, Layer, WindowFloors};
use relay_mancala_rules::{Game, Hole, Player};
use relay_mancala_runtime::{Run, Stopped};

use crate::{
    adviser::{HARD, advise},
    alpha_beta::{GUESSES, Interrupt, Searcher},
    bounds::Bounds,
    child::{Best, Node, seen_by},
    knowledge::{Knowledge, Tally},
    lemma::FloorsCheck,
    score_state::ScoreState,
    shared::Shared,
    training::Trainer,
};

/// Can `hero` force a final lead of at least `lead` in a game that is not over?
#[derive(Clone, Copy)]
#[allow(missing_docs, reason = "the question names them")]
pub struct Threshold<'a> {
    pub game: &'a Game,
    pub hero: Player,
    pub lead: i64,
}

/// What the test of a threshold has proved.
pub struct Tested {
    /// Bounds on the final lead. Those of a test lie wholly on one side of its threshold.
    pub bounds: Bounds,
    /// The move that gets the mover's team what it wants of the threshold, if it can.
    pub by: Option<Hole>,
}

/// Null-window alpha-beta, for one question.
pub trait ExactSearch {
    /// Proves or refutes a threshold. `None` if about `work` on each thread was not enough; asking again picks up
    /// from there.
    fn test(&mut self, threshold: Threshold, work: u64) -> Result<Option<Tested>, Stopped>;

    /// What the engine knows of the hero's final lead without search. `by` is a move of hers that achieves the low end.
    fn recall(&self, game: &Game, hero: Player) -> Result<Tested, Stopped>;

    /// A guess at the answer, once the engine has learned enough to make one.
    fn guess(&self, threshold: Threshold) -> Option<bool>;

    /// The moves for a layer of a certificate: those by which the mover's team gets what it wants of `hero`'s `lead`.
    fn advise(&mut self, layer: &Layer, hero: Player, lead: i64) -> Result<Vec<u8>, Stopped>;

    /// The floors for a certificate. Unless the engine has them already, that takes a `check`.
    fn lemma(&self, check: Option<FloorsCheck>) -> Option<Arc<Floors>>;

    /// The floors of a window that the engine uses, if it has any.
    fn window_floors(&self) -> Option<Arc<WindowFloors>>;

    /// The work done so far by one thread.
    fn work(&self) -> u64;
}

pub(crate) struct Sliced<'a, B, S> {
    run: &'a Run,
    shared: Arc<Shared>,
    ring: Arc<Ring>,
    /// The stones left where the question began.
    stones: u64,
    /// For this question: the work of one thread, and the positions of all.
    own: Tally,
    focus: Focus<B>,
    _score: PhantomData<S>,
}

/// What a question has done since it turned to the root in hand. It may have many, such as one for each move.
struct Focus<B> {
    board: Option<B>,
    searched: Tally,
    practised: u64,
}

impl<B> Focus<B> {
    fn on(board: Option<B>) -> Self {
        Self { board, searched: Tally::default(), practised: 0 }
    }
}

/// Work done on one thread before more are started, which most tests never need.
const FIRST_SLICE: u64 = 500_000;
/// A test that gets less than this fraction of the work so far is a side issue, and its threshold a poor one to learn.
const MINOR_TESTS: u64 = 7;
/// A smaller search is over before a network has learned anything.
const UNTAUGHT_POSITIONS: u64 = 10_000;
/// A network that is kept gets the practice of a search so many times as large.
const KEPT_PRACTICE: u64 = 8;

impl<'a, B: Board, S: ScoreState> Sliced<'a, B, S> {
    pub(crate) fn new(run: &'a Run, shared: Arc<Shared>, stones: u64) -> Self {
        let ring = shared.knowledge().ring.clone();
        Self { run, shared, ring, stones, own: Tally::default(), focus: Focus::on(None), _score: PhantomData }
    }

    /// The threshold as the team that is to move sees it.
    fn root(&self, Threshold { game, hero, lead }: Threshold) -> Node<B, S> {
        let (position, needed) = (game.position(), lead - game.position().lead(hero));
        Node {
            board: B::load(&self.ring, position),
            score: S::of(position, hero),
            left: position.stones_left() as i64,
            beta: if game.mover() == hero { needed } else { 1 - needed },
        }
    }

    /// Searches for about `work` on each of some threads. `None` if that was not enough.
    /// If there is a `chore`, the threads that train do that instead, and any others search until it is done.
    fn search(
        &mut self,
        root: &Node<B, S>,
        threads: usize,
        work: u64,
        chore: Option<&(dyn Fn(&Knowledge) + Sync)>,
    ) -> Result<Option<Best>, Stopped> {
        let (run, knowledge) = (self.run, &*self.shared.knowledge());
        let results = run.in_parallel(threads, |thread| {
            let mut searcher = Searcher::<B, S>::new(run, knowledge, work, threads > 1);
            let result = match chore.filter(|_| thread < Trainer::THREADS) {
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
        let mut done = Tally::default();
        results.iter().for_each(|&(_, tally)| done += tally);
        done.work = results.iter().map(|(_, tally)| tally.work).max().unwrap_or(0).max(1);
        self.own += done;
        self.focus.searched += done;
        self.shared.count(done);
        let best = results.iter().find_map(|(result, _)| result.ok());
        let is_stuck = results.iter().all(|(result, _)| *result == Err(Interrupt::Stopped));
        if best.is_none() && (is_stuck || run.is_spent()) { Err(Stopped) } else { Ok(best) }
    }

    /// Lets the aids grow as far as earlier search has earned.
    fn catch_up(&self) -> Result<(), Stopped> {
        let (knowledge, demand) = (self.shared.knowledge(), self.shared.demand());
        // Earlier questions may have earned a layer together, each too small to pause for it.
        let with_endgame = self.own.work == 0 && knowledge.can_grow_endgame(self.run, demand, self.stones);
        if with_endgame || knowledge.can_grow(self.run, demand) { self.grow(with_endgame) } else { Ok(()) }
    }

    fn grow(&self, with_endgame: bool) -> Result<(), Stopped> {
        let done = self.shared.demand();
        let grown = self.shared.improve(|knowledge, _| {
            knowledge.grow(self.run, done)?;
            if with_endgame { knowledge.grow_endgame::<B>(self.run, done, self.stones) } else { Ok(()) }
        });
        grown.unwrap_or(Ok(()))
    }

    /// Teaches the network as much as the search so far warrants, while any other threads search on.
    fn train(&mut self, root: &Node<B, S>) -> Result<Option<Best>, Stopped> {
        let (run, ring, shared) = (self.run, self.ring.clone(), self.shared.clone());
        let searched = shared.demand().positions;
        let trained = shared.improve(|knowledge, trainer| {
            if trainer.is_none() && searched > UNTAUGHT_POSITIONS {
                *trainer = Trainer::new(run, &ring);
            }
            let (trainer, worth) =
                (trainer.as_mut()?, if knowledge.kept.is_some() { KEPT_PRACTICE } else { 1 });
            trainer.begin_bout(worth * searched, self.focus.searched.positions, self.focus.practised).map(
                |length| {
                    self.focus.practised += length;
                    let turns = Mutex::new(&mut *trainer);
                    // What it has learned when it is stopped is as good as any.
                    let chore = |knowledge: &Knowledge| {
                        _ = Trainer::take_part(&turns, knowledge, root, &mut run.meter())
                    };
                    let best = self.search(root, run.threads(), u64::MAX, Some(&chore));
                    knowledge.network = Some(Arc::new(trainer.network(&ring)));
                    if let Some(kept) = &knowledge.kept {
                        trainer.keep(run, kept);
                    }
                    best
                },
            )
        });
        trained.flatten().unwrap_or(Ok(None))
    }
}

impl<B, S> Drop for Sliced<'_, B, S> {
    fn drop(&mut self) {
        self.shared.end_question(self.own);
    }
}

/// Bounds on the hero's final lead, from those on the value for the team that is to move.
fn final_lead(game: &Game, hero: Player, (low, high): (i64, i64)) -> Bounds {
    let (lead, (low, high)) = (game.position().lead(hero), seen_by(game.mover() == hero, (low, high)));
    Bounds { low: lead + low, high: lead + high }
}

impl<B: Board, S: ScoreState> ExactSearch for Sliced<'_, B, S> {
    fn test(&mut self, threshold: Threshold, work: u64) -> Result<Option<Tested>, Stopped> {
        let (root, began) = (self.root(threshold), self.own.work);
        if self.focus.board.as_ref().is_none_or(|board| board.cells() != root.board.cells()) {
            self.focus = Focus::on(Some(root.board.clone()));
        }
        self.catch_up()?;
        let mut best = self.search(&root, 1, FIRST_SLICE.min(work), None)?;
        while best.is_none() && self.own.work - began < work {
            // The search pauses each time its work has grown by half, to let the tables and the network grow.
            self.grow(true)?;
            let slice = (self.focus.searched.work / 2).max(1).min(work - (self.own.work - began));
            let is_worth_training = work >= self.focus.searched.work / MINOR_TESTS;
            best = match if is_worth_training { self.train(&root)? } else { None } {
                None => self.search(&root, self.run.threads(), slice, None)?,
                found => found,
            };
        }

        let Threshold { game, hero, .. } = threshold;
        Ok(best.map(|(value, cell)| {
            let succeeds = value >= root.beta;
            let bounds =
                final_lead(game, hero, if succeeds { (value, root.left) } else { (-root.left, value) });
            Tested { bounds, by: succeeds.then(|| self.ring.hole(cell, game.mover())) }
        }))
    }

    fn recall(&self, game: &Game, hero: Player) -> Result<Tested, Stopped> {
        let (knowledge, root) = (self.shared.knowledge(), self.root(Threshold { game, hero, lead: 0 }));
        let (bounds, cell) =
            Searcher::new(self.run, &knowledge, 1, false).recall(&root).map_err(|_| Stopped)?;
        let by = cell.filter(|_| game.mover() == hero).map(|cell| self.ring.hole(cell, hero));
        Ok(Tested { bounds: final_lead(game, hero, bounds), by })
    }

    fn guess(&self, threshold: Threshold) -> Option<bool> {
        let knowledge = self.shared.knowledge();
        knowledge.network.as_ref()?;
        let work = self.focus.searched.work / GUESSES + 1;
        let succeeds =
            Searcher::new(self.run, &knowledge, work, false).expects_success(&self.root(threshold))?;
        Some(succeeds == (threshold.game.mover() == threshold.hero))
    }

    fn advise(&mut self, layer: &Layer, hero: Player, lead: i64) -> Result<Vec<u8>, Stopped> {
        self.catch_up()?;
        let root = |game: &Game| self.root(Threshold { game, hero, lead });
        let (mut cells, searched) = advise(self.run, &self.shared.knowledge(), layer, root)?;
        self.own += searched;
        self.shared.count(searched);
        for (index, cell) in cells.iter_mut().enumerate().filter(|(_, cell)| **cell == HARD) {
            let game = &layer.game(index);
            let by = self.test(Threshold { game, hero, lead }, u64::MAX)?.and_then(|tested| tested.by);
            *cell = by.and_then(|hole| game.position().cell_of(hole)).ok_or(Stopped)? as u8;
        }
        Ok(cells)
    }

    fn lemma(&self, check: Option<FloorsCheck>) -> Option<Arc<Floors>> {
        self.shared.lemma.floors(self.run, &self.ring, check)
    }

    fn window_floors(&self) -> Option<Arc<WindowFloors>> {
        Some(self.shared.knowledge().window_bounds.as_ref()?.floors.clone())
    }

    fn work(&self) -> u64 {
        self.own.work
    }
}

#[cfg(test)]
mod tests {
    use std::collections::HashMap;

    use relay_mancala_board::Lanes;
    use relay_mancala_rules::{Preset, Rules};
    use relay_mancala_runtime::Budget;
    use relay_mancala_testing::minimax;

    use super::*;
    use crate::score_state::{Paranoid, TwoPlayer};

    fn cold<'a, S: ScoreState>(run: &'a Run, game: &Game) -> Sliced<'a, Lanes<16>, S> {
        let shared = Shared::new(Knowledge::new::<S>(run, Ring::new(game), None).unwrap(), None);
        Sliced::new(run, Arc::new(shared), game.position().stones_left())
    }

    /// Asks a question on either side of the margin, with a network that has been taught on far too few positions.
    fn taught_search_finds_the_margin<S: ScoreState>(game: &Game, threads: usize) {
        let budget = Budget { threads, ..Budget::default() };
        let run = Run::new(&budget);
        let margin = minimax(game, Player::A, &mut HashMap::new());
        let question = |lead| Threshold { game, hero: Player::A, lead };
        let mut engine = cold::<S>(&run, game);
        engine.own = Tally { work: FIRST_SLICE, positions: 2 * UNTAUGHT_POSITIONS, stored: 0 };
        engine.shared.count(engine.own);
        engine.train(&engine.root(question(margin))).unwrap();
        assert!(engine.guess(question(margin)).is_some());

        let mut bounds = |threshold| engine.test(question(threshold), u64::MAX).unwrap().unwrap().bounds;
        assert_eq!((bounds(margin).low, bounds(margin + 1).high), (margin, margin), "{:?}", game.rules());
    }

    /// Cuts searches off after all amounts of work, and asks on with whatever they left in the table.
    fn cut_off_searches_bound_the_margin<S: ScoreState>(game: &Game, threads: usize) -> usize {
        let budget = Budget { threads, ..Budget::default() };
        let run = Run::new(&budget);
        let margin = minimax(game, Player::A, &mut HashMap::new());
        let (mut engine, mut cut_off) = (cold::<S>(&run, game), 0);
        for work in (6..24).map(|power| 1 << power) {
            for threshold in margin - 2..=margin + 3 {
                match engine.test(Threshold { game, hero: Player::A, lead: threshold }, work).unwrap() {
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
            cut_off += cut_off_searches_bound_the_margin::<TwoPlayer>(
                &Game::start(rules, 2, 3, 2).unwrap(),
                threads,
            );
        }
        let triangle = Game::start(Rules::default(), 3, 2, 2).unwrap();
        cut_off += cut_off_searches_bound_the_margin::<Paranoid>(&triangle, 2);
        assert!(cut_off > 300, "only {cut_off} searches were cut off");
    }

    #[test]
    fn the_network_never_changes_a_value() {
        for (threads, rules) in [1, 2].into_iter().cycle().zip(Rules::all(2)) {
            taught_search_finds_the_margin::<TwoPlayer>(&Game::start(rules, 2, 3, 2).unwrap(), threads);
        }
        for rules in [Preset::Puzzle.rules(), Preset::Avalanche.rules()] {
            taught_search_finds_the_margin::<Paranoid>(&Game::start(rules, 3, 2, 2).unwrap(), 2);
        }
    }
}
