//! How full can her trough get in one turn?

use relay_mancala_proof::{Claim, Goal, Proof, ceiling};
use relay_mancala_rules::{Game, Hole};
use serde::Serialize;

use super::{Best, Verdict, climb::Climb};
use crate::{
    Budget, Effort, Evidence,
    board::{Board, Ring, with_board},
    checking::{confirm, confirm_haul},
    first_turn::Listing,
    run::Run,
};

/// The answer of [`most`].
#[derive(Clone, Debug, Serialize)]
pub struct Most {
    /// Her trough after `line`.
    pub most: u64,
    /// The line that banks the most of all that were found.
    pub line: Vec<Hole>,
    /// Whether it is proved that no line banks more.
    pub exact: bool,
    /// What it is proved that her trough cannot exceed.
    pub at_most: u64,
    /// What `exact` rests on. The line is always checked.
    pub evidence: Option<Evidence>,
    /// What the answer cost.
    #[serde(flatten)]
    pub effort: Effort,
    /// The proof of the most or, if that is not exact, that her trough can get this full.
    #[serde(skip)]
    pub proof: Option<Proof>,
}

/// The largest refutation that the checker is asked to repeat.
const REPEATABLE_WORK: u64 = 5_000_000;
const FIRST_ROUND: u64 = 200_000;
/// Rounds of less work than this stay on one thread.
const SOLO_WORK: u64 = 2_000_000;

/// Finds the line that banks the most within the mover's turn. With `strict`, it must end in her trough.
///
/// ```
/// # use relay_mancala_rules::{Game, Preset};
/// # use relay_mancala_search::{Budget, turn};
/// let best = turn::most(&Game::start(Preset::Avalanche.rules(), 2, 6, 4)?, false, &Budget::default());
/// assert_eq!((best.most, best.exact), (43, true));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub fn most(game: &Game, strict: bool, budget: &Budget) -> Most {
    let (run, ring) = (&Run::on_cells(budget, game.position().cells().len()), &Ring::new(game));
    let banked = game.position().trough(game.mover());
    let ceiling = ceiling(game) - banked;
    let mut climb =
        Climb { run, ring, game, strict, best: Best::default(), ceiling, proof_work: 0, step: ceiling };
    let method = with_board!(ring, B => close_the_gap::<B>(&mut climb));

    let mut line = ring.line(&climb.best.line, game.mover());
    let (end, at_most) = (confirm_haul(run, game, &mut line), banked + climb.ceiling);
    let (most, exact) = (end.haul(), end.haul() == at_most);
    assert!(most <= at_most, "a line for {} banks more than was thought possible", game.position());
    let reached = Goal { target: Some(most), strict };
    let claim = if exact { Claim::Most { most, strict } } else { Claim::OneTurnWin(reached) };
    // The position of a lone player whose turn has ended would give her a new one.
    let is_stranded = game.is_over() && ring.stones > 0;
    let proof = (!is_stranded).then(|| Proof::of_line(game, claim, line.clone()));
    let is_checked = |proof| {
        let by_ceiling = climb.proof_work == 0 && climb.ceiling == ceiling && end.meets(reached);
        by_ceiling || climb.proof_work <= REPEATABLE_WORK && confirm(run, proof, u64::MAX).is_some()
    };
    let evidence = exact
        .then(|| if proof.as_ref().is_some_and(is_checked) { Evidence::Checked } else { Evidence::Searched });
    Most { most, line, exact, at_most, evidence, effort: run.effort(method), proof }
}

/// Gives the climb and the complete search turns of growing length. Returns the name of what settled the question.
fn close_the_gap<B: Board>(climb: &mut Climb) -> &'static str {
    let Climb { run, ring, game, .. } = *climb;
    let mut listing = Listing::<B>::new(run, ring, game.position(), climb.aim(game.position(), 1)).ok();
    let (mut work, mut method) = (FIRST_ROUND, "counting");
    while !climb.is_done() {
        let trough = game.position().trough(game.mover()) + climb.best.haul;
        run.budget.monitor.set_note(format!("best haul {trough}"));
        let threads = if work < SOLO_WORK { 1 } else { run.threads() };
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
                Ok(Some(Verdict::Impossible { work })) => {
                    (climb.ceiling, climb.proof_work, method) = (climb.best.haul, work, "listing");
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
