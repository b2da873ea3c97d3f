//! What is known before any search: the theorems, the records and the atlases. A fresh budget does without them.

mod answers;
mod atlas;
mod records;
mod start;
mod theorems;

pub(crate) use answers::{answer, recorded_line, supplement};
pub use atlas::ATLASES;
