//! Columns of text.

use std::fmt::Write;

/// Lays out rows in columns, each aligned as its character in `align` says: `<` left, `>` right.
/// A row with a single cell runs across the columns.
pub fn aligned(rows: &[Vec<String>], align: &str) -> String {
    let width = |column: usize| {
        let cells = rows.iter().filter(|row| row.len() > 1).filter_map(|row| row.get(column));
        cells.map(|cell| cell.chars().count()).max().unwrap_or(0)
    };
    let widths: Vec<usize> = (0..align.len()).map(width).collect();
    let mut text = String::new();
    for row in rows {
        for ((cell, &width), side) in row.iter().zip(&widths).zip(align.chars()) {
            let _ =
                if side == '<' { write!(text, "  {cell:<width$}") } else { write!(text, "  {cell:>width$}") };
        }
        text.truncate(text.trim_end_matches(' ').len());
        text.push('\n');
    }
    text
}
