//! A position on each line of standard input.

use std::{
    io::{self, BufRead, Read},
    iter,
    sync::mpsc::{self, RecvTimeoutError},
    thread,
    time::Duration,
};

use serde_json::json;

use crate::{
    exit::{Error, Result, Status},
    interrupt,
    options::Style,
    output,
};

/// What stands for standard input in place of a position or a file.
pub const STDIN: &str = "-";

/// Room for the largest position that is allowed, and generous spacing.
const MAX_LINE_BYTES: u64 = 4 << 20;

/// The lines that are read before they are asked for.
const READ_AHEAD: usize = 16;
/// How soon a wait for input notices that the batch has ended.
const PATIENCE: Duration = Duration::from_millis(50);

/// Why a line gets no answer.
pub struct Refused {
    number: u64,
    /// The line's comment.
    pub label: String,
    /// The cause.
    pub error: Error,
}

/// What `read` makes of each line that is not blank, and the line's comment as its label.
/// Lines come as they arrive, until a search is interrupted or the output closes.
pub fn lines<T>(
    read: impl Fn(&str) -> Result<T>,
) -> impl Iterator<Item = std::result::Result<(String, T), Refused>> {
    let (sender, receiver) = mpsc::sync_channel(READ_AHEAD);
    // A read cannot be cancelled, so it has a thread that nobody waits for.
    thread::spawn(move || {
        let mut input = io::stdin().lock();
        loop {
            let lines = read_lines(&mut input).unwrap_or_else(|error| vec![Line::Unreadable(error)]);
            let is_last = matches!(lines[..], [] | [Line::Unreadable(_)]);
            if lines.into_iter().try_for_each(|line| sender.send(line)).is_err() || is_last {
                break;
            }
        }
    });
    let arrivals = iter::from_fn(move || {
        while !interrupt::is_interrupted() && !output::is_closed() {
            match receiver.recv_timeout(PATIENCE) {
                Err(RecvTimeoutError::Timeout) => {}
                ended => return ended.ok(),
            }
        }
        None
    });
    (1..).zip(arrivals).filter_map(move |(number, line)| {
        let mut label = String::new();
        let item = match line {
            Line::Blank => return None,
            Line::TooLong => Err(Error::bad_input(format!("past the limit of {} MiB", MAX_LINE_BYTES >> 20))),
            Line::Unreadable(error) => Err(Error::bad_input(format!("cannot read standard input: {error}"))),
            Line::Text(text, comment) => {
                label = comment;
                read(&text)
            }
        };
        Some(match item {
            Ok(item) => Ok((label, item)),
            Err(error) => Err(Refused { number, label, error }),
        })
    })
}

/// In JSON a bad line gets an object too, so that answers stay in step with questions.
pub fn refuse(Refused { number, label, error }: Refused, style: Style) -> Result {
    if error.status != Status::BadInput {
        return Err(error);
    }
    if style.json {
        let mut object = json!({ "input_line": number, "error": error.to_string() });
        if !label.is_empty() {
            object["label"] = label.into();
        }
        output::print_json(&object)?;
    }
    Ok(Error::bad_input(format!("line {number}: {error}")).report())
}

enum Line {
    /// A position and its comment.
    Text(String, String),
    Blank,
    TooLong,
    Unreadable(io::Error),
}

/// Reads up to the next line feed. That is several lines if lone carriage returns end them, and none at the end.
fn read_lines(input: &mut impl BufRead) -> io::Result<Vec<Line>> {
    let mut bytes = Vec::new();
    let length = input.take(MAX_LINE_BYTES + 1).read_until(b'\n', &mut bytes)? as u64;
    if length > MAX_LINE_BYTES && !bytes.ends_with(b"\n") {
        input.skip_until(b'\n')?;
        return Ok([Line::TooLong].into());
    }
    Ok(String::from_utf8_lossy(&bytes)
        .lines()
        .flat_map(|text| text.split('\r'))
        .map(parted_from_comment)
        .collect())
}

fn parted_from_comment(text: &str) -> Line {
    // A comment needs its space, or a spreadsheet's #REF! would vanish as one.
    let is_comment = |&(at, _): &(usize, &str)| text[at + 1..].chars().next().is_none_or(char::is_whitespace);
    let (content, comment) =
        text.match_indices('#').find(is_comment).map_or((text, ""), |(at, _)| (&text[..at], &text[at + 1..]));
    let is_blank = content.chars().all(|c| c.is_whitespace() || matches!(c, ',' | ';' | '#' | '\u{feff}'));
    if is_blank { Line::Blank } else { Line::Text(content.to_owned(), comment.trim().to_owned()) }
}
