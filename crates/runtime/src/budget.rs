//! What a caller allows a search.

use std::time::Duration;

use crate::{Monitor, Tables, platform};

/// The limits of one search.
#[derive(Clone, Debug)]
pub struct Budget {
    /// Wall-clock time.
    pub time: Duration,
    /// Bytes of memory, taken as needed.
    pub memory: u64,
    /// Threads. With one, none is spawned and a seed repeats its run.
    pub threads: usize,
    /// The seed of the randomised searches.
    pub seed: u64,
    /// Search, even where a theorem or a record has the answer.
    pub fresh: bool,
    /// Reports progress, and cancels.
    pub monitor: Monitor,
    /// Where to keep what is costly to learn. Without it nothing is written. A solver takes it from the budget that it
    /// is made with.
    pub tables: Option<Tables>,
}

impl Default for Budget {
    /// A minute, half of the available memory, all cores and seed 0.
    fn default() -> Self {
        Self {
            time: Duration::from_secs(60),
            memory: platform::available_memory() / 2,
            threads: platform::cores(),
            seed: 0,
            fresh: false,
            monitor: Monitor::default(),
            tables: None,
        }
    }
}
