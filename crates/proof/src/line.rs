//! Replaying the moves of one turn.

use relay_mancala_rules::{Game, Hole, Landing, Played, Player};

use crate::{Allowance, Flaw, Goal, Rejection, allowance::Meter};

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

/// As much of a one-turn line as the checker has replayed.
#[derive(Clone, Debug)]
pub struct Prefix {
    moves: usize,
    haul: u64,
    mover: Player,
    /// The game after the whole line and how its last move ended, if the checker got that far.
    end: Option<(Game, Option<Played>)>,
}

impl Prefix {
    /// How many moves were replayed.
    pub fn moves(&self) -> usize {
        self.moves
    }

    /// The mover's trough after them.
    pub fn haul(&self) -> u64 {
        self.haul
    }

    /// If the whole line was replayed: the game after it, and whether the turn is still the mover's.
    pub fn end(&self) -> Option<(&Game, bool)> {
        self.end.as_ref().map(|(game, last)| (game, last.is_none_or(|played| played.again)))
    }

    /// Whether the whole line was replayed, and meets the goal.
    pub fn meets(&self, goal: Goal) -> bool {
        self.end.as_ref().is_some_and(|(game, last)| {
            counts(*last, goal.strict) && goal.is_met(game.position(), self.mover)
        })
    }
}

/// Replays as much of a one-turn line as the allowance covers.
pub fn checked_prefix(start: &Game, line: &[Hole], allowance: &Allowance) -> Result<Prefix, Flaw> {
    let (mut game, mover) = (start.clone(), start.mover());
    let (mut moves, mut haul) = (0, start.position().trough(mover));
    let note = |game: &Game| (moves, haul) = (moves + 1, game.position().trough(mover));
    let end = match replay(&mut game, line, &Meter::new(allowance), note) {
        Ok(last) => Some((game, last)),
        Err(Rejection::Flawed(flaw)) => return Err(flaw),
        Err(_) => None,
    };
    Ok(Prefix { moves, haul, mover, end })
}
