//! Which cell is searched next, and for how long: every cell briefly, then the open ones in ever longer rounds.

use std::{collections::BTreeMap, iter, time::Duration};

use relay_mancala_search::Budget;

use crate::{Board, Cell, Error, Grid, Question};

const FIRST_ROUND: Duration = Duration::from_millis(20);
/// A search starts afresh in each round, so a steep growth wastes little on the earlier ones.
const GROWTH: u32 = 5;

/// What a survey is to find out.
#[derive(Clone, Debug)]
pub struct Plan {
    /// The boards.
    pub grid: Grid,
    /// What is asked of each.
    pub questions: Vec<Question>,
    /// The time for the whole run.
    pub total_time: Duration,
}

/// How far a run has got.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Progress {
    /// The cells of the grid.
    pub cells: u64,
    /// Those in which every question has its answer.
    pub decided: u64,
    /// The time that a search now gets.
    pub round: Duration,
    /// How long the run will last if no open cell gives way.
    pub time_left: Duration,
}

/// The cells that still need work.
pub(crate) struct Agenda<'a> {
    questions: &'a [Question],
    /// One search's budget in each round.
    rounds: Vec<Budget>,
    unseen: Box<dyn Iterator<Item = Result<Cell, Error>> + Send + 'a>,
    /// The cells that wait for each round.
    waiting: Vec<BTreeMap<Board, Cell>>,
    cells: u64,
    seen: u64,
    decided: u64,
    round: Duration,
}

impl<'a> Agenda<'a> {
    /// `last` is the budget of one search in the last round.
    pub fn new(
        plan: &'a Plan,
        last: &Budget,
        cells: impl Iterator<Item = Result<Cell, Error>> + Send + 'a,
    ) -> Self {
        let longest = last.time.min(plan.total_time);
        let early = iter::successors(Some(FIRST_ROUND), |time| time.checked_mul(GROWTH));
        let times = early.take_while(|&time| time <= longest / 2).chain([longest]);
        let rounds: Vec<Budget> = times.map(|time| Budget { time, ..last.clone() }).collect();
        Self {
            questions: &plan.questions,
            waiting: vec![BTreeMap::new(); rounds.len()],
            round: rounds[0].time,
            rounds,
            unseen: Box::new(cells),
            cells: plan.grid.size(),
            seen: 0,
            decided: 0,
        }
    }

    /// The next cell and the time for each search on it. It must come back through [`Self::hand_in`].
    /// A cell that an earlier run has dealt with may come with no time, so that no call takes long.
    pub fn next(&mut self) -> Result<Option<(Cell, Option<Duration>)>, Error> {
        if let Some(cell) = self.unseen.next().transpose()? {
            self.seen += 1;
            let time = (self.round_for(&cell) == Some(0)).then_some(self.round);
            return Ok(Some((cell, time)));
        }
        let mut rounds = iter::zip(&self.rounds, &mut self.waiting);
        let next = rounds.find_map(|(budget, waiting)| Some((waiting.pop_first()?.1, budget.time)));
        Ok(next.map(|(cell, time)| {
            self.round = time;
            (cell, Some(time))
        }))
    }

    /// Takes a cell back, for a later round if it needs one.
    pub fn hand_in(&mut self, cell: Cell) {
        if self.questions.iter().all(|&question| cell.is_decided(question)) {
            self.decided += 1;
        } else if let Some(round) = self.round_for(&cell) {
            self.waiting[round].insert(cell.board, cell);
        }
    }

    /// The progress of `threads` threads after `elapsed`, with at most `allowed` still to come.
    pub fn progress(&self, threads: usize, elapsed: Duration, allowed: Duration) -> Progress {
        let sweep = elapsed.as_secs_f64() * (self.cells - self.seen) as f64 / self.seen.max(1) as f64;
        let (mut cells, mut searching) = (0, 0.0);
        for (budget, waiting) in iter::zip(&self.rounds, &self.waiting) {
            cells += waiting.len();
            // The cells in the threads' hands go through the later rounds too.
            let in_hand = if budget.time >= self.round && self.seen == self.cells { threads } else { 0 };
            searching += budget.time.as_secs_f64() * ((cells + in_hand) * self.questions.len()) as f64;
        }
        let estimate = Duration::try_from_secs_f64(sweep + searching / threads.max(1) as f64);
        let time_left = estimate.map_or(allowed, |estimate| estimate.min(allowed));
        Progress { cells: self.cells, decided: self.decided, round: self.round, time_left }
    }

    fn round_for(&self, cell: &Cell) -> Option<usize> {
        let is_useful =
            |budget| self.questions.iter().any(|&question| cell.is_worth_asking(question, budget));
        self.rounds.iter().position(is_useful)
    }
}
