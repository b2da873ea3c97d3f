//! Drawing a position: two sides facing each other where that fits, else a row for each side.

use std::{
    io::{self, Write},
    ops::Range,
};

use relay_mancala::{Hole, Notation, Numbering, Player, Position};

use super::{
    WIDTH,
    table::aligned,
    words::{counted, name},
};
use crate::options::Style;

/// Blocks of columns that are shown at each end of a folded board.
const BLOCKS_AT_EACH_END: usize = 2;

/// Draws a position. Without `--full`, the middle of a very long board is left out.
pub fn write(out: &mut impl Write, position: &Position, style: Style) -> io::Result<()> {
    let fullest = position.cells().iter().max().map_or(0, |count| count.to_string().len());
    let cell = fullest.max(1 + position.holes().to_string().len()) + 2;
    if position.players() == 2 && (cell + 1) * (position.holes() + 2) < WIDTH {
        write_facing(out, position, cell, style)
    } else {
        write_rows(out, position, style)
    }
}

fn hole(side: Player, number: usize) -> Hole {
    Hole { side, number: number as u16 }
}

/// A clockwise board is the usual one in a mirror.
fn oriented(mut cells: Vec<String>, style: Style) -> Vec<String> {
    if style.clockwise {
        cells.reverse();
    }
    cells
}

fn write_facing(out: &mut impl Write, position: &Position, cell: usize, style: Style) -> io::Result<()> {
    let (a, b, holes) = (Player::A, position.after(Player::A), position.holes());
    let row = |wall: char, left: String, middle: Vec<String>, right: String| {
        let cells = oriented([left].into_iter().chain(middle).chain([right]).collect(), style);
        let row: String = cells.iter().map(|text| format!("{wall}{text:>0$} ", cell - 1)).collect();
        format!("{row}{wall}")
    };
    let names =
        |side: Player| (1..=holes).map(move |number| style.notation().label(hole(side, number), position));
    let (back, on) = if style.clockwise { ("→", "←") } else { ("←", "→") };
    let stones = |side: Player| position.side(side).iter().map(u64::to_string);
    let rule = |cells: usize, joint: &str| vec!["─".repeat(cell); cells].join(joint);
    let (trough_a, trough_b) = (position.trough(a).to_string(), position.trough(b).to_string());

    writeln!(out, "{}", row(' ', back.into(), names(b).rev().collect(), back.into()).trim_end())?;
    writeln!(out, "┌{}┐", rule(holes + 2, "┬"))?;
    writeln!(out, "{}", row('│', name(b).into(), stones(b).rev().collect(), name(a).into()))?;
    writeln!(out, "│{0:cell$}├{1}┤{0:cell$}│", "", rule(holes, "┼"))?;
    writeln!(out, "{}", row('│', trough_b, stones(a).collect(), trough_a))?;
    writeln!(out, "└{}┘", rule(holes + 2, "┴"))?;
    writeln!(out, "{}", row(' ', on.into(), names(a).collect(), on.into()).trim_end())
}

/// Holes with the same numbers on every side, and the stones in each of them side by side.
struct Column {
    holes: Range<usize>,
    /// One for all sides, or one for each if their numbers differ.
    headings: Vec<String>,
    stones: Vec<String>,
}

impl Column {
    fn new(position: &Position, holes: Range<usize>, notation: Notation) -> Self {
        let numbering = notation.numbering.unwrap_or(Numbering::Side);
        let heading =
            |side| match [holes.start + 1, holes.end].map(|it| numbering.number(hole(side, it), position)) {
                [first, last] if first == last => first.to_string(),
                [first, last] => format!("{first}..{last}"),
            };
        let headed_sides = if numbering.is_by_side() { 1 } else { position.players() };
        let headings = position.seats().take(headed_sides).map(heading).collect();
        let stones = position.seats().map(|player| position.side(player)[holes.start].to_string()).collect();
        Self { holes, headings, stones }
    }

