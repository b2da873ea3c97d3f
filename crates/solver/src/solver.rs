//! The one place where a question meets its searches.

use std::sync::{Mutex, MutexGuard};

use relay_mancala_exact::Bounds;
use relay_mancala_rules::{Game, Player};
use relay_mancala_runtime::{Budget, Pool, Run};

use crate::{
    answer::Effort,
    engines::Engines,
    known,
    memo::Memo,
    query::{Query, Question},
    questions::{census, count, find, lines, margin, most, moves, outcome, reach, review, shortest},
    report::Report,
    threshold,
};

/// Answers questions, and keeps what they teach it: final reports, and the tables of each rule set and board shape.
///
/// Threads may ask it at the same time. They then share its memory and its threads.
pub struct Solver {
    pool: Pool,
    memory: u64,
    engines: Mutex<Engines>,
    memo: Mutex<Memo>,
}

pub(crate) fn locked<T>(shared: &Mutex<T>) -> MutexGuard<'_, T> {
    shared.lock().expect("no holder panics")
}

impl Default for Solver {
    fn default() -> Self {
        Self::new(&Budget::default())
    }
}

impl Solver {
    /// A solver that stays within a budget's memory and threads, over all of its questions and all that it keeps.
    /// It uses and adds to the budget's [`Tables`](crate::Tables).
    pub fn new(whole: &Budget) -> Self {
        let pool = Pool::new(whole);
        let memo = Mutex::new(Memo::new(pool.lease(), whole.memory));
        let engines = Mutex::new(Engines::new(whole.tables.clone()));
        Self { pool, memory: whole.memory, engines, memo }
    }

    /// Answers one question within a budget, whose monitor can cancel it.
    pub fn ask(&self, query: &Query, budget: &Budget) -> Report {
        let needs_engine = matches!(
            query.question(),
            Question::Outcome | Question::Margin { .. } | Question::Moves | Question::Review { .. }
        );
        let had_engines = locked(&self.engines).trim(self.memory / 4, needs_engine.then_some(query.game()));
        let run = &Run::within(&self.pool, budget, query.game().position().cells().len());
        // Before the memo and never in it, so that a record is checked each time.
        if let Some(report) = known::answer(run, query) {
            return report;
        }
        if let Some(mut report) = locked(&self.memo).recall(query, budget.memory) {
            *report.effort_mut() = Effort::of(run, "remembered");
            return report;
        }
        let mut report = self.search(run, query);
        if had_engines && !report.is_final() && !run.is_spent() {
            // Memory has run out, and what earlier questions left must not be the cause.
            locked(&self.engines).trim(0, None);
            report = self.search(run, query);
        }
        known::supplement(run, query, &mut report);
        if report.is_final() && !run.is_spent() {
            locked(&self.memo).keep(query, &report, budget.memory);
        }
        report
    }

    /// Can `hero` force a final lead of `lead` or more? The bounds that say so or not are searched, and not checked.
    /// `None` if the budget runs out, or the game is for a lone player.
    pub fn test_lead(&self, game: &Game, hero: Player, lead: i64, budget: &Budget) -> Option<Bounds> {
        (game.position().players() > 1 && game.position().check_seat(hero).is_ok()).then_some(())?;
        locked(&self.engines).trim(self.memory / 4, Some(game));
        let run = &Run::within(&self.pool, budget, game.position().cells().len());
        let engine = locked(&self.engines).serving(run, game);
        threshold::test(run, engine, game, hero, lead).ok()
    }

    fn search(&self, run: &Run, query: &Query) -> Report {
        let game = query.game();
        let engine = || locked(&self.engines).serving(run, game);
        match *query.question() {
            Question::Turn(goal) => Report::Turn(find::answer(run, game, goal)),
            Question::Shortest(goal) => {
                let first =
                    known::recorded_line(run, game, goal).unwrap_or_else(|| find::answer(run, game, goal));
                Report::Shortest(shortest::answer(run, game, goal, first))
            }
            Question::Count(goal) => Report::Count(count::answer(run, game, goal)),
            Question::Lines { goal, limit } => {
                let first =
                    known::recorded_line(run, game, goal).unwrap_or_else(|| find::answer(run, game, goal));
                Report::Lines(lines::answer(run, game, goal, limit, first))
            }
            Question::Most { strict } => Report::Most(most::answer(run, game, strict)),
            Question::Census { strict } => Report::Census(census::answer(run, game, strict, None)),
            Question::Reach { ref position, any_mover } => {
                Report::Reach(reach::answer(run, game.rules(), position, any_mover))
            }
            Question::Outcome => Report::Outcome(outcome::answer(run, engine(), game, query.player())),
            Question::Margin { proving } => {
                Report::Margin(margin::answer(run, engine(), game, query.player(), proving))
            }
            Question::Moves => Report::Moves(moves::answer(run, engine(), game)),
            Question::Review { ref line } => Report::Review(review::answer(
                run,
                |game| locked(&self.engines).serving(run, game),
                game,
                line,
            )),
        }
    }
}
