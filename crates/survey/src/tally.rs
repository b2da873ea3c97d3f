//! How many cells of each kind a grid has.

use serde::Serialize;

use crate::{Error, Grid, Question, Shade, Store};

/// A grid in figures.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct Tally {
    /// All its cells.
    pub cells: u64,
    /// Those in which every question asked has its answer.
    pub decided: u64,
    /// Those that no run has come to.
    pub untried: u64,
    #[serde(serialize_with = "by_name")]
    shades: [u64; Shade::ALL.len()],
}

fn by_name<S: serde::Serializer>(shades: &[u64], serializer: S) -> Result<S::Ok, S::Error> {
    serializer.collect_map(Shade::ALL.iter().zip(shades))
}

impl Tally {
    /// The cells of one shade. Untried ones are open.
    pub fn of(&self, shade: Shade) -> u64 {
        self.shades[shade as usize]
    }
}

impl Store {
    /// Counts the cells of a grid.
    pub fn tally(&self, grid: &Grid, questions: &[Question]) -> Result<Tally, Error> {
        let cells = grid.size();
        let mut tally = Tally { cells, decided: 0, untried: cells, shades: Default::default() };
        for cell in self.cells(Some(grid)) {
            let cell = cell?;
            tally.untried -= 1;
            tally.decided += u64::from(questions.iter().all(|&question| cell.is_decided(question)));
            tally.shades[cell.verdict().shade() as usize] += 1;
        }
        tally.shades[Shade::Open as usize] += tally.untried;
        Ok(tally)
    }
}
