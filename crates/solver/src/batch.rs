//! Many questions at once, on all threads, with their reports in the order of the questions.

use std::{
    collections::BTreeMap,
    ops::ControlFlow,
    sync::{Condvar, Mutex, RwLock},
};

use relay_mancala_runtime::{Budget, Run};

use crate::{
    query::Query,
    report::Report,
    solver::{Solver, locked},
};

/// No more questions run at once than leave each this much memory.
const LEAST_SHARE: u64 = 32 << 20;
/// How far each thread may get ahead of a slow question.
const LEAD: usize = 64;

/// What the threads of a batch share.
struct Ledger<T, D> {
    /// Those that wait for an earlier one before they are delivered.
    done: BTreeMap<usize, T>,
    under_way: BTreeMap<usize, Query>,
    next_to_deliver: usize,
    deliver: D,
    is_ended: bool,
}

impl Solver {
    /// Answers each query with the whole of `budget.time`, and delivers it with its tag as soon as all before it are.
    /// An `Err` is passed on in its place. No further query is taken once `deliver` breaks or the budget is cancelled.
    pub fn ask_each<T: Send, E: Send>(
        &self,
        queries: impl Iterator<Item = Result<(T, Query), E>> + Send,
        budget: &Budget,
        deliver: impl FnMut(Result<(T, Query, Report), E>) -> ControlFlow<()> + Send,
    ) {
        let crew = Run::new(budget);
        let threads = crew.threads().min((budget.memory / LEAST_SHARE).max(1) as usize);
        let (queries, changed, memory) =
            (Mutex::new(queries.fuse().enumerate()), Condvar::new(), RwLock::new(()));
        let ledger = Mutex::new(Ledger {
            done: BTreeMap::new(),
            under_way: BTreeMap::new(),
            next_to_deliver: 0,
            deliver,
            is_ended: false,
        });
        let wait_while = |must_wait: &dyn Fn(&Ledger<_, _>) -> bool| {
            let waited = changed.wait_while(locked(&ledger), |ledger| !ledger.is_ended && must_wait(ledger));
            !waited.expect("no holder panics").is_ended
        };
        let take = || {
            let mut queries = locked(&queries);
            let goes_on =
                wait_while(&|ledger| ledger.done.len() >= LEAD * threads) && !budget.monitor.is_cancelled();
            let (number, item) = goes_on.then(|| queries.next())??;
            locked(&ledger).under_way.extend(item.as_ref().ok().map(|(_, query)| (number, query.clone())));
            Some((number, item))
        };
        let answer = |number, query: &Query| {
            // A repeat of a question under way lends its threads to that one, and then finds the report remembered.
            wait_while(&|ledger| ledger.under_way.range(..number).any(|(_, earlier)| earlier == query));
            let report = memory.read().map(|_shared| self.ask(query, budget)).expect("no holder panics");
            let has_run_out = !report.is_final() && report.effort().seconds < budget.time.as_secs_f64();
            if threads == 1 || !has_run_out || budget.monitor.is_cancelled() {
                return report;
            }
            memory.write().map(|_alone| self.ask(query, budget)).expect("no holder panics")
        };
        crew.in_parallel(threads, |_| {
            let _if_it_panics = Ending(|| {
                if std::thread::panicking() {
                    ledger.lock().map(|mut ledger| ledger.is_ended = true).unwrap_or(());
                    changed.notify_all();
                }
            });
            while let Some((number, item)) = take() {
                let item = item.map(|(tag, query)| {
                    let report = answer(number, &query);
                    (tag, query, report)
                });
                locked(&ledger).hand_in(number, item);
                changed.notify_all();
            }
        });
    }
}

impl<T, D: FnMut(T) -> ControlFlow<()>> Ledger<T, D> {
    fn hand_in(&mut self, number: usize, item: T) {
        self.under_way.remove(&number);
        self.done.insert(number, item);
        while !self.is_ended
            && let Some(item) = self.done.remove(&self.next_to_deliver)
        {
            self.next_to_deliver += 1;
            self.is_ended = (self.deliver)(item).is_break();
        }
    }
}

/// Runs when it is dropped, so that no thread waits for one that has panicked.
struct Ending<F: Fn()>(F);

impl<F: Fn()> Drop for Ending<F> {
    fn drop(&mut self) {
        self.0();
    }
}
