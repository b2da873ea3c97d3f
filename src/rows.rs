//! `--csv`: answers as rows, with the same columns for every question.

use std::{
    fs::File,
    io::{self, BufWriter, Seek, Write},
    path::Path,
};

use relay_mancala::{Answer, Evidence, Hole, Outcome, Position, Report};
use serde::Serialize;

use crate::{
    batch::STDIN,
    exit::{Error, Result},
    options::Style,
    output,
    output_file::OutputFile,
};

const HEADER: &str = "label,position,move,answer,value,low,high,line,evidence,method,seconds,error\n";

#[derive(Clone, Default, Serialize)]
struct Row<'a> {
    label: String,
    position: Option<&'a Position>,
    hole: Option<Hole>,
    answer: String,
    value: Option<String>,
    low: Option<i64>,
    high: Option<i64>,
    line: String,
    evidence: Option<Evidence>,
    method: &'a str,
    seconds: Option<f64>,
    error: String,
}

/// A table on its way to standard output or, by way of a temporary file, to a file that is replaced at the end.
pub struct Rows(Option<(OutputFile, BufWriter<File>)>);

fn failed(error: io::Error) -> Error {
    Error::failed(format!("cannot write the CSV: {error}"))
}

impl Rows {
    /// Refuses a file that could not be written, and begins the table.
    pub fn open(path: &Path, style: Style) -> Result<Self> {
        let mut rows = match path == STDIN {
            true if style.json => {
                return Err(Error::bad_input("--csv - and --json would both print to standard output"));
            }
            true => Self(None),
            false => {
                Self(Some((OutputFile::check(path)?, BufWriter::new(tempfile::tempfile().map_err(failed)?))))
            }
        };
        rows.write(HEADER.as_bytes()).map(|()| rows)
    }

    /// Whether nothing else may be printed.
    pub fn take_standard_output(&self) -> bool {
        self.0.is_none()
    }

    /// Adds the rows of one answer.
    pub fn add(&mut self, label: &str, position: &Position, report: &Report) -> Result<()> {
        let (effort, evidence) = (report.effort(), report.evidence());
        let (label, position, seconds) = (as_text(label), Some(position), Some(effort.seconds));
        self.serialize(rows_of(
            report,
            Row { label, position, evidence, method: effort.method, seconds, ..Row::default() },
        ))
    }

    /// Adds a row for a line that got no answer, so that answers stay in step with questions.
    pub fn add_refusal(&mut self, label: &str, error: &Error) -> Result<()> {
        self.serialize(vec![Row {
            label: as_text(label),
            error: as_text(&error.to_string()),
            ..Row::default()
        }])
    }

    /// Puts the file in its place.
    pub fn finish(self) -> Result<()> {
        let Some((file, spool)) = self.0 else { return Ok(()) };
        file.write(|sink| {
            let mut rows = spool.into_inner()?;
            rows.rewind().and_then(|()| io::copy(&mut rows, sink)).map(drop)
        })
    }

    fn serialize(&mut self, rows: Vec<Row>) -> Result<()> {
        let mut csv = csv::WriterBuilder::new().has_headers(false).from_writer(Vec::new());
        rows.iter().try_for_each(|row| csv.serialize(row)).expect("a row is flat, and memory takes it");
        self.write(&csv.into_inner().expect("memory takes it"))
    }

    fn write(&mut self, bytes: &[u8]) -> Result<()> {
        match &mut self.0 {
            Some((_, spool)) => spool.write_all(bytes).map_err(failed),
            None => output::print(|out| out.write_all(bytes)),
        }
    }
}

/// A spreadsheet would take some beginnings for a formula.
fn as_text(text: &str) -> String {
    format!("{}{text}", if text.starts_with(['=', '+', '-', '@']) { "'" } else { "" })
}

fn rows_of<'a>(report: &Report, common: Row<'a>) -> Vec<Row<'a>> {
    let word = |outcome: Option<Outcome>| outcome.map_or("unknown".into(), |outcome| outcome.to_string());
    let row = |answer: String, value: Option<String>, line: &[Hole]| {
        let line = line.iter().map(Hole::to_string).collect::<Vec<_>>().join(" ");
        Row { answer, value, line, ..common.clone() }
    };
    let bounded = |hole, outcome, (value, low, high): (Option<i64>, i64, i64), line: &[Hole]| Row {
        hole,
        low: Some(low),
        high: Some(high),
        ..row(word(outcome), value.map(|value| value.to_string()), line)
    };
    let exact = |value: &dyn ToString| report.is_final().then(|| value.to_string());
    let rows = match report {
        Report::Turn(found) => vec![row(found.answer.to_string(), Some(found.haul.to_string()), &found.line)],
        Report::Shortest(shortest) => {
            let (answer, line) = (shortest.found.answer, &shortest.found.line);
            vec![row(answer.to_string(), exact(&line.len()).filter(|_| answer == Answer::Yes), line)]
        }
        Report::Count(count) => vec![row(String::new(), exact(&count.at_least), &[])],
        Report::Lines(listed) => {
            listed.lines.iter().map(|line| row(Answer::Yes.to_string(), None, line)).collect()
        }
        Report::Most(most) => vec![row(String::new(), exact(&most.most), &most.line)],
        Report::Census(census) => vec![row(String::new(), exact(&census.positions), &[])],
        Report::Reach(reached) => vec![row(reached.answer.to_string(), None, &reached.line)],
        Report::Outcome(solved) => vec![row(word(solved.outcome), None, &solved.line)],
        Report::Margin(found) => {
            vec![bounded(None, found.outcome, (found.margin, found.low, found.high), &found.line)]
        }
        Report::Moves(all) => all
            .moves
            .iter()
            .map(|value| bounded(Some(value.hole), value.outcome, (value.margin, value.low, value.high), &[]))
            .collect(),
        Report::Review(review) => {
            let costs = review.moves.iter();
            costs
                .map(|cost| {
                    bounded(
                        Some(cost.hole),
                        cost.after.outcome,
                        (cost.loss, cost.loss_low, cost.loss_high),
                        &cost.better,
                    )
                })
                .collect()
        }
    };
    if rows.is_empty() { vec![common] } else { rows }
}
