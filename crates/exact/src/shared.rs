//! What the questions on one engine have in common, and how one of them improves it without holding up the rest.

use std::sync::{Arc, Mutex, MutexGuard};

use relay_mancala_runtime::Lease;

use crate::{
    knowledge::{Knowledge, Tally},
    lemma::Lemma,
    training::Trainer,
};

pub(crate) struct Shared {
    pub(crate) lemma: Lemma,
    knowledge: Mutex<Arc<Knowledge>>,
    done: Mutex<Tally>,
    /// Held by the one question that is improving the knowledge.
    workshop: Mutex<Workshop>,
}

#[derive(Default)]
pub(crate) struct Workshop {
    pub(crate) trainer: Option<(Trainer, Lease)>,
}

fn locked<T>(shared: &Mutex<T>) -> MutexGuard<'_, T> {
    shared.lock().expect("no holder panics")
}

impl Shared {
    pub(crate) fn new(knowledge: Knowledge) -> Self {
        Self {
            lemma: Lemma::default(),
            knowledge: Mutex::new(Arc::new(knowledge)),
            done: Mutex::default(),
            workshop: Mutex::default(),
        }
    }

    pub(crate) fn knowledge(&self) -> Arc<Knowledge> {
        locked(&self.knowledge).clone()
    }

    /// What all questions have done.
    pub(crate) fn done(&self) -> Tally {
        *locked(&self.done)
    }

    pub(crate) fn count(&self, more: Tally) {
        *locked(&self.done) += more;
    }

    /// Changes a copy of the knowledge, which then takes its place. `None` if another question is doing so.
    pub(crate) fn improve<T>(&self, change: impl FnOnce(&mut Knowledge, &mut Workshop) -> T) -> Option<T> {
        let mut workshop = self.workshop.try_lock().ok()?;
        let mut knowledge = Knowledge::clone(&self.knowledge());
        let result = change(&mut knowledge, &mut workshop);
        *locked(&self.knowledge) = Arc::new(knowledge);
        Some(result)
    }
}
