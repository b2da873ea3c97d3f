//! Boards, lines and numbers as text for people.

pub mod advice;
pub mod board;
pub mod known;
pub mod ledger;
pub mod line;
pub mod margin;
pub mod replies;
pub mod steps;
pub mod table;

pub use relay_mancala_words::{claim, words};

/// The columns that text is made to fit.
const WIDTH: usize = 80;
