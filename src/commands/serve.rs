//! `mancala serve`: the explorer in the browser.

use std::{io::Write, path::PathBuf};

use relay_mancala_survey::Store;
use relay_mancala_web::Explorer;

use crate::{
    exit::{Error, Result, Status},
    options::BudgetOptions,
    output,
};

#[derive(clap::Args)]
pub struct Options {
    /// The port on 127.0.0.1; 0 takes any free one
    #[arg(long, value_name = "N", default_value = "6464")]
    port: u16,
    /// Show this survey store in the atlas
    #[arg(long, value_name = "FILE")]
    store: Option<PathBuf>,
    #[command(flatten)]
    budget: BudgetOptions,
}

pub fn run(options: &Options) -> Result {
    let store = options.store.as_deref().map(Store::open).transpose().map_err(Error::bad_input)?;
    let explorer = Explorer::bind(options.port, options.budget.budget(), store).map_err(|error| {
        Error::failed(format!("cannot listen on port {}: {error}; choose another with --port", options.port))
    })?;
    output::print(|out| writeln!(out, "The explorer is at http://{}/ (Ctrl-C ends it)", explorer.address()))?;
    explorer.run().map_err(|error| Error::failed(format!("the server stopped: {error}")))?;
    Ok(Status::Answered)
}
