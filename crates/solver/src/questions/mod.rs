//! A file for each question: its report, the searches that it calls on, and what the checker is asked.

mod best_turn;
pub(crate) mod census;
pub(crate) mod count;
pub(crate) mod find;
pub(crate) mod lines;
pub(crate) mod margin;
pub(crate) mod most;
pub(crate) mod moves;
pub(crate) mod outcome;
pub(crate) mod reach;
pub(crate) mod review;
pub(crate) mod shortest;
#[cfg(test)]
mod tests;
