//! The groups of options that commands share.

mod board;
mod budget;
mod count;
mod moves;
mod rules;
mod shape;
mod style;
mod words;

pub use board::BoardOptions;
pub use budget::{BudgetOptions, parse_seconds};
pub use count::count;
pub use moves::MoveArguments;
pub use rules::RuleOptions;
pub use style::Style;
