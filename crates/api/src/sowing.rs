//! A move as steps to animate. They are read off the boards before and after each lift, so no rule is repeated.

use relay_mancala_rules::{Lift, Position};
use serde::Serialize;

use crate::json::Count;

/// Lifts are recorded until this many counts have changed. The page then jumps to the end of the move.
const MOST_CHANGES: usize = 3000;
/// A hand that passes a cell more often than this drops its whole laps in one step.
const LAPS_SHOWN: u64 = 2;

/// The lifts of one move.
#[derive(Serialize)]
pub(crate) struct Film {
    lifts: Vec<Handful>,
    relays: u64,
    #[serde(skip)]
    cells: Vec<u64>,
    #[serde(skip)]
    changes: usize,
}

#[derive(Serialize)]
struct Handful {
    from: usize,
    stones: Count,
    drops: Vec<Step>,
}

/// Cells with their new counts, and the stones then left in hand.
#[derive(Serialize)]
struct Step {
    cells: Vec<usize>,
    counts: Vec<Count>,
    hand: Count,
}

impl Film {
    pub(crate) fn new(before: &Position) -> Self {
        Self { lifts: Vec::new(), relays: 0, cells: before.cells().to_vec(), changes: 0 }
    }

    /// Records a lift, given the board after it.
    pub(crate) fn add(&mut self, Lift { from, stones, to }: Lift, after: &Position) {
        self.relays += u64::from(!self.lifts.is_empty());
        if self.changes > MOST_CHANGES {
            return;
        }
        let (cells, after) = (&mut self.cells, after.cells());
        cells[from] = 0;
        let ring = (from + 1..after.len()).chain(0..=from);
        let passed: Vec<usize> = ring.filter(|&cell| after[cell] > cells[cell]).collect();
        let (mut hand, mut drops) = (stones, Vec::new());

        // The cell of the last stone gets one from each whole lap, and then that stone.
        let laps = after[to] - cells[to] - 1;
        if laps >= LAPS_SHOWN {
            passed.iter().for_each(|&cell| cells[cell] += laps);
            hand -= laps * passed.len() as u64;
            let counts = passed.iter().map(|&cell| Count(cells[cell])).collect();
            drops.push(Step { cells: passed.clone(), counts, hand: Count(hand) });
        }
        for &cell in passed.iter().cycle().take(hand as usize) {
            cells[cell] += 1;
            hand -= 1;
            drops.push(Step { cells: vec![cell], counts: vec![Count(cells[cell])], hand: Count(hand) });
        }
        self.changes += drops.iter().map(|step| step.cells.len()).sum::<usize>();
        self.lifts.push(Handful { from, stones: Count(stones), drops });
    }
}

#[cfg(test)]
mod tests {
    use relay_mancala_rules::{Game, Rules};

    use super::*;

    #[test]
    fn the_steps_of_each_lift_lead_to_the_board_after_it() {
        for rules in Rules::all(2) {
            for stones in (1..=40).chain([999_999_999_999]) {
                let mut game = Game::start(rules, 2, 3, stones).unwrap();
                let (mut film, mut cells) = (Film::new(game.position()), game.position().cells().to_vec());
                let mut sowing = game.begin("a2".parse().unwrap()).unwrap();
                while let Some(lift) = sowing.next() {
                    film.add(lift, sowing.position());
                    let Handful { from, drops, .. } = film.lifts.last().unwrap();
                    cells[*from] = 0;
                    for (&cell, count) in drops.iter().flat_map(|step| step.cells.iter().zip(&step.counts)) {
                        cells[cell] = count.0;
                    }
                    assert_eq!(cells, sowing.position().cells(), "{rules:?} with {stones} stones");
                    let last = drops.last().unwrap();
                    assert_eq!((last.cells.as_slice(), last.hand), ([lift.to].as_slice(), Count(0)));
                }
                assert_eq!(film.relays + 1, film.lifts.len() as u64);
            }
        }
    }
}
