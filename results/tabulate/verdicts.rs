//! All verdicts on the puzzle's start boards in one place, where any two that disagree meet.

use std::{collections::BTreeMap, ops::RangeInclusive};

use relay_mancala::{Answer, Outcome};
use relay_mancala_survey::Verdict;

use crate::Result;

/// Players, holes a side and stones a hole.
pub type Board = (usize, usize, u64);

/// A rectangle of boards.
pub struct Region {
    pub players: usize,
    pub holes: RangeInclusive<usize>,
    pub stones: RangeInclusive<u64>,
}

/// The boards of each atlas, with the name of its files.
pub const ATLASES: [(&str, Region); 2] = [
    ("atlas", Region { players: 2, holes: 1..=100, stones: 1..=100 }),
    ("atlas-3-players", Region { players: 3, holes: 1..=40, stones: 1..=125 }),
];
/// Its table lists the boards with a one-turn win.
pub const ONE_HOLE: Region = Region { players: 2, holes: 1..=1, stones: 1..=100_000 };
/// Its table lists the boards that are not known to have a one-turn win.
pub const LONG_ROWS: Region = Region { players: 2, holes: 2..=30, stones: 1..=100_000 };

impl Region {
    pub fn contains(&self, (players, holes, stones): Board) -> bool {
        players == self.players && self.holes.contains(&holes) && self.stones.contains(&stones)
    }
}

pub struct Verdicts(BTreeMap<Board, Verdict>);

impl Verdicts {
    /// From the two tables in which a board that is left out has a verdict too.
    pub fn new(one_hole_wins: Vec<u64>, long_rows: Vec<Verdict>) -> Self {
        let wins = one_hole_wins.into_iter().map(|stones| Verdict {
            holes: 1,
            stones,
            one_turn: Answer::Yes,
            outcome: Some(Outcome::Win),
        });
        Self(wins.chain(long_rows).map(|verdict| ((2, verdict.holes, verdict.stones), verdict)).collect())
    }

    pub fn get(&self, board @ (_, holes, stones): Board) -> Verdict {
        let (one_turn, outcome) = match board {
            _ if ONE_HOLE.contains(board) => (Answer::No, None),
            _ if LONG_ROWS.contains(board) => (Answer::Yes, Some(Outcome::Win)),
            _ => (Answer::Unknown, None),
        };
        self.0.get(&board).copied().unwrap_or(Verdict { holes, stones, one_turn, outcome })
    }

    /// Row by row.
    pub fn within(&self, region: &Region) -> impl Iterator<Item = Verdict> {
        let row =
            move |holes| region.stones.clone().map(move |stones| self.get((region.players, holes, stones)));
        region.holes.clone().flat_map(row)
    }

    /// Adds what a source says of a board, with all that follows from it, unless that contradicts what is known.
    pub fn learn(
        &mut self,
        source: &str,
        board: Board,
        one_turn: Answer,
        outcome: Option<Outcome>,
    ) -> Result {
        let old = self.get(board);
        let implied_answer = outcome.filter(|&outcome| outcome != Outcome::Win).map(|_| Answer::No);
        let implied_outcome = (one_turn == Answer::Yes).then_some(Outcome::Win);
        let known = |answer| (answer != Answer::Unknown).then_some(answer);
        let (Some(answer), Some(outcome)) = (
            agreed([known(old.one_turn), known(one_turn), implied_answer]),
            agreed([old.outcome, outcome, implied_outcome]),
        ) else {
            return Err(format!("{source} contradicts {old:?} for {} players", board.0).into());
        };
        let new = Verdict { one_turn: answer.unwrap_or(Answer::Unknown), outcome, ..old };
        if new != old {
            self.0.insert(board, new);
        }
        Ok(())
    }
}

/// `None` if two of them differ.
fn agreed<T: Copy + PartialEq>(opinions: [Option<T>; 3]) -> Option<Option<T>> {
    let mut given = opinions.into_iter().flatten();
    let first = given.next();
    given.all(|other| Some(other) == first).then_some(first)
}

#[test]
fn a_contradiction_is_refused_even_if_it_is_only_implied() {
    let mut verdicts = Verdicts::new(vec![2], Vec::new());
    verdicts.learn("a record", (2, 40, 4), Answer::Yes, None).unwrap();
    assert_eq!(verdicts.get((2, 40, 4)).outcome, Some(Outcome::Win));
    for board in [(2, 40, 4), (2, 1, 2), (2, 30, 500)] {
        assert!(verdicts.learn("a theorem", board, Answer::No, None).is_err());
        assert!(verdicts.learn("a table", board, Answer::Unknown, Some(Outcome::Loss)).is_err());
    }
    assert!(verdicts.learn("a record", (2, 1, 3), Answer::Yes, None).is_err());
}
