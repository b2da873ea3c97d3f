//! The words that all answers share.

use std::fmt;

use relay_mancala_proof::Outcome;
use relay_mancala_runtime::Run;
use serde::{Deserialize, Serialize, Serializer};

/// The answer to a question of yes or no.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Answer {
    /// Proved true.
    Yes,
    /// Proved false.
    No,
    /// The budget ran out first.
    Unknown,
}

/// What an answer rests on.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Evidence {
    /// The independent checker accepted it.
    Checked,
    /// A complete search found it, and the checker did not repeat that, for its size or for want of budget.
    Searched,
    /// A [`Theorem`] settles it.
    Theorem,
}

/// A statement of docs/theory.md: no board of a family has a one-turn win. As JSON it is its name in words.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Theorem {
    /// Its number there, such as `4a`.
    pub number: &'static str,
    /// The family, for P players with N holes a side and K stones a hole.
    pub family: &'static str,
}

impl fmt::Display for Theorem {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "theorem {}: no one-turn win at {}", self.number, self.family)
    }
}

impl Serialize for Theorem {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(self)
    }
}

impl fmt::Display for Answer {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.serialize(f)
    }
}

impl fmt::Display for Evidence {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.serialize(f)
    }
}

/// What an answer cost.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
pub struct Effort {
    /// The search that settled the question, "record", "theorem", "remembered" if it was answered before, or "none".
    pub method: &'static str,
    /// The positions that all searches looked at.
    pub positions_searched: u64,
    /// The time taken, checking included.
    pub seconds: f64,
}

impl Effort {
    pub(crate) fn of(run: &Run, method: &'static str) -> Self {
        Self { method, positions_searched: run.positions(), seconds: run.elapsed().as_secs_f64() }
    }
}

/// Writes an outcome that is still open as "unknown".
pub(crate) fn or_unknown<S: Serializer>(outcome: &Option<Outcome>, serializer: S) -> Result<S::Ok, S::Error> {
    match outcome {
        Some(outcome) => outcome.serialize(serializer),
        None => "unknown".serialize(serializer),
    }
}