    fn width(&self) -> usize {
        2 + self.headings.iter().chain(&self.stones).map(String::len).max().unwrap_or(0)
    }
}

/// A column for each hole, but one for each run of at least `shortest_run` holes that look alike.
fn columns(position: &Position, shortest_run: usize, notation: Notation) -> Vec<Column> {
    let alike = |&left: &usize, &right: &usize| {
        position.seats().all(|player| position.side(player)[left] == position.side(player)[right])
    };
    let holes: Vec<usize> = (0..position.holes()).collect();
    let runs = holes
        .chunk_by(alike)
        .flat_map(|run| run.chunks(if run.len() < shortest_run { 1 } else { run.len() }));
    runs.map(|run| Column::new(position, run[0]..run[0] + run.len(), notation)).collect()
}

/// Splits the columns into blocks that fit beside the labels and the troughs.
fn blocks(mut columns: &[Column]) -> Vec<&[Column]> {
    let mut blocks = Vec::new();
    while !columns.is_empty() {
        let mut used = 0;
        let fitting = columns.iter().take_while(|column| {
            used += column.width();
            used <= WIDTH - 26
        });
        let (block, rest) = columns.split_at(fitting.count().max(1));
        blocks.push(block);
        columns = rest;
    }
    blocks
}

fn write_rows(out: &mut impl Write, position: &Position, style: Style) -> io::Result<()> {
    let mut all = columns(position, usize::MAX, style.notation());
    if blocks(&all).len() > 1 {
        all = columns(position, 4, style.notation());
    }
    let blocks = blocks(&all);
    let hidden = match blocks.len() {
        count if !style.full && count > 2 * BLOCKS_AT_EACH_END + 1 => {
            BLOCKS_AT_EACH_END..count - BLOCKS_AT_EACH_END
        }
        _ => 0..0,
    };
    for (index, block) in blocks.iter().enumerate() {
        if !hidden.contains(&index) {
            let is_last = index + 1 == blocks.len();
            write!(
                out,
                "{}{}",
                block_text(position, block, is_last, style),
                if is_last { "" } else { "\n" }
            )?;
        } else if index == hidden.start {
            let holes = blocks[hidden.end][0].holes.start - block[0].holes.start;
            writeln!(out, "  … {} a side, which --full shows …\n", counted(holes as u64, "more hole"))?;
        }
    }
    Ok(())
}

fn block_text(position: &Position, block: &[Column], with_troughs: bool, style: Style) -> String {
    let pointed = |text: String| if style.clockwise { format!("{text} ←") } else { format!("→ {text}") };
    let row = |first: String, cells: Vec<String>, last: [String; 2]| {
        oriented(
            [first].into_iter().chain(cells).chain(last.into_iter().filter(|_| with_troughs)).collect(),
            style,
        )
    };
    let mut rows = Vec::new();
    for player in position.seats() {
        let headings = block.iter().map(|column| column.headings.get(player.seat()).cloned());
        if let Some(headings) = headings.collect() {
            rows.push(row("hole".into(), headings, ["trough".into(), String::new()]));
        }
        let stones = block.iter().map(|column| column.stones[player.seat()].clone()).collect();
        let next = place(hole(position.after(player), 1), None, position, style);
        rows.push(row(
            pointed(player.to_string()),
            stones,
            [format!("[{}]", position.trough(player)), pointed(next)],
        ));
    }
    aligned(&rows, &">".repeat(block.len() + 3))
}

/// A hole as the drawn board calls it, and whose it is if that does not show and it is not the mover's.
pub fn place(hole: Hole, mover: Option<Player>, board: &Position, style: Style) -> String {
    let (notation, label) = (style.notation(), style.notation().label(hole, board));
    let needs_owner = notation.numbering.is_some_and(Numbering::is_by_side) && mover != Some(hole.side);
    if needs_owner { format!("{}'s {label}", name(hole.side)) } else { label }
}
