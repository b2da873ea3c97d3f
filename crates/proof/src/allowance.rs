//! How much the checker may spend.

use std::{cell::Cell, ops::Range, sync::Mutex};

use relay_mancala_rules::{Game, Hole, Played, Sowing};

use crate::Rejection;

/// The checker's budget. The default has no limits.
#[derive(Clone, Copy)]
pub struct Allowance<'a> {
    /// Bytes for the positions that it remembers.
    pub memory: u64,
    /// Moves that it may generate itself. The moves that a proof lists are free.
    pub generated_moves: u64,
    /// Asked every so often; true ends the check.
    pub must_stop: &'a dyn Fn() -> bool,
    /// Runs a job once on each thread that the check may use, and returns when all are done.
    pub on_each_thread: &'a dyn Fn(&(dyn Fn() + Sync)),
}

impl Default for Allowance<'_> {
    fn default() -> Self {
        Self {
            memory: u64::MAX,
            generated_moves: u64::MAX,
            must_stop: &|| false,
            on_each_thread: &|job| job(),
        }
    }
}

/// What one check has used of its allowance.
pub(crate) struct Meter<'a> {
    allowance: &'a Allowance<'a>,
    memory: Cell<u64>,
    generated_moves: Cell<u64>,
    cells_since_asking: Cell<u64>,
}

/// Cells sown between two questions to `must_stop`: well under a millisecond.
const CELLS_BETWEEN_QUESTIONS: u64 = 200_000;
/// Threads take items in parcels of this many.
const PARCEL: usize = 256;
/// Fewer parcels than this are done sooner than threads are started.
const SOLO_PARCELS: usize = 4;

impl<'a> Meter<'a> {
    pub(crate) fn new(allowance: &'a Allowance<'a>) -> Self {
        Self {
            allowance,
            memory: Cell::new(0),
            generated_moves: Cell::new(0),
            cells_since_asking: Cell::new(0),
        }
    }

    /// Finishes a move. On a large board one move can outlast the whole allowance.
    pub(crate) fn finish(&self, mut sowing: Sowing<'_>) -> Result<Played, Rejection> {
        let cells = sowing.position().cells().len() as u64;
        sowing.by_ref().try_for_each(|_| self.pass_over(cells))?;
        Ok(sowing.finish())
    }

    pub(crate) fn pass_over(&self, cells: u64) -> Result<(), Rejection> {
        self.cells_since_asking.update(|sown| sown + cells + 50);
        if self.cells_since_asking.get() > CELLS_BETWEEN_QUESTIONS {
            self.cells_since_asking.set(0);
            if (self.allowance.must_stop)() {
                return Err(Rejection::Undecided);
            }
        }
        Ok(())
    }

    /// Plays a legal move that the checker thought of itself.
    pub(crate) fn try_move(&self, game: &Game, hole: Hole) -> Result<(Game, Played), Rejection> {
        self.generate()?;
        let mut next = game.clone();
        let played = self.finish(next.begin(hole).expect("the move was listed as legal"))?;
        Ok((next, played))
    }

    /// Counts a lift that is taken back on a board of this size, as it may be where a move began.
    pub(crate) fn generate_lift(&self, game: &Game) -> Result<(), Rejection> {
        self.generate().and(self.pass_over(game.position().cells().len() as u64))
    }

    /// Counts a move that the checker thought of itself.
    pub(crate) fn generate(&self) -> Result<(), Rejection> {
        self.generate_many(1)
    }

    pub(crate) fn generate_many(&self, moves: usize) -> Result<(), Rejection> {
        charge(&self.generated_moves, moves as u64, self.allowance.generated_moves)
    }

    /// Shares small items out among the threads, and returns what `job` makes of each parcel, in any order.
    pub(crate) fn in_parcels<T: Send>(
        &self,
        items: Range<usize>,
        job: impl Fn(Range<usize>) -> T + Sync,
    ) -> Result<Vec<T>, Rejection> {
        self.pass_over(100 * items.len() as u64)?;
        if items.len() < SOLO_PARCELS * PARCEL {
            return Ok(vec![job(items)]);
        }
        let (firsts, done) = (Mutex::new(items.clone().step_by(PARCEL)), Mutex::new(Vec::new()));
        let next = || firsts.lock().expect("no holder panics").next();
        (self.allowance.on_each_thread)(&|| {
            while let Some(first) = next() {
                let made = job(first..items.end.min(first + PARCEL));
                done.lock().expect("no holder panics").push(made);
            }
        });
        let done = done.into_inner().expect("no holder panics");
        // Nothing rests on the caller's threads: a parcel that none of them took is not passed over.
        (done.len() == items.len().div_ceil(PARCEL)).then_some(done).ok_or(Rejection::Undecided)
    }

    /// Counts a position that is kept: once in a set that may be in the middle of growing, and once in a queue.
    pub(crate) fn remember(&self, game: &Game) -> Result<(), Rejection> {
        self.hold(2 * size_of_val(game.position().cells()) + 300)
    }

    pub(crate) fn hold(&self, bytes: usize) -> Result<(), Rejection> {
        charge(&self.memory, bytes as u64, self.allowance.memory)
    }

    pub(crate) fn release(&self, bytes: usize) {
        self.memory.update(|used| used - bytes as u64);
    }

    pub(crate) fn free_memory(&self) -> u64 {
        self.allowance.memory.saturating_sub(self.memory.get())
    }

    /// Adds to a list whose whole capacity is held.
    pub(crate) fn push<T>(&self, list: &mut Vec<T>, item: T) -> Result<(), Rejection> {
        if list.len() == list.capacity() {
            let more = list.len() / 2 + 4;
            self.hold(more * size_of::<T>())?;
            list.reserve_exact(more);
        }
        list.push(item);
        Ok(())
    }
}

fn charge(used: &Cell<u64>, amount: u64, limit: u64) -> Result<(), Rejection> {
    used.update(|used| used + amount);
    (used.get() <= limit).ok_or(Rejection::Undecided)
}
