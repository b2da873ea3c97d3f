//! How many lines meet the goal in one turn?

use relay_mancala_board::{Board, Ending, Ring, with_board};
use relay_mancala_rules::Game;
use relay_mancala_runtime::Run;

use crate::{
    aim::Aim,
    complete::layers::{Cut, Frontier, Note, Worker},
};

/// The lines that lead to a position. The greatest number stands for any from there on.
#[derive(Clone, Copy, Default)]
struct Lines(u128);

impl Note for Lines {
    fn merge(&mut self, other: Self) {
        self.0 = self.0.saturating_add(other.0);
    }
}

/// Counts the lines that meet an aim which the start does not, up to the greatest number that fits.
/// Also returns the work, unless it was cut short.
pub fn count_lines(run: &Run, ring: &Ring, game: &Game, aim: &Aim) -> (u128, Result<u64, Cut>) {
    let mut lines = Lines(0);
    let work = with_board!(ring, B => add_up::<B>(run, ring, game, aim, &mut lines));
    (lines.0, work)
}

/// Returns the work that it took.
fn add_up<B: Board>(run: &Run, ring: &Ring, game: &Game, aim: &Aim, total: &mut Lines) -> Result<u64, Cut> {
    let mut frontier = Frontier::<B, Lines>::new(run, ring);
    frontier.plant((0, 0), &B::load(ring, game.position()), Lines(1))?;
    let visit = |Worker { meter, post, tally }: &mut Worker<_, _, Lines>, _, board: &B, lines| {
        board.for_each_move(ring, meter, |_, ending, next| {
            if aim.is_met(ring, next, ending) {
                tally.merge(lines);
            } else if ending == Ending::Again && !aim.is_lost(ring, next) {
                post.send((aim.banked(ring, next), 0), next.cells(), lines)?;
            }
            Ok(())
        })
    };
    while let Some(((banked, _), layer)) = frontier.take_first()? {
        run.budget.monitor.set_note(format!("{} stones left, {} lines", ring.stones - banked, total.0));
        frontier.expand(&layer, run.threads(), &visit, &mut |lines| total.merge(lines))?;
    }
    Ok(frontier.work)
}
