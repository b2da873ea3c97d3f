//! Putting one question on one board to the solver.

use relay_mancala_solver::{Answer, Budget, Query, Question as Asked, Report, Solver, game::Proving};

use crate::{Board, Error, Finding, Question, Settled, Spent, State, Subject, Value};

/// Searches once. Returns what a store keeps of the report, and the report.
pub(crate) fn ask(
    solver: &Solver,
    subject: Subject,
    board: Board,
    question: Question,
    proving: Proving,
    budget: &Budget,
) -> Result<(Finding, Report), Error> {
    let asked = match question {
        Question::Turn => Asked::Turn(subject.goal()),
        Question::Solve => Asked::Outcome,
        Question::Most => Asked::Most { strict: subject.strict },
        Question::Shortest => Asked::Shortest(subject.goal()),
        Question::Margin => Asked::Margin { proving },
        Question::Lines => Asked::Count(subject.goal()),
        Question::Positions => Asked::Census { strict: subject.strict },
    };
    let report = solver.ask(&Query::new(subject.game(board)?, asked).map_err(|_| Error::NoMargin)?, budget);
    let state = match value_of(&report).zip(report.evidence()).filter(|_| report.is_final()) {
        Some((value, evidence)) => State::Settled(Settled { value, evidence }),
        None => State::Open(Spent { seconds: budget.time.as_secs_f64(), bytes: budget.memory }),
    };
    let effort = report.effort();
    let finding = Finding {
        question,
        state,
        method: effort.method.to_owned(),
        positions_searched: effort.positions_searched,
        seconds: effort.seconds,
        seed: budget.seed,
    };
    Ok((finding, report))
}

/// What a final report comes to.
fn value_of(report: &Report) -> Option<Value> {
    match report {
        Report::Turn(found) => Some(Value::OneTurn(found.answer == Answer::Yes)),
        Report::Outcome(solved) => solved.outcome.map(Value::Outcome),
        Report::Most(most) => Some(Value::Number(most.most as i64)),
        Report::Shortest(shortest) => {
            (shortest.found.answer == Answer::Yes).then_some(Value::Number(shortest.found.line.len() as i64))
        }
        Report::Margin(margin) => margin.margin.map(Value::Number),
        Report::Count(count) => count.count.map(Value::Count),
        Report::Census(census) => Some(Value::Count(census.positions.into())),
        _ => None,
    }
}
