//! The SQLite file that holds a survey: opening it, and telling it from other files.
//!
//! The store keeps SQLite's rollback journal, which needs no free space to recover. A write-ahead log needs
//! memory shared by all who open the file, which the nodes of a cluster lack. Even so, a network file system
//! is only as safe as its locks and syncs: see <https://sqlite.org/useovernet.html>.

mod lock;
mod outbox;
pub(crate) mod parts;
mod read;
mod row;
mod undo;
mod write;

use std::{
    fs,
    path::{Path, PathBuf},
    sync::{Mutex, PoisonError},
    time::Duration,
};

use rusqlite::{Connection, ErrorCode, OpenFlags, types::Type};

pub use self::write::Writer;
pub(crate) use self::{outbox::Outbox, write::Record};
use crate::{Error, FORMAT, Subject};

/// SQLite's `application_id` of a store.
const APPLICATION: i32 = i32::from_be_bytes(*b"MNCL");
/// How long a reader waits for a commit, or a commit for a reader.
const PATIENCE: Duration = Duration::from_secs(60);
/// By default a power cut can undo the last commit, whose journal's removal is not synced, and on macOS can
/// damage the file, since a plain sync stops at the drive's cache. Cells are read in order, so a small cache does.
const SETTINGS: &str = "PRAGMA fullfsync = ON; PRAGMA synchronous = EXTRA; PRAGMA cache_size = -512";

/// A survey on disk, open for reading. A run may be adding to it meanwhile.
#[derive(Debug)]
pub struct Store {
    path: PathBuf,
    subject: Subject,
    connection: Mutex<Connection>,
}

impl Store {
    /// Opens a store that exists.
    pub fn open(path: &Path) -> Result<Self, Error> {
        Self::over(path, connect(path)?)
    }

    /// The game that it is about.
    pub fn subject(&self) -> Subject {
        self.subject
    }

    /// Where it lies.
    pub fn path(&self) -> &Path {
        &self.path
    }

    /// Whether `path` is a name of this store's file.
    pub fn is_at(&self, path: &Path) -> bool {
        fs::canonicalize(path).is_ok_and(|other| fs::canonicalize(&self.path).is_ok_and(|own| own == other))
    }

    pub(crate) fn expect_subject(&self, wanted: Subject) -> Result<(), Error> {
        (self.subject == wanted).ok_or_else(|| Error::OtherSubject {
            path: self.path.clone(),
            found: self.subject,
            wanted,
        })
    }

    fn over(path: &Path, connection: Connection) -> Result<Self, Error> {
        let pragma = |name| {
            connection.pragma_query_value(None, name, |row| row.get::<_, i32>(0)).map_err(failure_of(path))
        };
        match (pragma("application_id")?, pragma("user_version")?) {
            (APPLICATION, 1..=FORMAT) => {}
            (APPLICATION, found) => return Err(Error::Format { path: path.into(), found }),
            _ if is_blank(path)? => return Err(Error::NoCells(path.into())),
            _ => return Err(Error::NotAStore(path.into())),
        }
        let subject = connection
            .query_one("SELECT rules, players, strict FROM subject", [], |row| {
                let rules = serde_json::from_str(row.get_ref(0)?.as_str()?).map_err(|cause| {
                    rusqlite::Error::FromSqlConversionFailure(0, Type::Text, cause.into())
                })?;
                Ok(Subject { rules, players: row.get(1)?, strict: row.get(2)? })
            })
            .map_err(failure_of(path))?;
        subject.check()?;
        Ok(Self { path: path.into(), subject, connection: Mutex::new(connection) })
    }

    fn with<T>(&self, job: impl FnOnce(&Connection) -> rusqlite::Result<T>) -> Result<T, Error> {
        job(&self.connection.lock().unwrap_or_else(PoisonError::into_inner)).map_err(failure_of(&self.path))
    }
}

/// Even a reader asks for write access, which it needs to undo the half-made commit of a run that was killed.
/// SQLite settles for less if the file is write-protected.
fn connect(path: &Path) -> Result<Connection, Error> {
    // The full path also keeps SQLite from reading a name such as `:memory:` as anything but a file's.
    let file = fs::canonicalize(path).map_err(cannot_open(path))?;
    file.is_file().ok_or_else(|| Error::NotAStore(path.into()))?;
    let flags = OpenFlags::SQLITE_OPEN_READ_WRITE | OpenFlags::SQLITE_OPEN_NO_MUTEX;
    let connection = Connection::open_with_flags(file, flags).map_err(failure_of(path))?;
    connection.busy_timeout(PATIENCE).map_err(failure_of(path))?;
    connection.execute_batch(SETTINGS).map_err(failure_of(path))?;
    Ok(connection)
}

/// Whether the file is empty, as it is before a store's first commit.
fn is_blank(path: &Path) -> Result<bool, Error> {
    Ok(fs::metadata(path).map_err(cannot_open(path))?.len() == 0)
}

fn cannot_open(path: &Path) -> impl Fn(std::io::Error) -> Error {
    move |cause| Error::Open { path: path.into(), cause }
}

fn failure_of(path: &Path) -> impl Fn(rusqlite::Error) -> Error {
    move |cause| match cause.sqlite_error_code() {
        Some(ErrorCode::NotADatabase) => Error::NotAStore(path.into()),
        _ => Error::Sqlite { path: path.into(), cause },
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_connection_syncs_as_a_power_cut_demands() {
        let file = tempfile::NamedTempFile::new().unwrap();
        let connection = connect(file.path()).unwrap();
        let pragma = |name| connection.pragma_query_value(None, name, |row| row.get::<_, i32>(0)).unwrap();
        assert_eq!([pragma("fullfsync"), pragma("synchronous")], [1, 3]);
    }
}
