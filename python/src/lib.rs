//! The native half of `relay_mancala`. Questions come in and reports go out as JSON, which the Python half names.

mod errors;
mod game;
mod rules;
mod solver;
mod survey;
mod waiting;

#[pyo3::pymodule]
mod _native {
    use std::ffi::OsString;

    use pyo3::prelude::*;

    #[pymodule_export]
    use crate::{
        errors::{InputError, StoreError},
        game::Game,
        solver::Solver,
        survey::read_survey,
    };

    /// Runs the `mancala` command, and returns its exit status.
    #[pyfunction]
    fn run_command(py: Python, arguments: Vec<OsString>) -> u8 {
        py.detach(|| relay_mancala::run_command(arguments))
    }
}
