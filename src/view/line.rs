//! Showing a line that a search has found.

use std::io::{self, Write};

use relay_mancala::{Game, Hole, Notation};

use super::{WIDTH, ledger::Ledger, steps, words::counted};
use crate::options::Style;

/// The most hole names that are printed without `--full`.
const UNFOLDED_NAMES: usize = 300;
/// The names that are printed at each end of a longer line.
const NAMES_AT_EACH_END: usize = 30;
/// The cells that may be sown only to fill in the table: some tens of milliseconds.
const TABLE_WORK: u64 = 30_000_000;

/// Writes a legal line from `start`: its moves, and then what each of them does.
pub fn write(
    out: &mut impl Write,
    heading: &str,
    start: &Game,
    line: &[Hole],
    style: Style,
) -> io::Result<()> {
    write!(out, "\n{heading} ({}):\n ", counted(line.len() as u64, "move"))?;
    write_names(out, start, line, style, WIDTH - 1)?;
    writeln!(out)?;
    if style.steps {
        return steps::write(out, start, line, style);
    }
    // The line has been checked once already, and playing it all again could take as long as finding it did.
    let (mut game, mut ledger) =
        (start.clone(), Ledger::new(start.position(), line.len(), Style { full: false, ..style }));
    for &hole in line {
        if ledger.play(&mut game, hole, TABLE_WORK) != Ok(true) {
            break;
        }
    }
    match ledger.text().as_str() {
        "" => Ok(()),
        table => write!(out, "\n{table}"),
    }
}

/// A legal line as one piece of text.
pub fn written(start: &Game, line: &[Hole], style: Style) -> String {
    style.notation().write_line(start, line).expect("only legal lines are shown")
}

/// The same, but without `--full` only its first `most` moves, and how many follow.
pub fn abridged(start: &Game, line: &[Hole], most: usize, style: Style) -> String {
    match line.split_at_checked(most).filter(|_| !style.full) {
        Some((first, rest @ [_, _, ..])) => {
            format!("{} … {}", written(start, first, style), counted(rest.len() as u64, "more move"))
        }
        _ => written(start, line, style),
    }
}

/// The line as text, if `--numbering` or `--layout` make it more than the hole names that JSON has anyway.
pub fn for_json(start: &Game, line: &[Hole], style: Style) -> Option<String> {
    (style.notation() != Notation::default()).then(|| written(start, line, style))
}

/// Writes the moves after a space, in rows of at most `width` characters.
pub fn write_names(
    out: &mut impl Write,
    start: &Game,
    line: &[Hole],
    style: Style,
    width: usize,
) -> io::Result<()> {
    let parts = style.notation().write_parts(start, line).map_err(io::Error::other)?;
    if style.full || line.len() <= UNFOLDED_NAMES {
        return write_wrapped(out, &parts, width);
    }
    let (hidden, gap) = (line.len() - 2 * NAMES_AT_EACH_END, if width <= WIDTH { "\n " } else { "" });
    write_wrapped(out, &parts[..NAMES_AT_EACH_END], width)?;
    write!(
        out,
        "{gap} … {}, which --full, --json and --proof give …{gap}",
        counted(hidden as u64, "more move")
    )?;
    write_wrapped(out, &parts[NAMES_AT_EACH_END + hidden..], width)
}

fn write_wrapped(out: &mut impl Write, parts: &[String], width: usize) -> io::Result<()> {
    let mut used = 0;
    for part in parts {
        if used > 0 && used + part.len() <= width {
            write!(out, "{part}")?;
            used += part.len();
        } else {
            // A row begins with a move, so that the rows read back as the line.
            let part = part.trim_start_matches([' ', '-']);
            write!(out, "{} {part}", if used > 0 { "\n " } else { "" })?;
            used = 1 + part.len();
        }
    }
    Ok(())
}
