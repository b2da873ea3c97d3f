//! The complete search: every line of the turn, depth first, each position once.
//!
//! It leaves out only moves that end the turn and can neither meet the aim nor beat the best haul.

use relay_mancala_board::{Board, BoardSet, Ending, Ring};
use relay_mancala_runtime::{Lease, Meter, OutOfMemory, Run, Stopped};

use crate::{
    aim::{Aim, Best},
    complete::verdict::Verdict,
    moves::Moves,
};

pub(crate) struct DepthFirst<'a, B: Board> {
    ring: &'a Ring,
    aim: Aim,
    /// `None` once memory has run out, after which this search can prove nothing.
    state: Option<State<B>>,
    pub(crate) best: Best,
    /// The work so far, and that of the moves left out: the checker will have to sow those too.
    work: u64,
}

struct State<B: Board> {
    /// The boards along the current line, each with the place in `untried` at which its moves begin.
    path: Vec<(B, usize)>,
    untried: Vec<u32>,
    moves: Moves,
    line: Vec<u32>,
    seen: BoardSet<B>,
    lease: Lease,
}

impl<'a, B: Board> DepthFirst<'a, B> {
    pub(crate) fn new(run: &'a Run, ring: &'a Ring, start: B, aim: Aim) -> Self {
        let mut state = State {
            path: Vec::new(),
            untried: Vec::new(),
            moves: Moves::new(ring),
            line: Vec::new(),
            seen: BoardSet::new(run),
            lease: run.lease(),
        };
        let state = state.push(ring, start, 0).ok().map(|()| state);
        Self { ring, aim, state, best: Best::default(), work: 0 }
    }
}

impl<B: Board> State<B> {
    /// Puts a board on the path, with its moves that keep the turn or may bring her haul to `wanted`.
    fn push(&mut self, ring: &Ring, board: B, wanted: u64) -> Result<(), OutOfMemory> {
        self.lease.grow(2 * board.bytes())?;
        self.lease.reserve(&mut self.untried, ring.liftable.len())?;
        let first = self.untried.len();
        self.moves.list(ring, board.cells(), wanted, &mut self.untried);
        self.untried[first..].sort_unstable_by(|one, other| other.cmp(one));
        self.path.push((board, first));
        Ok(())
    }

    fn enter(&mut self, ring: &Ring, board: &B, cell: u32, wanted: u64) -> Result<(), OutOfMemory> {
        if self.seen.insert(ring, board)? {
            self.push(ring, board.clone(), wanted)?;
            self.line.push(cell);
        }
        Ok(())
    }
}

impl<B: Board> DepthFirst<'_, B> {
    /// Searches on until the meter reaches `until`.
    pub(crate) fn search(&mut self, meter: &mut Meter, until: u64) -> Result<Option<Verdict>, Stopped> {
        let (ring, began) = (self.ring, meter.work());
        let mut next = B::empty(ring);
        while let Some(state) = &mut self.state
            && meter.work() < until
        {
            let Some((board, first)) = state.path.last() else {
                return Ok(Some(Verdict::refuted(self.work + meter.work() - began)));
            };
            let Some(&cell) = state.untried[*first..].last() else {
                state.lease.shrink(2 * board.bytes());
                state.line.pop();
                state.path.pop();
                continue;
            };
            next.clone_from(board);
            let ending = next.play(ring, cell as usize, meter)?;
            meter.spend(if ending == Ending::Again { 100 + 4 * ring.len as u64 } else { 0 })?;
            // Nothing can stop it from here on, so a search that is resumed skips no move.
            state.untried.pop();
            if self.aim.is_met(ring, &next, ending) {
                return Ok(Some(Verdict::Line([&state.line[..], &[cell]].concat())));
            }
            if next.haul(ring) > self.best.haul && (ending != Ending::Over || !self.aim.strict) {
                self.best = Best { haul: next.haul(ring), line: [&state.line[..], &[cell]].concat() };
            }
            if ending == Ending::Again && !self.aim.is_lost(ring, &next) {
                meter.count_position();
                self.work += 25 * ring.liftable.len() as u64;
                let wanted = self.aim.need.min(self.best.haul + 1);
                if state.enter(ring, &next, cell, wanted).is_err() {
                    self.state = None;
                }
            }
        }
        self.work += meter.work() - began;
        Ok(None)
    }
}
