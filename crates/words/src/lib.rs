//! The words that the command and the explorer share.

pub mod claim;
pub mod words;
