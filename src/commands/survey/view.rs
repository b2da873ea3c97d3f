//! A survey in the terminal: its progress, its map and its figures.

use std::io::{self, Write};

use console::{StyledObject, Term, style};
use indicatif::{HumanDuration, ProgressBar, ProgressFinish, ProgressStyle};
use relay_mancala_survey::{Grid, Map, Progress, Shade, Store, Tally};

use crate::{
    exit::Result,
    output::{self, Out},
    view::words::{counted, grouped},
};

/// The most rows of a map that is printed, and its most columns where there is no terminal to ask.
const MOST_SIDE: u64 = 120;
/// The columns to the left of a map's cells.
const GUTTER: usize = 6;

/// A bar that shows on a terminal only, until it is dropped.
pub fn bar() -> ProgressBar {
    let style = ProgressStyle::with_template("{bar:20} {wide_msg}").expect("the template is well formed");
    ProgressBar::no_length().with_style(style).with_finish(ProgressFinish::AndClear)
}

pub fn show_progress(bar: &ProgressBar, Progress { cells, decided, round, time_left }: Progress) {
    bar.set_length(cells);
    bar.set_position(decided);
    let (decided, cells, left) = (grouped(decided), grouped(cells), HumanDuration(time_left));
    bar.set_message(format!(
        "{decided} of {cells} decided, tries of {} s, up to {left} left",
        round.as_secs_f64()
    ));
}

/// Prints the map if it fits and is more than a shard, then a legend with the figures.
pub fn print(store: &Store, grid: &Grid, tally: &Tally, afterword: &str) -> Result<()> {
    let room = Term::stdout()
        .size_checked()
        .map_or(MOST_SIDE, |(_, width)| u64::from(width).saturating_sub(GUTTER as u64));
    let is_whole = tally.cells == grid.rows() * grid.columns();
    let is_drawn = is_whole && grid.columns() <= room && grid.rows() <= MOST_SIDE;
    let map = is_drawn.then(|| Map::new(store, grid)).transpose()?;
    output::print(|out| {
        let headline = format!("{} of {} decided", grouped(tally.decided), counted(tally.cells, "cell"));
        writeln!(out, "{}, under {}.\n", style(headline).bold(), store.subject())?;
        if let Some(map) = &map {
            // Two letters to a cell make it about square.
            draw(out, map, grid, if 2 * grid.columns() <= room { 2 } else { 1 })?;
        }
        for shade in Shade::ALL.into_iter().filter(|&shade| tally.of(shade) > 0) {
            writeln!(out, "{:>11} {} {}", grouped(tally.of(shade)), mark(shade, 2), shade.label())?;
        }
        if tally.untried > 0 {
            writeln!(out, "{:>11}    of the open ones not yet tried", grouped(tally.untried))?;
        }
        if !afterword.is_empty() {
            write!(out, "\n{afterword}")?;
        }
        Ok(())
    })
}

fn draw(out: &mut Out, map: &Map, grid: &Grid, width: usize) -> io::Result<()> {
    writeln!(out, "{:>1$}", "N", GUTTER - 1)?;
    for (holes, shades) in map.rows() {
        write!(out, "{holes:>0$} ", GUTTER - 1)?;
        shades.iter().try_for_each(|&shade| write!(out, "{}", mark(shade, width)))?;
        writeln!(out)?;
    }
    let mut axis = String::new();
    for stones in map.stone_ticks((grid.stones().end().to_string().len() + 1).div_ceil(width) as u64) {
        axis = format!("{axis:<0$}{stones}", (stones - grid.stones().start()) as usize * width);
    }
    writeln!(out, "{:>1$} {axis}\n", "K", GUTTER - 1)
}

/// A letter as well as a colour, so that the map reads without colour too.
fn mark(shade: Shade, width: usize) -> StyledObject<String> {
    // The nearest of a terminal's 256 colours to those of the pictures, and black or white to write on it.
    let (letter, paper, ink) = match shade {
        Shade::OneTurn => ('.', 153, 16),
        Shade::Later => ('W', 25, 231),
        Shade::Win => ('w', 68, 16),
        Shade::Draw => ('=', 221, 16),
        Shade::Loss => ('L', 166, 16),
        Shade::NoOneTurn => ('n', 245, 16),
        Shade::Open => ('?', 231, 16),
    };
    style(format!("{letter:<width$}")).on_color256(paper).color256(ink)
}
