//! `mancala survey proof`: the evidence for one cell.

use std::path::PathBuf;

use relay_mancala::limits;
use relay_mancala_survey::{Board, Question, Store};

use super::{files::Destination, run::questions};
use crate::{
    exit::{Result, Status},
    options::{BudgetOptions, count},
    progress,
};

#[derive(clap::Args)]
pub struct Options {
    /// The store to read
    #[arg(long, value_name = "FILE")]
    store: PathBuf,
    /// Holes a side
    #[arg(short = 'n', long, value_name = "N", value_parser = |text: &str| count::<usize>(text, limits::HOLES))]
    holes: usize,
    /// Stones a hole
    #[arg(short = 'k', long, value_name = "K", value_parser = |text: &str| count::<u64>(text, "10^12"))]
    stones: u64,
    /// The question whose answer is to be proved
    #[arg(long, default_value = "turn", ignore_case = true, value_parser = questions(Question::PROVABLE))]
    question: Question,
    /// The file to write, which `mancala verify` checks; - is standard output
    #[arg(long, value_name = "FILE", default_value = "-")]
    proof: PathBuf,
    #[command(flatten)]
    budget: BudgetOptions,
}

pub fn run(options: &Options) -> Result {
    let (store, destination) = (Store::open(&options.store)?, Destination::check(&options.proof)?);
    destination.spare(&store)?;
    let (board, budget) = (Board { holes: options.holes, stones: options.stones }, options.budget.budget());
    let proof = progress::watched(&budget, || store.proof(board, options.question, &budget))?;
    destination.write(|sink| proof.write(sink))?;
    Ok(Status::Answered)
}
