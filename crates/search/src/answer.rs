//! The words that all answers share.

use std::fmt;

use serde::{Deserialize, Serialize};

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
    /// A complete search found it, and is too large to repeat with the plain rules.
    Searched,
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
    /// The search that settled the question, or "none".
    pub method: &'static str,
    /// The positions that all searches looked at.
    pub positions_searched: u64,
    /// The time taken, checking included.
    pub seconds: f64,
}
