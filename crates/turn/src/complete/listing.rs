//! The complete search for a line that meets an aim, for turns too large to remember.

use relay_mancala_board::{Board, Cell, Ending, Ring};
use relay_mancala_rules::Position;
use relay_mancala_runtime::Run;

use super::{
    layers::{Cut, Frontier, Layer, Step, Trail, Worker},
    losses::Losses,
};
use crate::{
    aim::{Aim, Best},
    complete::verdict::{Refutation, Verdict},
};

/// A search that can be resumed between layers. The start itself is taken not to meet the aim.
pub(crate) struct Listing<'a, B: Board> {
    run: &'a Run,
    ring: &'a Ring,
    /// It may be raised, but not lowered, between two calls.
    pub(crate) aim: Aim,
    pub(crate) best: Best,
    frontier: Frontier<'a, B, Step>,
    trail: Trail,
    /// If set, boards that must lose too much are dropped.
    pub(crate) losses: Option<&'a Losses>,
    /// Whether layers go by the number of moves.
    is_by_moves: bool,
    /// The most boards that a layer keeps.
    width: usize,
    /// The key of the next layer: the stones banked, or the moves made.
    pub(crate) next_key: u64,
    /// Whether some layer lost boards to `width`, after which it can refute nothing.
    was_narrowed: bool,
}

/// What one thread has seen in a layer.
#[derive(Default)]
struct Seen {
    met: Option<Step>,
    best: Option<(u64, Step)>,
}

impl<'a, B: Board> Listing<'a, B> {
    /// Layered by the stones banked, so that each position is met once.
    pub(crate) fn new(run: &'a Run, ring: &'a Ring, position: &Position, aim: Aim) -> Result<Self, Cut> {
        let (mut frontier, trail, best) = (Frontier::new(run, ring), Trail::new(run), Best::default());
        frontier.plant((0, 0), &B::load(ring, position), Step::NONE)?;
        Ok(Self {
            run,
            ring,
            aim,
            best,
            frontier,
            trail,
            losses: None,
            is_by_moves: false,
            width: usize::MAX,
            next_key: 0,
            was_narrowed: false,
        })
    }

    /// Layers it by the number of moves instead, so that short lines come first.
    pub(crate) fn by_moves(self) -> Self {
        Self { is_by_moves: true, ..self }
    }

    /// Makes it a beam, which keeps the `width` most promising boards of each layer.
    pub(crate) fn narrowed(self, width: usize) -> Self {
        Self { width, ..self }
    }

    pub(crate) fn work(&self) -> u64 {
        self.frontier.work
    }

    /// Expands whole layers, at least one, until there is a verdict or `work` is spent.
    /// After `Cut` it must not be asked again.
    pub(crate) fn advance(&mut self, threads: usize, work: u64) -> Result<Option<Verdict>, Cut> {
        let until = self.work().saturating_add(work);
        while let Some(((key, _), mut layer)) = self.frontier.take_first()? {
            let score = |board: &[B::Cell]| match self.losses {
                Some(losses) => losses.ceiling(self.ring, board) + board[self.ring.holes].widen(),
                None => promise(self.ring, board),
            };
            self.was_narrowed |= layer.narrow(self.run, self.width, &score)?;
            self.next_key = key + 1;
            if let Some(step) = self.expand(&layer, threads)? {
                return Ok(Some(Verdict::Line(self.trail.line(step))));
            }
            if self.work() >= until {
                return Ok(None);
            }
        }
        self.next_key = u64::MAX;
        Ok(self.refutation().map(Verdict::Impossible))
    }

    /// That no line through the layers so far meets the aim, unless boards were dropped from one.
    pub(crate) fn refutation(&self) -> Option<Refutation> {
        (!self.was_narrowed).then(|| Refutation::after(self.work()))
    }

    /// Returns a step that meets the aim, if the layer has one.
    fn expand(&mut self, layer: &Layer<B::Cell, Step>, threads: usize) -> Result<Option<Step>, Cut> {
        let Self { ring, ref aim, ref mut best, ref mut trail, losses, is_by_moves, next_key, .. } = *self;
        trail.record(layer)?;
        let (record, mut met) = (best.haul, None);
        let is_lost = |board: &B| {
            aim.is_lost(ring, board)
                || losses.is_some_and(|losses| losses.ceiling(ring, board.cells()) < aim.need)
        };
        let visit = |Worker { meter, post, tally }: &mut Worker<_, _, Seen>, from, board: &B, _| {
            if is_lost(board) {
                return Ok(());
            }
            board.for_each_gainful_move(ring, meter, |cell, ending, next| {
                let (step, haul) = (Step { from, cell: cell as u32 }, next.haul(ring));
                if aim.is_met(ring, next, ending) {
                    tally.met.get_or_insert(step);
                }
                if haul > tally.best.map_or(record, |(haul, _)| haul) && aim.allows(ending) {
                    tally.best = Some((haul, step));
                }
                if ending != Ending::Again || is_lost(next) {
                    return Ok(());
                }
                post.send(
                    (if is_by_moves { next_key } else { aim.banked(ring, next) }, 0),
                    next.cells(),
                    step,
                )
            })
        };
        let mut gather = |seen: Seen| {
            met = met.or(seen.met);
            if let Some((haul, step)) = seen.best.filter(|&(haul, _)| haul > best.haul) {
                *best = Best { haul, line: trail.line(step) };
            }
        };
        self.frontier.expand(layer, threads, &visit, &mut gather)?;
        Ok(met)
    }
}

/// How near a board seems to a short win: her haul, and then the holes from which a move can go on.
fn promise<C: Cell>(ring: &Ring, board: &[C]) -> u64 {
    let occupied = board.iter().filter(|&&count| count != C::ZERO).count() as u64;
    board[ring.holes].widen() * 2 + occupied
}
