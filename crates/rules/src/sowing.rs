//! Plain sowing: the definition of a move.

use std::mem;

use serde::Serialize;

use crate::{Capture, Game, Hole, IllegalMove, Player, Position, Relay, Troughs};

/// One handful, from the hole where it is lifted to the cell of its last stone.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
pub struct Lift {
    /// The cell that is emptied.
    pub from: usize,
    /// How many stones it held.
    pub stones: u64,
    /// The cell that receives the last of them.
    pub to: usize,
}

/// Where the last stone of a move fell.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "kebab-case")]
pub enum Landing {
    /// In the mover's trough.
    OwnTrough,
    /// In another player's trough.
    OtherTrough,
    /// In an empty hole.
    EmptyHole,
    /// In a hole that held stones, with relays off.
    OccupiedHole,
}

/// How a move ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
pub struct Played {
    /// Where its last stone fell.
    pub landing: Landing,
    /// The stones banked by a capture, that last stone included.
    pub captured: u64,
    /// Whether the turn is still hers: the last stone fell into her trough and she need not pass.
    pub again: bool,
}

impl Played {
    /// The hole whose stones were captured, if any were, given the move's last lift and its board.
    pub fn robbed(self, last: Lift, board: &Position) -> Option<Hole> {
        (self.captured > 1).then(|| board.hole_at(facing(board, last.to)))?
    }
}

/// The cell across the board from a hole's, with two players.
fn facing(board: &Position, cell: usize) -> usize {
    2 * board.holes() - cell
}

/// A move under way. Each item is one lift; [`finish`](Self::finish) completes the move.
/// Dropping it instead leaves the game in the middle of the move.
#[derive(Debug)]
#[must_use = "the move is not complete until it is finished"]
pub struct Sowing<'a> {
    game: &'a mut Game,
    /// The cell to lift next or, once the move has landed, that of its last stone.
    cell: usize,
    /// The side of that cell.
    seat: usize,
    landing: Option<Landing>,
}

impl Game {
    /// Plays a move, relays and all. An illegal move changes nothing.
    pub fn play(&mut self, hole: Hole) -> Result<Played, IllegalMove> {
        Ok(self.begin(hole)?.finish())
    }

    /// Begins a move that can be watched, or given up, lift by lift.
    pub fn begin(&mut self, hole: Hole) -> Result<Sowing<'_>, IllegalMove> {
        if self.is_over() {
            return Err(IllegalMove::GameOver(hole));
        }
        let cell = self.cell_to_lift(hole)?;
        Ok(Sowing { game: self, cell, seat: hole.side.seat(), landing: None })
    }
}

impl Sowing<'_> {
    /// The stones as they lie after the lifts so far.
    pub fn position(&self) -> &Position {
        &self.game.position
    }

    /// Sows what is left of the move, captures, and hands the turn on.
    pub fn finish(mut self) -> Played {
        let landing = loop {
            match self.landing {
                Some(landing) => break landing,
                None => self.lift(),
            };
        };
        let captured = if landing == Landing::EmptyHole { self.capture() } else { 0 };
        Played { landing, captured, again: self.game.hand_over(landing == Landing::OwnTrough) }
    }

    fn lift(&mut self) -> Lift {
        let from = self.cell;
        let stones = mem::take(&mut self.game.position.cells[from]);
        self.sow(stones);

        let position = &self.game.position;
        self.landing = if self.cell == position.trough_cell(position.mover) {
            Some(Landing::OwnTrough)
        } else if self.cell == position.trough_cell(Player::new(self.seat)) {
            Some(Landing::OtherTrough)
        } else if position.cells[self.cell] == 1 {
            Some(Landing::EmptyHole)
        } else {
            (self.game.rules().relay == Relay::Off).then_some(Landing::OccupiedHole)
        };
        Lift { from, stones, to: self.cell }
    }

    /// Drops `stones` one to a cell after the current cell, and moves on to the cell of the last.
    fn sow(&mut self, stones: u64) {
        let every_trough = self.game.rules().troughs == Troughs::All;
        let position = &mut self.game.position;
        let (players, holes, mover) = (position.players(), position.holes(), position.mover.seat());
        let receiving = |seat: usize| holes + usize::from(every_trough || seat == mover);

        // Whole laps come first and all at once, as a hand can hold 10^17 stones.
        let lap = (players * holes + if every_trough { players } else { 1 }) as u64;
        let laps = (stones - 1) / lap;
        if laps > 0 {
            for seat in 0..players {
                position.cells[seat * (holes + 1)..][..receiving(seat)]
                    .iter_mut()
                    .for_each(|count| *count += laps);
            }
        }

        let mut hand = (stones - laps * lap) as usize;
        let (mut seat, mut index) = (self.seat, self.cell - self.seat * (holes + 1) + 1);
        loop {
            let (first, dropped) = (seat * (holes + 1) + index, hand.min(receiving(seat) - index));
            position.cells[first..first + dropped].iter_mut().for_each(|count| *count += 1);
            hand -= dropped;
            if hand == 0 {
                (self.seat, self.cell) = (seat, first + dropped - 1);
                return;
            }
            (seat, index) = (if seat + 1 < players { seat + 1 } else { 0 }, 0);
        }
    }

    fn capture(&mut self) -> u64 {
        let rule = self.game.rules().capture;
        let position = &mut self.game.position;
        if rule == Capture::None || self.seat != position.mover.seat() {
            return 0;
        }
        let facing = facing(position, self.cell);
        if rule == Capture::Occupied && position.cells[facing] == 0 {
            return 0;
        }
        let captured = mem::take(&mut position.cells[self.cell]) + mem::take(&mut position.cells[facing]);
        let trough = position.trough_cell(position.mover);
        position.cells[trough] += captured;
        captured
    }
}

impl Iterator for Sowing<'_> {
    type Item = Lift;

    fn next(&mut self) -> Option<Lift> {
        self.landing.is_none().then(|| self.lift())
    }
}
