//! Why a listing ends early.

use relay_mancala_runtime::{OutOfMemory, Stopped};

/// The budget, of time or of memory, ran out in the middle of a layer. The frontier is then incomplete.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Cut;

impl From<Stopped> for Cut {
    fn from(_: Stopped) -> Self {
        Self
    }
}

impl From<OutOfMemory> for Cut {
    fn from(_: OutOfMemory) -> Self {
        Self
    }
}
