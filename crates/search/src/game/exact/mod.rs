//! Exact search, move by move to the end of the game, for boards that are small enough.

mod alpha_beta;
mod atomics;
mod child;
mod endgame;
mod floor;
mod hunch;
mod knowledge;
mod rank;
mod side;
mod standing;
mod table;
#[cfg(test)]
mod tests;

use std::sync::Mutex;

use relay_mancala_rules::{Game, Hole, Player};

use self::{
    alpha_beta::{Interrupt, Searcher, Tally},
    child::{Best, Node},
    hunch::{Network, Practice},
    knowledge::Knowledge,
    standing::{Coalition, Duel, Standing},
};
use super::Bounds;
use crate::{
    board::{Board, Lanes, Layout, Ring, Wide},
    run::{Lease, OutOfMemory, Run, Stopped},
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

struct Engine<'a, B, S> {
    run: &'a Run<'a>,
    knowledge: Knowledge<'a>,
    /// The work of one thread, and the positions of all.
    done: Tally,
    practice: Option<(Practice, Lease<'a>)>,
    _boards: std::marker::PhantomData<(B, S)>,
}

/// Work done on one thread before more are started, which most tests never need.
const SOLO_WORK: u64 = 500_000;
/// A smaller search is over before a network has learned anything.
const UNTAUGHT_POSITIONS: u64 = 10_000;

impl<'a, B: Board, S: Standing> Engine<'a, B, S> {
    fn new(run: &'a Run, ring: &'a Ring) -> Result<Self, OutOfMemory> {
        let knowledge = Knowledge::new::<S>(run, ring)?;
        Ok(Self { run, knowledge, done: Tally::default(), practice: None, _boards: std::marker::PhantomData })
    }

    /// The question as the team that is to move sees it.
    fn root(&self, Question { game, hero, threshold }: Question) -> Node<B, S> {
        let (position, lead) = (game.position(), game.position().lead(hero));
        Node {
            board: B::load(self.knowledge.ring, position),
            standing: S::of(position, hero),
            left: position.stones_left() as i64,
            beta: if game.mover() == hero { threshold - lead } else { lead - threshold + 1 },
        }
    }

    /// Searches for about `work` on each of some threads. `None` if that was not enough.
    /// If there is a `chore`, the first thread does that instead, and the others search until it is done.
    fn search(
        &mut self,
        root: &Node<B, S>,
        threads: usize,
        work: u64,
        chore: Option<&(dyn Fn(&Knowledge) + Sync)>,
    ) -> Result<Option<Best>, Stopped> {
        let (run, knowledge) = (self.run, &self.knowledge);
        let results = run.in_parallel(threads, |thread| {
            let mut searcher = Searcher::<B, S>::new(run, knowledge, work, threads > 1);
            let result = match chore.filter(|_| thread == 0) {
                Some(chore) => {
                    chore(knowledge);
                    Err(Interrupt::Paused)
                }
                None => searcher.search_root(root),
            };
            if threads > 1 {
                run.halt();
            }
            (result, searcher.tally)
        });
        self.done.work += results.iter().map(|(_, tally)| tally.work).max().unwrap_or(0).max(1);
        for (_, tally) in &results {
            self.done.positions += tally.positions;
            self.done.stored += tally.stored;
        }
        let best = results.iter().find_map(|(result, _)| result.ok());
        let is_stuck = results.iter().all(|(result, _)| *result == Err(Interrupt::Stopped));
        if best.is_none() && (is_stuck || run.is_spent()) { Err(Stopped) } else { Ok(best) }
    }

    /// Teaches the network as much as the search so far warrants, while any other threads search on.
    fn practise(&mut self, root: &Node<B, S>) -> Result<Option<Best>, Stopped> {
        let (run, ring, mut lease) = (self.run, self.knowledge.ring, self.run.lease());
        if self.practice.is_none()
            && self.done.positions > UNTAUGHT_POSITIONS
            && Network::bytes(ring).is_some_and(|bytes| lease.grow(2 * bytes).is_ok())
        {
            self.practice = Some((Practice::new(ring, run.budget.seed), lease));
        }
        let searched = self.done.positions;
        let Some((practice, lease)) = self.practice.take_if(|(practice, _)| practice.is_due(searched)) else {
            return Ok(None);
        };
        let practice = Mutex::new(practice);
        // What it has learned when it is stopped is as good as any.
        let chore = |knowledge: &Knowledge| {
            let _ = practice.lock().expect("one holder").run(knowledge, root, searched, &mut run.meter());
        };
        let best = self.search(root, run.threads(), u64::MAX, Some(&chore));
        let practice = practice.into_inner().expect("no holder panics");
        self.knowledge.network = Some(practice.network.clone());
        self.practice = Some((practice, lease));
        best
    }
}

impl<B: Board, S: Standing> Exact for Engine<'_, B, S> {
    fn test(&mut self, question: Question, work: u64) -> Result<Option<Tested>, Stopped> {
        let (root, began) = (self.root(question), self.done.work);
        self.knowledge.grow::<B>(self.run, self.done)?;
        let mut best = self.search(&root, 1, SOLO_WORK.min(work), None)?;
        while best.is_none() && self.done.work - began < work {
            // The search pauses each time its work has grown by half, to let the tables and the network grow.
            self.knowledge.grow::<B>(self.run, self.done)?;
            let slice = (self.done.work / 2).min(work - (self.done.work - began));
            best = match self.practise(&root)? {
                None => self.search(&root, self.run.threads(), slice, None)?,
                found => found,
            };
        }

        let (mover, lead) = (question.game.mover(), question.game.position().lead(question.hero));
        Ok(best.map(|(value, cell)| {
            let succeeds = value >= root.beta;
            let (low, high) = if succeeds { (value, root.left) } else { (-root.left, value) };
            let (low, high) =
                if mover == question.hero { (lead + low, lead + high) } else { (lead - high, lead - low) };
            Tested {
                bounds: Bounds { low, high },
                by: succeeds.then(|| self.knowledge.ring.hole(cell, mover)),
            }
        }))
    }

    fn guess(&self, question: Question) -> Option<bool> {
        self.knowledge.network.as_ref()?;
        let mut searcher = Searcher::new(self.run, &self.knowledge, u64::MAX, false);
        let succeeds = searcher.expects_success(&self.root(question)).ok()?;
        Some(succeeds == (question.game.mover() == question.hero))
    }

    fn work(&self) -> u64 {
        self.done.work
    }
}
