//! Proving a promise by whole turns: a quiet turn, then for each reply a line that settles the game in one turn.
//!
//! The promising side chooses its turn first and proves it second, and a reply that stays undecided spoils only
//! that candidate. So a failure proves nothing, and a success is a complete strategy. With few stones on a long board,
//! a line also settles the game if the floors of a window make up what it lacks.

use std::sync::{Arc, Mutex};

use relay_mancala_board::Ring;
use relay_mancala_proof::{Allowance, Promise, WindowFloors};
use relay_mancala_rules::{Game, Player};
use relay_mancala_runtime::{Lease, Run, Stopped};

use super::turn_prover::{Prover, Task};
use crate::checking::{CheckedStrategy, confirm_strategy};

/// A narrower window saves too little to be worth a new start.
const FIRST_WINDOW: usize = 6;
/// With no exact search to share the time, a prover that keeps proving positions may take this many slices at once.
const OVERSTAY: u64 = 8;

/// A resumable search for one promise, with a prover for each thread.
pub(crate) struct ByTurns<'a> {
    task: Task<'a>,
    provers: Vec<Mutex<Prover<'a>>>,
    /// Whether no exact search runs beside it.
    is_alone: bool,
    for_floors: Lease,
}

impl<'a> ByTurns<'a> {
    pub(crate) fn new(
        run: &'a Run,
        ring: &'a Ring,
        root: &Game,
        hero: Player,
        promise: Promise,
        is_alone: bool,
    ) -> Self {
        let task =
            Task { run, ring, root: root.clone(), hero, promise, floors: None, findings: Arc::default() };
        Self { task, provers: Vec::new(), is_alone, for_floors: run.lease() }
    }

    /// Whether the promising side is to move, and may yet settle it all in this turn.
    pub(crate) fn hopes_for_one_turn(&self) -> bool {
        self.provers
            .first()
            .is_none_or(|prover| prover.lock().expect("no holder panics").first_turn.is_some())
    }

    /// Searches on for about `work` on each thread. After a strategy or `Stopped` it must not be asked again.
    pub(crate) fn advance(&mut self, work: u64) -> Result<Option<CheckedStrategy>, Stopped> {
        self.widen_window(work);
        let run = self.task.run;
        let (threads, at_most) =
            (run.threads_for(work), work.saturating_mul(if self.is_alone { OVERSTAY } else { 1 }));
        while self.provers.len() < threads {
            self.provers.push(Mutex::new(Prover::new(self.task.clone(), self.provers.len())));
        }
        let (provers, hopes) = (&self.provers, self.hopes_for_one_turn());
        let results = run.in_parallel(threads, |number| {
            let mut prover = provers[number].lock().expect("no holder panics");
            prover.first_turn.take_if(|_| !hopes);
            let result = prover.advance(&mut run.meter(), work, at_most);
            if matches!(result, Ok(Some(_))) {
                run.halt();
            }
            result
        });
        let has_stopped = results.iter().any(Result::is_err);
        let Task { ref root, hero, promise, ref floors, .. } = self.task;
        match results.into_iter().flatten().flatten().next() {
            Some(first) => {
                let strategy = self.task.findings().take_strategy(first);
                confirm_strategy(run, root, hero, promise, strategy, floors.clone()).map(Some).ok_or(Stopped)
            }
            // Provers that give up at once do too little work to look at the clock.
            None if has_stopped || run.is_spent() => Err(Stopped),
            None => Ok(None),
        }
    }

    /// Starts again with the widest window that a slice of `work` pays for, if that is wider than the last.
    /// Lively boards go without: a haul that comes near enough for the floors goes all the way.
    fn widen_window(&mut self, work: u64) {
        let Task { run, ring, ref root, ref floors, .. } = self.task;
        let has_few_stones = 4 * ring.stones < (ring.len as u64).pow(2);
        if !(self.is_alone && has_few_stones && ring.players > 1 && WindowFloors::suit(ring.rules)) {
            return;
        }
        let mut wider = floors.as_ref().map_or(FIRST_WINDOW, |floors| floors.width() + 1)
            ..=ring.holes.min(WindowFloors::WIDEST);
        let is_affordable = |&width: &usize| {
            2 * WindowFloors::work(width) <= work
                && 2 * WindowFloors::bytes_to_make(width) as u64 <= run.free_memory()
        };
        let (Some(width), mut lease) = (wider.rfind(is_affordable), run.lease()) else { return };
        let allowance = Allowance { must_stop: &|| run.is_spent(), ..Allowance::default() };
        if lease.grow(WindowFloors::bytes_to_make(width)).is_ok()
            && let Ok(floors) = WindowFloors::new(root, width, &allowance)
        {
            lease.shrink(WindowFloors::bytes_to_make(width) - floors.bytes());
            (self.task.floors, self.task.findings) = (Some(Arc::new(floors)), Arc::default());
            (self.provers, self.for_floors) = (Vec::new(), lease);
        }
    }
}
