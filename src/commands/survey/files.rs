//! The files that a survey is exported to.

use std::{
    io::{self, Write},
    path::{Path, PathBuf},
};

use relay_mancala_survey::{self as survey, BFile, Cell, Column, Grid, Map, Question, Sequence, Store};

use crate::{
    exit::{Error, Result},
    output,
    output_file::OutputFile,
};

#[derive(clap::Args)]
#[command(next_help_heading = "Output (a FILE of - is standard output)")]
pub struct FileOptions {
    /// Write the cells as CSV
    #[arg(long, value_name = "FILE")]
    csv: Option<PathBuf>,
    /// Write the cells as JSON Lines
    #[arg(long, value_name = "FILE")]
    jsonl: Option<PathBuf>,
    /// The columns of those two, such as holes,stones,one_turn,outcome [default: all]
    #[arg(long, value_name = "NAMES", value_delimiter = ',')]
    columns: Vec<Column>,
    /// Keep only the rows with these answers in `one_turn`, such as no,unknown
    #[arg(long, value_name = "ANSWERS", value_delimiter = ',', value_parser = ["yes", "no", "unknown"])]
    where_one_turn: Vec<String>,
    /// Draw the map as SVG
    #[arg(long, value_name = "FILE")]
    svg: Option<PathBuf>,
    /// Draw the map as PNG
    #[arg(long, value_name = "FILE")]
    png: Option<PathBuf>,
    /// Write one row, column or line as an OEIS b-file, up to its first open term
    #[arg(long, value_name = "FILE")]
    b_file: Option<PathBuf>,
    /// What the b-file lists: no-one-turn-win, most, shortest, margin, lines or positions
    #[arg(long, value_name = "SEQUENCE", default_value = "no-one-turn-win", requires = "b_file")]
    sequence: Sequence,
    /// Print the summary as one JSON object
    #[arg(long)]
    pub json: bool,
}

/// Exports that can be made, as far as can be told beforehand.
pub struct Files<'a> {
    options: &'a FileOptions,
    exports: Vec<(Format, Destination)>,
}

enum Format {
    Csv,
    JsonLines,
    Svg(Grid),
    Png(Grid),
    BFile(BFile),
}

/// A file that the user named, or standard output.
pub struct Destination(Option<OutputFile>);

impl Destination {
    pub fn check(path: &Path) -> Result<Self> {
        Ok(Self((path != "-").then(|| OutputFile::check(path)).transpose()?))
    }

    /// Refuses to be the store, which writing would destroy.
    pub fn spare(&self, store: &Store) -> Result<()> {
        match &self.0 {
            Some(file) if store.is_at(file.path()) => {
                Err(Error::bad_input(format!("{} is the store: name another file", file.path().display())))
            }
            _ => Ok(()),
        }
    }

    pub fn write(&self, content: impl FnOnce(&mut dyn Write) -> io::Result<()>) -> Result<()> {
        match &self.0 {
            Some(file) => file.write(content),
            None => output::print(|out| content(out)),
        }
    }
}

impl FileOptions {
    /// Whether tables are asked for and nothing else. Those alone need no grid.
    pub fn are_tables(&self) -> bool {
        (self.csv.is_some() || self.jsonl.is_some())
            && [&self.svg, &self.png, &self.b_file].into_iter().all(Option::is_none)
    }

    /// The question that gives the terms of the b-file, if one is to be written.
    pub fn b_file_question(&self) -> Option<Question> {
        self.b_file.is_some().then(|| self.sequence.question())
    }

    /// Refuses what could not be written, before any time is spent on it.
    pub fn check(&self, grid: Option<&Grid>) -> Result<Files<'_>> {
        let mut formats = vec![(Format::Csv, &self.csv), (Format::JsonLines, &self.jsonl)];
        if let Some(grid) = grid {
            if self.svg.is_some() || self.png.is_some() {
                Map::check_size(grid)?;
            }
            formats.extend([(Format::Svg(grid.clone()), &self.svg), (Format::Png(grid.clone()), &self.png)]);
            if self.b_file.is_some() {
                formats.push((Format::BFile(BFile::new(self.sequence, grid)?), &self.b_file));
            }
        }
        let (mut exports, mut paths) = (Vec::new(), Vec::new());
        for (format, path) in formats.into_iter().filter_map(|(format, path)| Some((format, path.as_ref()?)))
        {
            if paths.contains(&path) {
                return Err(Error::bad_input(format!("{} is named for two exports", path.display())));
            }
            paths.push(path);
            exports.push((format, Destination::check(path)?));
        }
        Ok(Files { options: self, exports })
    }
}

impl Files<'_> {
    pub fn are_none(&self) -> bool {
        self.exports.is_empty()
    }

    pub fn take_standard_output(&self) -> bool {
        self.exports.iter().any(|(_, destination)| destination.0.is_none())
    }

    /// Refuses an export that would replace the store.
    pub fn spare(&self, store: &Store) -> Result<()> {
        self.exports.iter().try_for_each(|(_, destination)| destination.spare(store))
    }

    /// The tables list every cell of the grid or, with none, the recorded cells.
    pub fn write(&self, store: &Store, grid: Option<&Grid>) -> Result<()> {
        self.exports.iter().try_for_each(|(format, destination)| {
            destination.write(|sink| {
                self.export(format, store, grid, sink).map_err(|error| match error {
                    survey::Error::Io(cause) => cause,
                    other => io::Error::other(other),
                })
            })
        })
    }

    fn export(
        &self,
        format: &Format,
        store: &Store,
        grid: Option<&Grid>,
        sink: &mut dyn Write,
    ) -> std::result::Result<(), survey::Error> {
        let FileOptions { columns, where_one_turn: answers, .. } = self.options;
        let columns = if columns.is_empty() { Column::ALL } else { columns };
        let cells: Box<dyn Iterator<Item = _>> = match grid {
            Some(grid) => Box::new(store.every_cell(grid)),
            None => Box::new(store.cells(None)),
        };
        let is_kept =
            |cell: &Cell| answers.is_empty() || answers.contains(&cell.verdict().one_turn.to_string());
        let cells = cells.filter(|cell| cell.as_ref().map_or(true, is_kept));
        match format {
            Format::Csv => survey::write_csv(cells, columns, sink)?,
            Format::JsonLines => survey::write_json_lines(cells, columns, sink)?,
            Format::Svg(grid) => Map::new(store, grid)?.write_svg(sink)?,
            Format::Png(grid) => Map::new(store, grid)?.write_png(sink)?,
            Format::BFile(file) => {
                if let Some(board) = file.write(store, sink)? {
                    output::note(format_args!("The b-file stops before {board}, which is open."));
                }
            }
        }
        Ok(())
    }
}
