//! A goal, restated for a tuned board whose troughs start empty.

use std::sync::Arc;

use relay_mancala_board::{Board, Ending, Ring};
use relay_mancala_proof::{Goal, WindowFloors};
use relay_mancala_rules::Position;

/// The line that has banked the most so far.
#[derive(Clone, Debug, Default)]
pub struct Best {
    /// What it banks.
    pub haul: u64,
    /// Its cells, in the mover's frame.
    pub line: Vec<u32>,
}

/// What a line must achieve.
#[derive(Clone)]
pub struct Aim {
    strict: bool,
    /// The stones in holes at the start.
    pub(crate) stones: u64,
    /// The stones that she must bank. With two or more rivals this is only a lower bound.
    pub(crate) need: u64,
    /// With two or more rivals: by how much she starts ahead of the lead that she wants over each, in turn order.
    surplus: Vec<i64>,
    /// With one rival: what she is sure to bank later counts too.
    floors: Option<Arc<WindowFloors>>,
}

impl Aim {
    /// The aim of meeting a goal.
    pub fn new(position: &Position, goal: Goal) -> Self {
        let stones = position.stones_left();
        let banking = |need| Self { strict: goal.strict, stones, need, surplus: Vec::new(), floors: None };
        match goal.target {
            Some(target) => banking(target.saturating_sub(position.trough(position.mover()))),
            None if position.players() == 1 => banking(stones),
            None => Self { strict: goal.strict, ..Self::securing(position, 1) },
        }
    }

    /// The aim of making sure of a final lead of at least `lead`, for two or more players.
    pub fn securing(position: &Position, lead: i64) -> Self {
        let (mover, stones) = (position.mover(), position.stones_left());
        let rivals = std::iter::successors(Some(mover), |&player| Some(position.after(player)))
            .take(position.players())
            .skip(1);
        let over = |rival| position.trough(mover) as i64 - position.trough(rival) as i64 - lead;
        let mut surplus: Vec<i64> = rivals.map(over).collect();
        // At best, the stones that she does not bank spread evenly over the others' troughs.
        let shortfall = stones as i64 - surplus.iter().sum::<i64>();
        let need =
            u64::try_from(shortfall).map_or(0, |shortfall| shortfall.div_ceil(position.players() as u64));
        if surplus.len() == 1 {
            surplus.clear();
        }
        Self { strict: false, stones, need, surplus, floors: None }
    }

    /// The same aim, also met once her floor makes up what her haul lacks, if she has one rival. A search may overlook
    /// such a line, so it refutes only the plain aim.
    pub fn with_floors(self, floors: Option<Arc<WindowFloors>>) -> Self {
        Self { floors: floors.filter(|_| self.surplus.is_empty()), ..self }
    }

    /// What she is sure to bank after a line that ends so, if that could be enough.
    #[inline]
    fn floor<B: Board>(&self, ring: &Ring, board: &B, ending: Ending) -> u64 {
        let near =
            self.floors.as_ref().filter(|floors| board.haul(ring) + 2 * floors.width() as u64 >= self.need);
        near.map_or(0, |floors| {
            floors.of_seat(0, |cell| board.get(cell))[usize::from(ending != Ending::Again)].into()
        })
    }

    /// The stones that have gone into any trough.
    #[inline]
    pub(crate) fn banked<B: Board>(&self, ring: &Ring, board: &B) -> u64 {
        (0..ring.players).map(|seat| board.get(ring.trough(seat))).sum()
    }

    /// The stones still in holes.
    #[inline]
    fn left<B: Board>(&self, ring: &Ring, board: &B) -> u64 {
        self.stones - self.banked(ring, board)
    }

    /// Her surplus over the rival who is closest.
    fn least_surplus<B: Board>(&self, ring: &Ring, board: &B) -> i64 {
        let over = |(seat, surplus): (usize, &i64)| {
            surplus + board.haul(ring) as i64 - board.get(ring.trough(seat)) as i64
        };
        (1..).zip(&self.surplus).map(over).min().unwrap_or(i64::MAX)
    }

    /// Whether a line may end so.
    #[inline]
    pub(crate) fn allows(&self, ending: Ending) -> bool {
        !(self.strict && ending == Ending::Over)
    }

    /// Whether a line that ends so, on this board, meets the aim.
    #[inline]
    pub(crate) fn is_met<B: Board>(&self, ring: &Ring, board: &B, ending: Ending) -> bool {
        board.haul(ring) + self.floor(ring, board, ending) >= self.need
            && self.allows(ending)
            && (self.surplus.is_empty() || self.least_surplus(ring, board) >= self.left(ring, board) as i64)
    }

    /// Whether even all the stones left would not be enough.
    #[inline]
    pub(crate) fn is_lost<B: Board>(&self, ring: &Ring, board: &B) -> bool {
        let left = self.left(ring, board);
        board.haul(ring) + left < self.need || self.least_surplus(ring, board) < -(left as i64)
    }
}
