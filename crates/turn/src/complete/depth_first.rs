//! The complete search for a line: depth first, each position once, on any number of threads.
//!
//! Unlike the listing it soon comes to long lines, can pause after any move, and keeps every position. It leaves out
//! only moves that end the turn and can neither meet the aim nor beat the best haul.

use std::sync::{
    Arc, Mutex,
    atomic::{
        AtomicBool, AtomicU64, AtomicUsize,
        Ordering::{Relaxed, SeqCst},
    },
};

use relay_mancala_board::{Board, Chains, Ending, Ring};
use relay_mancala_runtime::{Lease, Meter, OutOfMemory, Run, Stopped};

use super::{
    layers::{Arrival, Shard, hash, locked, share_of, shares},
    verdict::Verdict,
};
use crate::aim::{Aim, Best};

type Boards = Shard<u8, ()>;

/// What the threads of one search have in common.
pub(crate) struct Commons {
    /// The positions that some thread has taken on.
    seen: Box<[Mutex<Option<Boards>>]>,
    /// Memory has run out, and `seen` is left to the other searches.
    has_failed: AtomicBool,
    /// Lines whose last move is yet to be tried, for any thread to take. The empty line stands for the start.
    spare: Mutex<Vec<Vec<u32>>>,
    /// The lines that are spare, or taken and not yet searched to the end. A thread that fails leaves its own open.
    open: AtomicUsize,
    /// While fewer lines than this are open, a thread gives some of its own away.
    wanted: usize,
    /// The work so far, and that of the moves left out: the checker will have to sow those too.
    work: AtomicU64,
}

impl Commons {
    pub(crate) fn new(run: &Run, threads: usize) -> Arc<Self> {
        Arc::new(Self {
            seen: (0..if threads > 1 { shares(run) } else { 1 }).map(|_| Mutex::new(None)).collect(),
            has_failed: AtomicBool::new(false),
            spare: Mutex::new(vec![Vec::new()]),
            open: AtomicUsize::new(1),
            wanted: 2 * threads - 1,
            work: AtomicU64::new(0),
        })
    }

    /// Whether a board is new.
    fn claim(&self, run: &Run, board: &[u8]) -> Result<bool, OutOfMemory> {
        let hash = hash(board);
        let mut held = locked(&self.seen[share_of(hash, self.seen.len())]);
        (!self.has_failed.load(SeqCst)).ok_or(OutOfMemory)?;
        let shard = match &mut *held {
            Some(shard) => shard,
            none => none.insert(Shard::new(run, board.len())?),
        };
        let before = shard.len();
        shard.add(board, &[Arrival { hash: hash as u32, note: () }])?;
        Ok(shard.len() > before)
    }
}

/// One thread's part of the search.
pub(crate) struct DepthFirst<'a, B: Board> {
    run: &'a Run,
    ring: &'a Ring,
    aim: Aim,
    start: B,
    commons: Arc<Commons>,
    /// It has found a line or run out of memory, and leaves its own line open for good.
    has_ended: bool,
    /// The last boards along `line`, each with the place in `untried` at which its moves begin.
    path: Vec<(B, usize)>,
    untried: Vec<u32>,
    /// So many of `untried`, from the first on, were given away.
    given: usize,
    line: Vec<u32>,
    chains: Chains,
    pub(crate) best: Best,
    lease: Lease,
}

impl<'a, B: Board> DepthFirst<'a, B> {
    pub(crate) fn new(run: &'a Run, ring: &'a Ring, start: B, aim: Aim, commons: Arc<Commons>) -> Self {
        let (path, untried, line, best) = Default::default();
        let (chains, lease, has_ended) = (Chains::new(ring), run.lease(), false);
        Self { run, ring, aim, start, commons, has_ended, path, untried, given: 0, line, chains, best, lease }
    }

