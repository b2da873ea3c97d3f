//! Playing a strategy against every reply.

use hashbrown::HashSet;
use relay_mancala_rules::{Game, Player};

use crate::{Allowance, Flaw, Promise, Rejection, Strategy, WindowFloors, allowance::Meter, line::replay};

/// Judges one side's strategy for a promise about the lead of `hero`, who need not be the player to move.
/// It may stop where the floors of `window` keep the promise.
pub fn verify_promise(
    start: &Game,
    hero: Player,
    strategy: &Strategy,
    promise: Promise,
    window: Option<&WindowFloors>,
    allowance: &Allowance,
) -> Result<(), Rejection> {
    window.map_or(Ok(()), |window| window.check_game(start))?;
    check(start, hero, strategy, promise, window.as_slice(), &Meter::new(allowance))
}

/// Follows the table where the promising side moves, and tries every move of the other side.
/// No position can come round again, so a walk with no failure shows the promise.
pub(crate) fn check(
    start: &Game,
    hero: Player,
    strategy: &Strategy,
    promise: Promise,
    windows: &[&WindowFloors],
    meter: &Meter,
) -> Result<(), Rejection> {
    let mut seen = HashSet::new();
    let mut pending = Vec::new();
    let mut meet = |game: Game, pending: &mut Vec<Game>| -> Result<(), Rejection> {
        match promise.is_kept(&game, hero) {
            Some(false) => return Err(Flaw::ResultMissed(game.position().clone()).into()),
            None if windows.iter().any(|window| window.secure(game.position(), hero, promise)) => {}
            None if seen.insert(game.position().clone()) => {
                meter.remember(&game)?;
                pending.push(game);
            }
            _ => {}
        }
        Ok(())
    };

    meet(start.clone(), &mut pending)?;
    while let Some(game) = pending.pop() {
        if promise.is_to_move(&game, hero) {
            meet(follow(&game, strategy, meter)?, &mut pending)?;
            continue;
        }
        for hole in game.moves() {
            meter.generate()?;
            let mut next = game.clone();
            meter.finish(next.begin(hole).expect("the move was listed as legal"))?;
            meet(next, &mut pending)?;
        }
    }
    Ok(())
}

fn follow(game: &Game, strategy: &Strategy, meter: &Meter) -> Result<Game, Rejection> {
    let position = game.position();
    let line = strategy.get(position).filter(|line| !line.is_empty());
    let line = line.ok_or_else(|| Flaw::Uncovered(position.clone()))?;
    let mut next = game.clone();
    match replay(&mut next, line, meter, |_| ()) {
        Ok(_) => Ok(next),
        Err(Rejection::Flawed(cause)) => {
            Err(Flaw::Entry { position: position.clone(), cause: Box::new(cause) }.into())
        }
        Err(undecided) => Err(undecided),
    }
}
