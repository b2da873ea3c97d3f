//! How a run ends: exit statuses, and the errors that lead to them.

use std::fmt::Display;

use relay_mancala::InputError;

/// How a question ended. A run of several ends with the greatest.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Status {
    /// Answered, yes and no alike.
    Answered,
    /// Undecided, or not exact, within the budget.
    Undecided,
    /// A proof does not hold, or the run failed.
    Failed,
    /// Bad usage or input.
    BadInput,
}

impl Status {
    /// The status of an answer that is, or is not, final.
    pub fn of(decided: bool) -> Self {
        if decided { Self::Answered } else { Self::Undecided }
    }
}

impl From<Status> for u8 {
    fn from(status: Status) -> Self {
        match status {
            Status::Answered => 0,
            Status::Failed => 1,
            Status::BadInput => 2,
            Status::Undecided => 3,
        }
    }
}

/// Why a command could not answer.
#[derive(Debug, thiserror::Error)]
#[error("{message}")]
pub struct Error {
    /// The status to exit with.
    pub status: Status,
    message: String,
}

/// What commands return.
pub type Result<T = Status> = std::result::Result<T, Error>;

impl Error {
    /// The user can put it right by asking differently.
    pub fn bad_input(message: impl Display) -> Self {
        Self { status: Status::BadInput, message: message.to_string() }
    }

    /// The question was fine, and something else went wrong.
    pub fn failed(message: impl Display) -> Self {
        Self { status: Status::Failed, message: message.to_string() }
    }
}

impl From<InputError> for Error {
    fn from(error: InputError) -> Self {
        Self::bad_input(error)
    }
}
