//! Closing the gap between the best haul and its ceiling.

use relay_mancala_board::{Board, Ring, with_board};
use relay_mancala_rules::Game;
use relay_mancala_runtime::Run;

use crate::{
    aim::Best,
    climb::Climb,
    complete::{Listing, Verdict},
};

/// How far [`bank_the_most`] has come.
pub struct Climbed {
    /// The greediest line that was found.
    pub best: Best,
    /// No haul is greater.
    pub ceiling: u64,
    /// The work that it took to show that.
    pub proof_work: u64,
    /// What closed the gap, or "none".
    pub method: &'static str,
}

const FIRST_ROUND: u64 = 200_000;

/// Looks for the line that banks the most, where no haul is above `ceiling`. With `strict`, it must end in her trough.
pub fn bank_the_most(run: &Run, ring: &Ring, game: &Game, strict: bool, ceiling: u64) -> Climbed {
    let mut climb =
        Climb { run, ring, game, strict, best: Best::default(), ceiling, proof_work: 0, step: ceiling };
    let method = with_board!(ring, B => close_the_gap::<B>(&mut climb));
    Climbed { best: climb.best, ceiling: climb.ceiling, proof_work: climb.proof_work, method }
}

/// Gives the climb and the complete search turns of growing length. Returns the name of what settled the question.
fn close_the_gap<B: Board>(climb: &mut Climb) -> &'static str {
    let Climb { run, ring, game, .. } = *climb;
    let mut listing = Listing::<B>::new(run, ring, game.position(), climb.aim(game.position(), 1)).ok();
    let (mut work, mut method) = (FIRST_ROUND, "counting");
    while !climb.is_done() {
        let trough = game.position().trough(game.mover()) + climb.best.haul;
        run.budget.monitor.set_note(format!("best haul {trough}"));
        let threads = run.threads_for(work);
        let has_climbed = climb.round::<B>(threads, work);
        method = "climb";
        if let Some(complete) = listing.as_mut().filter(|_| !climb.is_done()) {
            let (until, mut verdict) = (complete.work() + work * threads as u64, Ok(None));
            while matches!(verdict, Ok(None | Some(Verdict::Line(_)))) && complete.work() < until {
                complete.aim = climb.aim(game.position(), climb.best.haul + 1);
                verdict = complete.advance(threads, 0);
                climb.offer(&complete.best);
            }
            match verdict {
                Ok(Some(Verdict::Impossible(refutation))) => {
                    (climb.ceiling, climb.proof_work, method) =
                        (climb.best.haul, refutation.work(), "listing");
                }
                Err(_) => listing = None,
                Ok(_) => {}
            }
        } else if !has_climbed {
            break;
        }
        work = work.saturating_mul(2);
    }
    if climb.best.haul == climb.ceiling { method } else { "none" }
}
