//! The first turns of a game as a tree, whose leaves are the parts of a question.
//!
//! Every machine must come to the same tree, so nothing here depends on a budget or on a search.

use std::{
    collections::{HashSet, VecDeque},
    rc::Rc,
};

use relay_mancala_proof::{Allowance, WindowFloors};
use relay_mancala_rules::{Game, Hole, Player};
use relay_mancala_solver::{Bounds, Monitor};

use crate::store::parts::Known;

/// The memory for listing a turn. A turn that needs more is not split.
pub(super) const BYTES_A_TURN: u64 = 64 << 20;
/// The cells that may be sown in listing a turn, as on a large board one move can take hours.
const CELLS_A_TURN: u64 = 1 << 30;
/// The window whose floors rank the ends of a turn.
const WINDOW: usize = 6;

/// Whether the hero can force a final lead.
pub(super) enum Verdict {
    /// With her first turn, if she is to move and it was split.
    Yes(Vec<Hole>),
    No,
    /// These parts come next, the most telling first.
    Open(Vec<Game>),
}

/// The ways in which the side to move can play until the other side is to move, the most promising first.
type Ends = Rc<[(Game, Vec<Hole>)]>;

pub(super) struct Tree<'a> {
    root: &'a Game,
    hero: Player,
    turns: u32,
    floors: Option<WindowFloors>,
    first_ends: Option<Ends>,
    /// What the parts have shown of the positions above them.
    derived: Known,
    monitor: &'a Monitor,
}

impl<'a> Tree<'a> {
    pub(super) fn new(root: &'a Game, hero: Player, turns: u32, monitor: &'a Monitor) -> Self {
        let floors = WindowFloors::new(root, root.position().holes().min(WINDOW), &Allowance::default()).ok();
        let mut tree = Self { root, hero, turns, floors, first_ends: None, derived: Known::new(), monitor };
        tree.first_ends = tree.list(root);
        tree
    }

    /// What the finished parts say of a lead.
    pub(super) fn judge(&mut self, known: &Known, lead: i64) -> Verdict {
        self.judge_from(self.root, self.turns, known, lead)
    }

    fn judge_from(&mut self, game: &Game, turns: u32, known: &Known, lead: i64) -> Verdict {
        let (position, is_root) = (game.position(), turns == self.turns);
        let plain = Bounds::of(position, self.hero);
        let derived = self.derived.get(position).filter(|_| !is_root);
        for bounds in [Some(&plain), known.get(position), derived].into_iter().flatten() {
            if bounds.low >= lead || bounds.high < lead {
                return if bounds.low >= lead { Verdict::Yes(Vec::new()) } else { Verdict::No };
            }
        }
        let ends = match turns {
            0 => None,
            _ if is_root => self.first_ends.clone(),
            _ => self.list(game),
        };
        let Some(ends) = ends else { return Verdict::Open(vec![game.clone()]) };
        let verdict = match game.mover() == self.hero {
            true => self.judge_hers(&ends, turns - 1, known, lead),
            false => self.judge_theirs(&ends, turns - 1, known, lead),
        };
        let derived = self.derived.entry(position.clone()).or_insert(plain);
        match verdict {
            Verdict::Yes(_) => derived.low = derived.low.max(lead),
            Verdict::No => derived.high = derived.high.min(lead - 1),
            Verdict::Open(_) => {}
        }
        verdict
    }

    /// One end is enough, so only her best is opened, and one more for each that has failed.
    fn judge_hers(&mut self, ends: &Ends, turns: u32, known: &Known, lead: i64) -> Verdict {
        let (mut open, mut room) = (Vec::new(), 1);
        for (end, line) in ends.iter() {
            match self.judge_from(end, turns, known, lead) {
                Verdict::Yes(_) => return Verdict::Yes(line.clone()),
                Verdict::No => room += 1,
                Verdict::Open(parts) => {
                    open.extend(parts);
                    room -= 1;
                }
            }
            if room == 0 || is_full(&open) {
                break;
            }
        }
        if open.is_empty() { Verdict::No } else { Verdict::Open(open) }
    }

    fn judge_theirs(&mut self, ends: &Ends, turns: u32, known: &Known, lead: i64) -> Verdict {
        let mut open = Vec::new();
        for (end, _) in ends.iter() {
            match self.judge_from(end, turns, known, lead) {
                Verdict::No => return Verdict::No,
                Verdict::Open(parts) => open.extend(parts),
                Verdict::Yes(_) => {}
            }
            if is_full(&open) {
                break;
            }
        }
        if open.is_empty() { Verdict::Yes(Vec::new()) } else { Verdict::Open(open) }
    }

    /// `None` if they are too many, or the run is cancelled.
    fn list(&self, start: &Game) -> Option<Ends> {
        let is_hers = start.mover() == self.hero;
        let (mut seen, mut ends, mut bytes, mut sown) = (HashSet::new(), Vec::new(), 0, 0);
        let mut pending = VecDeque::from([(start.clone(), Vec::new())]);
        while let Some((game, line)) = pending.pop_front() {
            for hole in game.moves() {
                let mut next = game.clone();
                let mut sowing = next.begin(hole).expect("the move was listed as legal");
                while sowing.next().is_some() {
                    sown += game.position().cells().len() as u64;
                    (sown <= CELLS_A_TURN && !self.monitor.is_cancelled()).then_some(())?;
                }
                let again = sowing.finish().again;
                if !seen.insert(next.position().clone()) {
                    continue;
                }
                bytes += bytes_to_keep(&next) + 4 * line.len() as u64;
                (bytes <= BYTES_A_TURN).then_some(())?;
                let line = [&line[..], &[hole]].concat();
                match !next.is_over() && if is_hers { again } else { next.mover() != self.hero } {
                    true => pending.push_back((next, line)),
                    false => ends.push((next, line)),
                }
            }
        }
        ends.sort_by_cached_key(|(end, _)| if is_hers { -self.promise(end) } else { self.promise(end) });
        Some(ends.into())
    }

    /// How good a position looks for the hero.
    fn promise(&self, game: &Game) -> i64 {
        let position = game.position();
        let sure = self.floors.as_ref().map(|floors| floors.bounds(position, self.hero).0);
        position.lead(self.hero) + sure.unwrap_or(0)
    }
}

fn bytes_to_keep(game: &Game) -> u64 {
    16 * game.position().cells().len() as u64 + 300
}

/// Whether a list of open parts is long enough for now.
fn is_full(open: &[Game]) -> bool {
    open.first().is_some_and(|part| open.len() as u64 * bytes_to_keep(part) > BYTES_A_TURN / 4)
}
