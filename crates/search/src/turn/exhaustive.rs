//! The complete search: every line of the turn, depth first, each position once.

use super::{
    Aim, Verdict,
    hunt::{Best, Member},
};
use crate::{
    board::{Board, BoardSet, Ending, Ring},
    run::{Lease, Meter, OutOfMemory, Run, Stopped},
};

pub(super) struct Exhaustive<'a, B: Board> {
    ring: &'a Ring,
    aim: Aim,
    /// `None` once memory has run out, after which this search can prove nothing.
    state: Option<State<'a, B>>,
    best: Best,
    work: u64,
}

struct State<'a, B: Board> {
    /// The boards along the current line, each with the number of its moves that were tried.
    path: Vec<(B, usize)>,
    line: Vec<u32>,
    seen: BoardSet<'a, B>,
    lease: Lease<'a>,
}

impl<'a, B: Board> Exhaustive<'a, B> {
    pub(super) fn new(run: &'a Run, ring: &'a Ring, start: B, aim: Aim) -> Self {
        let state =
            State { path: vec![(start, 0)], line: Vec::new(), seen: BoardSet::new(run), lease: run.lease() };
        Self { ring, aim, state: Some(state), best: Best::default(), work: 0 }
    }
}

impl<B: Board> State<'_, B> {
    fn enter(&mut self, ring: &Ring, board: &B, cell: u32) -> Result<(), OutOfMemory> {
        if self.seen.insert(ring, board)? {
            self.lease.grow(2 * board.bytes())?;
            self.path.push((board.clone(), 0));
            self.line.push(cell);
        }
        Ok(())
    }
}

impl<B: Board> Member for Exhaustive<'_, B> {
    fn name(&self) -> &'static str {
        "exhaustive"
    }

    fn advance(&mut self, meter: &mut Meter, until: u64) -> Result<Option<Verdict>, Stopped> {
        let (ring, began) = (self.ring, meter.work());
        let mut next = B::empty(ring);
        while let Some(state) = &mut self.state
            && meter.work() < until
        {
            let Some((board, tried)) = state.path.last_mut() else {
                return Ok(Some(Verdict::Impossible { work: self.work + meter.work() - began }));
            };
            let Some(&cell) = ring.liftable.get(*tried) else {
                if state.line.pop().is_some() {
                    state.lease.shrink(2 * board.bytes());
                }
                state.path.pop();
                continue;
            };
            *tried += 1;
            if board.get(cell as usize) == 0 {
                continue;
            }
            next.clone_from(board);
            let ending = next.play(ring, cell as usize, meter)?;
            if self.aim.is_met(ring, &next, ending) {
                return Ok(Some(Verdict::Line([&state.line[..], &[cell]].concat())));
            }
            if next.haul(ring) > self.best.haul && (ending != Ending::Over || !self.aim.strict) {
                self.best = Best { haul: next.haul(ring), line: [&state.line[..], &[cell]].concat() };
            }
            if ending == Ending::Again && !self.aim.is_lost(ring, &next) {
                meter.count_position();
                meter.spend(100 + next.bytes() as u64)?;
                if state.enter(ring, &next, cell).is_err() {
                    self.state = None;
                }
            }
        }
        self.work += meter.work() - began;
        Ok(None)
    }

    fn best(&self) -> &Best {
        &self.best
    }
}
