//! The SQLite file that holds the finished parts of one question.

use std::{
    collections::HashMap,
    fs::File,
    io::ErrorKind,
    path::{Path, PathBuf},
};

use relay_mancala_rules::Position;
use relay_mancala_solver::{Bounds, Query};
use rusqlite::{Connection, params};

use super::{cannot_open, connect, failure_of, is_blank, lock::Lock};
use crate::Error;

/// The version of the format, kept as SQLite's `user_version`.
const FORMAT: i32 = 1;
/// SQLite's `application_id`, which tells it from a survey.
const APPLICATION: i32 = i32::from_be_bytes(*b"MNCP");
const SCHEMA: &str = "
    CREATE TABLE question (rules TEXT NOT NULL, position TEXT NOT NULL, player TEXT NOT NULL) STRICT;
    CREATE TABLE parts (position TEXT PRIMARY KEY, low INTEGER NOT NULL, high INTEGER NOT NULL) STRICT, WITHOUT ROWID";

/// For each position, bounds on the final lead of the player who is asked about.
pub(crate) type Known = HashMap<Position, Bounds>;

/// A store of parts, with the sole right to add to it.
pub(crate) struct PartStore {
    path: PathBuf,
    connection: Connection,
    lock: Lock,
}

impl PartStore {
    /// Opens the store of a question, or begins one. Any other file is refused and left as it is.
    pub fn open(path: &Path, query: &Query) -> Result<(Self, Known), Error> {
        match File::create_new(path) {
            Err(cause) if cause.kind() != ErrorKind::AlreadyExists => return Err(cannot_open(path)(cause)),
            _ => {}
        }
        path.is_file().ok_or_else(|| Error::NotParts(path.into()))?;
        let lock = Lock::take(path)?;
        let known = read(path, query)?;
        let mut connection = connect(path)?;
        if is_blank(path)? {
            create(&mut connection, query).map_err(failure_of(path))?;
        }
        Ok((Self { path: path.into(), connection, lock }, known))
    }

    /// Keeps all of these parts, or none.
    pub fn write<'a>(&mut self, parts: impl Iterator<Item = (&'a Position, Bounds)>) -> Result<(), Error> {
        self.lock.renew(&self.path)?;
        let write = |connection: &mut Connection| {
            let transaction = connection.transaction()?;
            for (position, Bounds { low, high }) in parts {
                transaction
                    .prepare_cached("INSERT OR REPLACE INTO parts VALUES (?, ?, ?)")?
                    .execute(params![position.to_string(), low, high])?;
            }
            transaction.commit()
        };
        write(&mut self.connection).map_err(failure_of(&self.path))
    }
}

fn identity(query: &Query) -> [String; 3] {
    let rules = serde_json::to_string(&query.game().rules()).expect("rules are plain data");
    [rules, query.game().position().to_string(), query.player().to_string()]
}

fn create(connection: &mut Connection, query: &Query) -> rusqlite::Result<()> {
    let transaction = connection.transaction()?;
    transaction.pragma_update(None, "application_id", APPLICATION)?;
    transaction.pragma_update(None, "user_version", FORMAT)?;
    transaction.execute_batch(SCHEMA)?;
    transaction.execute("INSERT INTO question VALUES (?, ?, ?)", identity(query))?;
    transaction.commit()
}

/// The parts in a store, which must be about this question. A run may be adding to it meanwhile.
pub(crate) fn read(path: &Path, query: &Query) -> Result<Known, Error> {
    read_parts(path, query).map_err(|error| match error {
        Error::NotAStore(path) => Error::NotParts(path),
        other => other,
    })
}

fn read_parts(path: &Path, query: &Query) -> Result<Known, Error> {
    let (connection, failure) = (connect(path)?, &failure_of(path));
    let pragma =
        |name| connection.pragma_query_value(None, name, |row| row.get::<_, i32>(0)).map_err(failure);
    match (pragma("application_id")?, pragma("user_version")?) {
        (APPLICATION, FORMAT) => {}
        (APPLICATION, found) => return Err(Error::PartsFormat { path: path.into(), found, known: FORMAT }),
        _ if is_blank(path)? => return Ok(Known::new()),
        _ => return Err(Error::NotParts(path.into())),
    }
    let found: [String; 3] = connection
        .query_one("SELECT rules, position, player FROM question", [], |row| {
            Ok([row.get(0)?, row.get(1)?, row.get(2)?])
        })
        .map_err(failure)?;
    if found != identity(query) {
        let [rules, position, player] = found;
        return Err(Error::OtherQuestion { path: path.into(), rules, position, player });
    }
    let mut rows = connection.prepare("SELECT position, low, high FROM parts").map_err(failure)?;
    let rows = rows
        .query_map([], |row| Ok((row.get::<_, String>(0)?, Bounds { low: row.get(1)?, high: row.get(2)? })));
    let parts = rows.map_err(failure)?.map(|row| {
        let (text, bounds) = row.map_err(failure)?;
        let position = text.parse().ok().filter(|_| bounds.low <= bounds.high);
        Ok((position.ok_or(Error::PartsConflict { path: path.into(), position: text })?, bounds))
    });
    parts.collect()
}
