//! Drawing a position: two sides facing each other where that fits, else a row for each side.

use std::{
    io::{self, Write},
    ops::Range,
};

use relay_mancala::{Player, Position};

use super::{
    WIDTH,
    table::aligned,
    words::{counted, name},
};

/// Blocks of columns that are shown at each end of a folded board.
const BLOCKS_AT_EACH_END: usize = 2;

/// Draws a position. Unless `full`, the middle of a very long board is left out.
pub fn write(out: &mut impl Write, position: &Position, full: bool) -> io::Result<()> {
    let fullest = position.cells().iter().max().map_or(0, |count| count.to_string().len());
    let cell = fullest.max(1 + position.holes().to_string().len()) + 2;
    if position.players() == 2 && (cell + 1) * (position.holes() + 2) < WIDTH {
        write_facing(out, position, cell)
    } else {
        write_rows(out, position, full)
    }
}

fn write_facing(out: &mut impl Write, position: &Position, cell: usize) -> io::Result<()> {
    let (a, b, holes) = (Player::A, position.after(Player::A), position.holes());
    let row = |wall: char, left: String, middle: Vec<String>, right: String| {
        let cells = [left].into_iter().chain(middle).chain([right]);
        let row: String = cells.map(|text| format!("{wall}{text:>0$} ", cell - 1)).collect();
        format!("{row}{wall}")
    };
    let names = |side: Player| (1..=holes).map(move |number| format!("{side}{number}"));
    let stones = |side: Player| position.side(side).iter().map(u64::to_string);
    let rule = |cells: usize, joint: &str| vec!["─".repeat(cell); cells].join(joint);
    let (trough_a, trough_b) = (position.trough(a).to_string(), position.trough(b).to_string());

    writeln!(out, "{}", row(' ', "←".into(), names(b).rev().collect(), "←".into()).trim_end())?;
    writeln!(out, "┌{}┐", rule(holes + 2, "┬"))?;
    writeln!(out, "{}", row('│', name(b).into(), stones(b).rev().collect(), name(a).into()))?;
    writeln!(out, "│{0:cell$}├{1}┤{0:cell$}│", "", rule(holes, "┼"))?;
    writeln!(out, "{}", row('│', trough_b, stones(a).collect(), trough_a))?;
    writeln!(out, "└{}┘", rule(holes + 2, "┴"))?;
    writeln!(out, "{}", row(' ', "→".into(), names(a).collect(), "→".into()).trim_end())
}

/// Holes with the same numbers on every side, and the stones in each of them side by side.
struct Column {
    holes: Range<usize>,
    cells: Vec<String>,
}

impl Column {
    fn new(position: &Position, holes: Range<usize>) -> Self {
        let heading = match holes.len() {
            1 => holes.end.to_string(),
            _ => format!("{}..{}", holes.start + 1, holes.end),
        };
        let stones = position.seats().map(|player| position.side(player)[holes.start].to_string());
        Self { cells: [heading].into_iter().chain(stones).collect(), holes }
    }

    fn width(&self) -> usize {
        2 + self.cells.iter().map(String::len).max().unwrap_or(0)
    }
}

/// A column for each hole, but one for each run of at least `shortest_run` holes that look alike.
fn columns(position: &Position, shortest_run: usize) -> Vec<Column> {
    let alike = |&left: &usize, &right: &usize| {
        position.seats().all(|player| position.side(player)[left] == position.side(player)[right])
    };
    let holes: Vec<usize> = (0..position.holes()).collect();
    let runs = holes
        .chunk_by(alike)
        .flat_map(|run| run.chunks(if run.len() < shortest_run { 1 } else { run.len() }));
    runs.map(|run| Column::new(position, run[0]..run[0] + run.len())).collect()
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

fn write_rows(out: &mut impl Write, position: &Position, full: bool) -> io::Result<()> {
    let mut all = columns(position, usize::MAX);
    if blocks(&all).len() > 1 {
        all = columns(position, 4);
    }
    let blocks = blocks(&all);
    let hidden = match blocks.len() {
        count if !full && count > 2 * BLOCKS_AT_EACH_END + 1 => {
            BLOCKS_AT_EACH_END..count - BLOCKS_AT_EACH_END
        }
        _ => 0..0,
    };
    for (index, block) in blocks.iter().enumerate() {
        if !hidden.contains(&index) {
            let is_last = index + 1 == blocks.len();
            write!(out, "{}{}", block_text(position, block, is_last), if is_last { "" } else { "\n" })?;
        } else if index == hidden.start {
            let holes = blocks[hidden.end][0].holes.start - block[0].holes.start;
            writeln!(out, "  … {} a side, which --full shows …\n", counted(holes as u64, "more hole"))?;
        }
    }
    Ok(())
}

fn block_text(position: &Position, block: &[Column], with_troughs: bool) -> String {
    let cells = |row: usize| block.iter().map(move |column| column.cells[row].clone());
    let heading = ["hole".into()].into_iter().chain(cells(0));
    let mut rows = vec![heading.chain(with_troughs.then(|| "trough".into())).collect::<Vec<String>>()];
    for player in position.seats() {
        let mut row: Vec<String> =
            [format!("→ {player}")].into_iter().chain(cells(player.seat() + 1)).collect();
        if with_troughs {
            row.extend([format!("[{}]", position.trough(player)), format!("→ {}1", position.after(player))]);
        }
        rows.push(row);
    }
    aligned(&rows, &">".repeat(block.len() + 3))
}
