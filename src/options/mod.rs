//! The groups of options that commands share.

mod board;
mod budget;
mod count;
mod rules;
mod shape;

pub use board::BoardOptions;
pub use budget::{BudgetOptions, parse_seconds};
pub use count::count;
pub use rules::RuleOptions;
pub use shape::ShapeOptions;

/// How an answer is shown.
#[derive(Clone, Copy, Default, clap::Args)]
#[command(next_help_heading = "Output")]
pub struct Style {
    /// Print one JSON object a question, on one line
    #[arg(long)]
    pub json: bool,
    /// Tell each move of the line and draw the board after it
    #[arg(long)]
    pub steps: bool,
    /// Fold nothing: print every move of a long line and every hole of a long board
    #[arg(long)]
    pub full: bool,
    /// Whether the question is one of many, so that its answer takes one line.
    #[arg(skip)]
    pub batch: bool,
}
