//! Reports that rest on a theorem or a record, and what these add to a search that fell short.

use relay_mancala_proof::{Claim, Goal, Outcome, Proof};
use relay_mancala_rules::Game;
use relay_mancala_runtime::Run;

use super::{atlas, records};
use crate::{
    answer::{Answer, Effort, Evidence, Theorem},
    checking::recheck,
    query::{Query, Question},
    questions::{
        count::Count, find::Found, lines, margin::Margin, most::Most, outcome::Solved, shortest::Shortest,
    },
    report::Report,
    whole_game::rebut_each_move,
};

const RECORD: &str = "record";

/// All that is known is about the player to move.
fn applies(run: &Run, query: &Query) -> bool {
    !run.budget.fresh && query.player() == query.game().mover()
}

/// The final report, if it takes no search.
pub(crate) fn answer(run: &Run, query: &Query) -> Option<Report> {
    let game = applies(run, query).then_some(query.game())?;
    Some(match *query.question() {
        Question::Turn(goal) => {
            Report::Turn(ruled_out(run, game, goal).or_else(|| recorded_line(run, game, goal))?)
        }
        Question::Shortest(goal) => {
            Report::Shortest(Shortest { found: ruled_out(run, game, goal)?, exact: true })
        }
        Question::Count(goal) => {
            let Found { evidence, reason, effort, .. } = ruled_out(run, game, goal)?;
            Report::Count(Count { count: Some(0), at_least: 0, evidence, reason, effort })
        }
        Question::Lines { goal, limit } => {
            Report::Lines(lines::answer(run, game, goal, limit, ruled_out(run, game, goal)?))
        }
        Question::Outcome => Report::Outcome(recorded_outcome(run, game)?),
        _ => return None,
    })
}

fn ruled_out(run: &Run, game: &Game, goal: Goal) -> Option<Found> {
    let theorem = goal.target.is_none().then(|| Theorem::about(run, game))??;
    // This proof is the claim alone, just as a search would give it.
    let proof =
        theorem.has_small_turns().then(|| Proof::of_line(game, Claim::NoOneTurnWin(goal), Vec::new()));
    Some(Found {
        answer: Answer::No,
        line: Vec::new(),
        haul: 0,
        evidence: Some(Evidence::Theorem),
        reason: Some(theorem),
        atlas: None,
        effort: Effort::of(run, "theorem"),
        proof,
    })
}

/// A yes, if a record meets the goal.
pub(crate) fn recorded_line(run: &Run, game: &Game, goal: Goal) -> Option<Found> {
    let records::Line { proof, end, checked } =
        (!run.budget.fresh).then(|| records::line(run, game, goal))??;
    Some(Found {
        answer: Answer::Yes,
        line: proof.line.clone(),
        haul: end.position().trough(game.mover()),
        evidence: Some(Evidence::of(Some(checked))),
        reason: None,
        atlas: None,
        effort: Effort::of(run, RECORD),
        proof: Some(proof),
    })
}

fn recorded_outcome(run: &Run, game: &Game) -> Option<Solved> {
    let in_one_turn = records::line(run, game, Goal::default()).and_then(|line| {
        let strategy = [(game.position().clone(), line.proof.line)].into();
        let proof = Proof::of_strategy(game, Claim::Outcome { outcome: Outcome::Win }, strategy);
        recheck(run, &proof).map(|checked| (Outcome::Win, proof, checked))
    });
    let one_turn = in_one_turn.is_some();
    let (outcome, proof, checked) = in_one_turn.or_else(|| records::outcome(run, game))?;
    let replies = (outcome == Outcome::Loss).then(|| rebut_each_move(run, game, &proof.strategy, None).ok());
    Some(Solved {
        outcome: Some(outcome),
        line: proof.opening(),
        one_turn,
        replies: replies.flatten().unwrap_or_default(),
        evidence: Some(Evidence::of(Some(checked))),
        atlas: None,
        effort: Effort::of(run, RECORD),
        proof: Some(proof),
        shortfall: None,
    })
}

/// Adds to a report that is not final what the atlas says, or the better bound that a record gives.
pub(crate) fn supplement(run: &Run, query: &Query, report: &mut Report) {
    if !applies(run, query) || report.is_final() {
        return;
    }
    let game = query.game();
    match (query.question(), report) {
        (&Question::Turn(goal), Report::Turn(found))
        | (&Question::Shortest(goal), Report::Shortest(Shortest { found, .. }))
            if found.answer == Answer::Unknown =>
        {
            found.atlas = atlas::one_turn(game, goal)
        }
        (Question::Outcome, Report::Outcome(solved)) => solved.atlas = atlas::outcome(game),
        (&Question::Most { strict }, Report::Most(most)) => raise_most(run, game, strict, most),
        (Question::Margin { .. }, Report::Margin(margin)) => raise_margin(run, game, margin),
        _ => {}
    }
}

fn raise_most(run: &Run, game: &Game, strict: bool, most: &mut Most) {
    let Some(Found { line, haul, effort, .. }) = recorded_line(run, game, Goal { target: None, strict })
    else {
        return;
    };
    if most.most < haul && haul < most.at_most {
        let claim = Claim::OneTurnWin(Goal { target: Some(haul), strict });
        most.proof = Some(Proof::of_line(game, claim, line.clone()));
        (most.most, most.line, most.effort) = (haul, line, effort);
    }
}

fn raise_margin(run: &Run, game: &Game, margin: &mut Margin) {
    if margin.low < 1
        && margin.high > 1
        && let Some(Solved { outcome: Some(Outcome::Win), line, effort, .. }) = recorded_outcome(run, game)
    {
        (margin.low, margin.outcome, margin.line, margin.effort) = (1, Some(Outcome::Win), line, effort);
    }
}
