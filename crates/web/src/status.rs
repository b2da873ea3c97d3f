//! A refusal in HTTP's terms.

use axum::http::StatusCode;
use relay_mancala_api::Refusal;

/// A status, and plain text that names the cause.
pub(crate) type Refused = (StatusCode, String);

pub(crate) fn refused(refusal: Refusal) -> Refused {
    match refusal {
        Refusal::BadInput(message) => (StatusCode::BAD_REQUEST, message),
        Refusal::Failed(message) => (StatusCode::INTERNAL_SERVER_ERROR, message),
    }
}
