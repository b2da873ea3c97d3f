//! Putting one question on one board to the searches.

use relay_mancala_proof::Proof;
pub(crate) use relay_mancala_search::game::Proving;
use relay_mancala_search::{Answer, Budget, game, turn};

use crate::{Board, Error, Finding, Question, Settled, Spent, State, Subject, Value};

/// Searches once. The proof comes only with an exact answer, and the shortfall says why it is not whole.
pub(crate) fn ask(
    subject: Subject,
    board: Board,
    question: Question,
    proving: Proving,
    budget: &Budget,
) -> Result<(Finding, Option<Proof>, Option<game::Shortfall>), Error> {
    let start = &subject.game(board)?;
    let mut shortfall = None;
    let (value, evidence, effort, proof) = match question {
        Question::Turn => {
            let found = turn::find(start, subject.goal(), budget);
            let wins = (found.answer != Answer::Unknown).then_some(found.answer == Answer::Yes);
            (wins.map(Value::OneTurn), found.evidence, found.effort, found.proof)
        }
        Question::Solve => {
            let solved = game::outcome(start, budget);
            shortfall = solved.shortfall;
            (solved.outcome.map(Value::Outcome), solved.evidence, solved.effort, solved.proof)
        }
        Question::Most => {
            let most = turn::most(start, subject.strict, budget);
            let value = most.exact.then_some(Value::Number(most.most as i64));
            (value, most.evidence, most.effort, most.proof)
        }
        Question::Shortest => {
            let turn::Shortest { found, exact } = turn::shortest(start, subject.goal(), budget);
            let moves = (exact && found.answer == Answer::Yes).then_some(found.line.len() as i64);
            (moves.map(Value::Number), found.evidence, found.effort, found.proof)
        }
        Question::Margin => {
            let margin = game::margin(start, proving, budget).map_err(|_| Error::NoMargin)?;
            shortfall = margin.shortfall;
            (margin.margin.map(Value::Number), margin.evidence, margin.effort, margin.proof)
        }
    };
    let (state, proof) = match value.zip(evidence) {
        Some((value, evidence)) => (State::Settled(Settled { value, evidence }), proof),
        None => (State::Open(Spent { seconds: budget.time.as_secs_f64(), bytes: budget.memory }), None),
    };
    let finding = Finding {
        question,
        state,
        method: effort.method.to_owned(),
        positions_searched: effort.positions_searched,
        seconds: effort.seconds,
        seed: budget.seed,
    };
    Ok((finding, proof, shortfall))
}
