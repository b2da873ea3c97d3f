//! The definition of the game: rules, positions, notation, limits and plain sowing.
//!
//! ```
//! use relay_mancala_rules::{Game, Preset};
//!
//! let mut game = Game::start(Preset::Puzzle.rules(), 2, 6, 4)?;
//! let played = game.play("a3".parse()?)?;
//! assert!(played.again);
//! assert_eq!(game.position().to_string(), "4,4,0,5,5,5:1/4,4,4,4,4,4:0/a");
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod error;
mod game;
mod hole;
mod hole_reader;
pub mod limits;
mod line_reader;
mod line_words;
mod line_writer;
mod notation;
mod numbering;
mod position;
mod rules;
mod shape;
mod sowing;
mod unsowing;
mod words;

pub use error::{IllegalMove, InputError};
pub use game::Game;
pub use hole::{Hole, Player};
pub use hole_reader::TypedMove;
pub use line_reader::read_line;
pub use line_words::parse_line;
pub use line_writer::{Layout, Notation};
pub use notation::TypedPosition;
pub use numbering::Numbering;
pub use position::Position;
pub use rules::{Capture, End, Pick, Preset, Relay, Rules, Troughs};
pub use shape::Shape;
pub use sowing::{Landing, Lift, Played, Sowing};
pub use unsowing::unsow;
