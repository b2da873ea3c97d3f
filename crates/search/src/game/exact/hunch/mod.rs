//! Guessing which move to search first, by a small network that learns each game while it is being solved.
//!
//! A guess only ever orders moves, so it decides how long a search takes and never what it finds.

mod features;
mod forecast;
mod lanes;
mod network;
mod practice;
mod pupil;
mod sparring;

pub(super) use forecast::Forecast;
pub(super) use network::Network;
pub(super) use practice::Practice;
