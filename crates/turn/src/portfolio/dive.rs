//! A greedy dive for lively boards: her own side first, and a jump back when it is stuck.
//!
//! A move from her own side that ends in her trough gains a stone of lead, so those come first, and of them the
//! ones that need no sowing to be found. The dive remembers only its last few boards, so its memory hardly grows
//! with the length of the line. It never proves that there is no line.

use fastrand::Rng;
use relay_mancala_board::{Board, Chains, Ending, Ring};
use relay_mancala_rules::Pick;
use relay_mancala_runtime::{Lease, Meter, Run, Stopped};

use crate::{
    aim::{Aim, Best},
    complete::Verdict,
    portfolio::member::Member,
};

/// How many boards back the dive can return without starting again.
const WINDOW: usize = 64;
/// Dead ends that are put up with, at first, before a jump.
const PATIENCE: u64 = 8;

/// The kinds of move, in the order in which they are tried.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Stage {
    OwnHoming,
    OtherHoming,
    OwnRest,
    OtherRest,
    Spent,
}

struct Frame<B> {
    board: B,
    next_stage: Stage,
    /// Moves still to try, the next one last.
    untried: Vec<u32>,
    homing: Vec<u32>,
}

pub(super) struct Dive<'a, B: Board> {
    ring: &'a Ring,
    aim: Aim,
    start: B,
    /// The frame after `n` moves is at `n % WINDOW`.
    frames: Vec<Frame<B>>,
    line: Vec<u32>,
    /// The fewest moves whose frame is still held.
    floor: usize,
    deepest: usize,
    dead_ends: u64,
    jumps: u32,
    restarts: u64,
    chains: Chains,
    rng: Rng,
    best: Best,
    /// How many moves `best` shares with `line`, so that a record copies only what is new.
    shared: usize,
    lease: Lease,
    is_out_of_memory: bool,
}

impl<'a, B: Board> Dive<'a, B> {
    pub(super) fn new(run: &'a Run, ring: &'a Ring, start: B, aim: Aim, seed: u64) -> Self {
        let mut dive = Self {
            ring,
            aim,
            frames: Vec::new(),
            start,
            line: Vec::new(),
            floor: 0,
            deepest: 0,
            dead_ends: 0,
            jumps: 0,
            restarts: 0,
            chains: Chains::new(ring),
            rng: Rng::with_seed(seed),
            best: Best::default(),
            shared: 0,
            lease: run.lease(),
            is_out_of_memory: false,
        };
        dive.open_frame(&mut dive.start.clone());
        dive
    }

    /// Takes `board` as the one after the current line, leaving some other board in its place.
    fn open_frame(&mut self, board: &mut B) {
        let slot = self.line.len() % WINDOW;
        if slot == self.frames.len() {
            self.is_out_of_memory |= self.lease.grow(board.bytes() + 4 * self.ring.len).is_err();
            self.frames.push(Frame {
                board: board.clone(),
                next_stage: Stage::Spent,
                untried: Vec::new(),
                homing: Vec::new(),
            });
        }
        let frame = &mut self.frames[slot];
        std::mem::swap(&mut frame.board, board);
        frame.next_stage = Stage::OwnHoming;
        frame.untried.clear();
        self.floor = self.floor.max((self.line.len() + 1).saturating_sub(WINDOW));
    }

