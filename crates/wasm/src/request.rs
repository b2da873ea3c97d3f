//! A request's body and its time.

use std::{io::BufRead, time::Duration};

use relay_mancala_api::{Refusal, Result};
use serde::de::DeserializeOwned;

/// The longest that a question may take.
pub(crate) const QUESTION_TIME: Duration = Duration::from_secs(300);

pub(crate) fn parse<T: DeserializeOwned>(mut body: impl BufRead) -> Result<T> {
    let mut text = String::new();
    body.read_to_string(&mut text).map_err(Refusal::bad_input)?;
    serde_json::from_str(&text).map_err(Refusal::bad_input)
}
