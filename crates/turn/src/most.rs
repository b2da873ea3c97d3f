//! Closing the gap between the best haul and its ceiling.

use std::cell::OnceCell;

use relay_mancala_board::{Board, Ring, with_board};
use relay_mancala_rules::Game;
use relay_mancala_runtime::Run;

use crate::{
    aim::Best,
    climb::Climb,
    complete::{Cut, Listing, Losses, Verdict},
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
/// The table of losses waits for a round this long, so that a proof which the checker can repeat does not use it.
const LONG_ROUND: u64 = 20_000_000;
/// About the work of a position in a listing.
const WORK_A_POSITION: u64 = 200;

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
    let (table, losses_work) = (OnceCell::new(), Losses::work(ring));
    let begin = |climb: &Climb| Listing::<B>::new(run, ring, game.position(), climb.aim(game.position(), 1));
    let (mut listing, mut work, mut method) = (begin(climb).ok(), FIRST_ROUND, "counting");
    while !climb.is_done() {
        let trough = game.position().trough(game.mover()) + climb.best.haul;
        run.budget.monitor.set_note(format!("best haul {trough}"));
        let threads = run.threads_for(work);
        let has_climbed = climb.round::<B>(threads, work);
        method = "climb";
        if let Some(complete) = listing.as_mut().filter(|_| !climb.is_done()) {
            let mut share = work * threads as u64;
            if losses_work.is_some_and(|needed| work >= needed.max(LONG_ROUND)) {
                complete.losses = table.get_or_init(|| Losses::new(run, ring).ok()).as_ref();
            }
            if let Some(losses) = complete.losses
                && let Ok(beam) = begin(climb)
            {
                // Each stone more in the best haul cuts the listing to a third, and a beam that knows the losses finds it.
                let mut beam = beam.narrowed(1 + (share / WORK_A_POSITION / ring.stones) as usize);
                beam.losses = Some(losses);
                if list(climb, &mut beam, threads, share) == Ok(true) {
                    // The checker would have to repeat it without the table.
                    climb.proof_work += work;
                    return "listing";
                }
                share *= 4;
            }
            match list(climb, complete, threads, share) {
                Ok(true) => method = "listing",
                Ok(false) => {}
                Err(Cut) => listing = None,
            }
        } else if !has_climbed {
            break;
        }
        work = work.saturating_mul(2);
    }
    if climb.best.haul == climb.ceiling { method } else { "none" }
}

/// Lists on for about `work`, always aiming to beat the best haul. Returns whether that is proved to be the most.
fn list<B: Board>(
    climb: &mut Climb,
    listing: &mut Listing<B>,
    threads: usize,
    work: u64,
) -> Result<bool, Cut> {
    let until = listing.work().saturating_add(work);
    while listing.work() < until && listing.next_key != u64::MAX {
        listing.aim = climb.aim(climb.game.position(), climb.best.haul + 1);
        let verdict = listing.advance(threads, 0);
        climb.offer(&listing.best);
        if let Some(Verdict::Impossible(refutation)) = verdict? {
            (climb.ceiling, climb.proof_work) = (climb.best.haul, refutation.work());
            return Ok(true);
        }
    }
    Ok(false)
}
