//! What can go wrong in a survey.

use std::{io, path::PathBuf};

use relay_mancala_rules::InputError;

use crate::{Board, FORMAT, MAX_CELLS, MAX_MAP_SIDE, Question, Subject};

/// Why a survey, a merge or an export was refused or failed.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
#[allow(missing_docs, reason = "the messages describe the variants")]
pub enum Error {
    #[error("{0}")]
    Input(#[from] InputError),
    #[error("the range {0}..{1} is empty: write the smaller end first")]
    EmptyRange(u64, u64),
    #[error("the grid has {0} cells: the limit is {MAX_CELLS}")]
    GridSize(u64),
    #[error("a shard is written I/N with I from 1 to N, such as 3/8")]
    Shard,
    #[error("there is no proof file for this answer to `{0}`")]
    Unprovable(Question),
    #[error("a line is written like N, 2N+2 or 3N-1")]
    Diagonal,
    #[error("the line has no board with at least one stone a hole in that range of N")]
    EmptyDiagonal,
    #[error("a map shows a rectangle: give -k as a range, not as a line")]
    MapOfDiagonal,
    #[error("a lone player has no margin")]
    NoMargin,
    #[error("a map of {0} by {1} cells is past the limit of {MAX_MAP_SIDE} a side: narrow -n or -k")]
    MapSize(u64, u64),
    #[error("a b-file runs along one row, column or line: {0}")]
    NotALine(&'static str),
    #[error("cannot open the store {path}: {cause}")]
    Open { path: PathBuf, cause: io::Error },
    #[error("{0} is not a survey store")]
    NotAStore(PathBuf),
    #[error("the store {path} has format {found}, and this release reads formats up to {FORMAT}")]
    Format { path: PathBuf, found: i32 },
    #[error("the store {path} is a survey of {found}, not of {wanted}")]
    OtherSubject { path: PathBuf, found: Subject, wanted: Subject },
    #[error("the store {0} holds no cells yet")]
    NoCells(PathBuf),
    #[error("another run is using the store {0}: wait for it, or give each run its own store and merge them")]
    InUse(PathBuf),
    #[error(
        "the store {0} has a second name (a hard link), which makes writing to it unsafe: \
         remove the other name, or work on a copy"
    )]
    HardLinked(PathBuf),
    #[error("the store {path}: {cause}")]
    Sqlite { path: PathBuf, cause: rusqlite::Error },
    #[error("{path} conflicts with what is known of {board}: {conflict}")]
    Conflict { path: PathBuf, board: Board, conflict: String },
    #[error("{path}: the answer to `{question}` at {board} does not hold: {cause}")]
    Refuted { path: PathBuf, board: Board, question: Question, cause: String },
    #[error("{path}: the answer to `{question}` at {board} could not be checked again within the budget")]
    Unconfirmed { path: PathBuf, board: Board, question: Question },
    #[error("the store has no answer to `{question}` at {board}")]
    Unanswered { board: Board, question: Question },
    #[error("no proof for `{question}` at {board} was written: {cause}")]
    NoProof { board: Board, question: Question, cause: relay_mancala_solver::game::Shortfall },
    #[error("only the outcome or the margin of a game for two or more players can be split into parts")]
    NoParts,
    #[error("a question that is split so deep needs a --memory of at least {0}MiB")]
    PartsMemory(u64),
    #[error("{0} is not a store of parts")]
    NotParts(PathBuf),
    #[error("the store {path} has format {found}, and this release reads format {known}")]
    PartsFormat { path: PathBuf, found: i32, known: i32 },
    #[error("the store {path} is about another question: player {player} in {position} under {rules}")]
    OtherQuestion { path: PathBuf, rules: String, position: String, player: String },
    #[error("{path} is damaged, or conflicts with what is known of the part {position}")]
    PartsConflict { path: PathBuf, position: String },
    #[error("interrupted")]
    Interrupted,
    #[error("{0}")]
    Io(#[from] io::Error),
}
