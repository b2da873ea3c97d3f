//! Adding to a store: one run at a time, and each batch whole or not at all.

use std::{
    fs::{self, File, TryLockError},
    io::ErrorKind,
    path::{Path, PathBuf},
};

use rusqlite::{Connection, params};

use super::{APPLICATION, FORMAT, Store, cannot_open, connect, failure_of, row};
use crate::{Board, Error, Finding, Subject};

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
    _lock: Lock,
}

impl Writer {
    /// Opens a store about `subject`, or begins one. Any other file is refused and left as it is.
    pub fn open(path: &Path, subject: Subject) -> Result<Self, Error> {
        subject.check()?;
        match File::create_new(path) {
            Err(cause) if cause.kind() != ErrorKind::AlreadyExists => return Err(cannot_open(path)(cause)),
            _ => {}
        }
        let connection = connect(path)?;
        let lock = Lock::take(path)?;
        let store = match Store::over(path, connection) {
            Err(Error::NoCells(_)) => {
                create(&mut connect(path)?, subject).map_err(failure_of(path))?;
                Store::open(path)?
            }
            opened => opened?,
        };
        store.expect_subject(subject)?;
        Ok(Self { store, _lock: lock })
    }

    /// The store, for reading.
    pub fn store(&self) -> &Store {
        &self.store
    }

    /// Keeps all that `job` records, or none of it.
    pub(crate) fn transaction<T>(&self, job: impl FnOnce() -> Result<T, Error>) -> Result<T, Error> {
        let execute = |sql| self.store.with(|connection| connection.execute_batch(sql));
        execute("BEGIN IMMEDIATE")?;
        job().and_then(|done| execute("COMMIT").map(|()| done)).inspect_err(|_| {
            // On a full disk SQLite has rolled back by itself, and this fails harmlessly.
            let _ = execute("ROLLBACK");
        })
    }

    /// Writes a finding and its proof. To be called within a transaction.
    pub(crate) fn record(&self, Record { board, finding, proof }: &Record) -> Result<(), Error> {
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

/// The system's lock on a file beside the store, which ends with the process however that ends.
/// A lock on the store itself would get in the way of SQLite's own.
#[derive(Debug)]
struct Lock {
    path: PathBuf,
    _file: File,
}

impl Lock {
    fn take(store: &Path) -> Result<Self, Error> {
        let mut path = fs::canonicalize(store).map_err(cannot_open(store))?;
        path.as_mut_os_string().push("-lock");
        let file = File::options().append(true).create(true).open(&path).map_err(cannot_open(store))?;
        match file.try_lock() {
            // A run that ended just now may have removed the file that was opened here.
            Ok(()) if !path.exists() => Self::take(store),
            Ok(()) => Ok(Self { path, _file: file }),
            Err(TryLockError::WouldBlock) => Err(Error::InUse(store.into())),
            Err(TryLockError::Error(cause)) => Err(cannot_open(store)(cause)),
        }
    }
}

impl Drop for Lock {
    fn drop(&mut self) {
        // One that stays behind does no harm.
        let _ = fs::remove_file(&self.path);
    }
}