    /// Searches on until the meter reaches `until`, or there is nothing for this thread to do.
    pub(crate) fn search(&mut self, meter: &mut Meter, until: u64) -> Result<Option<Verdict>, Stopped> {
        let (ring, began, mut left_out) = (self.ring, meter.work(), 0);
        let mut next = B::empty(ring);
        while !self.has_ended && meter.work() < until {
            let Some(&(ref board, first)) = self.path.last() else {
                if self.take_spare(meter)? {
                    continue;
                }
                break;
            };
            let Some(&cell) = self.untried[first.max(self.given)..].last() else {
                self.leave();
                continue;
            };
            next.clone_from(board);
            let ending = next.play(ring, cell as usize, meter)?;
            meter.spend(if ending == Ending::Again { 100 + 4 * ring.len as u64 } else { 0 })?;
            // Nothing can stop it from here on, so a search that is resumed skips no move.
            self.untried.pop();
            if self.aim.is_met(ring, &next, ending) {
                self.has_ended = true;
                return Ok(Some(Verdict::Line([&self.line[..], &[cell]].concat())));
            }
            if next.haul(ring) > self.best.haul && self.aim.allows(ending) {
                self.best = Best { haul: next.haul(ring), line: [&self.line[..], &[cell]].concat() };
            }
            if ending == Ending::Again && !self.aim.is_lost(ring, &next) {
                meter.count_position();
                left_out += 25 * ring.liftable.len() as u64;
                self.enter(&next, cell).unwrap_or_else(|OutOfMemory| self.give_up());
            }
        }
        self.commons.work.fetch_add(meter.work() - began + left_out, Relaxed);
        Ok((self.commons.open.load(SeqCst) == 0).then(|| Verdict::refuted(self.commons.work.load(Relaxed))))
    }

    fn give_up(&mut self) {
        self.commons.has_failed.store(true, SeqCst);
        self.commons.seen.iter().for_each(|shard| *locked(shard) = None);
        (self.has_ended, self.path, self.untried, self.lease) =
            (true, Vec::new(), Vec::new(), self.run.lease());
    }

    /// Begins a path with a spare line, if there is one.
    fn take_spare(&mut self, meter: &mut Meter) -> Result<bool, Stopped> {
        let Some(line) = locked(&self.commons.spare).pop() else { return Ok(false) };
        self.line = line;
        let (last, mut board) = (self.line.pop(), self.start.clone());
        for &cell in &self.line {
            board.play(self.ring, cell as usize, meter)?;
        }
        self.push(board, 0).unwrap_or_else(|OutOfMemory| self.give_up());
        self.untried.retain(|&cell| last.is_none_or(|last| cell == last));
        Ok(true)
    }

    /// Puts a board on the path, with its moves that keep the turn or may bring her haul to `wanted`.
    fn push(&mut self, board: B, wanted: u64) -> Result<(), OutOfMemory> {
        self.lease.grow(2 * board.bytes())?;
        self.lease.reserve(&mut self.untried, self.ring.len)?;
        let first = self.untried.len();
        self.chains.worth_sowing(self.ring, board.cells(), wanted, &mut self.untried);
        self.untried[first..].sort_unstable();
        self.untried[first..].reverse();
        self.path.push((board, first));
        Ok(())
    }

    fn enter(&mut self, board: &B, cell: u32) -> Result<(), OutOfMemory> {
        if self.commons.claim(self.run, bytemuck::cast_slice(&board.cells()[..self.ring.len]))? {
            self.push(board.clone(), self.aim.need.min(self.best.haul + 1))?;
            self.line.push(cell);
            if self.commons.open.load(Relaxed) < self.commons.wanted && self.given < self.untried.len() {
                self.give_away();
            }
        }
        Ok(())
    }

    fn leave(&mut self) {
        let (board, first) = self.path.pop().expect("there is a board to leave");
        self.lease.shrink(2 * board.bytes());
        self.untried.truncate(first);
        self.given = self.given.min(first);
        self.line.pop();
        if self.path.is_empty() {
            self.commons.open.fetch_sub(1, SeqCst);
        }
    }

    /// Gives away the untried move that lies nearest the start, and so has the most behind it.
    fn give_away(&mut self) {
        let later_boards = self.path.len() - self.path.partition_point(|&(_, first)| first <= self.given);
        let line = [&self.line[..self.line.len() - later_boards], &[self.untried[self.given]]].concat();
        self.given += 1;
        self.commons.open.fetch_add(1, SeqCst);
        locked(&self.commons.spare).push(line);
    }
}
