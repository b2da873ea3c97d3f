//! Which line meets the goal in the fewest moves?

use relay_mancala_proof::{Claim, Goal, Proof};
use relay_mancala_rules::Game;
use serde::Serialize;

use super::{Aim, Found, Verdict, find::find_in};
use crate::{
    Answer, Budget, Evidence,
    board::{Board, Ring, with_board},
    checking::{confirm, confirm_haul},
    first_turn::{Cut, Listing},
    run::Run,
};

/// The answer of [`shortest`].
#[derive(Clone, Debug, Serialize)]
pub struct Shortest {
    /// Whether there is a line and, if so, the shortest one found.
    #[serde(flatten)]
    pub found: Found,
    /// Whether it is proved that no line is shorter, or that there is none.
    pub exact: bool,
}

/// The largest proof that no line is shorter that the checker is asked to repeat.
const REPEATABLE_WORK: u64 = 5_000_000;

/// Finds the line with the fewest moves that meets the goal within the mover's turn.
///
/// Any line is found first. Then ever wider beams, layered by moves, look for a shorter one, until one is so wide
/// that it drops nothing.
pub fn shortest(game: &Game, goal: Goal, budget: &Budget) -> Shortest {
    let (run, ring) = (&Run::on_cells(budget, game.position().cells().len()), &Ring::new(game));
    let mut found = find_in(run, game, goal);
    if found.answer != Answer::Yes || found.proof.is_none() {
        return Shortest { exact: found.answer != Answer::Unknown, found };
    }
    let work = with_board!(ring, B => shorten::<B>(run, ring, game, goal, &mut found));
    let claim = if work.is_ok() { Claim::Shortest(goal) } else { Claim::OneTurnWin(goal) };
    let proof = Proof::of_line(game, claim, found.line.clone());
    if work.is_ok_and(|work| work > REPEATABLE_WORK || confirm(run, &proof, u64::MAX).is_none()) {
        found.evidence = Some(Evidence::Searched);
    }
    let effort = run.effort(if work.is_ok() { "listing" } else { found.effort.method });
    Shortest { found: Found { proof: Some(proof), effort, ..found }, exact: work.is_ok() }
}

/// Returns the work of the search that proved the line shortest.
fn shorten<B: Board>(run: &Run, ring: &Ring, game: &Game, goal: Goal, found: &mut Found) -> Result<u64, Cut> {
    let mut width = 16_usize;
    loop {
        run.budget.monitor.set_note(format!("{} moves", found.line.len()));
        let mut beam =
            Listing::<B>::new(run, ring, game.position(), Aim::new(game.position(), goal))?.by_moves(width);
        let mut verdict = None;
        while verdict.is_none() && beam.next_key + 1 < found.line.len() as u64 {
            verdict = beam.advance(run.threads(), 0)?;
        }
        if let Some(Verdict::Line(cells)) = verdict {
            let mut line = ring.line(&cells, game.mover());
            let end = confirm_haul(run, game, &mut line);
            if line.len() < cells.len() {
                return Err(Cut);
            }
            assert!(end.meets(goal), "the checker refused a winning line for {}", game.position());
            (found.line, found.haul, found.effort.method) = (line, end.haul(), "beam");
        }
        if !beam.was_narrowed {
            return Ok(beam.work());
        }
        width = width.saturating_mul(8);
    }
}
