//! A finding as a row of the store.

use relay_mancala_proof::Outcome;
use relay_mancala_solver::Evidence;
use rusqlite::{
    Connection, Row, params,
    types::{self, FromSqlError, ValueRef},
};

use crate::{Board, Finding, Question, Settled, Spent, State, Value};

/// Reads a row whose columns are in the table's order. A store can come from anyone, so nothing is assumed.
pub(super) fn read(row: &Row) -> rusqlite::Result<(Board, Finding)> {
    let board = Board { holes: row.get(0)?, stones: row.get(1)? };
    let text = |column: usize| Ok::<_, rusqlite::Error>(row.get_ref(column)?.as_str()?);
    let damaged = |what: &str| FromSqlError::Other(format!("the cell {board} has a damaged {what}").into());

    let question = text(2)?.parse().map_err(|_| damaged("question"))?;
    let state = match row.get_ref(3)? {
        ValueRef::Null => State::Open(Spent { seconds: row.get(9)?, bytes: row.get(10)? }),
        answer => State::Settled(Settled {
            value: value(question, answer).ok_or_else(|| damaged("answer"))?,
            evidence: match text(4)? {
                "checked" => Evidence::Checked,
                "searched" => Evidence::Searched,
                "theorem" => Evidence::Theorem,
                _ => return Err(damaged("evidence").into()),
            },
        }),
    };
    // This is the only free text that reaches an export, where a spreadsheet must not take it for a formula.
    let method = text(5)?;
    if !method.starts_with(char::is_alphanumeric) || method.contains(char::is_control) {
        return Err(damaged("method").into());
    }
    let finding = Finding {
        question,
        state,
        method: method.to_owned(),
        positions_searched: row.get(6)?,
        seconds: row.get(7)?,
        seed: row.get::<_, i64>(8)?.cast_unsigned(),
    };
    Ok((board, finding))
}

fn value(question: Question, answer: ValueRef) -> Option<Value> {
    Some(match (question, answer) {
        (Question::Turn, ValueRef::Text(b"yes")) => Value::OneTurn(true),
        (Question::Turn, ValueRef::Text(b"no")) => Value::OneTurn(false),
        (Question::Solve, ValueRef::Text(b"win")) => Value::Outcome(Outcome::Win),
        (Question::Solve, ValueRef::Text(b"draw")) => Value::Outcome(Outcome::Draw),
        (Question::Solve, ValueRef::Text(b"loss")) => Value::Outcome(Outcome::Loss),
        (Question::Most | Question::Shortest, ValueRef::Integer(number @ 0..))
        | (Question::Margin, ValueRef::Integer(number)) => Value::Number(number),
        (Question::Lines | Question::Positions, ValueRef::Text(digits)) => {
            Value::Count(str::from_utf8(digits).ok()?.parse().ok()?)
        }
        _ => return None,
    })
}

/// Writes a row, in place of any on the same question.
pub(super) fn write(connection: &Connection, board: Board, finding: &Finding) -> rusqlite::Result<()> {
    let (answer, evidence, spent) = match finding.state {
        State::Settled(Settled { value: Value::Number(number), evidence }) => {
            (number.into(), Some(evidence), None)
        }
        State::Settled(Settled { value, evidence }) => (value.to_string().into(), Some(evidence), None),
        State::Open(spent) => (types::Value::Null, None, Some(spent)),
    };
    let mut insert = connection
        .prepare_cached("INSERT OR REPLACE INTO findings VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)")?;
    insert.execute(params![
        board.holes,
        board.stones,
        finding.question.word(),
        answer,
        evidence.map(|evidence| evidence.to_string()),
        finding.method,
        finding.positions_searched,
        finding.seconds,
        finding.seed.cast_signed(),
        spent.map(|spent| spent.seconds),
        spent.map(|spent| spent.bytes.min(i64::MAX as u64)),
    ])?;
    Ok(())
}
