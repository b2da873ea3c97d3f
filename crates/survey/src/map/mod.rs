//! A grid as a picture: K runs to the right and N upwards.

mod png;
mod scene;
mod svg;

use std::ops::RangeInclusive;

use crate::{Error, Grid, MAX_MAP_SIDE, Shade, Shard, Store, Subject, Verdict};

/// The shade of every cell of a grid.
#[derive(Clone, Debug)]
pub struct Map {
    subject: Subject,
    grid: Grid,
    /// Row by row.
    shades: Vec<Shade>,
}

impl Map {
    /// Refuses a grid that is a line, or too large to draw.
    pub fn check_size(grid: &Grid) -> Result<(), Error> {
        grid.diagonal().is_none().ok_or(Error::MapOfDiagonal)?;
        (grid.rows().max(grid.columns()) <= MAX_MAP_SIDE).ok_or(Error::MapSize(grid.rows(), grid.columns()))
    }

    /// The map of a grid's two ranges, whatever its shard.
    pub fn new(store: &Store, grid: &Grid) -> Result<Self, Error> {
        let grid = grid.with_shard(Shard::WHOLE);
        Self::of_verdicts(store.subject(), &grid, store.every_cell(&grid).map(|cell| Ok(cell?.verdict())))
    }

    /// The map of a whole grid, from the verdict of each cell, row by row.
    pub fn of_verdicts(
        subject: Subject,
        grid: &Grid,
        verdicts: impl Iterator<Item = Result<Verdict, Error>>,
    ) -> Result<Self, Error> {
        Self::check_size(grid)?;
        let mut shades = Vec::with_capacity(grid.size() as usize);
        for verdict in verdicts {
            shades.push(verdict?.shade());
        }
        Ok(Self { subject, grid: grid.clone(), shades })
    }

    /// Each N with the shades of its row, from the top of the map down.
    pub fn rows(&self) -> impl Iterator<Item = (usize, &[Shade])> {
        self.grid.holes().rev().zip(self.shades.rchunks(self.grid.columns() as usize))
    }

    /// The K to write along the axis, if a label takes the room of `label_columns` columns.
    pub fn stone_ticks(&self, label_columns: u64) -> impl Iterator<Item = u64> + use<> {
        ticks(self.grid.stones(), label_columns)
    }

    fn count(&self, shade: Shade) -> usize {
        self.shades.iter().filter(|&&other| other == shade).count()
    }
}

/// The first of a range, then round numbers, all at least `room` apart.
fn ticks(range: RangeInclusive<u64>, room: u64) -> impl Iterator<Item = u64> {
    let round_steps = (0..).flat_map(|power| [1, 2, 5].map(|digit| digit * 10_u64.pow(power)));
    let step = round_steps.into_iter().find(|&step| step >= room).expect("the steps have no end");
    let first = *range.start();
    range.filter(move |&tick| tick == first || tick % step == 0 && tick >= first + room)
}
