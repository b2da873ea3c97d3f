//! The floors as a lemma of certificates, which an engine has checked once and then keeps.

use std::sync::{Arc, OnceLock};

use relay_mancala_board::Ring;
use relay_mancala_proof::{Floor, Floors};
use relay_mancala_runtime::{Lease, Run};

use crate::static_bounds;

/// Has a table of floors checked, unless there is no time or memory for that.
pub type FloorsCheck<'a> = &'a dyn Fn(&[Floor]) -> Option<Floors>;

#[derive(Default)]
pub(crate) struct Lemma(OnceLock<(Arc<Floors>, Lease)>);

impl Lemma {
    /// The floors that are kept, or else new ones if there is a `check` for them and the budget allows.
    pub(crate) fn floors(&self, run: &Run, ring: &Ring, check: Option<FloorsCheck>) -> Option<Arc<Floors>> {
        if self.0.get().is_none() {
            let (floors, mut lease) = (check?(&static_bounds::lemma(run, ring).ok()??)?, run.lease());
            lease.grow(floors.bytes()).ok()?;
            self.0.get_or_init(|| (Arc::new(floors), lease));
        }
        self.0.get().map(|(floors, _)| floors.clone())
    }
}
