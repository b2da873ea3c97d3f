//! One position from the command line, or one from each line of standard input.

use std::{
    collections::VecDeque,
    io::{self, BufRead, Read},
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

/// Answers the position in `text` or, if that is `-`, each line of standard input.
/// A batch goes on past a bad line, and ends with its worst status.
pub fn each_position(text: &str, style: Style, mut answer: impl FnMut(&str, Style) -> Result) -> Result {
    if text != STDIN {
        return answer(text, style);
    }
    let style = Style { batch: true, ..style };
    let (mut input, mut unanswered) = (io::stdin().lock(), VecDeque::new());
    let mut worst = Status::Answered;
    for number in 1_u64.. {
        if unanswered.is_empty() {
            unanswered = read_lines(&mut input)
                .map_err(|error| Error::bad_input(format!("cannot read standard input: {error}")))?;
        }
        let Some(line) = unanswered.pop_front() else { break };
        let answered = match line {
            Line::Blank => continue,
            Line::TooLong => Err(Error::bad_input(format!("past the limit of {} MiB", MAX_LINE_BYTES >> 20))),
            Line::Text(text) => answer(&text, style),
        };
        worst = worst.max(match answered {
            Err(error) if error.status == Status::BadInput => refuse(number, &error, style)?,
            other => other?,
        });
        if interrupt::is_interrupted() {
            return Ok(worst.max(Status::Undecided));
        }
        if output::is_closed() {
            break;
        }
    }
    Ok(worst)
}

/// In JSON a bad line gets an object too, so that answers stay in step with questions.
fn refuse(number: u64, error: &Error, style: Style) -> Result {
    if style.json {
        output::print_json(&json!({ "input_line": number, "error": error.to_string() }))?;
    }
    Ok(Error::bad_input(format!("line {number}: {error}")).report())
}

enum Line {
    Text(String),
    Blank,
    TooLong,
}

/// Reads up to the next line feed. That is several lines if lone carriage returns end them, and none at the end.
fn read_lines(input: &mut impl BufRead) -> io::Result<VecDeque<Line>> {
    let mut bytes = Vec::new();
    let length = input.take(MAX_LINE_BYTES + 1).read_until(b'\n', &mut bytes)? as u64;
    if length > MAX_LINE_BYTES && !bytes.ends_with(b"\n") {
        input.skip_until(b'\n')?;
        return Ok([Line::TooLong].into());
    }
    Ok(String::from_utf8_lossy(&bytes)
        .lines()
        .flat_map(|text| text.split('\r'))
        .map(without_comment)
        .collect())
}

fn without_comment(text: &str) -> Line {
    // A comment needs its space, or a spreadsheet's #REF! would vanish as one.
    let is_comment = |&(at, _): &(usize, &str)| text[at + 1..].chars().next().is_none_or(char::is_whitespace);
    let content = &text[..text.match_indices('#').find(is_comment).map_or(text.len(), |(at, _)| at)];
    let is_blank = content.chars().all(|c| c.is_whitespace() || matches!(c, ',' | ';' | '#' | '\u{feff}'));
    if is_blank { Line::Blank } else { Line::Text(content.to_owned()) }
}
