//! The positions that the moves from a position lead to, and what is known of them without search.

use std::hint::select_unpredictable;

use fearless_simd::{Simd, dispatch};

use super::{
    endgame::Endgame,
    hunch::Forecast,
    knowledge::{Knowledge, NO_KEY},
    side::{MOST_HOLES, Marks},
    standing::Standing,
};
use crate::{
    board::{Board, Ending, Ring},
    run::{Meter, Stopped},
};

/// A position in the frame of its mover, and the question: does its value reach `beta`?
#[derive(Clone)]
pub(super) struct Node<B, S> {
    pub(super) board: B,
    pub(super) standing: S,
    pub(super) left: i64,
    pub(super) beta: i64,
}

/// A position in the frame of its mover, and the move that led to it.
#[derive(Clone)]
pub(super) struct Child<B, S> {
    pub(super) board: B,
    pub(super) standing: S,
    pub(super) key: u64,
    pub(super) left: i64,
    /// The worth of the move itself to the team that made it.
    pub(super) gain: i64,
    /// Bounds on the worth of the move and all that follows, to that team.
    pub(super) low: i64,
    pub(super) high: i64,
    pub(super) forecast: Forecast,
    /// The cheapest child is searched first.
    pub(super) price: f32,
    /// Of the next player's side and of the one after it.
    pub(super) marks: [Marks; 2],
    pub(super) cell: u32,
    pub(super) same_team: bool,
    /// Whether its price is final.
    pub(super) is_scouted: bool,
}

/// A bound on the worth of a move, and the cell of that move.
pub(super) type Best = (i64, usize);

impl<B: Board, S: Standing> Child<B, S> {
    /// Takes in bounds on the position's own value.
    #[inline(always)]
    pub(super) fn learn(&mut self, (low, high): (i64, i64)) {
        let (low, high) = select_unpredictable(self.same_team, (low, high), (-high, -low));
        self.low = self.low.max(self.gain + low);
        self.high = self.high.min(self.gain + high);
    }

    /// The bounds on the position's own value.
    #[inline(always)]
    pub(super) fn own_bounds(&self) -> (i64, i64) {
        let (low, high) = (self.low - self.gain, self.high - self.gain);
        select_unpredictable(self.same_team, (low, high), (-high, -low))
    }

    #[inline(always)]
    pub(super) fn expect(&mut self, forecast: Forecast) {
        (self.forecast, self.price) = (forecast, forecast.price());
    }

    /// The next player's question, whose team wants the move to reach `beta` or wants it to fall short.
    #[inline(always)]
    pub(super) fn node(&self, beta: i64) -> Node<B, S> {
        let beta = if self.same_team { beta - self.gain } else { self.gain - beta + 1 };
        Node { board: self.board.clone(), standing: self.standing, left: self.left, beta }
    }
}

impl<B: Board, S: Standing> Node<B, S> {
    /// Appends the children that may reach `beta`, and returns the best upper bound among the others.
    /// But if one is sure to reach `enough`, it returns its lower bound.
    #[inline(never)]
    pub(super) fn list_children(
        &self,
        knowledge: &Knowledge,
        enough: i64,
        meter: &mut Meter,
        children: &mut Vec<Child<B, S>>,
    ) -> Result<Best, Stopped> {
        let (ring, first) = (knowledge.ring, children.len());
        meter.count_position();
        meter.spend((ring.liftable.len() * (4 + ring.len)) as u64)?;
        let mut sifted = Sifted::new(self.beta);
        dispatch!(ring.level, simd => self.board.for_each_move(
            ring,
            meter,
            #[inline(always)]
            |cell, ending, next| {
                let child = self.child(simd, knowledge, cell, ending, next);
                let fails = sifted.fails(&child);
                // Whether it fails is too hard to predict for a branch.
                children.push(child);
                children.truncate(children.len() - usize::from(fails));
                Ok::<(), Stopped>(())
            },
        ))?;
        if let Some(endgame) = knowledge.endgame.as_ref().filter(|_| sifted.surest.0 < enough) {
            look_up(ring, endgame, &mut children[first..]);
            sifted.drop_failures(children, first);
        }
        Ok(sifted.best(enough))
    }

    #[inline(always)]
    fn child<V: Simd>(
        &self,
        simd: V,
        knowledge: &Knowledge,
        cell: usize,
        ending: Ending,
        next: &B,
    ) -> Child<B, S> {
        let ring = knowledge.ring;
        let seats = seats_to_next_player::<B, S>(ring, next, ending);
        let step = self.standing.step(ring, next, seats);
        let (board, left) = (next.handed_on(simd, ring, seats), self.left - step.banked);
        let (bounds, marks) = knowledge.floors(simd, &board, step.standing, left);
        let mut child = Child {
            board,
            standing: step.standing,
            key: NO_KEY,
            left,
            gain: step.gain,
            low: step.gain - left,
            high: step.gain + left,
            forecast: Forecast::default(),
            price: 0.0,
            marks,
            cell: cell as u32,
            same_team: step.same_team,
            is_scouted: false,
        };
        child.learn(bounds);
        child
    }
}

/// Gives their exact values to the children that the table covers. All loads start before the first is needed.
#[inline(always)]
fn look_up<B: Board, S: Standing>(ring: &Ring, endgame: &Endgame, children: &mut [Child<B, S>]) {
    let mut entries = [None; MOST_HOLES];
    for (child, entry) in children.iter().zip(&mut entries) {
        if child.left <= endgame.stones() as i64 {
            *entry = Some(endgame.locate([child.board.side(ring, 0), child.board.side(ring, 1)]));
        }
    }
    for (child, entry) in children.iter_mut().zip(entries) {
        if let Some(entry) = entry {
            child.learn((entry.value(), entry.value()));
        }
    }
}

/// The best bounds among some children of one position.
pub(super) struct Sifted {
    beta: i64,
    surest: Best,
    best_failure: i64,
}

impl Sifted {
    #[inline(always)]
    pub(super) fn new(beta: i64) -> Self {
        Self { beta, surest: (i64::MIN, 0), best_failure: i64::MIN }
    }

    /// Takes in a child, and returns whether it is sure to fall short.
    #[inline(always)]
    fn fails<B, S>(&mut self, child: &Child<B, S>) -> bool {
        let fails = child.high < self.beta;
        self.surest =
            select_unpredictable(child.low > self.surest.0, (child.low, child.cell as usize), self.surest);
        self.best_failure = self.best_failure.max(select_unpredictable(fails, child.high, i64::MIN));
        fails
    }

    /// Takes in the children from `first` on, and removes those that are sure to fall short.
    #[inline(always)]
    pub(super) fn drop_failures<B, S>(&mut self, children: &mut Vec<Child<B, S>>, first: usize) {
        for at in (first..children.len()).rev() {
            if self.fails(&children[at]) {
                children.swap_remove(at);
            }
        }
    }

    #[inline(always)]
    pub(super) fn best(&self, enough: i64) -> Best {
        if self.surest.0 >= enough { self.surest } else { (self.best_failure, 0) }
    }
}

/// How many seats on from the mover the next player with a move sits.
#[inline(always)]
fn seats_to_next_player<B: Board, S: Standing>(ring: &Ring, board: &B, ending: Ending) -> usize {
    let seats = usize::from(ending != Ending::Again);
    if !ring.has_passes() || seats == 0 {
        return seats;
    }
    (1..S::PLAYERS.unwrap_or(ring.players))
        .find(|&seat| !ring.side_is_empty(board.cells(), seat))
        .unwrap_or(0)
}
