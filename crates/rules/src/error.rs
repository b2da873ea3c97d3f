//! What can be wrong with a board, a rule set or a move.

use crate::{Hole, Numbering, Player, limits};

/// Why a board, a rule set or a piece of notation was refused.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
#[allow(missing_docs, reason = "the messages describe the variants")]
pub enum InputError {
    #[error("{0} players: the limit is 1 to {max}", max = limits::PLAYERS)]
    Players(usize),
    #[error("{0} holes a side: the limit is 1 to {max}", max = limits::HOLES)]
    Holes(usize),
    #[error("{0} stones a hole: the limit is 1 to 10^12")]
    StartStones(u64),
    #[error("too many stones: the limit is 10^17 in a position")]
    TotalStones,
    #[error("the position is empty; write one like 4,4,4:0/4,4,4:0/a")]
    EmptyPosition,
    #[error("side {side} has a different number of holes ({found}) than side a ({expected})")]
    Ragged { side: Player, found: usize, expected: usize },
    #[error(
        "{found} with no / to part the sides: write each side's holes in sowing order, then : and its trough, \
         as in {spelling} (a lone player's side ends in :0)"
    )]
    Unparted { found: String, spelling: String },
    #[error("{place}: expected a number of stones, found {found:?}")]
    Count { place: String, found: String },
    #[error("player {player} is to move, but the last side of this board is {last}")]
    NoSuchPlayer { player: char, last: Player },
    #[error("there is no player {player}: the last side of this board is {last}")]
    NotSeated { player: Player, last: Player },
    #[error("{0:?} is not a hole name such as a3")]
    HoleName(String),
    #[error("move {number}: {cause}")]
    Line { number: usize, cause: Box<InputError> },
    #[error(transparent)]
    Illegal(#[from] IllegalMove),
    #[error("no hole of this board has the number {found} in the numbering {numbering}")]
    HoleNumber { found: String, numbering: Numbering },
    #[error("{found} can be read as {readings}; part the moves with spaces")]
    RunTogether { found: String, readings: String },
    #[error("\"{0}.\" is out of place: numbered moves count up by one, and a move follows each number")]
    MoveNumber(u64),
    #[error("the line has more than one reading, so give its numbering: {0}")]
    Ambiguous(String),
    #[error("{cause}; the line is legal with the numbering {choices}")]
    OtherNumbering { cause: Box<InputError>, choices: String },
    #[error(
        "Oware is not covered: it sows into no trough, captures twos and threes on the other side and can repeat \
         a position, which no rule set here does"
    )]
    Oware,
    #[error("{found:?} is not one of: {expected}")]
    Word { found: String, expected: String },
    #[error("captures need exactly two players, and this board has {0}")]
    CapturePlayers(usize),
    #[error("pick any with troughs own is refused for two or more players: a game could go round for ever")]
    Endless,
}

/// Why a move cannot be played.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[allow(missing_docs, reason = "the messages describe the variants")]
pub enum IllegalMove {
    #[error("{0} cannot be played: the game is over")]
    GameOver(Hole),
    #[error("there is no hole {0} on this board")]
    NoSuchHole(Hole),
    #[error("hole {0} is empty")]
    Empty(Hole),
    #[error("hole {hole} is not on the side of player {mover}, who is to move")]
    OtherSide { hole: Hole, mover: Player },
}

/// The start of a piece of input, short enough to quote in a message.
pub(crate) fn excerpt(text: &str) -> String {
    text.chars().take(40).collect()
}
