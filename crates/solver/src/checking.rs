//! Handing what a search proposes to the independent checker, within the budget.
//!
//! An answer is "checked" only by a [`Checked`], which no other module can make.

use std::{cell::OnceCell, sync::Arc, time::Duration};

use relay_mancala_proof::{
    self as proof, Adviser, Allowance, Claim, Floor, Floors, Goal, Packed, Prefix, Promise, Proof, Rejection,
    Strategy, TurnFigures, Verified, WindowFloors,
};
use relay_mancala_rules::{Game, Hole, Player};
use relay_mancala_runtime::{Budget, Run};

use crate::answer::Evidence;

/// Judges a proof with the independent checker, within a budget's time and memory.
pub fn verify(proof: &Proof, budget: &Budget) -> Result<Verified, Rejection> {
    let run = Run::new(budget);
    within(&run, u64::MAX, &|| run.is_spent(), |allowance| proof::verify(proof, allowance))
}

/// Runs a check with the free memory and the threads of a run.
fn within<T>(
    run: &Run,
    generated_moves: u64,
    must_stop: &dyn Fn() -> bool,
    check: impl FnOnce(&Allowance) -> T,
) -> T {
    let on_each_thread = &|job: &(dyn Fn() + Sync)| _ = run.in_parallel(run.threads(), |_| job());
    check(&Allowance { memory: run.free_memory(), generated_moves, must_stop, on_each_thread })
}

/// Runs a check that may go on a little after the budget is spent, so that late finds are not thrown away.
fn with_grace<T>(run: &Run, generated_moves: u64, check: impl FnOnce(&Allowance) -> T) -> T {
    let least = Duration::from_millis(80);
    let grace = if run.budget.monitor.is_cancelled() { least } else { least.max(run.budget.time / 25) };
    let spent_at = OnceCell::new();
    let must_stop =
        || run.is_spent() && run.elapsed().saturating_sub(*spent_at.get_or_init(|| run.elapsed())) > grace;
    within(run, generated_moves, &must_stop, check)
}

/// The checker has accepted it.
#[derive(Clone, Copy)]
pub(crate) struct Checked(());

impl Evidence {
    /// For an answer that a complete search has settled.
    pub(crate) fn of(checked: Option<Checked>) -> Self {
        if checked.is_some() { Self::Checked } else { Self::Searched }
    }
}

/// `None` if the allowance ran out.
///
/// # Panics
/// If what was checked is flawed: the search is then wrong, and none of its answers can be trusted.
fn accepted<T>(judged: Result<T, Rejection>, about: impl FnOnce() -> String) -> Option<Checked> {
    match judged {
        Ok(_) => Some(Checked(())),
        Err(Rejection::Undecided | Rejection::OnlyAttained) => None,
        Err(Rejection::Flawed(flaw)) => panic!("the checker refused {}: {flaw}", about()),
    }
}

/// Checks a search's own proof, generating at most `generated_moves`.
pub(crate) fn confirm(run: &Run, proof: &Proof, generated_moves: u64) -> Option<Checked> {
    let judged = with_grace(run, generated_moves, |allowance| proof::verify(proof, allowance));
    accepted(judged, || format!("{:?} for {}", proof.claim, proof.position))
}

/// Checks a proof that no search of this run has made. One with a flaw is passed over.
pub(crate) fn recheck(run: &Run, proof: &Proof) -> Option<Checked> {
    with_grace(run, u64::MAX, |allowance| proof::verify(proof, allowance)).ok().map(|_| Checked(()))
}

/// The largest search that the checker is asked to repeat with the plain rules.
const REPEATABLE_WORK: u64 = 5_000_000;

/// Has the checker repeat a complete search, if its `work` was small.
pub(crate) fn repeat(run: &Run, proof: &Proof, work: u64) -> Option<Checked> {
    let (most_work, moves) = match proof.claim {
        // A depth-first search counts the moves that it leaves out, so its work is nearer to the checker's.
        Claim::NoOneTurnWin(_) => (6 * REPEATABLE_WORK, u64::MAX),
        // The checker's search from both ends prunes far less.
        Claim::Unreachable { .. } => (REPEATABLE_WORK * 3 / 5, 300_000),
        _ => (REPEATABLE_WORK, u64::MAX),
    };
    (work <= most_work).then(|| confirm(run, proof, moves))?
}

/// A strategy that the checker has played against every reply.
#[derive(Clone)]
pub(crate) struct CheckedStrategy {
    pub(crate) moves: Strategy,
    /// Whether it keeps its promise before the other side gets to move.
    pub(crate) needs_no_reply: bool,
    /// The floors at which it stops, if it needs any.
    pub(crate) window: Option<Arc<WindowFloors>>,
    pub(crate) checked: Checked,
}

