//! What all searches for one position share.

use relay_mancala_board::Ring;
use relay_mancala_proof::Destination;
use relay_mancala_rules::{Game, Position};
use relay_mancala_runtime::Run;

/// A position to be reached in A's first turn.
#[derive(Clone, Copy)]
pub struct Journey<'a> {
    /// What pays for the search.
    pub run: &'a Run,
    /// The ring of `start`.
    pub ring: &'a Ring,
    /// The start board with as many stones.
    pub start: &'a Game,
    /// The position.
    pub position: &'a Position,
    /// The same with its rules, and who may be to move.
    pub destination: &'a Destination,
}
