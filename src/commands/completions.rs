//! `mancala completions`: a completion script for a shell.

use std::io::Write;

use clap_complete::Shell;

use crate::{
    exit::{Result, Status},
    output,
};

#[derive(clap::Args)]
pub struct Options {
    /// The shell to complete for
    shell: Shell,
}

pub fn run(options: &Options, cli: fn() -> clap::Command) -> Result {
    // The generator panics on a closed pipe, so it writes to memory.
    let mut script = Vec::new();
    clap_complete::generate(options.shell, &mut cli(), "mancala", &mut script);
    output::print(|out| out.write_all(&script))?;
    Ok(Status::Answered)
}
