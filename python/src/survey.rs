//! Surveys, with their cells as JSON Lines.

use std::path::PathBuf;

use pyo3::prelude::*;
use relay_mancala::Budget;
use relay_mancala_survey::{Column, Error, Grid, Plan, Store, Subject, Writer, write_json_lines};

use crate::{
    errors::{StoreError, refused},
    rules::{Switches, rules},
    waiting::{duration, interruptibly},
};

#[derive(FromPyObject)]
#[pyo3(from_item_all)]
pub(crate) struct Request {
    store: PathBuf,
    holes: (usize, usize),
    stones: Stones,
    questions: Vec<String>,
    players: Option<usize>,
    strict: bool,
    rules: String,
    switches: Switches,
    total_time: f64,
}

#[derive(FromPyObject)]
enum Stones {
    Range(u64, u64),
    Line(String),
}

fn failed(cause: Error) -> PyErr {
    StoreError::new_err(cause.to_string())
}

pub(crate) fn run(py: Python, request: Request, budget: &Budget) -> PyResult<Vec<u8>> {
    let (preset, rules) = rules(&request.rules, request.switches)?;
    let subject =
        Subject { rules, players: request.players.unwrap_or(preset.players()), strict: request.strict };
    let holes = request.holes.0..=request.holes.1;
    let grid = match request.stones {
        Stones::Range(first, last) => Grid::new(holes, first..=last),
        Stones::Line(line) => line.parse().and_then(|line| Grid::along(holes, line)),
    };
    let questions =
        request.questions.iter().map(|word| word.parse()).collect::<Result<_, _>>().map_err(refused)?;
    let plan = Plan { grid: grid.map_err(refused)?, questions, total_time: duration(request.total_time)? };
    plan.check(subject).map_err(refused)?;
    rules.check(subject.players).map_err(refused)?;
    let surveyed = interruptibly(py, &budget.monitor, || {
        let (writer, mut lines) = (Writer::open(&request.store, subject)?, Vec::new());
        writer.survey(&plan, budget, drop)?;
        write_json_lines(writer.store().every_cell(&plan.grid), Column::ALL, &mut lines).map(|()| lines)
    });
    surveyed?.map_err(failed)
}

/// All recorded cells of a store.
#[pyfunction]
pub(crate) fn read_survey(py: Python, store: PathBuf) -> PyResult<Vec<u8>> {
    let mut lines = Vec::new();
    py.detach(|| write_json_lines(Store::open(&store)?.cells(None), Column::ALL, &mut lines))
        .map_err(failed)?;
    Ok(lines)
}
