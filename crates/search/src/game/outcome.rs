//! Who wins under best play?

use relay_mancala_proof::{Claim, Goal, Outcome, Promise, Proof, Strategy};
use relay_mancala_rules::{Game, Hole};
use serde::Serialize;

use super::{
    Shortfall,
    bounds::or_unknown,
    narrow::Narrowing,
    solver::{Guide, Solver},
};
use crate::{
    Answer, Budget, Effort, Evidence,
    board::Ring,
    checking::confirm,
    run::{Run, Stopped},
    turn,
};

/// The answer of [`outcome`].
#[derive(Clone, Debug, Serialize)]
pub struct Solved {
    /// The outcome for the player to move, unless the budget ran out.
    #[serde(serialize_with = "or_unknown")]
    pub outcome: Option<Outcome>,
    /// Her first turn, if she wins or draws.
    pub line: Vec<Hole>,
    /// Whether `line` wins before anyone else moves.
    pub one_turn: bool,
    /// What the outcome rests on.
    pub evidence: Option<Evidence>,
    /// What the answer cost.
    #[serde(flatten)]
    pub effort: Effort,
    /// The strategy, both sides' for a draw.
    #[serde(skip)]
    pub proof: Option<Proof>,
    /// Why an outcome has no proof.
    #[serde(skip)]
    pub shortfall: Option<Shortfall>,
}

const FIRST_QUOTA: u64 = 100_000;
/// The most replies against a strategy that is still written out and checked.
const MOST_REPLIES: u64 = 4_000_000;

/// Finds whether the player to move wins, draws or loses under best play.
pub fn outcome(game: &Game, budget: &Budget) -> Solved {
    if game.position().players() == 1 {
        let turn::Found { answer, mut line, evidence, effort, proof, .. } =
            turn::find(game, Goal::default(), budget);
        let outcome = (answer != Answer::Unknown).then_some(if answer == Answer::Yes {
            Outcome::Win
        } else {
            Outcome::Loss
        });
        line.retain(|_| answer == Answer::Yes);
        return Solved {
            outcome,
            line,
            one_turn: answer == Answer::Yes,
            evidence,
            effort,
            proof,
            shortfall: None,
        };
    }
    let (run, ring) = (Run::on_cells(budget, game.position().cells().len()), Ring::new(game));
    let mut solver = Solver::new(&run, &ring, game.mover());
    let mut known = Narrowing::new(game.position(), &solver);
    let solved =
        settle(game, &mut solver, &mut known, u64::MAX).ok().and_then(|()| prove(game, &mut solver, known));
    solved.unwrap_or_else(|| Solved {
        outcome: None,
        line: Vec::new(),
        one_turn: false,
        evidence: None,
        effort: run.effort("none"),
        proof: None,
        shortfall: None,
    })
}

/// Narrows the bounds until they show the outcome, or each search has had about `most_work`.
pub(super) fn settle(
    game: &Game,
    solver: &mut Solver,
    known: &mut Narrowing,
    most_work: u64,
) -> Result<(), Stopped> {
    let (win, loss) = (Promise::AtLeast(1), Promise::AtMost(-1));
    let (mut winning, mut losing) = (solver.by_turns(game, win), solver.by_turns(game, loss));
    let mut quota = FIRST_QUOTA;
    while known.bounds.outcome().is_none() && quota <= most_work {
        if solver.run.is_spent() {
            return Err(Stopped);
        }
        if known.bounds.high > 0
            && let Some(strategy) = winning.advance(quota)?
        {
            known.learn_strategy(game, win, strategy);
            break;
        }
        // A one-turn win is the likeliest answer and the shortest proof, so it gets most of the work.
        let share = if known.bounds.high > 0 && winning.hopes_for_one_turn() { quota / 8 } else { quota };
        if known.bounds.low < 0
            && let Some(strategy) = losing.advance(share)?
        {
            known.learn_strategy(game, loss, strategy);
            break;
        }
        let promise = if known.bounds.high > 0 { win } else { loss };
        match solver.test(game, promise, 2 * share)? {
            Some(tested) => known.learn(tested.bounds, || Guide::Search),
            None => quota = quota.saturating_mul(2).min(u64::MAX / 4),
        }
    }
    Ok(())
}

/// Writes out and checks what was found. `None` if a strategy from the search by turns could not be checked in time.
fn prove(game: &Game, solver: &mut Solver, known: Narrowing) -> Option<Solved> {
    let outcome = known.bounds.outcome()?;
    let (hers, theirs) = (known.low_end.guide, known.high_end.guide);
    let promises = match outcome {
        Outcome::Win => vec![(Promise::AtLeast(1), hers)],
        Outcome::Draw => vec![(Promise::AtLeast(0), hers), (Promise::AtMost(0), theirs)],
        Outcome::Loss => vec![(Promise::AtMost(-1), theirs)],
    };
    let is_exact =
        promises.iter().all(|(_, guide)| !matches!(guide, Guide::Table(table) if !table.is_empty()));
    let mut line = Vec::new();
    if let (promise @ Promise::AtLeast(_), Guide::Search) = promises[0] {
        line = solver.next_turn(game, promise, &Guide::Search).map(|(line, _)| line).unwrap_or_default();
    }

    let strategies =
        promises.into_iter().map(|(promise, guide)| solver.strategy(game, promise, guide, MOST_REPLIES));
    let strategy =
        strategies.collect::<Result<Vec<Strategy>, _>>().map(|both| both.into_iter().flatten().collect());
    let proof = strategy.map(|strategy| Proof::of_strategy(game, Claim::Outcome { outcome }, strategy));
    // A strategy that passes without a single reply being tried wins in one turn. Only one entry can be enough.
    let passes = |replies| proof.as_ref().is_ok_and(|proof| confirm(solver.run, proof, replies).is_some());
    let one_turn =
        outcome == Outcome::Win && proof.as_ref().is_ok_and(|proof| proof.strategy.len() <= 1) && passes(0);
    let is_checked = one_turn || passes(u64::MAX);
    let proof = proof.and_then(|proof| is_checked.then_some(proof).ok_or_else(|| Shortfall::of(solver.run)));
    let (shortfall, proof) = (proof.as_ref().err().copied(), proof.ok());
    if let Some(proof) = &proof {
        line = proof.strategy.get(game.position()).cloned().unwrap_or_default();
    } else if !is_exact {
        return None;
    }
    let evidence = Some(if proof.is_some() { Evidence::Checked } else { Evidence::Searched });
    let effort = solver.run.effort(if one_turn {
        "one turn"
    } else if is_exact {
        "alpha-beta"
    } else {
        "by turns"
    });
    Some(Solved { outcome: Some(outcome), line, one_turn, evidence, effort, proof, shortfall })
}
