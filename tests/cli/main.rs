//! The `mancala` binary, run as users run it.

mod bad_input;
mod batches;
mod display;
mod first_turn;
mod floors;
mod for_player;
mod known;
#[cfg(unix)]
mod manual;
#[cfg(target_os = "linux")]
mod memory;
mod parts;
mod players;
mod proofs;
mod questions;
mod run;
#[cfg(unix)]
mod stopping;
mod tables;
