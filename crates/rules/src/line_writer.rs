//! Writing a line as people copy it.

use crate::{Game, Hole, IllegalMove, Numbering, Position, words::words};

words! {
    /// How the moves of a line are set out.
    Layout {
        /// `3 6 2`.
        Spaced = "spaced",
        /// `3-6 2`: hyphens join the moves of a turn.
        Turns = "turns",
        /// `36 2`: the moves of a turn are run together, or joined by hyphens if some move is not one digit.
        Digits = "digits",
        /// `1. 3 2. 6 3. 2`.
        Numbered = "numbered",
    }
}

/// How a line is written. The default is hole names with spaces between them.
/// [`read_line`](crate::read_line) with the same numbering reads it back.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Notation {
    /// The numbers that stand for holes, in place of their names.
    pub numbering: Option<Numbering>,
    /// How they are set out, if not with spaces.
    pub layout: Option<Layout>,
}

impl Notation {
    /// What a hole is marked with on a drawing of the board.
    pub fn label(self, hole: Hole, board: &Position) -> String {
        self.numbering.map_or_else(|| hole.to_string(), |numbering| numbering.number(hole, board).to_string())
    }

    /// A move of the player to move. A hole on another side keeps its name where numbers are by side.
    pub fn write_move(self, hole: Hole, position: &Position) -> String {
        match self.numbering {
            Some(numbering) if numbering.is_by_side() && hole.side != position.mover() => hole.to_string(),
            _ => self.label(hole, position),
        }
    }

    /// A line from `start`.
    ///
    /// ```
    /// use relay_mancala_rules::{Game, Layout, Notation, Numbering, Preset, read_line};
    ///
    /// let kalah = Game::start(Preset::Kalah.rules(), 2, 6, 4)?;
    /// let (line, _) = read_line(&kalah, "a3 a6 b2", None)?;
    /// let tables = Notation { numbering: Some(Numbering::Ring), layout: Some(Layout::Turns) };
    /// assert_eq!(tables.write_line(&kalah, &line)?, "3-6 9");
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn write_line(self, start: &Game, line: &[Hole]) -> Result<String, IllegalMove> {
        Ok(self.write_parts(start, line)?.concat())
    }

    /// The same, cut into a part for each move. All parts but the first begin with what parts them from the last.
    /// The line is played, and so checked, only if its turns matter to the notation.
    pub fn write_parts(self, start: &Game, line: &[Hole]) -> Result<Vec<String>, IllegalMove> {
        let layout = self.layout.unwrap_or(Layout::Spaced);
        let needs_turns = matches!(layout, Layout::Turns | Layout::Digits)
            || self.numbering.is_some_and(Numbering::is_by_side);
        let (mut game, mut again, mut moves) = (start.clone(), false, Vec::with_capacity(line.len()));
        for &hole in line {
            moves.push((again, self.write_move(hole, game.position())));
            again = needs_turns && game.play(hole)?.again;
        }
        let is_digit_each = self.numbering.is_some_and(|numbering| numbering.last(start.position()) < 10)
            && moves.iter().all(|(_, text)| text.len() == 1);
        let part = |(index, (again, text)): (usize, (bool, String))| {
            let gap = if index == 0 { "" } else { " " };
            match layout {
                Layout::Numbered => format!("{gap}{}. {text}", index + 1),
                Layout::Digits if again && is_digit_each => text,
                Layout::Digits | Layout::Turns if again => format!("-{text}"),
                _ => format!("{gap}{text}"),
            }
        };
        Ok(moves.into_iter().enumerate().map(part).collect())
    }
}
