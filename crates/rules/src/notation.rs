//! Positions as text: `4,4,0,5,5,5:1/4,4,4,4,4,4:0/a`.

use std::{fmt, str::FromStr};

use serde::{Serialize, Serializer};

use crate::{InputError, Player, Position, error::excerpt, position::check_shape};

/// A position as typed, which may leave out the player to move.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct TypedPosition {
    /// The position, with A to move if no player was named.
    pub position: Position,
    /// Whether the text named a player.
    pub names_mover: bool,
}

/// White space, or the byte-order mark that editors put before a file's first line.
pub(crate) fn is_padding(c: char) -> bool {
    c.is_whitespace() || c == '\u{feff}'
}

/// The text without the padding, and the quotes and brackets of a spreadsheet or of JSON, around it.
pub(crate) fn unwrapped(text: &str) -> &str {
    text.trim_matches(|c| is_padding(c) || matches!(c, '"' | '\'' | '[' | ']'))
}

impl FromStr for TypedPosition {
    type Err = InputError;

    fn from_str(text: &str) -> Result<Self, InputError> {
        let text = unwrapped(text).trim_end_matches(|c| matches!(c, '/' | ',' | ';') || is_padding(c));
        if text.is_empty() {
            return Err(InputError::EmptyPosition);
        }
        let (board, letter) = split_off_mover(text);
        let players = board.split('/').count();
        check_shape(players, 1)?;

        let (mut cells, mut holes) = (Vec::new(), 0);
        for (seat, text) in board.split('/').enumerate() {
            let side = Player::new(seat);
            let found = read_side(side, text, &mut cells)?;
            if seat > 0 && found != holes {
                return Err(InputError::Ragged { side, found, expected: holes });
            }
            holes = found;
        }
        let last = Player::new(players - 1);
        let mover = match letter {
            Some(player) => Player::from_letter(player).ok_or(InputError::NoSuchPlayer { player, last })?,
            None => Player::A,
        };
        Ok(Self { position: Position::from_cells(holes, cells, mover)?, names_mover: letter.is_some() })
    }
}

fn split_off_mover(text: &str) -> (&str, Option<char>) {
    if let Some((board, last)) = text.rsplit_once('/')
        && let Ok(letter) = last.trim().parse::<char>()
        && letter.is_alphabetic()
    {
        return (board, Some(letter));
    }
    (text, None)
}

/// Appends a side's holes and trough to `cells`, and returns how many holes it has.
fn read_side(side: Player, text: &str, cells: &mut Vec<u64>) -> Result<usize, InputError> {
    let (holes, trough) = text.split_once(':').unwrap_or((text, "0"));
    // Two commas in a row yield an empty count: dropping it would shift every later hole.
    let counts = holes
        .trim()
        .trim_end_matches([',', ';'])
        .split([',', ';'])
        .flat_map(|part| part.split_whitespace().chain(part.trim().is_empty().then_some("")));
    let found = counts.clone().count();
    check_shape(1, found)?;
    for (number, count) in (1..).zip(counts) {
        cells.push(read_count(count, || format!("hole {side}{number}"))?);
    }
    cells.push(read_count(trough.trim(), || format!("the trough of side {side}"))?);
    Ok(found)
}

fn read_count(text: &str, place: impl Fn() -> String) -> Result<u64, InputError> {
    if text.is_empty() || !text.bytes().all(|byte| byte.is_ascii_digit()) {
        return Err(InputError::Count { place: place(), found: excerpt(text) });
    }
    text.parse().map_err(|_| InputError::TotalStones)
}

impl FromStr for Position {
    type Err = InputError;

    fn from_str(text: &str) -> Result<Self, InputError> {
        Ok(text.parse::<TypedPosition>()?.position)
    }
}

impl TryFrom<String> for Position {
    type Error = InputError;

    fn try_from(text: String) -> Result<Self, InputError> {
        text.parse()
    }
}

impl fmt::Display for Position {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        for player in self.seats() {
            for (index, count) in self.side(player).iter().enumerate() {
                write!(f, "{}{count}", if index == 0 { "" } else { "," })?;
            }
            write!(f, ":{}/", self.trough(player))?;
        }
        write!(f, "{}", self.mover)
    }
}

impl Serialize for Position {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(self)
    }
}
