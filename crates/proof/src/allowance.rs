//! How much the checker may spend.

use std::cell::Cell;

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
}

impl Default for Allowance<'_> {
    fn default() -> Self {
        Self { memory: u64::MAX, generated_moves: u64::MAX, must_stop: &|| false }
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
        charge(&self.generated_moves, 1, self.allowance.generated_moves)
    }

    /// Counts a position that is kept: once in a set that may be in the middle of growing, and once in a queue.
    pub(crate) fn remember(&self, game: &Game) -> Result<(), Rejection> {
        self.hold(2 * size_of_val(game.position().cells()) + 300)
    }

    pub(crate) fn hold(&self, bytes: usize) -> Result<(), Rejection> {
        charge(&self.memory, bytes as u64, self.allowance.memory)
    }
}

fn charge(used: &Cell<u64>, amount: u64, limit: u64) -> Result<(), Rejection> {
    used.update(|used| used + amount);
    (used.get() <= limit).ok_or(Rejection::Undecided)
}