    fn next_move(&mut self, meter: &mut Meter) -> Result<Option<u32>, Stopped> {
        let ring = self.ring;
        let Frame { board, next_stage, untried, homing } = &mut self.frames[self.line.len() % WINDOW];
        while untried.is_empty() && *next_stage != Stage::Spent {
            let is_own = matches!(next_stage, Stage::OwnHoming | Stage::OwnRest);
            meter.spend(20 + if is_own { ring.holes } else { ring.len } as u64)?;
            if matches!(next_stage, Stage::OwnHoming | Stage::OtherHoming) {
                homing.clear();
                self.chains.homing(ring, board.cells(), if is_own { ring.holes } else { ring.len }, homing);
                untried.extend(homing.iter().filter(|&&cell| (cell < ring.holes as u32) == is_own));
            } else {
                let cells = board.legal_cells(ring).filter(|&cell| (cell < ring.holes) == is_own);
                untried.extend(cells.map(|cell| cell as u32).filter(|cell| !homing.contains(cell)));
            }
            // The nearest homing move disturbs the fewest others, so it nearly always goes first.
            let is_homing = matches!(next_stage, Stage::OwnHoming | Stage::OtherHoming);
            if is_homing && self.rng.u8(..32) > 0 {
                untried.reverse();
            } else {
                self.rng.shuffle(untried);
            }
            *next_stage = match (*next_stage, ring.rules.pick) {
                (Stage::OwnHoming, Pick::Any) => Stage::OtherHoming,
                (Stage::OwnHoming | Stage::OtherHoming, _) => Stage::OwnRest,
                (Stage::OwnRest, Pick::Any) => Stage::OtherRest,
                _ => Stage::Spent,
            };
        }
        Ok(untried.pop())
    }

    /// Steps back from a dead end, and further after each run of them that brought no greater depth.
    fn retreat(&mut self) {
        self.dead_ends += 1;
        let mut steps = 1;
        if self.dead_ends > PATIENCE + self.restarts {
            self.dead_ends = 0;
            self.jumps += 1;
            steps = self.rng.usize(1..=4 * self.jumps as usize);
        }
        match self.line.len().checked_sub(steps).filter(|&depth| depth >= self.floor) {
            Some(depth) => self.line.truncate(depth),
            None => {
                self.line.clear();
                (self.floor, self.deepest, self.jumps) = (0, 0, 0);
                self.restarts += 1;
                self.open_frame(&mut self.start.clone());
            }
        }
        self.shared = self.shared.min(self.line.len());
    }

    fn record(&mut self, haul: u64, cell: u32) {
        self.best.haul = haul;
        self.best.line.truncate(self.shared);
        self.best.line.extend(self.line[self.shared..].iter().chain([&cell]));
        self.shared = self.line.len();
    }
}

impl<B: Board> Member for Dive<'_, B> {
    fn name(&self) -> &'static str {
        "dive"
    }

    fn advance(&mut self, meter: &mut Meter, until: u64) -> Result<Option<Verdict>, Stopped> {
        let ring = self.ring;
        let mut next = B::empty(ring);
        // While it keeps gaining ground, the dive overstays its turn.
        let slice = until.saturating_sub(meter.work());
        let (mut until, at_latest) = (until, until.saturating_add(slice.saturating_mul(4)));
        while meter.work() < until && !self.is_out_of_memory {
            let Some(cell) = self.next_move(meter)? else {
                self.retreat();
                continue;
            };
            next.clone_from(&self.frames[self.line.len() % WINDOW].board);
            let ending = next.play(ring, cell as usize, meter)?;
            if self.aim.is_met(ring, &next, ending) {
                return Ok(Some(Verdict::Line([&self.line[..], &[cell]].concat())));
            }
            if next.haul(ring) > self.best.haul && self.aim.allows(ending) {
                self.record(next.haul(ring), cell);
                until = meter.work().saturating_add(slice).min(at_latest);
            }
            if ending == Ending::Again && !self.aim.is_lost(ring, &next) {
                meter.count_position();
                if self.line.len() == self.line.capacity() {
                    // The best line, and the line that is returned, take as much again.
                    self.is_out_of_memory |= self.lease.grow(16 * self.line.len()).is_err();
                }
                self.line.push(cell);
                if self.line.len() > self.deepest {
                    (self.deepest, self.dead_ends, self.jumps) = (self.line.len(), 0, 0);
                }
                self.open_frame(&mut next);
            }
        }
        Ok(None)
    }

    fn best(&self) -> &Best {
        &self.best
    }
}
