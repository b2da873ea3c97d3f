//! Taking back batches that are already committed.
//!
//! The log lies in temporary tables, which end with the connection and are no part of the store's file.

use super::Writer;
use crate::Error;

/// For each question that is written to, keeps what the store held before the first such write.
/// A finding is written before its proof, so one trigger serves both tables.
const BEGIN_LOG: &str = "
    CREATE TEMP TABLE touched (holes INTEGER, stones INTEGER, question TEXT, PRIMARY KEY (holes, stones, question))
        WITHOUT ROWID;
    CREATE TEMP TABLE old_findings AS SELECT * FROM findings WHERE false;
    CREATE TEMP TABLE old_proofs AS SELECT * FROM proofs WHERE false;
    CREATE TEMP TRIGGER log BEFORE INSERT ON main.findings
    WHEN NOT EXISTS (SELECT 1 FROM touched WHERE (holes, stones, question) = (new.holes, new.stones, new.question))
    BEGIN
        INSERT INTO touched VALUES (new.holes, new.stones, new.question);
        INSERT INTO old_findings
            SELECT * FROM findings WHERE (holes, stones, question) = (new.holes, new.stones, new.question);
        INSERT INTO old_proofs
            SELECT * FROM proofs WHERE (holes, stones, question) = (new.holes, new.stones, new.question);
    END";

const UNDO: &str = "
    DROP TRIGGER temp.log;
    DELETE FROM findings WHERE (holes, stones, question) IN touched;
    DELETE FROM proofs WHERE (holes, stones, question) IN touched;
    INSERT INTO findings SELECT * FROM old_findings;
    INSERT INTO proofs SELECT * FROM old_proofs";

impl Writer {
    /// Marks the state to which [`Self::undo`] returns.
    pub(crate) fn begin_undo_log(&self) -> Result<(), Error> {
        self.store().with(|connection| connection.execute_batch(BEGIN_LOG))
    }

    /// Takes back all that was committed since [`Self::begin_undo_log`].
    pub(crate) fn undo(self) -> Result<(), Error> {
        self.transaction(|| self.store().with(|connection| connection.execute_batch(UNDO)))
    }
}
