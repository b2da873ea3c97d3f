//! Showing a line that a search has found.

use std::io::{self, Write};

use relay_mancala::{Game, Hole};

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
    write_names(out, line, style.full, WIDTH - 1)?;
    writeln!(out)?;
    if style.steps {
        return steps::write(out, start, line, style.full);
    }
    // The line has been checked once already, and playing it all again could take as long as finding it did.
    let (mut game, mut ledger) = (start.clone(), Ledger::new(start.position(), line.len(), false));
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

/// Writes the names of the moves, each after a space, in rows of at most `width` characters.
pub fn write_names(out: &mut impl Write, line: &[Hole], full: bool, width: usize) -> io::Result<()> {
    if full || line.len() <= UNFOLDED_NAMES {
        return write_wrapped(out, line, width);
    }
    let (hidden, gap) = (line.len() - 2 * NAMES_AT_EACH_END, if width <= WIDTH { "\n " } else { "" });
    write_wrapped(out, &line[..NAMES_AT_EACH_END], width)?;
    write!(
        out,
        "{gap} … {}, which --full, --json and --proof give …{gap}",
        counted(hidden as u64, "more move")
    )?;
    write_wrapped(out, &line[NAMES_AT_EACH_END + hidden..], width)
}

fn write_wrapped(out: &mut impl Write, line: &[Hole], width: usize) -> io::Result<()> {
    let mut used = 0;
    for hole in line {
        let length = 3 + hole.number.max(1).ilog10() as usize;
        used += length;
        if used > width {
            write!(out, "\n ")?;
            used = length;
        }
        write!(out, " {hole}")?;
    }
    Ok(())
}
