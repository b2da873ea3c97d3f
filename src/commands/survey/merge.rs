//! `mancala survey merge`: shards, or any stores about one game, into one.

use std::{io::Write, path::PathBuf};

use indicatif::{ProgressBar, ProgressFinish};
use relay_mancala_survey::{Merged, Recheck, merge};

use crate::{
    exit::{Result, Status},
    interrupt,
    options::BudgetOptions,
    output,
    view::words::{counted, grouped},
};

#[derive(clap::Args)]
pub struct Options {
    /// The store to add to, which need not exist
    #[arg(long, value_name = "FILE")]
    store: PathBuf,
    /// The stores to take from
    #[arg(value_name = "SHARD", required = true)]
    sources: Vec<PathBuf>,
    /// Check only the kept proofs, and do not search for the cheap answers again
    #[arg(long)]
    kept_only: bool,
    /// Print the summary as one JSON object
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    budget: BudgetOptions,
}

pub fn run(options: &Options) -> Result {
    let recheck = if options.kept_only { Recheck::KeptProofs } else { Recheck::All };
    let (budget, spinner) =
        (options.budget.budget(), ProgressBar::new_spinner().with_finish(ProgressFinish::AndClear));
    let show = |so_far| spinner.set_message(summary(so_far));
    let merged = interrupt::cancelling(&budget.monitor, || {
        merge(&options.store, &options.sources, recheck, &budget, show)
    });
    drop(spinner);
    let merged = merged?;
    if options.json {
        output::print_json(&merged)?;
    } else {
        output::print(|out| writeln!(out, "Merged into {}: {}.", options.store.display(), summary(merged)))?;
    }
    Ok(Status::Answered)
}

fn summary(Merged { proofs_checked, found_again, trusted, open }: Merged) -> String {
    format!(
        "{} checked, {} found again, {} taken as recorded, {} open",
        counted(proofs_checked as u64, "kept proof"),
        counted(found_again as u64, "answer"),
        grouped(trusted as u64),
        grouped(open as u64)
    )
}
