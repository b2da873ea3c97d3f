//! Exact search, move by move to the end of the game, for boards that are small enough.

mod alpha_beta;
mod atomics;
mod floor;
mod knowledge;
mod rank;
mod side;
mod standing;
mod table;
#[cfg(test)]
mod tests;

use relay_mancala_rules::{Game, Hole, Player};

use self::{
    alpha_beta::{Interrupt, Searcher},
    knowledge::Knowledge,
    standing::{Coalition, Duel, Standing},
};
use super::Bounds;
use crate::{
    board::{Board, Ring, with_board},
    run::{OutOfMemory, Run, Stopped},
};

/// The result of asking whether a final lead reaches a threshold.
pub(super) struct Tested {
    /// Bounds that lie wholly on one side of the threshold.
    pub(super) bounds: Bounds,
    /// The move that gets the mover's team what it wants of the threshold, if it can.
    pub(super) by: Option<Hole>,
}

pub(super) trait Exact {
    /// Can `hero` force a final lead of at least `threshold` in a game that is not over?
    /// `None` if about `work` on each thread was not enough; asking again picks up from there.
    fn test(
        &mut self,
        game: &Game,
        hero: Player,
        threshold: i64,
        work: u64,
    ) -> Result<Option<Tested>, Stopped>;

    /// The work done so far by one thread.
    fn work(&self) -> u64;
}

/// The exact search for a ring, if it has any prospect: the positions can be numbered, or there are hardly any moves.
pub(super) fn engine<'a>(run: &'a Run, ring: &'a Ring) -> Option<Box<dyn Exact + 'a>> {
    let holes = ring.players * ring.holes;
    if ring.players == 1 || (holes > 6 && rank::fillings(holes, ring.stones).is_none()) {
        return None;
    }
    with_board!(ring, B => Some(match ring.players {
        2 => Box::new(Engine::<B, Duel>::new(run, ring).ok()?),
        _ => Box::new(Engine::<B, Coalition>::new(run, ring).ok()?),
    }))
}

struct Engine<'a, B, S> {
    run: &'a Run<'a>,
    knowledge: Knowledge<'a>,
    work: u64,
    /// The positions that were stored, to which the tables are sized.
    stored: u64,
    _boards: std::marker::PhantomData<(B, S)>,
}

/// Work done on one thread before more are started, which most tests never need.
const SOLO_WORK: u64 = 300_000;

impl<'a, B: Board, S: Standing> Engine<'a, B, S> {
    fn new(run: &'a Run, ring: &'a Ring) -> Result<Self, OutOfMemory> {
        let knowledge = Knowledge::new::<S>(run, ring)?;
        Ok(Self { run, knowledge, work: 0, stored: 0, _boards: std::marker::PhantomData })
    }
}

impl<B: Board, S: Standing> Exact for Engine<'_, B, S> {
    fn test(
        &mut self,
        game: &Game,
        hero: Player,
        threshold: i64,
        work: u64,
    ) -> Result<Option<Tested>, Stopped> {
        let (run, position, began) = (self.run, game.position(), self.work);
        let (lead, left) = (position.lead(hero), position.stones_left() as i64);
        let sign = if game.mover() == hero { 1 } else { -1 };
        let beta = if sign > 0 { threshold - lead } else { lead - threshold + 1 };

        while self.work - began < work {
            self.knowledge.grow(run, self.work, self.stored)?;
            // The search pauses each time its work has doubled, to let the tables grow.
            let (threads, slice) =
                if self.work == began { (1, SOLO_WORK) } else { (run.threads(), self.work / 2) };
            let slice = slice.min(work - (self.work - began));
            let knowledge = &self.knowledge;
            let results = run.in_parallel(threads, |_| {
                let mut searcher = Searcher::<B, S>::new(run, knowledge, slice, threads > 1);
                let result = searcher.search_root(position, hero, beta);
                if threads > 1 {
                    run.halt();
                }
                (result, searcher.work(), searcher.stored)
            });
            self.work += results.iter().map(|result| result.1).max().unwrap_or(0).max(1);
            self.stored += results.iter().map(|result| result.2).sum::<u64>();

            if let Some((value, cell)) = results.iter().find_map(|result| result.0.ok()) {
                let (low, high) = if value >= beta { (value, left) } else { (-left, value) };
                let (low, high) =
                    if sign > 0 { (lead + low, lead + high) } else { (lead - high, lead - low) };
                let by = (value >= beta).then(|| knowledge.ring.hole(cell, game.mover()));
                return Ok(Some(Tested { bounds: Bounds { low, high }, by }));
            }
            if run.is_spent() || results.iter().all(|result| result.0 == Err(Interrupt::Stopped)) {
                return Err(Stopped);
            }
        }
        Ok(None)
    }

    fn work(&self) -> u64 {
        self.work
    }
}
