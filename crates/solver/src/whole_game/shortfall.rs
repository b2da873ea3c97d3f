//! Why a settled answer comes without its whole proof.

use relay_mancala_runtime::Run;

/// What kept a strategy from being written out and checked.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[allow(missing_docs, reason = "the messages describe the variants")]
pub enum Shortfall {
    #[error("the strategy would be too large")]
    TooLarge,
    #[error("time ran out before the strategy was written out and checked")]
    Time,
    #[error("memory ran out before the strategy was written out and checked")]
    Memory,
    #[error("the search was interrupted before the strategy was written out and checked")]
    Interrupted,
    #[error("none was asked for")]
    NotAsked,
    #[error("a theorem settles it, and the turn is too large for the checker to try every line")]
    Theorem,
}

impl Shortfall {
    /// Why a search or a check of this run has just stopped.
    pub(crate) fn of(run: &Run) -> Self {
        if run.budget.monitor.is_cancelled() {
            Self::Interrupted
        } else if run.is_spent() {
            Self::Time
        } else {
            Self::Memory
        }
    }
}
