//! Finding A's way from the start to a position.

mod by_moves;
mod by_troughs;
mod ends;
mod forwards;
mod journey;
mod progress;
mod race;
mod visits;

pub use journey::Journey;
use relay_mancala_board::with_board;

use super::{layers::Cut, verdict::Verdict};

/// Finds a line to the position, or refutes all. With `in_her_trough`, the last move must end there.
pub fn find_way(journey: Journey, in_her_trough: bool) -> Result<Verdict, Cut> {
    if journey.destination.is(journey.start.position()) {
        return Ok(Verdict::Line(Vec::new()));
    }
    with_board!(journey.ring, B => if journey.destination.can_be_unsown() {
        race::search::<B>(journey, in_her_trough)
    } else {
        forwards::search::<B>(journey)
    })
}
