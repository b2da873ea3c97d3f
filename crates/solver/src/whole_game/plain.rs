//! Plain games within a budget, for the upper levels of a search, where positions are few and must be named.

use relay_mancala_rules::{Game, Hole, Played};
use relay_mancala_runtime::{Meter, Stopped};

/// The game after a legal move.
pub(crate) fn after(game: &Game, hole: Hole, meter: &mut Meter) -> Result<(Game, Played), Stopped> {
    let cells = game.position().cells().len() as u64;
    meter.spend(100 + cells)?;
    let mut next = game.clone();
    let mut sowing = next.begin(hole).expect("the searches propose only legal moves");
    for lift in sowing.by_ref() {
        meter.spend(15 + lift.stones.min(2 * cells) / 4)?;
    }
    let played = sowing.finish();
    Ok((next, played))
}

/// The memory for keeping a position in a growing set and a list, with a line of `moves` moves.
pub(crate) fn bytes_to_keep(game: &Game, moves: usize) -> usize {
    2 * size_of_val(game.position().cells()) + moves * size_of::<Hole>() + 400
}
