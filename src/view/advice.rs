//! What to play now, in plain words.

use relay_mancala::{Game, Hole};

use super::{
    ledger::UNFOLDED_MOVES,
    line::{abridged, written},
    words::name,
};
use crate::options::Style;

/// What is printed of a long turn without `--full`.
const FIRST_MOVES: usize = 12;

/// The moves of a legal line up to the end of its first turn.
pub fn first_turn<'a>(start: &Game, line: &'a [Hole]) -> &'a [Hole] {
    let mut game = start.clone();
    let last = line.iter().position(|&hole| !game.play(hole).is_ok_and(|played| played.again));
    last.map_or(line, |last| &line[..=last])
}

/// For legal moves within one turn, of which there is at least one.
pub fn play_now(start: &Game, turn: &[Hole], is_proved: bool, style: Style) -> String {
    let (mover, mut game) = (start.mover(), start.clone());
    let play = if is_proved { "Play now" } else { "Most promising now, not proved best" };
    if turn.len() > UNFOLDED_MOVES {
        // Playing so many moves again could take as long as finding them did.
        return format!("{play}: {}.", abridged(start, turn, FIRST_MOVES, style));
    }
    let again = turn.iter().all(|&hole| game.play(hole).is_ok_and(|played| played.again));
    let then = match again {
        _ if game.position().is_won_by(mover) && !start.position().is_won_by(mover) => {
            "That wins the game.".into()
        }
        _ if game.is_over() => "That ends the game.".into(),
        true => format!("{} then moves again; --after asks from there.", name(mover)),
        false => format!("That ends {}'s turn.", name(mover)),
    };
    format!("{play}: {}. {then}", written(start, turn, style))
}
