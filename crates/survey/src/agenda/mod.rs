//! Which cell is searched next, and for how long.
//!
//! The open cells are gone through in rounds, small N first, and each round allows twice the time of the last.
//! A search that is unlikely to succeed gets only a fraction of that, so it has to wait for a later round.
//! In the end every open question has had the full time.
//! If the open cells fill their memory, they go through all their rounds before any more are read.

use std::{
    collections::{BTreeMap, HashMap},
    iter, mem,
    time::Duration,
};

use relay_mancala_solver::Budget;

use crate::{Board, Cell, Error, Grid, Question};

const FIRST_TRY: Duration = Duration::from_millis(20);
/// Each try starts afresh, so a steep growth wastes little on the earlier ones.
const GROWTH: u32 = 5;
/// While `turn` is open, the other questions would mostly repeat its search. They stay two tries behind it.
const BEHIND_TURN: u32 = GROWTH * GROWTH;
/// More than a waiting cell takes, with its findings and its entries in the tables of open boards.
const CELL_BYTES: u64 = 1024;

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
    /// The most time that a search now gets.
    pub round: Duration,
    /// How long the run will last if no open cell gives way.
    pub time_left: Duration,
}

/// The cells that still need work.
pub(crate) struct Agenda<'a> {
    questions: Vec<Question>,
    /// The budgets of the ever longer tries at one question.
    tries: Vec<Budget>,
    /// The first round streams from the store, as a grid need not fit in memory.
    unseen: Box<dyn Iterator<Item = Result<Cell, Error>> + Send + 'a>,
    this_round: BTreeMap<Board, Cell>,
    next_round: BTreeMap<Board, Cell>,
    /// The most cells that wait in the rounds, and the most entries in each table of open boards.
    room: usize,
    /// Whether the rounds were full, and have not been empty since.
    is_draining: bool,
    allowance: Duration,
    /// For a K and a question: on how many boards it is open after the full time.
    resisted: HashMap<(u64, Question), u32>,
    /// The same, and also the boards that this round has passed on to the next.
    left_open: HashMap<(u64, Question), u32>,
    cells: u64,
    seen: u64,
    decided: u64,
    given_up: u64,
}

impl<'a> Agenda<'a> {
    /// `last` is the budget of the last try at a question, and `memory` is for the cells that wait.
    pub fn new(
        plan: &Plan,
        last: &Budget,
        memory: u64,
        cells: impl Iterator<Item = Result<Cell, Error>> + Send + 'a,
    ) -> Self {
        let longest = last.time.min(plan.total_time);
        let early = iter::successors(Some(FIRST_TRY), |time| time.checked_mul(GROWTH));
        let times = early.take_while(|&time| time <= longest / 2).chain([longest]);
        // The shortest win is looked for only once there is known to be one.
        let is_asked = |question: &Question| {
            plan.questions.contains(question)
                || *question == Question::Turn && plan.questions.contains(&Question::Shortest)
        };
        Self {
            questions: Question::ALL.into_iter().filter(is_asked).collect(),
            tries: times.map(|time| Budget { time, ..last.clone() }).collect(),
            unseen: Box::new(cells),
            this_round: BTreeMap::new(),
            next_round: BTreeMap::new(),
            room: usize::try_from(memory / CELL_BYTES).unwrap_or(usize::MAX).max(1),
            is_draining: false,
            allowance: FIRST_TRY,
            resisted: HashMap::new(),
            left_open: HashMap::new(),
            cells: plan.grid.size(),
            seen: 0,
            decided: 0,
            given_up: 0,
        }
    }

    /// The next cell, on which no search need be due. It must come back through [`Self::hand_in`].
    pub fn next(&mut self) -> Result<Option<Cell>, Error> {
        let waiting = self.this_round.len() + self.next_round.len();
        self.is_draining = waiting >= self.room || self.is_draining && waiting > 0;
        if !self.is_draining
            && let Some(cell) = self.unseen.next().transpose()?
        {
            self.allowance = FIRST_TRY;
            self.seen += 1;
            return Ok(Some(cell));
        }
        if self.this_round.is_empty() && !self.next_round.is_empty() {
            self.this_round = mem::take(&mut self.next_round);
            self.allowance = self.allowance.saturating_mul(2);
            self.left_open.clone_from(&self.resisted);
        }
        Ok(self.this_round.pop_first().map(|(_, cell)| cell))
    }

    /// The time for a search that is due in this round.
    pub fn due(&self, cell: &Cell, question: Question) -> Option<Duration> {
        // At one K, a board is seldom easier than the shorter ones that are still open.
        let shorter = self.left_open.get(&(cell.board.stones, question)).copied().unwrap_or(0);
        let share = self.allowance / (1 + shorter);
        let is_behind = question != Question::Turn && self.is_worth_more(cell, Question::Turn);
        let budget = if is_behind { self.longest_within(share / BEHIND_TURN)? } else { self.try_for(share) };
        (self.questions.contains(&question) && cell.is_worth_asking(question, budget)).then_some(budget.time)
    }

    /// Takes a cell back, for the next round if it needs one.
    pub fn hand_in(&mut self, cell: Cell) {
        let open = || self.questions.iter().copied().filter(|&question| !cell.is_decided(question));
        let is_wanted = open().any(|question| self.is_worth_more(&cell, question));
        for column in open().map(|question| (cell.board.stones, question)) {
            // The counts only order the searches, so some can go missing.
            if self.left_open.len() >= self.room && !self.left_open.contains_key(&column) {
                continue;
            }
            *self.left_open.entry(column).or_default() += 1;
            if !is_wanted {
                *self.resisted.entry(column).or_default() += 1;
            }
        }
        if is_wanted {
            self.next_round.insert(cell.board, cell);
        } else if open().next().is_none() {
            self.decided += 1;
        } else {
            self.given_up += 1;
        }
    }

    /// The cells that are neither decided nor have had their full time.
    pub fn unfinished(&self) -> u64 {
        self.cells - self.decided - self.given_up
    }

    /// The progress of `threads` threads after `elapsed`, with at most `allowed` still to come.
    pub fn progress(&self, threads: usize, elapsed: Duration, allowed: Duration) -> Progress {
        let unseen = self.cells - self.seen;
        let sweep = elapsed.as_secs_f64() * unseen as f64 / self.seen.max(1) as f64;
        let all_tries: f64 = self.tries.iter().map(|budget| budget.time.as_secs_f64()).sum();
        let in_a_row = (self.unfinished() - unseen).div_ceil(threads.max(1) as u64);
        let searching = all_tries * self.questions.len() as f64 * in_a_row as f64;
        let time_left = Duration::try_from_secs_f64(sweep + searching).map_or(allowed, |t| t.min(allowed));
        let round = self.try_for(self.allowance).time;
        Progress { cells: self.cells, decided: self.decided, round, time_left }
    }

    fn longest_within(&self, time: Duration) -> Option<&Budget> {
        self.tries.iter().rfind(|budget| budget.time <= time)
    }

    fn try_for(&self, time: Duration) -> &Budget {
        self.longest_within(time).unwrap_or(&self.tries[0])
    }

    /// Whether the plan asks a question, and it is open without having had the full time.
    fn is_worth_more(&self, cell: &Cell, question: Question) -> bool {
        self.questions.contains(&question) && cell.is_worth_asking(question, self.try_for(Duration::MAX))
    }
}

#[cfg(test)]
mod tests;
