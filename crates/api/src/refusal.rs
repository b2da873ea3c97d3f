//! Why a request gets no answer.

use std::fmt::{self, Display};

use relay_mancala_rules::InputError;

/// Plain text that names the cause.
#[derive(Debug)]
pub enum Refusal {
    /// The request is at fault.
    BadInput(String),
    /// Something else is.
    Failed(String),
}

/// What a handler gives.
pub type Result<T> = std::result::Result<T, Refusal>;

impl Refusal {
    /// The request is at fault.
    pub fn bad_input(message: impl Display) -> Self {
        Self::BadInput(message.to_string())
    }

    /// Something else is.
    pub fn failed(message: impl Display) -> Self {
        Self::Failed(message.to_string())
    }
}

impl Display for Refusal {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (Self::BadInput(message) | Self::Failed(message)) = self;
        f.write_str(message)
    }
}

impl From<InputError> for Refusal {
    fn from(error: InputError) -> Self {
        Self::bad_input(error)
    }
}