impl CheckedStrategy {
    /// Its entry for a game that it leads to or, once the floors have taken over, a move that keeps to them.
    pub(crate) fn next_moves(&self, game: &Game, hero: Player, promise: Promise) -> Vec<Hole> {
        let keeps_the_floors = |&hole: &Hole| {
            let mut next = game.clone();
            next.play(hole).is_ok()
                && self.window.as_ref().is_some_and(|window| window.secure(next.position(), hero, promise))
        };
        let entry = self.moves.get(game.position()).cloned();
        entry.unwrap_or_else(|| vec![game.moves().find(keeps_the_floors).expect("a floor can be kept")])
    }
}

/// `None` if the allowance ran out.
pub(crate) fn confirm_strategy(
    run: &Run,
    game: &Game,
    hero: Player,
    promise: Promise,
    moves: Strategy,
    window: Option<Arc<WindowFloors>>,
) -> Option<CheckedStrategy> {
    let judge = |replies, window: Option<&WindowFloors>| {
        with_grace(run, replies, |allowance| {
            proof::verify_promise(game, hero, &moves, promise, window, allowance)
        })
    };
    let window = window.filter(|_| judge(u64::MAX, None).is_err());
    let against = |replies| {
        accepted(judge(replies, window.as_deref()), || format!("{promise:?} for {}", game.position()))
    };
    // Only a single entry can be enough without a reply.
    let at_once = (moves.len() <= 1 && window.is_none()).then(|| against(0)).flatten();
    let checked = at_once.or_else(|| against(u64::MAX))?;
    Some(CheckedStrategy { moves, needs_no_reply: at_once.is_some(), window, checked })
}

/// Checks a table of floors. `None` if the allowance ran out.
pub(crate) fn confirm_floors(run: &Run, game: &Game, table: &[Floor]) -> Option<Floors> {
    let judged = with_grace(run, u64::MAX, |allowance| Floors::verify(game, table, allowance));
    accepted(judged.as_ref().map_err(Rejection::clone), || format!("the floors for {}", game.position()))?;
    judged.ok()
}

/// Has the checker walk a promise with an adviser's moves, generating at most `most_moves`. Returns the adviser's.
pub(crate) fn confirm_certificate(
    run: &Run,
    game: &Game,
    hero: Player,
    promise: Promise,
    (floors, window): (Option<&Floors>, Option<&WindowFloors>),
    adviser: &mut Adviser,
    most_moves: u64,
) -> Option<(Packed, Checked)> {
    let judged = with_grace(run, most_moves, |allowance| {
        proof::certify(game, hero, promise, floors, window, adviser, allowance)
    });
    let checked = accepted(judged.as_ref().map_err(Rejection::clone), || {
        format!("{promise:?} for {}", game.position())
    });
    judged.ok().zip(checked)
}

/// Cuts a one-turn line to what the checker gets through, and says how that much of it ends.
pub(crate) fn confirm_haul(run: &Run, game: &Game, line: &mut Vec<Hole>) -> (Prefix, Checked) {
    let checked = with_grace(run, 0, |allowance| proof::checked_prefix(game, line, allowance));
    let prefix =
        checked.unwrap_or_else(|flaw| panic!("the checker refused a line for {}: {flaw}", game.position()));
    line.truncate(prefix.moves());
    (prefix, Checked(()))
}

/// Has the checker take a small census again. Panics if the figures differ.
pub(crate) fn recount(
    run: &Run,
    game: &Game,
    strict: bool,
    figures: TurnFigures,
    cells_sown: u64,
) -> Option<Checked> {
    let count = |allowance: &Allowance| proof::turn_figures(game, strict, allowance).ok();
    let plain = (cells_sown <= REPEATABLE_WORK).then(|| with_grace(run, u64::MAX, count))??;
    assert_eq!(plain, figures, "the census of {} is wrong", game.position());
    Some(Checked(()))
}

/// Has the checker count the lines again, if that took little `work`. Panics if the counts differ.
pub(crate) fn recount_lines(run: &Run, game: &Game, goal: Goal, lines: u128, work: u64) -> Option<Checked> {
    let count = |allowance: &Allowance| proof::count_lines(game, goal, allowance).ok();
    let plain = (work <= REPEATABLE_WORK).then(|| with_grace(run, u64::MAX, count))??;
    assert_eq!(plain, lines, "the count for {} is wrong", game.position());
    Some(Checked(()))
}
