//! Positions as text: `4,4,0,5,5,5:1/4,4,4,4,4,4:0/a`.

use std::{fmt, str::FromStr};

use serde::{Serialize, Serializer};

use crate::{
    InputError, Player, Position,
    error::excerpt,
    limits,
    position::check_shape,
    shape::{Row, Shape},
};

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

const LINE_ENDS: [char; 2] = ['\n', '\r'];

impl TypedPosition {
    /// Reads a position. Where `/` or `:` are left out, `shape` must say where they belong.
    pub fn read(text: &str, shape: Shape) -> Result<Self, InputError> {
        let text = unwrapped(text).trim_end_matches(|c| matches!(c, '/' | ',' | ';') || is_padding(c));
        (!text.is_empty()).ok_or(InputError::EmptyPosition)?;
        let (board, letter) = split_off_mover(text);
        let sides = if board.contains('/') || shape.known_players() == Some(1) {
            shape.parted(read_rows(board.split('/'))?)
        } else {
            let lines = board.split(LINE_ENDS).filter(|line| !line.trim().is_empty());
            shape.unparted(read_rows(lines)?).map_err(|mut error| {
                if let (InputError::Unparted { spelling, .. }, Some(letter)) = (&mut error, letter) {
                    spelling.extend(['/', letter]);
                }
                error
            })?
        };

        let (mut cells, holes) = (Vec::new(), sides[0].counts.len());
        check_shape(sides.len(), holes)?;
        for (seat, Row { counts, trough }) in sides.iter().enumerate() {
            let (side, found) = (Player::new(seat), counts.len());
            (found == holes).ok_or(InputError::Ragged { side, found, expected: holes })?;
            cells.extend(counts);
            cells.push(trough.unwrap_or(0));
        }
        let last = Player::new(sides.len() - 1);
        let mover = match letter {
            Some(player) => Player::from_letter(player).ok_or(InputError::NoSuchPlayer { player, last })?,
            None => Player::A,
        };
        Ok(Self { position: Position::from_cells(holes, cells, mover)?, names_mover: letter.is_some() })
    }
}

impl FromStr for TypedPosition {
    type Err = InputError;

    fn from_str(text: &str) -> Result<Self, InputError> {
        Self::read(text, Shape::default())
    }
}

fn split_off_mover(text: &str) -> (&str, Option<char>) {
    if let Some((board, last)) = text.rsplit_once('/').or_else(|| text.rsplit_once(LINE_ENDS))
        && let Ok(letter) = last.trim().parse::<char>()
        && letter.is_alphabetic()
    {
        return (board, Some(letter));
    }
    (text, None)
}

fn read_rows<'a>(texts: impl Iterator<Item = &'a str> + Clone) -> Result<Vec<Row>, InputError> {
    check_shape(texts.clone().count(), 1)?;
    texts.enumerate().map(|(seat, text)| read_row(Player::new(seat), text)).collect()
}

fn read_row(side: Player, text: &str) -> Result<Row, InputError> {
    let (holes, trough) = text.split_once(':').map_or((text, None), |(holes, trough)| (holes, Some(trough)));
    // Two commas in a row yield an empty count: dropping it would shift every later hole.
    let counts = holes
        .trim()
        .trim_end_matches([',', ';'])
        .split([',', ';'])
        .flat_map(|part| part.split_whitespace().chain(part.trim().is_empty().then_some("")));
    // One row may hold the whole ring.
    let found = counts.clone().count();
    (found <= limits::PLAYERS * (limits::HOLES + 1)).ok_or(InputError::Holes(found))?;
    let counts =
        (1..).zip(counts).map(|(number, count)| read_count(count, || format!("hole {side}{number}")));
    let trough = trough.map(|trough| read_count(trough.trim(), || format!("the trough of side {side}")));
    Ok(Row { counts: counts.collect::<Result<_, _>>()?, trough: trough.transpose()? })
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
