//! Findings on their way from many threads into a store, in short transactions that let readers in between.

use std::{
    mem,
    sync::Mutex,
    time::{Duration, Instant},
};

use super::{Record, Writer};
use crate::{Error, crew::locked};

/// The most work that a kill can undo, searches under way aside.
const BETWEEN_COMMITS: Duration = Duration::from_millis(250);
/// More than a record takes without its proof, with the slack of the vector that holds it.
const RECORD_BYTES: u64 = 3 * size_of::<Record>() as u64;

pub(crate) struct Outbox<'a> {
    writer: &'a Writer,
    /// The bytes that may wait. As many again may be in the commit under way.
    room: u64,
    waiting: Mutex<Batch>,
    /// Locked throughout a commit, which keeps the batches in order.
    last_commit: Mutex<Instant>,
}

#[derive(Default)]
struct Batch {
    records: Vec<Record>,
    bytes: u64,
}

impl<'a> Outbox<'a> {
    pub fn new(writer: &'a Writer, memory: u64) -> Self {
        Self { writer, room: memory / 2, waiting: Mutex::default(), last_commit: Mutex::new(Instant::now()) }
    }

    /// The thread that fills the outbox commits it, so that the searches cannot outrun the disk.
    pub fn post(&self, record: Record) -> Result<(), Error> {
        let mut waiting = locked(&self.waiting);
        waiting.bytes += RECORD_BYTES + record.proof.as_ref().map_or(0, String::capacity) as u64;
        waiting.records.push(record);
        let is_full = waiting.bytes >= self.room;
        drop(waiting);
        if is_full { self.commit() } else { Ok(()) }
    }

    pub fn commit_if_due(&self) -> Result<(), Error> {
        let is_due = locked(&self.last_commit).elapsed() >= BETWEEN_COMMITS;
        if is_due { self.commit() } else { Ok(()) }
    }

    pub fn commit(&self) -> Result<(), Error> {
        let mut last_commit = locked(&self.last_commit);
        let Batch { records, .. } = mem::take(&mut *locked(&self.waiting));
        if !records.is_empty() {
            self.writer.transaction(|| records.iter().try_for_each(|record| self.writer.record(record)))?;
            *last_commit = Instant::now();
        }
        Ok(())
    }
}
