//! Holds the window game on diagrams to the same game played row by row with plain sowing.

use hashbrown::HashSet;
use relay_mancala_rules::{Game, Player, Position, Rules};

use crate::window::{Window, record};

type Row = Vec<u64>;

/// Empty holes before the window, so that a hand that passes the trough runs out before it is back.
const GAP: usize = 16;

/// The rows left by sweeps that reach the trough.
#[derive(Default)]
struct Swept {
    home: Vec<Row>,
    past: Vec<Row>,
}

impl Swept {
    /// Plays on a board that is empty but for the row and `hand` stones just before it, which are at `index` 0.
    fn add(&mut self, row: &[u64], hand: u64, index: usize) {
        let holes = GAP + 1 + row.len();
        let mut cells = [&[0; GAP][..], &[hand], row].concat();
        cells.resize(2 * holes + 2, 0);
        let position = Position::from_cells(holes, cells, Player::A).unwrap();
        let hole = position.hole_at(GAP + index).unwrap();
        let mut game = Game::new(Rules::default(), position).unwrap();
        let again = game.play(hole).unwrap().again;
        assert_eq!(game.position().cells()[GAP], 0, "a lap came all the way round");
        if game.position().trough(Player::A) > 0 {
            let rows = if again { &mut self.home } else { &mut self.past };
            rows.push(game.position().side(Player::A)[GAP + 1..].to_vec());
        }
    }
}

/// All that follows from `open` by inner moves, and the rows that laps leave of that.
fn play_inside(mut open: Vec<Row>) -> (Vec<Row>, Vec<Row>) {
    let (mut seen, mut lapped) = (HashSet::new(), Vec::new());
    while let Some(row) = open.pop() {
        if seen.insert(row.clone()) {
            let mut swept = Swept::default();
            (1..=row.len()).filter(|index| row[index - 1] > 0).for_each(|index| swept.add(&row, 0, index));
            open.extend(swept.home);
            lapped.extend(swept.past);
        }
    }
    (seen.into_iter().collect(), lapped)
}

fn visit(rows: &[&[Row]], most: u64) -> Swept {
    let mut swept = Swept::default();
    for row in rows.iter().copied().flatten() {
        (1..=most).for_each(|hand| swept.add(row, hand, 0));
    }
    swept
}

#[test]
fn diagrams_agree_with_plain_sowing() {
    for (stones, width, is_closed) in
        [(1, 8, false), (1, 14, true), (2, 32, false), (2, 42, true), (3, 14, false), (4, 12, false)]
    {
        let pile = u64::from(stones);
        let (unvisited, lapping) = play_inside(vec![vec![pile; width.into()]]);
        let first = visit(&[&unvisited, &lapping], pile + 1);
        let (visited, lapping) = play_inside(first.home);
        let second = visit(&[&visited, &lapping, &first.past], pile + 2);
        assert_eq!(second.home.is_empty() && second.past.is_empty(), is_closed, "{stones} {width}");

        let window = Window::explore(stones, width);
        assert_eq!(window.is_closed, is_closed, "{stones} {width}");
        let rows: HashSet<_> = unvisited.iter().chain(&visited).map(|row| record(row)).collect();
        assert!(rows == window.diagram.rows(window.at_rest).into_iter().collect(), "{stones} {width}");
    }
}
