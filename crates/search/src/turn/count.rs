//! How many lines meet the goal in one turn?

use relay_mancala_proof::Goal;
use relay_mancala_rules::Game;
use serde::Serialize;

use super::Aim;
use crate::{
    Budget, Effort, Evidence,
    board::{Board, Ending, Ring, with_board},
    checking::recount_lines,
    first_turn::{Cut, Frontier, Note, Worker},
    run::Run,
};

/// The answer of [`count`].
#[derive(Clone, Debug, Serialize)]
pub struct Count {
    /// The number of lines, unless the budget ran out or it does not fit.
    pub count: Option<u128>,
    /// The lines counted before that.
    pub at_least: u128,
    /// What the count rests on.
    pub evidence: Option<Evidence>,
    /// What it cost.
    #[serde(flatten)]
    pub effort: Effort,
}

/// The lines that lead to a position. The greatest number stands for any from there on.
#[derive(Clone, Copy, Default)]
struct Lines(u128);

impl Note for Lines {
    fn merge(&mut self, other: Self) {
        self.0 = self.0.saturating_add(other.0);
    }
}

/// The largest count that the checker is asked to repeat.
const REPEATABLE_WORK: u64 = 5_000_000;

/// Counts the lines of the mover's turn that meet the goal, each ending with the move that first does.
pub fn count(game: &Game, goal: Goal, budget: &Budget) -> Count {
    let (run, ring) = (&Run::on_cells(budget, game.position().cells().len()), &Ring::new(game));
    let mut lines = Lines(goal.is_met(game.position(), game.mover()).into());
    let work = if lines.0 == 1 || game.is_over() {
        Ok(0)
    } else {
        with_board!(ring, B => add_up::<B>(run, ring, game, &Aim::new(game.position(), goal), &mut lines))
    };
    let evidence = work.ok().filter(|_| lines.0 < u128::MAX).map(|work| {
        let is_checked = work <= REPEATABLE_WORK && recount_lines(run, game, goal, lines.0);
        if is_checked { Evidence::Checked } else { Evidence::Searched }
    });
    Count { count: evidence.map(|_| lines.0), at_least: lines.0, evidence, effort: run.effort("listing") }
}

/// Returns the work that it took.
fn add_up<B: Board>(run: &Run, ring: &Ring, game: &Game, aim: &Aim, total: &mut Lines) -> Result<u64, Cut> {
    let mut frontier = Frontier::<u64, B, Lines>::new(run, ring);
    frontier.plant(0, &B::load(ring, game.position()), Lines(1))?;
    let visit = |Worker { meter, post, tally }: &mut Worker<_, _, _, Lines>, _, board: &B, lines| {
        board.for_each_move(ring, meter, |_, ending, next| {
            if aim.is_met(ring, next, ending) {
                tally.merge(lines);
            } else if ending == Ending::Again && !aim.is_lost(ring, next) {
                post.send(aim.stones - aim.left(ring, next), next.cells(), lines)?;
            }
            Ok(())
        })
    };
    while let Some((banked, layer)) = frontier.take_first()? {
        run.budget.monitor.set_note(format!("{} stones left, {} lines", ring.stones - banked, total.0));
        frontier.expand(&layer, run.threads(), visit, |lines| total.merge(lines))?;
    }
    Ok(frontier.work)
}
