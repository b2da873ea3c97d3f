//! Grids of questions: a store that resumes, shards, exports and maps. Also one question in many parts.
//!
//! ```
//! use std::time::Duration;
//!
//! use relay_mancala_rules::Rules;
//! use relay_mancala_solver::{Answer, Budget};
//! use relay_mancala_survey::{Grid, Plan, Question, Subject, Writer};
//!
//! # let folder = tempfile::tempdir()?;
//! # let path = folder.path().join("atlas.db");
//! let subject = Subject { rules: Rules::default(), players: 2, strict: false };
//! let plan = Plan {
//!     grid: Grid::new(6..=6, 4..=6)?,
//!     questions: vec![Question::Turn],
//!     total_time: Duration::from_secs(60),
//! };
//! let writer = Writer::open(&path, subject)?;
//! writer.survey(&plan, &Budget::default(), |_progress| ())?;
//!
//! let cells = writer.store().cells(None).collect::<Result<Vec<_>, _>>()?;
//! let answers: Vec<Answer> = cells.iter().map(|cell| cell.verdict().one_turn).collect();
//! assert_eq!(answers, [Answer::Yes, Answer::Yes, Answer::No]);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod agenda;
mod ask;
mod b_file;
mod board;
mod cell;
mod crew;
mod diagonal;
mod error;
mod finding;
mod grid;
mod limits;
mod map;
mod merge;
mod parts;
mod recheck;
mod run;
mod store;
mod subject;
mod table;
mod tally;

pub use agenda::{Plan, Progress};
pub use b_file::{BFile, Sequence};
pub use board::Board;
pub use cell::Cell;
pub use diagonal::Diagonal;
pub use error::Error;
pub use finding::{Finding, Question, Settled, Spent, State, Value};
pub use grid::{Grid, Shard};
pub use limits::{FORMAT, MAX_CELLS, MAX_MAP_SIDE};
pub use map::Map;
pub use merge::{Merged, Recheck, merge};
pub use parts::{Split, Standing, solve_in_parts};
pub use relay_mancala_atlas::{Shade, Verdict, read_verdicts};
pub use run::{Ending, Run};
pub use store::{Store, Writer};
pub use subject::Subject;
pub use table::{Column, write_csv, write_json_lines};
pub use tally::Tally;
