//! Replaying the moves of one turn.

use relay_mancala_rules::{Game, Hole, Landing, Played};

use crate::{Allowance, Flaw, Rejection, allowance::Meter};

/// Plays a line that must stay within one turn, and returns how its last move ended.
/// `after_move` sees the game after each move.
pub(crate) fn replay(
    game: &mut Game,
    line: &[Hole],
    meter: &Meter,
    mut after_move: impl FnMut(&Game),
) -> Result<Option<Played>, Rejection> {
    let mut last: Option<Played> = None;
    for (step, &hole) in (1..).zip(line) {
        if last.is_some_and(|played| !played.again) {
            return Err(Flaw::TurnOver { step }.into());
        }
        last = Some(meter.finish(game.begin(hole).map_err(|cause| Flaw::Illegal { step, cause })?)?);
        after_move(game);
    }
    Ok(last)
}

/// Whether a line that ended so counts under `strict`. The empty line always does.
pub(crate) fn counts(last: Option<Played>, strict: bool) -> bool {
    !strict || last.is_none_or(|played| played.landing == Landing::OwnTrough)
}

/// Replays as much of a one-turn line as the allowance covers.
/// Returns how many moves that is, and the mover's trough after them.
pub fn checked_prefix(game: &Game, line: &[Hole], allowance: &Allowance) -> Result<(usize, u64), Flaw> {
    let mover = game.mover();
    let mut checked = (0, game.position().trough(mover));
    let note = |game: &Game| checked = (checked.0 + 1, game.position().trough(mover));
    match replay(&mut game.clone(), line, &Meter::new(allowance), note) {
        Ok(_) | Err(Rejection::Undecided) => Ok(checked),
        Err(Rejection::Flawed(flaw)) => Err(flaw),
    }
}
