//! Running a survey: threads take cells from the agenda, and their findings are committed in batches.

use std::{
    sync::{
        Mutex,
        atomic::{AtomicU64, Ordering::Relaxed},
    },
    time::{Duration, Instant},
};

use relay_mancala_solver::{Budget, Evidence, Solver, game::Proving};
use serde::Serialize;

use crate::{
    Cell, Error, Plan, Progress, Question, Settled, State, Subject, Writer,
    agenda::Agenda,
    ask::ask,
    crew::{Worker, for_searches, locked, queue_memory, share_of, work_together},
    store::{Outbox, Record},
};

/// Why a run ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "kebab-case")]
pub enum Ending {
    /// Every cell is decided or has had its full time.
    Finished,
    /// The time for the whole run is up.
    OutOfTime,
    /// The budget's monitor was cancelled.
    Interrupted,
}

/// What a run did.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
pub struct Run {
    /// Why it ended.
    pub ending: Ending,
    /// The searches that it recorded.
    pub searches: u64,
    /// The time that it took.
    pub seconds: f64,
}

impl Plan {
    /// Refuses questions that have no answer in this game.
    pub fn check(&self, subject: Subject) -> Result<(), Error> {
        (subject.players > 1 || !self.questions.contains(&Question::Margin)).ok_or(Error::NoMargin)
    }
}

impl Writer {
    /// Searches whatever the plan asks and the store leaves open.
    ///
    /// The budget's time is that of the longest search on one cell. Its threads each take their own cells,
    /// and share its memory. Fewer are used if the shares would be too small.
    pub fn survey(&self, plan: &Plan, budget: &Budget, mut show: impl FnMut(Progress)) -> Result<Run, Error> {
        plan.check(self.store().subject())?;
        let queue_memory = queue_memory(budget);
        let budget = for_searches(budget);
        let (solver, threads) = (Solver::new(&budget), budget.threads);
        let budget = &Budget { threads: threads.min(plan.grid.size() as usize), ..budget };
        let cells = self.store().every_cell(&plan.grid);
        let shift = Shift {
            subject: self.store().subject(),
            solver,
            plan,
            budget,
            threads,
            started: Instant::now(),
            agenda: Mutex::new(Agenda::new(plan, &share_of(budget), queue_memory, cells)),
            outbox: Outbox::new(self, queue_memory),
            searches: AtomicU64::new(0),
        };
        let tick = || {
            let elapsed = shift.started.elapsed();
            let progress = locked(&shift.agenda).progress(budget.threads, elapsed, shift.time_left());
            show(progress);
            shift.outbox.commit_if_due()
        };
        let worked = work_together(budget, |worker| shift.work(worker), tick);
        worked.and(shift.outbox.commit())?;

        let ending = if locked(&shift.agenda).unfinished() == 0 {
            Ending::Finished
        } else if budget.monitor.is_cancelled() {
            Ending::Interrupted
        } else {
            Ending::OutOfTime
        };
        Ok(Run {
            ending,
            searches: shift.searches.load(Relaxed),
            seconds: shift.started.elapsed().as_secs_f64(),
        })
    }
}

/// What the threads of one run share.
struct Shift<'a> {
    subject: Subject,
    solver: Solver,
    plan: &'a Plan,
    /// With no more threads than cells, so that a small grid has all of the memory.
    budget: &'a Budget,
    /// All that may be used.
    threads: usize,
    started: Instant,
    agenda: Mutex<Agenda<'a>>,
    outbox: Outbox<'a>,
    searches: AtomicU64,
}

impl Shift<'_> {
    fn time_left(&self) -> Duration {
        self.plan.total_time.saturating_sub(self.started.elapsed())
    }

    fn is_over(&self, worker: &Worker) -> bool {
        worker.is_stopped() || self.time_left().is_zero()
    }

    /// A thread that finds the agenda empty can leave: each open cell is then in the hands of another.
    fn work(&self, worker: &Worker) -> Result<(), Error> {
        while !self.is_over(worker) {
            let Some(mut cell) = locked(&self.agenda).next()? else { break };
            for question in Question::ALL {
                let due = locked(&self.agenda).due(&cell, question);
                if let Some(time) = due.filter(|_| !self.is_over(worker)) {
                    self.search(&mut cell, question, time, worker)?;
                }
            }
            locked(&self.agenda).hand_in(cell);
        }
        Ok(())
    }

    fn search(
        &self,
        cell: &mut Cell,
        question: Question,
        time: Duration,
        worker: &Worker,
    ) -> Result<(), Error> {
        // The last few cells take over the threads that have left.
        let threads = (self.threads as u64 / locked(&self.agenda).unfinished()).max(1) as usize;
        let ask_for = |time: Duration| {
            let budget = Budget { threads, ..worker.budget(time.min(self.time_left()), self.budget.seed) };
            ask(&self.solver, self.subject, cell.board, question, Proving::IfCheap, &budget)
        };
        let (mut finding, mut report) = ask_for(time)?;
        match &mut finding.state {
            // A search that was broken off must not pass for one that had its whole budget.
            State::Open(_) if self.is_over(worker) => return Ok(()),
            State::Open(spent) => spent.seconds = time.as_secs_f64(),
            // A short try can end while the checker is at work, which is no reason to go without it.
            State::Settled(Settled { evidence: Evidence::Searched, .. })
                if finding.seconds >= time.as_secs_f64() && time < self.budget.time =>
            {
                let again = ask_for(self.budget.time)?;
                if again.0.settled().is_some() {
                    (finding, report) = again;
                }
            }
            State::Settled(_) => {}
        }
        let proof = report
            .proof()
            .filter(|_| finding.settled().is_some() && finding.is_dear() && report.theorem().is_none())
            .and_then(|proof| proof.text().ok());
        cell.set(finding.clone());
        self.searches.fetch_add(1, Relaxed);
        self.outbox.post(Record { board: cell.board, finding, proof })
    }
}
