//! The window game: all that can happen in the last holes before A's trough, up to a second visit.
//!
//! A row lists the piles from the deepest hole to the one next to the trough, which has depth 1.
//! A pile of more than its depth is recorded as depth + 1.

use hashbrown::{HashMap, HashSet};

use crate::diagram::{Branch, Diagram, Set};

/// The row that stands for these piles.
pub fn record(piles: &[u64]) -> Vec<u8> {
    let depths = (1..=piles.len() as u64).rev();
    piles.iter().zip(depths).map(|(&pile, depth)| pile.min(depth + 1) as u8).collect()
}

/// How a hand that reaches the trough leaves the window.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Exit {
    /// Its last stone falls into the trough. Any number of inner moves may follow.
    Home,
    /// It has stones left, and laps.
    Past,
}

/// The result of the window game.
pub struct Window {
    pub diagram: Diagram,
    /// The rows that occur between moves, up to the second visit.
    pub at_rest: Set,
    /// Whether every second visit stops in the deeper half of the window.
    pub is_closed: bool,
}

impl Window {
    /// Plays out the window game on `width` holes of `stones` stones.
    pub fn explore(stones: u8, width: u8) -> Self {
        let sown = vec![HashMap::new(); usize::from(width) + 1];
        let mut sower = Sower { diagram: Diagram::new(), sown };
        let unvisited = (1..=width)
            .fold(Set::END, |rest, depth| sower.with_inner_moves(vec![(stones.min(depth + 1), rest)], depth));

        let lapping = sower.lap(unvisited, width, 0, &mut HashMap::new());
        let before_first = sower.diagram.union(unvisited, lapping);
        let visited = sower.visit(before_first, width, stones + 1, Exit::Home);
        let passed_through = sower.visit(before_first, width, stones + 1, Exit::Past);

        // A lap that begins in the nearer half leaves the deeper half as it is in `visited`.
        let half = width / 2;
        let lapping_again = sower.lap(visited, width, half, &mut HashMap::new());
        let is_closed = [visited, lapping_again, passed_through].into_iter().all(|rows| {
            (1..=stones + 2).all(|hand| !sower.can_cross(rows, width - half, hand, &mut HashSet::new()))
        });
        let at_rest = sower.diagram.union(unvisited, visited);
        Self { diagram: sower.diagram, at_rest, is_closed }
    }
}

/// Sows on whole sets of rows. Throughout, `depth` is the length of the rows.
struct Sower {
    diagram: Diagram,
    /// The results of `sow`, a table for each depth.
    sown: Vec<HashMap<(Set, u8, Exit), Set>>,
}

impl Sower {
    /// What becomes of `rows` when a hand of 1 to `most` stones comes in and leaves by `exit`.
    fn visit(&mut self, rows: Set, depth: u8, most: u8, exit: Exit) -> Set {
        (1..=most).fold(Set::NONE, |all, hand| {
            let sown = self.sow(rows, depth, hand, exit);
            self.diagram.union(all, sown)
        })
    }

    /// What becomes of `rows` when `hand` stones are sown from the deepest hole on and leave by `exit`.
    fn sow(&mut self, rows: Set, depth: u8, hand: u8, exit: Exit) -> Set {
        if hand > depth + 1 && exit == Exit::Home {
            return Set::NONE;
        }
        if depth == 0 {
            return if hand == 1 && exit == Exit::Past { Set::NONE } else { rows };
        }
        if let Some(&known) = self.sown[usize::from(depth)].get(&(rows, hand, exit)) {
            return known;
        }
        let mut branches = Vec::with_capacity(2 * self.diagram.branches(rows).len());
        for index in 0..self.diagram.branches(rows).len() {
            let (pile, rest) = self.diagram.branches(rows)[index];
            if hand > 1 {
                branches.push((pile.min(depth) + 1, self.sow(rest, depth - 1, hand - 1, exit)));
            } else if pile > 0 {
                branches.push((0, self.sow(rest, depth - 1, pile + 1, exit)));
            }
        }
        let sown = match exit {
            Exit::Home => self.with_inner_moves(branches, depth),
            Exit::Past => self.diagram.set(branches),
        };
        self.sown[usize::from(depth)].insert((rows, hand, exit), sown);
        sown
    }

    /// Closes branches under inner moves, given that what follows each pile is closed already.
    /// One round is enough: no inner move refills the deepest hole.
    fn with_inner_moves(&mut self, mut branches: Vec<Branch>, depth: u8) -> Set {
        for index in 0..branches.len() {
            let (pile, rest) = branches[index];
            if pile > 0 && rest != Set::NONE {
                branches.push((0, self.sow(rest, depth - 1, pile, Exit::Home)));
            }
        }
        self.diagram.set(branches)
    }

    /// What becomes of `rows` when a move begins deeper than `floor` and goes past the trough.
    fn lap(&mut self, rows: Set, depth: u8, floor: u8, known: &mut HashMap<Set, Set>) -> Set {
        if depth == floor {
            return Set::NONE;
        }
        if let Some(&lapped) = known.get(&rows) {
            return lapped;
        }
        let mut branches = Vec::new();
        for (pile, rest) in self.diagram.branches(rows).to_vec() {
            branches.push((pile, self.lap(rest, depth - 1, floor, known)));
            if pile > 0 {
                branches.push((0, self.sow(rest, depth - 1, pile, Exit::Past)));
            }
        }
        let lapped = self.diagram.set(branches);
        known.insert(rows, lapped);
        lapped
    }

    /// Whether in some row `hand` stones get through the deepest `holes` holes.
    fn can_cross(&self, rows: Set, holes: u8, hand: u8, tried: &mut HashSet<(Set, u8)>) -> bool {
        holes == 0
            || tried.insert((rows, hand))
                && self.diagram.branches(rows).iter().any(|&(pile, rest)| match (hand, pile) {
                    (1, 0) => false,
                    (1, _) => self.can_cross(rest, holes - 1, pile + 1, tried),
                    _ => self.can_cross(rest, holes - 1, hand - 1, tried),
                })
    }
}
