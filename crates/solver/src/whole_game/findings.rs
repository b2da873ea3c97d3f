//! What the provers of one search by turns have found, shared by all threads.

use hashbrown::{HashMap, HashSet};
use relay_mancala_proof::Strategy;
use relay_mancala_rules::{Hole, Position};

/// How hard to try.
#[derive(Clone, Copy, Default)]
pub(super) struct Attempt {
    /// Quiet turns that may come before the settling one.
    pub(super) quiet_turns: u32,
    /// Each level doubles the work of a hunt and the positions listed for a turn.
    pub(super) level: u32,
}

impl Attempt {
    pub(super) fn covers(self, other: Self) -> bool {
        self.quiet_turns >= other.quiet_turns && self.level >= other.level
    }
}

/// A turn that is proved to keep the promise, and the positions in which the same side is next to move.
pub(super) struct Turn {
    pub(super) line: Vec<Hole>,
    pub(super) next: Vec<Position>,
}

/// What has been tried in vain in a position.
#[derive(Clone, Copy, Default)]
pub(super) struct Failure {
    /// The level up to which a hunt has failed.
    pub(super) hunted: Option<u32>,
    /// The last attempt at a quiet turn that did.
    pub(super) tried: Attempt,
}

#[derive(Default)]
pub(super) struct Findings {
    pub(super) proved: HashMap<Position, Turn>,
    pub(super) failed: HashMap<Position, Failure>,
    /// Positions that some thread is working on, so that the others take their siblings first.
    pub(super) under_way: HashSet<Position>,
}

impl Findings {
    /// Adds to what another thread may have found meanwhile.
    pub(super) fn fail(&mut self, position: &Position, Failure { hunted, tried }: Failure) {
        let known = self.failed.entry(position.clone()).or_default();
        known.hunted = known.hunted.max(hunted);
        known.tried = if known.tried.covers(tried) { known.tried } else { tried };
    }

    /// The proved turns that `pending` leads to, without those of spoilt candidates.
    pub(super) fn take_strategy(&mut self, mut pending: Vec<Position>) -> Strategy {
        let mut strategy = Strategy::new();
        while let Some(position) = pending.pop() {
            if let Some(Turn { line, next }) = self.proved.remove(&position) {
                pending.extend(next);
                strategy.insert(position, line);
            }
        }
        strategy
    }
}
