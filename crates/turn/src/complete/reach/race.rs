//! The two searches from both ends, taking turns. Each is complete, and either can be the faster by far.

use relay_mancala_board::Board;

use super::{by_moves::ByMoves, by_troughs::ByTroughs, journey::Journey};
use crate::complete::{layers::Cut, verdict::Verdict};

/// With `in_her_trough`, the last move must end there.
pub(super) fn search<B: Board>(journey: Journey, in_her_trough: bool) -> Result<Verdict, Cut> {
    // One that runs out of memory leaves what it had to the other.
    let mut by_troughs = ByTroughs::<B>::new(journey, in_her_trough);
    if let Ok(verdict) = side_by_side(journey, in_her_trough, &mut by_troughs) {
        return Ok(verdict);
    }
    let mut alone = by_troughs.or_else(|Cut| ByTroughs::new(journey, in_her_trough))?;
    loop {
        if let Some(verdict) = alone.advance()? {
            return Ok(verdict);
        }
    }
}

/// Fails when the search by moves runs out of budget.
fn side_by_side<B: Board>(
    journey: Journey,
    in_her_trough: bool,
    by_troughs: &mut Result<ByTroughs<B>, Cut>,
) -> Result<Verdict, Cut> {
    let mut by_moves = ByMoves::<B>::new(journey, in_her_trough)?;
    let mut verdict = by_moves.verdict()?;
    loop {
        verdict = match (verdict, &mut *by_troughs) {
            (Some(verdict), _) => return Ok(verdict),
            (None, Ok(other)) if other.ends.expanded < by_moves.expanded_next() => {
                other.advance().unwrap_or_else(|cut| {
                    *by_troughs = Err(cut);
                    None
                })
            }
            (None, _) => by_moves.advance()?,
        };
    }
}
