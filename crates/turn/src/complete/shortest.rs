//! Ever wider beams, layered by moves, until one is so wide that it drops nothing.

use relay_mancala_board::{Board, Ring, with_board};
use relay_mancala_rules::Position;
use relay_mancala_runtime::Run;

use super::{
    layers::Cut,
    listing::Listing,
    verdict::{Refutation, Verdict},
};
use crate::aim::Aim;

type Taker<'a> = &'a mut dyn FnMut(&[u32]) -> Result<(), Cut>;

/// Hands `take` ever shorter lines than one of `moves` moves, and refutes any that is shorter than the last.
pub fn shorten(
    run: &Run,
    ring: &Ring,
    position: &Position,
    aim: &Aim,
    moves: usize,
    take: Taker,
) -> Result<Refutation, Cut> {
    with_board!(ring, B => widen::<B>(run, ring, position, aim, moves, take))
}

fn widen<B: Board>(
    run: &Run,
    ring: &Ring,
    position: &Position,
    aim: &Aim,
    mut moves: usize,
    take: Taker,
) -> Result<Refutation, Cut> {
    let mut width = 16_usize;
    loop {
        run.budget.monitor.set_note(format!("{moves} moves"));
        let mut beam = Listing::<B>::new(run, ring, position, aim.clone())?.by_moves().narrowed(width);
        while beam.next_key < moves.saturating_sub(1) as u64 {
            if let Some(Verdict::Line(cells)) = beam.advance(run.threads(), 0)? {
                take(&cells)?;
                moves = cells.len();
            }
        }
        if let Some(refutation) = beam.refutation() {
            return Ok(refutation);
        }
        width = width.saturating_mul(8);
    }
}
