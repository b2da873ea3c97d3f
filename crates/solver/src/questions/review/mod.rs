//! What did each move of a game cost?

mod backwards;
mod cost;
mod verdict;

pub use cost::{MoveCost, Standing};
use relay_mancala_exact::Engine;
use relay_mancala_rules::{Game, Hole, IllegalMove};
use relay_mancala_runtime::Run;
use serde::Serialize;

use crate::answer::{Effort, Evidence};

/// The most moves of a line to review.
const MOST_MOVES: usize = 2_000;
/// The most cells in all of its positions together.
const MOST_CELLS: usize = 500_000;

/// Why a line cannot be reviewed.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[allow(missing_docs, reason = "the messages describe the variants")]
pub enum BadLine {
    #[error("move {number}: {cause}")]
    Illegal { number: usize, cause: IllegalMove },
    #[error("{moves} moves: the limit for a review on this board is {limit}")]
    TooLong { moves: usize, limit: usize },
}

/// The answer to [`Question::Review`](crate::Question::Review).
#[derive(Clone, Debug, Serialize)]
pub struct Review {
    /// Where the game turned, in one sentence.
    pub verdict: String,
    /// The moves of the line, in order.
    pub moves: Vec<MoveCost>,
    /// Whether every margin along the line is exact.
    pub exact: bool,
    /// What exact margins rest on.
    pub evidence: Option<Evidence>,
    /// What the answer cost.
    #[serde(flatten)]
    pub effort: Effort,
}

pub(crate) fn check(start: &Game, line: &[Hole]) -> Result<(), BadLine> {
    let limit = MOST_MOVES.min(MOST_CELLS / start.position().cells().len());
    (line.len() <= limit).ok_or(BadLine::TooLong { moves: line.len(), limit })?;
    let mut game = start.clone();
    (1..).zip(line).try_for_each(|(number, &hole)| {
        game.play(hole).map(drop).map_err(|cause| BadLine::Illegal { number, cause })
    })
}

/// For a line that [`check`] accepts.
pub(crate) fn answer(
    run: &Run,
    engine_for: impl Fn(&Game) -> Option<Engine>,
    start: &Game,
    line: &[Hole],
) -> Review {
    let (moves, method) = backwards::costs(run, engine_for, start, line);
    let exact = moves.iter().all(|cost| cost.before.margin.and(cost.after.margin).is_some());
    let verdict = verdict::of(&moves, start.position());
    Review {
        verdict,
        moves,
        exact,
        evidence: exact.then_some(Evidence::Searched),
        effort: Effort::of(run, method),
    }
}
