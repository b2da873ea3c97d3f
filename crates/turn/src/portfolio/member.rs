//! What the portfolio asks of its searches.

use relay_mancala_board::Board;
use relay_mancala_runtime::{Meter, Stopped};

use crate::{
    aim::Best,
    complete::{DepthFirst, Verdict},
};

/// A search of the portfolio.
pub(super) trait Member: Send {
    fn name(&self) -> &'static str;

    /// What a report calls it.
    fn method(&self) -> &'static str {
        self.name()
    }

    /// The work that it takes in a round of `slice` each.
    fn share(&self, slice: u64) -> u64 {
        slice
    }

    /// Searches on until the meter reaches `until`. A member that can do no more returns at once.
    /// After `Stopped` it must not be asked again.
    fn advance(&mut self, meter: &mut Meter, until: u64) -> Result<Option<Verdict>, Stopped>;

    fn best(&self) -> &Best;
}

impl<B: Board> Member for DepthFirst<'_, B> {
    fn name(&self) -> &'static str {
        "exhaustive"
    }

    fn advance(&mut self, meter: &mut Meter, until: u64) -> Result<Option<Verdict>, Stopped> {
        self.search(meter, until)
    }

    fn best(&self) -> &Best {
        &self.best
    }
}
