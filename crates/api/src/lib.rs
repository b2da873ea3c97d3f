//! What the explorer's page asks and is told, whatever carries it: HTTP to the server, or messages to a worker.
//!
//! Each handler takes a request and a budget, works on the caller's thread, and returns the JSON text of its reply.

mod advice;
mod ask;
mod atlas;
mod json;
mod kept;
mod options;
mod question;
mod refusal;
mod replay;
mod setup;
mod sowing;
mod verify;

pub use advice::{EngineRequest, HintsRequest, engine, hints};
pub use ask::{AskRequest, ask, progress};
pub use atlas::{Atlas, AtlasRequest, Source, Subject};
pub use options::options;
pub use question::Question;
pub use refusal::{Refusal, Result};
pub use replay::{ReplayRequest, replay};
pub use verify::verify;

/// The time for work that is no question.
pub const CHORE_TIME: std::time::Duration = std::time::Duration::from_secs(10);
