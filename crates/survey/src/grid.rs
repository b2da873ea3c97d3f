//! Rectangles and lines of start boards, and how they are dealt to shards.

use std::{ops::RangeInclusive, str::FromStr};

use relay_mancala_rules::Position;

use crate::{Board, Diagonal, Error, MAX_CELLS};

/// One of several equal parts of a grid, written `I/N` with I from 1 to N.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Shard {
    index: u32,
    count: u32,
}

impl Shard {
    /// The only part of an undivided grid.
    pub const WHOLE: Self = Self { index: 0, count: 1 };

    /// Whether the thing with this number is its to do.
    pub(crate) fn takes(self, number: u64) -> bool {
        number % u64::from(self.count) == u64::from(self.index)
    }

    /// How many cells of its row lie between `board` and the next one of this shard.
    ///
    /// Each row is dealt round like cards, from a scattered start, since hard cells lie along straight lines.
    /// Shards that ran under different releases must still fit together, so this must never change.
    fn gap_after(self, board: Board) -> u64 {
        let start = (board.holes as u64).wrapping_mul(0x9E37_79B9_7F4A_7C15) >> 48;
        let count = u64::from(self.count);
        (u64::from(self.index) + count - (start + board.stones) % count) % count
    }
}

impl FromStr for Shard {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        let (number, count) = text.split_once('/').ok_or(Error::Shard)?;
        match (number.trim().parse::<u32>(), count.trim().parse()) {
            (Ok(number), Ok(count)) if (1..=count).contains(&number) => Ok(Self { index: number - 1, count }),
            _ => Err(Error::Shard),
        }
    }
}

/// All boards with N and K in two ranges or on a line, or one shard of them.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Grid {
    holes: RangeInclusive<usize>,
    stones: RangeInclusive<u64>,
    diagonal: Option<Diagonal>,
    shard: Shard,
}

impl Grid {
    /// A grid within the limits.
    pub fn new(holes: RangeInclusive<usize>, stones: RangeInclusive<u64>) -> Result<Self, Error> {
        for (low, high) in [(*holes.start() as u64, *holes.end() as u64), (*stones.start(), *stones.end())] {
            (low <= high).ok_or(Error::EmptyRange(low, high))?;
        }
        Position::start(1, *holes.start(), *stones.start())?;
        Position::start(1, *holes.end(), *stones.end())?;
        let grid = Self { holes, stones, diagonal: None, shard: Shard::WHOLE };
        let cells = grid.rows() * grid.columns();
        (cells <= MAX_CELLS).ok_or(Error::GridSize(cells))?;
        Ok(grid)
    }

    /// The boards of a line within a range of N, from the first that has stones.
    pub fn along(holes: RangeInclusive<usize>, diagonal: Diagonal) -> Result<Self, Error> {
        let last = *Self::new(holes.clone(), 1..=1)?.holes.end();
        let first =
            holes.into_iter().find(|&holes| diagonal.stones(holes) > 0).ok_or(Error::EmptyDiagonal)?;
        Position::start(1, last, diagonal.stones(last))?;
        let stones = diagonal.stones(first)..=diagonal.stones(last);
        Ok(Self { holes: first..=last, stones, diagonal: Some(diagonal), shard: Shard::WHOLE })
    }

    /// The line that it runs along, unless it is a rectangle.
    pub fn diagonal(&self) -> Option<Diagonal> {
        self.diagonal
    }

    /// The range of K at one N.
    pub(crate) fn stones_at(&self, holes: usize) -> RangeInclusive<u64> {
        self.diagonal.map_or(self.stones(), |line| line.stones(holes)..=line.stones(holes))
    }

    /// The same boards, but only those of one shard.
    pub fn with_shard(&self, shard: Shard) -> Self {
        Self { shard, ..self.clone() }
    }

    /// The range of N.
    pub fn holes(&self) -> RangeInclusive<usize> {
        self.holes.clone()
    }

    /// The range of K.
    pub fn stones(&self) -> RangeInclusive<u64> {
        self.stones.clone()
    }

    /// How many values N takes.
    pub fn rows(&self) -> u64 {
        (self.holes.end() - self.holes.start() + 1) as u64
    }

    /// How many values K takes.
    pub fn columns(&self) -> u64 {
        self.stones.end() - self.stones.start() + 1
    }

    /// The number of boards.
    pub fn size(&self) -> u64 {
        self.holes().map(|holes| self.row(holes).count() as u64).sum()
    }

    /// The boards, in order.
    pub fn boards(&self) -> impl Iterator<Item = Board> {
        self.holes().flat_map(|holes| self.row(holes).map(move |stones| Board { holes, stones }))
    }

    /// Whether a board is one of them.
    pub fn contains(&self, board: Board) -> bool {
        self.holes.contains(&board.holes)
            && self.stones_at(board.holes).contains(&board.stones)
            && self.shard.gap_after(board) == 0
    }

    fn row(&self, holes: usize) -> impl Iterator<Item = u64> + use<> {
        let (first, last) = self.stones_at(holes).into_inner();
        let gap = self.shard.gap_after(Board { holes, stones: first });
        (first + gap..=last).step_by(self.shard.count as usize)
    }
}
