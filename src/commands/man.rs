//! `mancala man`: the man pages.

use std::{fs, path::PathBuf};

use clap_mangen::Man;

use crate::{
    exit::{Error, Result, Status},
    output,
};

#[derive(clap::Args)]
pub struct Options {
    /// Write mancala.1 and a page for each command into this folder
    #[arg(long, value_name = "FOLDER")]
    into: Option<PathBuf>,
}

pub fn run(options: &Options, cli: fn() -> clap::Command) -> Result {
    let command = cli().disable_help_subcommand(true);
    match &options.into {
        Some(folder) => {
            fs::create_dir_all(folder)
                .and_then(|()| clap_mangen::generate_to(command, folder))
                .map_err(|error| Error::failed(format!("cannot write into {}: {error}", folder.display())))?
        }
        None => output::print(|out| Man::new(command).render(out))?,
    }
    Ok(Status::Answered)
}
