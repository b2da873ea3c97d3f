//! A move, and how its player goes on to the end of her turn.

use relay_mancala_proof::{Goal, Promise};
use relay_mancala_rules::{Game, Hole};

use super::find;
use crate::{
    answer::Answer,
    checking::confirm_haul,
    whole_game::{MtdDriver, Searches, after},
};

/// `hole`, and the further moves of that turn that keep the low end of `known`, which is about the game after it.
/// It stops early where any move would do, or the budget ends.
pub(super) fn beginning_with(
    hole: Hole,
    game: &Game,
    known: &MtdDriver,
    searches: &mut Searches,
) -> Vec<Hole> {
    let (run, mut line) = (searches.run, vec![hole]);
    if let Ok((next, played)) = after(game, hole, &mut run.meter())
        && played.again
        && !next.is_over()
    {
        if game.position().players() > 1 {
            line.extend(searches.first_turn(&next, Promise::AtLeast(known.bounds.low), &known.low_end.guide));
        } else if known.bounds.low > 0 {
            let found = find::answer(run, &next, Goal::default());
            line.extend(found.line.into_iter().filter(|_| found.answer == Answer::Yes));
        }
    }
    confirm_haul(run, game, &mut line);
    line
}
