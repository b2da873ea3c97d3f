//! Where the sides and the troughs are, in a position that was typed without `/` or `:`.

use crate::{InputError, Preset};

/// What is known of a board apart from its text. It settles what the text leaves open, and overrules nothing.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Shape {
    /// Holes a side.
    pub holes: Option<usize>,
    /// Players.
    pub players: Option<usize>,
    /// The game, whose usual board stands in for the other two. The puzzle, being the default, says nothing.
    pub preset: Option<Preset>,
}

/// The numbers between two `/`, or on one line.
pub(crate) struct Row {
    pub(crate) counts: Vec<u64>,
    /// The number after `:`.
    pub(crate) trough: Option<u64>,
}

/// The longest spelling that a message quotes.
const LONGEST_SPELLING: usize = 200;

impl Shape {
    pub(crate) fn known_players(self) -> Option<usize> {
        self.players.or(self.preset.filter(|&preset| preset != Preset::Puzzle).map(Preset::players))
    }

    fn likely_holes(self) -> usize {
        self.holes.unwrap_or(self.preset.unwrap_or(Preset::Puzzle).size().0)
    }

    /// The sides of a board in which `/` parts them, or which is known to have only one.
    pub(crate) fn parted(self, rows: Vec<Row>) -> Vec<Row> {
        if self.holes.is_some_and(|holes| end_in_troughs(&rows, holes)) { with_troughs(rows) } else { rows }
    }

    /// The sides of a board with no `/` between them, from its lines.
    pub(crate) fn unparted(self, lines: Vec<Row>) -> Result<Vec<Row>, InputError> {
        match &lines[..] {
            _ if lines.iter().all(|line| line.trough.is_some()) => Ok(lines),
            [ring] => self.cut(&ring.counts),
            _ => self.side_a_line(lines),
        }
    }

    fn side_a_line(self, lines: Vec<Row>) -> Result<Vec<Row>, InputError> {
        let (count, holes) = (lines.len(), self.likely_holes());
        let sides = if end_in_troughs(&lines, holes) { with_troughs(lines) } else { lines };
        if self.known_players() == Some(count) || self.holes == Some(sides[0].counts.len()) {
            return Ok(sides);
        }
        Err(InputError::Unparted { found: format!("{count} lines"), spelling: spelling(&sides) })
    }

    fn cut(self, ring: &[u64]) -> Result<Vec<Row>, InputError> {
        let (count, holes) = (ring.len(), self.likely_holes());
        let players = self.known_players().unwrap_or((count / holes.saturating_add(1)).max(2));
        let mut sides = Vec::new();
        if count.is_multiple_of(players) {
            let width = count / players;
            sides.extend(ring.chunks(width).map(|side| Row { counts: side.to_vec(), trough: None }));
            if self.holes == Some(width) {
                return Ok(sides);
            }
            if width != holes && width > 1 {
                sides = with_troughs(sides);
                if width - 1 == holes && self.holes.or(self.known_players()).is_some() {
                    return Ok(sides);
                }
            }
        }
        let found = if count == 1 { "1 number".into() } else { format!("{count} numbers") };
        Err(InputError::Unparted { found, spelling: spelling(&sides) })
    }
}

fn end_in_troughs(rows: &[Row], holes: usize) -> bool {
    holes > 0 && rows.iter().all(|row| row.trough.is_none() && row.counts.len() - 1 == holes)
}

fn with_troughs(mut rows: Vec<Row>) -> Vec<Row> {
    for row in &mut rows {
        row.trough = row.counts.pop();
    }
    rows
}

/// The likeliest reading in notation, or an example if there is none that is short.
fn spelling(sides: &[Row]) -> String {
    let spelt = sides.iter().map(|side| {
        let holes: Vec<String> = side.counts.iter().map(u64::to_string).collect();
        format!("{}:{}", holes.join(","), side.trough.unwrap_or(0))
    });
    let text = spelt.collect::<Vec<_>>().join("/");
    if (1..=LONGEST_SPELLING).contains(&text.len()) { text } else { "4,4,4:0/4,4,4:0".into() }
}
