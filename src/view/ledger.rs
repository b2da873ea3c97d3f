//! A table of a line's moves with the troughs after each, folded when the line is long.

use relay_mancala::{Game, Hole, IllegalMove, Player, Position};

use super::{
    board::place,
    table::aligned,
    words::{counted, name},
};
use crate::options::Style;

/// The longest line that is shown move by move.
pub const UNFOLDED_MOVES: usize = 40;
/// The moves that are shown at each end of a longer line.
const MOVES_AT_EACH_END: usize = 8;
/// The most characters that a column of all holes may take.
const HOLES_WIDTH: usize = 44;

/// The rows of the table, taken down as the moves are played.
pub struct Ledger {
    rows: Vec<Row>,
    moves: usize,
    played: usize,
    style: Style,
    with_holes: bool,
    /// Cells sown so far, which measures the time that playing has taken.
    pub work: u64,
}

struct Row {
    number: usize,
    mover: Player,
    written: String,
    relays: usize,
    troughs: Vec<u64>,
    /// Kept only for boards that are small enough to show.
    position: Option<Position>,
    remark: String,
}

impl Ledger {
    /// An empty table for a line of so many moves.
    pub fn new(start: &Position, moves: usize, style: Style) -> Self {
        let with_holes = 2 * start.cells().len() <= HOLES_WIDTH;
        Self { rows: Vec::new(), moves, played: 0, style, with_holes, work: 0 }
    }

    /// Whether the move with this number, counted from 1, gets a row.
    pub fn shows(&self, number: usize) -> bool {
        self.style.full
            || self.moves <= UNFOLDED_MOVES
            || number <= MOVES_AT_EACH_END
            || number + MOVES_AT_EACH_END > self.moves
    }

    /// Plays the next move, unless that takes [`work`](Self::work) past `max_work`.
    /// Returns whether it did; if not, the game is left in the middle of the move.
    pub fn play(&mut self, game: &mut Game, hole: Hole, max_work: u64) -> Result<bool, IllegalMove> {
        let (mover, cells) = (game.mover(), game.position().cells().len() as u64);
        let written =
            self.shows(self.played + 1).then(|| self.style.notation().write_move(hole, game.position()));
        let mut sowing = game.begin(hole)?;
        let (mut lifts, mut last) = (0, None);
        for lift in sowing.by_ref() {
            (lifts, last) = (lifts + 1, Some(lift));
            self.work += lift.stones.min(cells) + 50;
            if self.work > max_work {
                return Ok(false);
            }
        }
        let played = sowing.finish();
        self.played += 1;
        if let Some(written) = written {
            let position = game.position();
            let remark = match last.and_then(|last| played.robbed(last, position)) {
                Some(robbed) => {
                    let robbed = place(robbed, Some(mover), position, self.style);
                    let end = if game.is_over() { ", game over" } else { "" };
                    format!("captures {}, robbing {robbed}{end}", played.captured)
                }
                _ if game.is_over() => "game over".into(),
                _ if played.again => String::new(),
                _ if played.captured > 0 => format!("captures {}", played.captured),
                _ => "turn ends".into(),
            };
            self.rows.push(Row {
                number: self.played,
                mover,
                written,
                relays: lifts - 1,
                troughs: position.seats().map(|player| position.trough(player)).collect(),
                position: self.with_holes.then(|| position.clone()),
                remark,
            });
        }
        Ok(true)
    }

    /// The table, with a row for each run of moves that are not shown.
    pub fn text(&self) -> String {
        let Some(first) = self.rows.first() else { return String::new() };
        let holes: Option<Vec<&Position>> = self.rows.iter().map(|row| row.position.as_ref()).collect();
        let holes = holes.and_then(|positions| holes_column(&positions));
        let players = first.troughs.len();

        let mut heading: Vec<String> = ["#", "by", "move", "relays"].map(String::from).into();
        heading.extend((0..players).map(|seat| name(Player::new(seat)).into()));
        heading.extend(holes.is_some().then(|| "holes, in sowing order".into()));
        let mut rows = vec![heading];
        let gap =
            |moves: usize| (moves > 0).then(|| vec![format!("… {} …", counted(moves as u64, "more move"))]);
        let mut shown = 0;
        for (index, row) in self.rows.iter().enumerate() {
            rows.extend(gap(row.number - shown - 1));
            shown = row.number;
            let mut cells = vec![shown.to_string(), name(row.mover).into(), row.written.clone()];
            cells.push(row.relays.to_string());
            cells.extend(row.troughs.iter().map(u64::to_string));
            cells.extend(holes.as_ref().map(|holes| holes[index].clone()));
            cells.push(row.remark.clone());
            rows.push(cells);
        }
        rows.extend(gap(self.moves - shown));
        aligned(&rows, &format!("><<>{}<<", ">".repeat(players)))
    }
}

/// The holes of each position, lined up below one another, if they fit.
fn holes_column(positions: &[&Position]) -> Option<Vec<String>> {
    let sides = |position| Position::seats(position).map(move |player| Position::side(position, player));
    let width = positions.iter().flat_map(|&position| sides(position)).flatten().max()?.to_string().len();
    let text = |&position| {
        let side =
            |side: &[u64]| side.iter().map(|count| format!("{count:width$}")).collect::<Vec<_>>().join(" ");
        sides(position).map(side).collect::<Vec<_>>().join(" / ")
    };
    (text(positions.first()?).len() <= HOLES_WIDTH).then(|| positions.iter().map(text).collect())
}
