//! Solvers for a relay-sowing Mancala puzzle and its neighbours, with checkable proofs.
//!
//! Build a [`Game`] from [`Rules`] and a [`Position`], and ask a question of it within a [`Budget`]:
//! [`turn`] answers for the mover's turn, [`game`] for the whole game, and [`reach`] and [`census`] for what
//! the first turn can come to. An answer is proved or says that it is unknown,
//! and its [`Proof`] can be saved and handed to [`verify`].
//!
//! ```
//! use relay_mancala::{Answer, Budget, Game, Goal, Player, Preset, Verified, turn, verify};
//!
//! let budget = Budget::default();
//! let mut game = Game::start(Preset::Puzzle.rules(), 2, 6, 4)?;
//! let found = turn::find(&game, Goal::default(), &budget);
//! assert_eq!(found.answer, Answer::Yes);
//!
//! for &hole in &found.line {
//!     game.play(hole)?;
//! }
//! assert!(game.position().is_won_by(Player::A));
//!
//! let proof = found.proof.expect("a yes has a proof");
//! assert_eq!(verify(&proof, &budget)?, Verified::Wholly);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! Those functions start afresh each time. A [`Solver`] takes any [`Query`] and keeps what it learns, which makes the
//! positions of one game far cheaper. With `default-features = false` this crate is the library alone.
//!
//! A position can also be read from its notation:
//!
//! ```
//! use relay_mancala::{Budget, Game, Preset, game};
//!
//! let position = "2,2,2,2,2,2:0/2,2,2,2,2,2:0/a".parse()?;
//! let kalah = Game::new(Preset::Kalah.rules(), position)?;
//! let solved = game::margin(&kalah, game::Proving::IfCheap, &Budget::default())?;
//! assert_eq!(solved.margin, Some(6));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

// The command lives here so that the Python package can run it too. It uses the library by its name.
#[cfg(feature = "command")]
extern crate self as relay_mancala;

cfg_select! {
    feature = "command" => {
        mod batch;
        mod command;
        mod commands;
        mod exit;
        mod figure_file;
        mod interrupt;
        mod options;
        mod output;
        mod output_file;
        mod progress;
        mod reply;
        mod responder;
        mod rows;
        mod view;

        pub use command::run_command;
    }
    _ => {}
}

pub use relay_mancala_figure as figure;
pub use relay_mancala_proof::{
    Certificate, Claim, Flaw, Goal, Invariant, Outcome, Proof, ReadError, Rejection, Strategy, Verified,
};
pub use relay_mancala_rules::*;
pub use relay_mancala_solver::*;
