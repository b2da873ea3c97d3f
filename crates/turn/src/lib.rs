//! The searches that stay within one turn. They propose lines and refute aims, and leave the checking to their caller.

mod aim;
mod climb;
mod complete;
mod most;
mod portfolio;

pub use aim::{Aim, Best};
pub use complete::{
    Cut, Journey, Level, Listed, Lister, Refutation, Verdict, count_lines, find_way, list_turn, shorten,
};
pub use most::{Climbed, bank_the_most};
pub use portfolio::{Portfolio, find_line};
