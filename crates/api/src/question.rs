//! The questions that the page can put.

use serde::{Deserialize, Serialize};

/// A question by its name on the page.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
#[allow(missing_docs, reason = "the solver's questions of the same names describe the variants")]
pub enum Question {
    Turn,
    Shortest,
    Most,
    Reach,
    Outcome,
    Margin,
    Review,
}
