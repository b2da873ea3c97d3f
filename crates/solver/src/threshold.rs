//! One test of a final lead, which is what a part of a larger question comes to.

use relay_mancala_board::Ring;
use relay_mancala_exact::{Bounds, Engine};
use relay_mancala_proof::Promise;
use relay_mancala_rules::{Game, Player};
use relay_mancala_runtime::{Run, Stopped};

use crate::whole_game::Searches;

const FIRST_QUOTA: u64 = 100_000;
/// Beside an exact search, each search by turns gets this fraction of the work.
const BY_TURNS_SHARE: u64 = 32;

/// Bounds that lie wholly on one side of `lead`.
pub(crate) fn test(
    run: &Run,
    engine: Option<Engine>,
    game: &Game,
    hero: Player,
    lead: i64,
) -> Result<Bounds, Stopped> {
    let (ring, known) = (Ring::new(game), Bounds::of(game.position(), hero));
    if !(known.low + 1..=known.high).contains(&lead) {
        return Ok(known);
    }
    let mut searches = Searches::new(run, &ring, engine, game);
    searches.hero = hero;
    let mut sides = [
        (searches.by_turns(game, Promise::AtLeast(lead)), Bounds { low: lead, ..known }),
        (searches.by_turns(game, Promise::AtMost(lead - 1)), Bounds { high: lead - 1, ..known }),
    ];
    let mut quota = FIRST_QUOTA;
    while !run.is_spent() {
        if let Some(tested) = searches.test(game, Promise::AtLeast(lead), quota)? {
            return Ok(tested.bounds);
        }
        let share = if searches.has_exact_search() { quota / BY_TURNS_SHARE } else { quota };
        for (side, bounds) in &mut sides {
            if share >= FIRST_QUOTA && side.advance(share)?.is_some() {
                return Ok(*bounds);
            }
        }
        quota = quota.saturating_mul(2).min(u64::MAX / 4);
    }
    Err(Stopped)
}
