//! What the questions on one engine have in common, and how one of them improves it without holding up the rest.

use std::sync::{Arc, Mutex, MutexGuard};

use crate::{
    knowledge::{Knowledge, Tally},
    lemma::Lemma,
    training::Trainer,
};

pub(crate) struct Shared {
    pub(crate) lemma: Lemma,
    knowledge: Mutex<Arc<Knowledge>>,
    history: Mutex<History>,
    /// Held by the one question that is improving the knowledge.
    trainer: Mutex<Option<Trainer>>,
}

#[derive(Default)]
struct History {
    all: Tally,
    /// Of the largest question that has ended.
    largest: Tally,
}

fn locked<T>(shared: &Mutex<T>) -> MutexGuard<'_, T> {
    shared.lock().expect("no holder panics")
}

impl Shared {
    pub(crate) fn new(knowledge: Knowledge, trainer: Option<Trainer>) -> Self {
        Self {
            lemma: Lemma::default(),
            knowledge: Mutex::new(Arc::new(knowledge)),
            history: Mutex::default(),
            trainer: Mutex::new(trainer),
        }
    }

    pub(crate) fn knowledge(&self) -> Arc<Knowledge> {
        locked(&self.knowledge).clone()
    }

    /// The search to size the aids to. One large question is no sign that another will follow, so it is left out.
    pub(crate) fn demand(&self) -> Tally {
        let history = locked(&self.history);
        history.all - history.largest
    }

    pub(crate) fn count(&self, more: Tally) {
        locked(&self.history).all += more;
    }

    /// Notes the end of a question, all of whose search has been counted.
    pub(crate) fn end_question(&self, own: Tally) {
        let mut history = locked(&self.history);
        if own.work > history.largest.work {
            history.largest = own;
        }
    }

    /// Changes a copy of the knowledge, which then takes its place. `None` if another question is doing so.
    pub(crate) fn improve<T>(
        &self,
        change: impl FnOnce(&mut Knowledge, &mut Option<Trainer>) -> T,
    ) -> Option<T> {
        let mut trainer = self.trainer.try_lock().ok()?;
        let mut knowledge = Knowledge::clone(&self.knowledge());
        let result = change(&mut knowledge, &mut trainer);
        *locked(&self.knowledge) = Arc::new(knowledge);
        Some(result)
    }
}
