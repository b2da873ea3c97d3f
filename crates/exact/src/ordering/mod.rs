//! The move-ordering network: a guess at which move to search first.
//!
//! A guess only ever orders moves, so it decides how long a search takes and never what it finds.

pub(crate) mod features;
pub(crate) mod network;

pub(crate) use network::Network;
