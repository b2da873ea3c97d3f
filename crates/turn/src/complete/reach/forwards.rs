//! The search from the start alone, for a finished game whose sides were collected and so cannot be un-sown.

use relay_mancala_board::{Board, Ending};

use super::journey::Journey;
use crate::complete::{
    layers::{Cut, Frontier, Step, Trail, Worker},
    verdict::Verdict,
};

pub(super) fn search<B: Board>(journey: Journey) -> Result<Verdict, Cut> {
    let Journey { run, ring, start, position, destination } = journey;
    let wanted = B::of_counts(ring, position.cells());
    let troughs = || (0..ring.players).map(|seat| ring.trough(seat));
    let (in_her_trough, elsewhere) = (destination.can_follow(true), destination.can_follow(false));
    let visit = |Worker { meter, post, tally }: &mut Worker<_, _, Option<Step>>, from, board: &B, _| {
        board.for_each_move(ring, meter, |cell, ending, next| {
            let step = Step { from, cell: cell as u32 };
            if next.cells() == wanted.cells()
                && if ending == Ending::Over { elsewhere } else { in_her_trough }
            {
                *tally = Some(step);
            } else if ending == Ending::Again && troughs().all(|cell| next.get(cell) <= wanted.get(cell)) {
                post.send((next.haul(ring), 0), next.cells(), step)?;
            }
            Ok(())
        })
    };
    let (mut frontier, mut trail, mut last) = (Frontier::new(run, ring), Trail::new(run), None);
    frontier.plant((0, 0), &B::load(ring, start.position()), Step::NONE)?;
    while let Some((_, layer)) = frontier.take_first()? {
        trail.record(&layer)?;
        let end = frontier.expand(&layer, run.threads(), &visit, &mut |step| last = last.or(step));
        if let Some(step) = last {
            return Ok(Verdict::Line(trail.line(step)));
        }
        end?;
    }
    Ok(Verdict::refuted(frontier.work))
}
