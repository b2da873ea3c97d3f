//! Questions about the whole game: who wins under best play, and by how much.
//!
//! Two searches share the work. One goes by whole turns, with one-turn wins as its leaves, and suits lively boards
//! of any size. The other is exact, and suits small ones. With three or more players, all the others play together
//! against the player to move.
//!
//! ```
//! use relay_mancala_rules::{Game, Rules};
//! use relay_mancala_search::{Budget, game};
//!
//! let start = Game::start(Rules::default(), 2, 4, 4)?;
//! assert_eq!(game::margin(&start, game::Proving::IfCheap, &Budget::default())?.margin, Some(2));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod bounds;
mod by_turns;
mod exact;
mod margin;
mod moves;
mod narrow;
mod outcome;
mod plain;
mod shortfall;
mod solver;
#[cfg(test)]
mod tests;

use bounds::Bounds;
pub use margin::{Margin, NoMargin, Proving, margin};
pub use moves::{MoveValue, Moves, moves};
pub use outcome::{Solved, outcome};
pub use shortfall::Shortfall;
