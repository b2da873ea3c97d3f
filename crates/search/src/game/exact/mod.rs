//! Exact search, move by move to the end of the game, for boards that are small enough.

mod alpha_beta;
mod child;
mod endgame;
mod engine;
mod expansion;
mod floor;
mod hands;
mod hunch;
mod knowledge;
mod pages;
mod rank;
mod side;
mod standing;
mod table;
#[cfg(test)]
mod tests;

use relay_mancala_rules::{Game, Hole, Player};

use self::{
    engine::Engine,
    standing::{Coalition, Duel},
};
use super::Bounds;
use crate::{
    board::{Board, Lanes, Layout, Ring, Wide},
    run::{Run, Stopped},
};

/// Can `hero` force a final lead of at least `threshold` in a game that is not over?
#[derive(Clone, Copy)]
pub(super) struct Question<'a> {
    pub(super) game: &'a Game,
    pub(super) hero: Player,
    pub(super) threshold: i64,
}

/// The answer to a question.
pub(super) struct Tested {
    /// Bounds that lie wholly on one side of the threshold.
    pub(super) bounds: Bounds,
    /// The move that gets the mover's team what it wants of the threshold, if it can.
    pub(super) by: Option<Hole>,
}

pub(super) trait Exact {
    /// Proves or refutes a question. `None` if about `work` on each thread was not enough; asking again picks up
    /// from there.
    fn test(&mut self, question: Question, work: u64) -> Result<Option<Tested>, Stopped>;

    /// A guess at the answer, once the search has learned enough to make one.
    fn guess(&self, question: Question) -> Option<bool>;

    /// The work done so far by one thread.
    fn work(&self) -> u64;
}

/// The exact search for a ring, if it has any prospect: the positions can be numbered, or there are hardly any moves.
pub(super) fn engine<'a>(run: &'a Run, ring: &'a Ring) -> Option<Box<dyn Exact + 'a>> {
    let holes = ring.players * ring.holes;
    if ring.players == 1 || (holes > 6 && rank::fillings(holes, ring.stones).is_none()) {
        return None;
    }
    // Nearly all boards in reach are small, and each further width would add much to the time of a build.
    match ring.layout {
        Layout::Lanes16 => engine_on::<Lanes<16>>(run, ring),
        Layout::Lanes32 => engine_on::<Lanes<32>>(run, ring),
        _ => engine_on::<Wide<u64>>(run, ring),
    }
}

fn engine_on<'a, B: Board>(run: &'a Run, ring: &'a Ring) -> Option<Box<dyn Exact + 'a>> {
    Some(match ring.players {
        2 => Box::new(Engine::<B, Duel>::new(run, ring).ok()?),
        _ => Box::new(Engine::<B, Coalition>::new(run, ring).ok()?),
    })
}
