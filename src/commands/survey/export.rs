//! `mancala survey export`: maps and files from a store as it stands.

use std::path::PathBuf;

use relay_mancala_survey::{Question, Store};

use super::{files::FileOptions, ranges::Ranges, view};
use crate::{
    exit::{Result, Status},
    output,
};

#[derive(clap::Args)]
#[command(after_help = "Without -n and -k, all that the store holds is exported.")]
pub struct Options {
    /// The store to read
    #[arg(long, value_name = "FILE")]
    store: PathBuf,
    #[command(flatten)]
    ranges: Ranges,
    #[command(flatten)]
    files: FileOptions,
}

pub fn run(options: &Options) -> Result {
    let store = &Store::open(&options.store)?;
    // A store may hold a few cells that lie far apart, with no grid around them.
    let needs_grid = options.ranges.are_given() || !options.files.are_tables() || options.files.json;
    let grid = needs_grid.then(|| options.ranges.grid(store.corners()?)).transpose()?;
    let files = options.files.check(grid.as_ref())?;
    files.spare(store)?;
    files.write(store, grid.as_ref())?;

    if let Some(grid) = &grid {
        let tally = || store.tally(grid, &[Question::Turn, Question::Solve]);
        if options.files.json && !files.take_standard_output() {
            output::print_json(&tally()?)?;
        } else if files.are_none() {
            view::print(store, grid, &tally()?, "")?;
        }
    }
    Ok(Status::Answered)
}
