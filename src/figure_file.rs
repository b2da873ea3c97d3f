//! `--svg`: a figure of the board, or of the line.

use std::path::PathBuf;

use relay_mancala::{
    Game, Hole, Position,
    figure::{self, Look},
};

use crate::{
    exit::{Error, Result},
    options::Style,
    output_file::OutputFile,
};

/// `--svg`.
#[derive(Default, clap::Args)]
pub struct FigureOption {
    /// Save a figure: the line as a strip of boards, or the board if there is no line
    #[arg(long, value_name = "FILE", help_heading = "Output")]
    svg: Option<PathBuf>,
}

/// Where the figure goes, if one is wanted.
#[derive(Default)]
pub struct FigureFile(Option<OutputFile>);

impl FigureOption {
    /// Refuses a figure that could not be saved, before any time is spent on it.
    pub fn check(&self, is_batch: bool) -> Result<FigureFile> {
        if is_batch && self.svg.is_some() {
            return Err(Error::bad_input(
                "--svg saves one figure, so it cannot go with a batch of positions",
            ));
        }
        Ok(FigureFile(self.svg.as_deref().map(OutputFile::check).transpose()?))
    }
}

impl FigureFile {
    /// Whether the user asked for a figure.
    pub fn is_wanted(&self) -> bool {
        self.0.is_some()
    }

    /// Saves a legal line from `start` or, if that is empty, the board.
    pub fn save(&self, board: &Position, start: &Game, line: &[Hole], style: Style) -> Result<()> {
        let Some(file) = &self.0 else { return Ok(()) };
        let look = Look { clockwise: style.clockwise, numbering: style.notation().numbering };
        let svg = match line {
            [] => figure::board(board, look),
            _ => figure::line(start, line, look).map_err(Error::failed)?,
        };
        file.write(|sink| sink.write_all(svg.as_bytes()))
    }
}
