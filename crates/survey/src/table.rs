//! Cells as rows of CSV or JSON Lines.

use std::{
    io::{self, Write},
    str::FromStr,
};

use relay_mancala_rules::InputError;
use serde::{Serialize, Serializer};

use crate::{Cell, Error, Finding, Question, Value, finding::by_word};

/// One column of an export.
#[derive(Clone, Copy, Debug)]
pub struct Column {
    name: &'static str,
    field: fn(&Cell) -> Option<Field>,
}

#[derive(Serialize)]
#[serde(untagged)]
enum Field {
    Word(String),
    Count(u64),
    Number(i64),
    Large(u128),
    Seconds(f64),
}

impl Column {
    /// Every column, in the usual order.
    pub const ALL: &[Self] = &[
        Self { name: "holes", field: |cell| Some(Field::Count(cell.board.holes as u64)) },
        Self { name: "stones", field: |cell| Some(Field::Count(cell.board.stones)) },
        Self { name: "one_turn", field: |cell| Some(answer(cell, Question::Turn)) },
        Self { name: "outcome", field: |cell| Some(answer(cell, Question::Solve)) },
        Self { name: "most", field: |cell| measure(cell, Question::Most) },
        Self { name: "shortest", field: |cell| measure(cell, Question::Shortest) },
        Self { name: "margin", field: |cell| measure(cell, Question::Margin) },
        Self { name: "one_turn_evidence", field: |cell| evidence(cell, Question::Turn) },
        Self { name: "one_turn_method", field: |cell| method(cell, Question::Turn) },
        Self { name: "outcome_evidence", field: |cell| evidence(cell, Question::Solve) },
        Self { name: "outcome_method", field: |cell| method(cell, Question::Solve) },
        Self { name: "most_evidence", field: |cell| evidence(cell, Question::Most) },
        Self { name: "shortest_evidence", field: |cell| evidence(cell, Question::Shortest) },
        Self { name: "margin_evidence", field: |cell| evidence(cell, Question::Margin) },
        Self { name: "positions_searched", field: |cell| Some(positions_searched(cell.findings())) },
        Self { name: "seconds", field: |cell| Some(seconds(cell.findings())) },
        Self { name: "lines", field: |cell| measure(cell, Question::Lines) },
        Self { name: "positions", field: |cell| measure(cell, Question::Positions) },
        Self { name: "lines_evidence", field: |cell| evidence(cell, Question::Lines) },
        Self { name: "positions_evidence", field: |cell| evidence(cell, Question::Positions) },
    ];
}

impl FromStr for Column {
    type Err = InputError;

    fn from_str(text: &str) -> Result<Self, InputError> {
        by_word(text, Self::ALL, |column| column.name)
    }
}

fn answer(cell: &Cell, question: Question) -> Field {
    match cell.answer(question) {
        Some((Value::Number(number), _)) => Field::Number(number),
        Some((Value::Count(count), _)) => Field::Large(count),
        Some((value, _)) => Field::Word(value.to_string()),
        None => Field::Word("unknown".to_owned()),
    }
}

/// Empty unless it was asked for.
fn measure(cell: &Cell, question: Question) -> Option<Field> {
    cell.finding(question).map(|_| answer(cell, question))
}

fn evidence(cell: &Cell, question: Question) -> Option<Field> {
    Some(Field::Word(cell.answer(question)?.1.settled()?.evidence.to_string()))
}

fn method(cell: &Cell, question: Question) -> Option<Field> {
    Some(Field::Word(cell.answer(question)?.1.method.clone()))
}

fn positions_searched(findings: &[Finding]) -> Field {
    Field::Count(findings.iter().fold(0, |sum, finding| sum.saturating_add(finding.positions_searched)))
}

fn seconds(findings: &[Finding]) -> Field {
    let seconds = findings.iter().fold(0.0, |sum, finding| sum + finding.seconds);
    Field::Seconds((seconds * 1e6).round() / 1e6)
}

/// Writes a header and a row for each cell.
pub fn write_csv(
    cells: impl Iterator<Item = Result<Cell, Error>>,
    columns: &[Column],
    sink: impl Write,
) -> Result<(), Error> {
    // The library's own conversion would hide the kind of failure, such as a closed pipe.
    let failure = |error: csv::Error| match error.into_kind() {
        csv::ErrorKind::Io(cause) => cause,
        other => io::Error::other(format!("{other:?}")),
    };
    let mut csv = csv::WriterBuilder::new().has_headers(false).from_writer(sink);
    csv.write_record(columns.iter().map(|column| column.name)).map_err(failure)?;
    for cell in cells {
        let cell = cell?;
        csv.serialize(columns.iter().map(|column| (column.field)(&cell)).collect::<Vec<_>>())
            .map_err(failure)?;
    }
    Ok(csv.flush()?)
}

/// Writes an object for each cell, one a line. Empty fields are left out.
pub fn write_json_lines(
    cells: impl Iterator<Item = Result<Cell, Error>>,
    columns: &[Column],
    mut sink: impl Write,
) -> Result<(), Error> {
    for cell in cells {
        let cell = cell?;
        let fields = columns.iter().filter_map(|column| Some((column.name, (column.field)(&cell)?)));
        serde_json::Serializer::new(&mut sink).collect_map(fields).map_err(io::Error::from)?;
        sink.write_all(b"\n")?;
    }
    Ok(())
}
