//! A row, column or line of a survey as an OEIS b-file: an index and a term on each line.

use std::{io::Write, str::FromStr};

use relay_mancala_rules::InputError;
use relay_mancala_solver::Answer;

use crate::{Board, Cell, Diagonal, Error, Grid, Question, Shard, Store, Value, finding::by_word};

/// What a b-file lists.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Sequence {
    /// The K of a row, or the N of a column or line, that have no one-turn win. They are numbered from 1.
    NoOneTurnWin,
    /// The most that a first turn banks, indexed by K or N.
    Most,
    /// The fewest moves of a one-turn win, or -1 where there is none, indexed by K or N.
    Shortest,
    /// The margin, indexed by K or N.
    Margin,
    /// The number of lines that win in one turn, indexed by K or N.
    Lines,
    /// The number of positions in the first turn, indexed by K or N.
    Positions,
}

impl Sequence {
    /// The question that gives its terms.
    pub fn question(self) -> Question {
        match self {
            Self::NoOneTurnWin => Question::Turn,
            Self::Most => Question::Most,
            Self::Shortest => Question::Shortest,
            Self::Margin => Question::Margin,
            Self::Lines => Question::Lines,
            Self::Positions => Question::Positions,
        }
    }

    fn word(self) -> &'static str {
        if self == Self::NoOneTurnWin { "no-one-turn-win" } else { self.question().word() }
    }
}

impl FromStr for Sequence {
    type Err = InputError;

    fn from_str(text: &str) -> Result<Self, InputError> {
        by_word(
            text,
            &[Self::NoOneTurnWin, Self::Most, Self::Shortest, Self::Margin, Self::Lines, Self::Positions],
            Self::word,
        )
    }
}

/// A sequence along one row, column or line.
#[derive(Clone, Debug)]
pub struct BFile {
    sequence: Sequence,
    line: Grid,
}

impl BFile {
    /// Refuses a grid that is more than one row, column or line, or a list that would lack its beginning.
    pub fn new(sequence: Sequence, grid: &Grid) -> Result<Self, Error> {
        if grid.rows() > 1 && grid.columns() > 1 && grid.diagonal().is_none() {
            return Err(Error::NotALine("give one value for -n or for -k, or a line such as -k 2N+2"));
        }
        let file = Self { sequence, line: grid.with_shard(Shard::WHOLE) };
        let first = Board { holes: *grid.holes().start(), stones: *grid.stones().start() };
        let has_earlier = |line: Diagonal| first.holes > 1 && line.stones(first.holes - 1) > 0;
        if sequence == Sequence::NoOneTurnWin && grid.diagonal().map_or(file.place(first) != 1, has_earlier) {
            return Err(Error::NotALine("to number the boards with no one-turn win, it must begin at 1"));
        }
        Ok(file)
    }

    /// Writes the terms up to the first open one, and returns the board of that.
    pub fn write(&self, store: &Store, mut sink: impl Write) -> Result<Option<Board>, Error> {
        let mut listed = 0;
        for cell in store.every_cell(&self.line) {
            let cell = cell?;
            let place = self.place(cell.board);
            if !cell.is_decided(self.sequence.question()) {
                return Ok(Some(cell.board));
            } else if self.sequence != Sequence::NoOneTurnWin {
                writeln!(sink, "{place} {}", self.measure(&cell))?;
            } else if cell.verdict().one_turn == Answer::No {
                listed += 1;
                writeln!(sink, "{listed} {place}")?;
            }
        }
        Ok(None)
    }

    fn measure(&self, cell: &Cell) -> Value {
        cell.answer(self.sequence.question()).map_or(Value::Number(-1), |(value, _)| value)
    }

    fn place(&self, board: Board) -> u64 {
        if self.line.rows() == 1 && self.line.diagonal().is_none() {
            board.stones
        } else {
            board.holes as u64
        }
    }
}
