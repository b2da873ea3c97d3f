//! Handing what a search proposes to the independent checker, within the budget.

use std::{cell::OnceCell, time::Duration};

use relay_mancala_proof::{self as proof, Allowance, Goal, Prefix, Proof, Rejection, TurnFigures, Verified};
use relay_mancala_rules::{Game, Hole};

use crate::{Budget, run::Run};

/// Judges a proof with the independent checker, within a budget's time and memory.
pub fn verify(proof: &Proof, budget: &Budget) -> Result<Verified, Rejection> {
    let run = Run::new(budget);
    proof::verify(
        proof,
        &Allowance { memory: run.free_memory(), must_stop: &|| run.is_spent(), ..Allowance::default() },
    )
}

/// Runs a check that may go on a little after the budget is spent, so that late finds are not thrown away.
fn with_grace<T>(run: &Run, generated_moves: u64, check: impl FnOnce(&Allowance) -> T) -> T {
    let least = Duration::from_millis(80);
    let grace = if run.budget.monitor.is_cancelled() { least } else { least.max(run.budget.time / 25) };
    let spent_at = OnceCell::new();
    let must_stop =
        || run.is_spent() && run.elapsed().saturating_sub(*spent_at.get_or_init(|| run.elapsed())) > grace;
    check(&Allowance { memory: run.free_memory(), generated_moves, must_stop: &must_stop })
}

/// Checks a search's own proof, generating at most `generated_moves`. `None` if the allowance ran out.
///
/// # Panics
/// If the proof is flawed: the search is then wrong, and none of its answers can be trusted.
pub(crate) fn confirm(run: &Run, proof: &Proof, generated_moves: u64) -> Option<Verified> {
    match with_grace(run, generated_moves, |allowance| proof::verify(proof, allowance)) {
        Ok(verified) => Some(verified),
        Err(Rejection::Undecided | Rejection::OnlyAttained) => None,
        Err(Rejection::Flawed(flaw)) => {
            panic!("the checker refused {:?} for {}: {flaw}", proof.claim, proof.position)
        }
    }
}

/// Cuts a one-turn line to what the checker gets through, and says how that much of it ends.
pub(crate) fn confirm_haul(run: &Run, game: &Game, line: &mut Vec<Hole>) -> Prefix {
    let checked = with_grace(run, 0, |allowance| proof::checked_prefix(game, line, allowance));
    let prefix =
        checked.unwrap_or_else(|flaw| panic!("the checker refused a line for {}: {flaw}", game.position()));
    line.truncate(prefix.moves());
    prefix
}

/// Has the checker take a census again. False if the allowance ran out; panics if the figures differ.
pub(crate) fn recount(run: &Run, game: &Game, strict: bool, figures: TurnFigures) -> bool {
    let plain = with_grace(run, u64::MAX, |allowance| proof::turn_figures(game, strict, allowance));
    plain.inspect(|&plain| assert_eq!(plain, figures, "the census of {} is wrong", game.position())).is_ok()
}

/// Has the checker count the lines again. False if the allowance ran out; panics if the counts differ.
pub(crate) fn recount_lines(run: &Run, game: &Game, goal: Goal, lines: u128) -> bool {
    let plain = with_grace(run, u64::MAX, |allowance| proof::count_lines(game, goal, allowance));
    plain.inspect(|&plain| assert_eq!(plain, lines, "the count for {} is wrong", game.position())).is_ok()
}
