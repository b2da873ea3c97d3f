//! How a caller watches or cancels a search.

use std::sync::{
    Arc, Mutex,
    atomic::{AtomicBool, AtomicU64, Ordering::Relaxed},
};

/// A handle on running searches. Its clones share one state, so another thread can hold one.
#[derive(Clone, Debug, Default)]
pub struct Monitor(Arc<Shared>);

#[derive(Debug, Default)]
struct Shared {
    cancelled: AtomicBool,
    positions: AtomicU64,
    note: Mutex<String>,
    watcher: Option<fn(&Monitor)>,
}

/// How far the searches have come.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Progress {
    /// The positions looked at so far.
    pub positions: u64,
    /// What is known so far, such as "best haul 31". It may be empty.
    pub note: String,
}

impl Monitor {
    /// For a caller with no other thread: the searches call `watcher` whenever they ask whether to go on.
    /// It may read the progress and cancel.
    pub fn watched_by(watcher: fn(&Self)) -> Self {
        Self(Arc::new(Shared { watcher: Some(watcher), ..Shared::default() }))
    }

    /// Makes the searches end with what they know.
    pub fn cancel(&self) {
        self.0.cancelled.store(true, Relaxed);
    }

    /// Whether [`cancel`](Self::cancel) was called.
    pub fn is_cancelled(&self) -> bool {
        self.0.watcher.inspect(|watcher| watcher(self));
        self.0.cancelled.load(Relaxed)
    }

    /// The progress so far.
    pub fn progress(&self) -> Progress {
        Progress {
            positions: self.0.positions.load(Relaxed),
            note: self.0.note.lock().expect("no holder panics").clone(),
        }
    }

    pub(crate) fn count(&self, positions: u64) {
        self.0.positions.fetch_add(positions, Relaxed);
    }

    /// Says what is known so far.
    pub fn set_note(&self, note: String) {
        *self.0.note.lock().expect("no holder panics") = note;
    }
}
