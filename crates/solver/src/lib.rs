//! One [`Solver`] for every question: it takes a [`Query`], gives a [`Report`], and keeps what it has learned.
//!
//! A search only proposes. Every line and strategy that is returned has passed the independent checker,
//! and a search that its [`Budget`] cut short answers "unknown". Theorems and records are consulted first, unless
//! [`Budget::fresh`] is set.
//!
//! ```
//! use relay_mancala_rules::{Game, Rules};
//! use relay_mancala_solver::{Budget, Query, Question, Report, Solver};
//!
//! let budget = Budget::default();
//! let solver = Solver::new(&budget);
//! let query = Query::new(Game::start(Rules::default(), 2, 4, 4)?, Question::Moves)?;
//! let Report::Moves(moves) = solver.ask(&query, &budget) else { unreachable!() };
//! assert!(moves.best_proved);
//! assert_eq!(solver.ask(&query, &budget).effort().method, "remembered");
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! The functions of [`turn`], [`game`], [`reach`] and [`census`] put one question to a solver of their own.

mod answer;
mod batch;
mod checking;
mod engines;
mod known;
mod memo;
mod one_shot;
mod query;
mod questions;
mod reading;
mod report;
mod solver;
mod threshold;
mod whole_game;

pub use answer::{Answer, Effort, Evidence, Theorem};
pub use checking::verify;
pub use known::ATLASES;
pub use one_shot::{census, game, reach, turn};
pub use query::{BadQuery, Query, Question};
pub use reading::read_proof;
pub use relay_mancala_exact::Bounds;
pub use relay_mancala_runtime::{Budget, Monitor, Progress, Tables};
pub use report::Report;
pub use solver::Solver;
