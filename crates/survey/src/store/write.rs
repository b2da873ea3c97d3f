//! Adding to a store: one run at a time, and each batch whole or not at all.

use std::{fs::File, io::ErrorKind, path::Path, sync::Mutex};

use rusqlite::{Connection, params};

use super::{APPLICATION, FORMAT, Store, cannot_open, connect, failure_of, lock::Lock, row};
use crate::{Board, Error, Finding, Subject, crew::locked};

/// A finding on its way into a store.
pub(crate) struct Record {
    pub board: Board,
    pub finding: Finding,
    /// The text of a proof file that is worth keeping.
    pub proof: Option<String>,
}

/// A store with the sole right to add to it.
#[derive(Debug)]
pub struct Writer {
    store: Store,
    lock: Mutex<Lock>,
}

impl Writer {
    /// Opens a store about `subject`, or begins one. Any other file is refused and left as it is.
    pub fn open(path: &Path, subject: Subject) -> Result<Self, Error> {
        subject.check()?;
        match File::create_new(path) {
            Err(cause) if cause.kind() != ErrorKind::AlreadyExists => return Err(cannot_open(path)(cause)),
            _ => {}
        }
        path.is_file().ok_or_else(|| Error::NotAStore(path.into()))?;
        let lock = Lock::take(path)?;
        let store = match Store::open(path) {
            Err(Error::NoCells(_)) => {
                create(&mut connect(path)?, subject).map_err(failure_of(path))?;
                Store::open(path)?
            }
            opened => opened?,
        };
        store.expect_subject(subject)?;
        Ok(Self { store, lock: Mutex::new(lock) })
    }

    /// The store, for reading.
    pub fn store(&self) -> &Store {
        &self.store
    }

    /// Keeps all that `job` records, or none of it.
    pub(super) fn transaction<T>(&self, job: impl FnOnce() -> Result<T, Error>) -> Result<T, Error> {
        locked(&self.lock).renew(&self.store.path)?;
        let execute = |sql| self.store.with(|connection| connection.execute_batch(sql));
        execute("BEGIN IMMEDIATE")?;
        let marked = self.store.with(|connection| connection.pragma_update(None, "user_version", FORMAT));
        marked.and_then(|()| job()).and_then(|done| execute("COMMIT").map(|()| done)).inspect_err(|_| {
            // On a full disk SQLite has rolled back by itself, and this fails harmlessly.
            let _ = execute("ROLLBACK");
        })
    }

    /// Writes a finding and its proof. To be called within a transaction.
    pub(super) fn record(&self, Record { board, finding, proof }: &Record) -> Result<(), Error> {
        self.store.with(|connection| {
            row::write(connection, *board, finding)?;
            if let Some(proof) = proof {
                connection
                    .prepare_cached("INSERT OR REPLACE INTO proofs VALUES (?, ?, ?, ?)")?
                    .execute(params![board.holes, board.stones, finding.question.word(), proof])?;
            }
            Ok(())
        })
    }
}

fn create(connection: &mut Connection, subject: Subject) -> rusqlite::Result<()> {
    let rules = serde_json::to_string(&subject.rules).expect("rules are five plain words");
    let transaction = connection.transaction()?;
    transaction.pragma_update(None, "application_id", APPLICATION)?;
    transaction.pragma_update(None, "user_version", FORMAT)?;
    transaction.execute_batch(include_str!("schema.sql"))?;
    transaction
        .execute("INSERT INTO subject VALUES (?, ?, ?)", params![rules, subject.players, subject.strict])?;
    transaction.commit()
}
