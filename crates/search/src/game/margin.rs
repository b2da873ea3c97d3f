//! By how much does the player to move win or lose under best play?

use relay_mancala_proof::{Claim, Outcome, Promise, Proof};
use relay_mancala_rules::{Game, Hole};
use serde::Serialize;

use super::{
    Bounds, Shortfall, bounds::or_unknown, narrow::Narrowing, outcome::settle, plain::after, solver::Solver,
};
use crate::{
    Budget, Effort, Evidence,
    board::Ring,
    checking::{confirm, confirm_haul},
    run::{Run, Stopped},
};

/// How much to spend on writing out the strategies behind a margin, which can be far larger than its search.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Proving {
    /// Only a small part of what the search took.
    IfCheap,
    /// Whatever is left of the budget, up to what a proof file holds.
    IfPossible,
}

/// A margin was asked of a game for one.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("a lone player has no margin: she wins by banking every stone in one turn")]
pub struct NoMargin;

/// The answer of [`margin`].
#[derive(Clone, Debug, Serialize)]
pub struct Margin {
    /// The final lead that the player to move can force, once it is exact.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub margin: Option<i64>,
    /// She can force at least this.
    pub low: i64,
    /// She can force at most this.
    pub high: i64,
    /// The outcome, if the bounds show it.
    #[serde(serialize_with = "or_unknown")]
    pub outcome: Option<Outcome>,
    /// Best play by all, over all turns. If the margin is not exact, her most promising start, not proved best.
    pub line: Vec<Hole>,
    /// Whether the bounds have met.
    pub exact: bool,
    /// What an exact margin rests on.
    pub evidence: Option<Evidence>,
    /// What the answer cost.
    #[serde(flatten)]
    pub effort: Effort,
    /// Both sides' strategies. With hers alone, it claims only that the margin is at least this.
    #[serde(skip)]
    pub proof: Option<Proof>,
    /// Why an exact margin has no proof, or that of a bound only.
    #[serde(skip)]
    pub shortfall: Option<Shortfall>,
}

/// The most replies against a strategy that is written out. Its entries then fit a proof file.
const MOST_REPLIES: u64 = 8_000_000;

/// Finds the final lead that the player to move can force, or bounds on it.
pub fn margin(game: &Game, proving: Proving, budget: &Budget) -> Result<Margin, NoMargin> {
    if game.position().players() == 1 {
        return Err(NoMargin);
    }
    let (run, ring) = (Run::on_cells(budget, game.position().cells().len()), Ring::new(game));
    let mut solver = Solver::new(&run, &ring, game.mover());
    let mut known = Narrowing::new(game.position(), &solver);
    let margin = narrow(game, &mut solver, &mut known).ok();
    let Bounds { low, high } = known.bounds;
    let outcome = known.bounds.outcome();

    let (mut line, mut proof, mut shortfall) = (Vec::new(), None, None);
    if margin.is_some() {
        let has_line = best_line(game, &mut solver, &known, &mut line).map_err(|Stopped| Shortfall::of(&run));
        let most_replies =
            if proving == Proving::IfCheap { 3000 + solver.exact_work() / 50_000 } else { MOST_REPLIES };
        shortfall = has_line.and_then(|()| prove(game, &mut solver, known, most_replies, &mut proof)).err();
    } else {
        line = known.opening;
        confirm_haul(&run, game, &mut line);
    }
    let evidence = margin.map(|_| if shortfall.is_none() { Evidence::Checked } else { Evidence::Searched });
    let effort = run.effort(if solver.has_exact_search() { "alpha-beta" } else { "by turns" });
    Ok(Margin {
        margin,
        low,
        high,
        outcome,
        line,
        exact: margin.is_some(),
        evidence,
        effort,
        proof,
        shortfall,
    })
}

fn narrow(game: &Game, solver: &mut Solver, known: &mut Narrowing) -> Result<i64, Stopped> {
    if !solver.has_exact_search() {
        // The bounds will hardly meet, so the first aim is that they show who wins, in about half the time.
        let most_work = u64::try_from(solver.run.budget.time.as_nanos() / 6).unwrap_or(u64::MAX);
        settle(game, solver, known, most_work)?;
    }
    loop {
        let Bounds { low, high } = known.bounds;
        if low == high {
            return Ok(low);
        }
        solver.run.budget.monitor.set_note(format!("margin between {low} and {high}"));
        known.step(game, solver)?;
    }
}

/// Plays the two guides against each other with the plain rules, which must end in the margin.
fn best_line(
    start: &Game,
    solver: &mut Solver,
    known: &Narrowing,
    line: &mut Vec<Hole>,
) -> Result<(), Stopped> {
    let (mut game, margin, mut meter) = (start.clone(), known.bounds.low, solver.run.meter());
    while !game.is_over() {
        let moves = match game.mover() == solver.hero {
            true => solver.next_moves(&game, Promise::AtLeast(margin), &known.low_end.guide)?,
            false => solver.next_moves(&game, Promise::AtMost(margin), &known.high_end.guide)?,
        };
        for hole in moves {
            game = after(&game, hole, &mut meter)?.0;
            line.push(hole);
        }
    }
    assert_eq!(
        game.position().lead(solver.hero),
        margin,
        "best play from {} misses the margin",
        start.position()
    );
    Ok(())
}

/// Leaves in `proved` as much as the checker has accepted: first the bound, and then the margin.
fn prove(
    game: &Game,
    solver: &mut Solver,
    known: Narrowing,
    most_replies: u64,
    proved: &mut Option<Proof>,
) -> Result<(), Shortfall> {
    let (margin, run) = (known.bounds.low, solver.run);
    let check = |proof: &Proof| confirm(run, proof, u64::MAX).map(drop).ok_or_else(|| Shortfall::of(run));
    let hers = solver.strategy(game, Promise::AtLeast(margin), known.low_end.guide, most_replies)?;
    let bound = Proof::of_strategy(game, Claim::MarginAtLeast { margin }, hers);
    check(&bound)?;
    let proof = proved.insert(bound);

    let theirs = solver.strategy(game, Promise::AtMost(margin), known.high_end.guide, most_replies)?;
    proof.strategy.extend(theirs);
    proof.claim = Claim::Margin { margin };
    check(proof).inspect_err(|_| {
        proof.strategy.retain(|position, _| position.mover() == game.mover());
        proof.claim = Claim::MarginAtLeast { margin };
    })
}
