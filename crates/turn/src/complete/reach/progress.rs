//! Two counts that no move lowers, and of which every move that keeps the turn raises at least one.

use relay_mancala_board::{Cell, Ring};
use relay_mancala_rules::Troughs;

/// A's lead over the trough before hers, which counts her moves from her own side, and the stones in that trough.
/// Where she sows into no other trough, only hers counts.
pub(super) type Progress = (u64, u64);

#[inline(always)]
pub(super) fn progress<C: Cell>(ring: &Ring, board: &[C]) -> Progress {
    let (hers, before) = (board[ring.holes].widen(), board[ring.len - 1].widen());
    if ring.players > 1 && ring.rules.troughs == Troughs::All {
        (hers.wrapping_sub(before), before)
    } else {
        (0, hers)
    }
}

/// Progress as the backward search sees it, for which it then rises too.
#[inline(always)]
pub(super) fn mirrored((lead, rest): Progress) -> Progress {
    (!lead, !rest)
}

/// How far one move from a layer may go without passing every layer of the other end.
pub(super) struct Horizon {
    lead: u64,
    /// The greatest second count, if the move leaves the first as it is and if it raises it.
    limits: [Option<u64>; 2],
}

impl Horizon {
    pub(super) fn new((lead, _): Progress, other_end: &[Progress]) -> Self {
        let limit = |rise| {
            let beyond = other_end.iter().map(|&key| mirrored(key));
            beyond
                .filter(|key| lead.checked_add(rise).is_some_and(|lead| lead <= key.0))
                .map(|key| key.1)
                .max()
        };
        Self { lead, limits: [limit(0), limit(1)] }
    }

    #[inline(always)]
    pub(super) fn covers(&self, (lead, rest): Progress) -> bool {
        self.limits[usize::from(lead != self.lead)] >= Some(rest)
    }
}
