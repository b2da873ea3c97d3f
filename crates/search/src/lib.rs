//! The solvers: a module for each question, each with an answer that can be written as JSON.
//!
//! A search only proposes. Every line and strategy that is returned has passed the independent checker,
//! and a search that its [`Budget`] cut short answers "unknown".
//!
//! ```
//! use relay_mancala_proof::Goal;
//! use relay_mancala_rules::{Game, Rules};
//! use relay_mancala_search::{Answer, Budget, turn};
//!
//! let game = Game::start(Rules::default(), 2, 6, 4)?;
//! let found = turn::find(&game, Goal::default(), &Budget::default());
//! assert_eq!(found.answer, Answer::Yes);
//! assert!(found.haul > 24);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod answer;
mod board;
mod budget;
pub mod census;
mod checking;
mod first_turn;
pub mod game;
pub mod reach;
mod run;
pub mod turn;

pub use answer::{Answer, Effort, Evidence};
pub use budget::{Budget, Monitor, Progress};
pub use checking::verify;
