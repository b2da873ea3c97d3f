//! Listing the moves of a position, and sifting out those that need no search.

use std::hint::select_unpredictable;

use fearless_simd::{Simd, dispatch};
use relay_mancala_board::{Board, Ending, Ring};
use relay_mancala_runtime::{Meter, Stopped};

use crate::{
    child::{Best, Child, NO_KEY, Node, Slots, seen_by},
    endgame::Endgame,
    forecast::Forecast,
    knowledge::Knowledge,
    ordering::Network,
    score_state::ScoreState,
    side::{MOST_HOLES, packed},
};

/// The size that a move is taken to have before there is a network.
const UNKNOWN_SIZE: f32 = 3.25;

/// How to expand a position.
#[derive(Clone, Copy)]
pub(super) struct Plan<'a> {
    pub(super) network: Option<&'a Network>,
    /// Whether the children are looked up in the table, and get keys to be stored there.
    pub(super) is_tabled: bool,
    /// Whether any move that is sure to succeed will do.
    pub(super) takes_any: bool,
    /// The forecast for a move that has no rival, to save asking the network.
    pub(super) lone: Option<Forecast>,
}

/// What is known of a position's moves without search.
#[derive(Clone, Copy)]
pub(super) struct Expansion {
    /// The lower bound of a move that will do, or else the best upper bound among those that fall short.
    pub(super) best: Best,
    /// Unless a move will do: the children that may reach the threshold, each with a forecast.
    pub(super) open: Slots,
}

impl<B: Board, S: ScoreState> Node<B, S> {
    /// Puts the children into the first slots, of which there must be one for each move.
    #[inline(never)]
    pub(super) fn expand(
        &self,
        knowledge: &Knowledge,
        plan: Plan,
        meter: &mut Meter,
        children: &mut [Child<B, S>],
    ) -> Result<Expansion, Stopped> {
        let ring = &*knowledge.ring;
        meter.count_position();
        meter.spend((ring.liftable.len() * (4 + ring.len)) as u64)?;
        dispatch!(ring.level, simd => self.expand_with(simd, knowledge, ring, plan, meter, children))
    }

    #[inline(always)]
    fn expand_with<V: Simd>(
        &self,
        simd: V,
        knowledge: &Knowledge,
        ring: &Ring,
        plan: Plan,
        meter: &mut Meter,
        children: &mut [Child<B, S>],
    ) -> Result<Expansion, Stopped> {
        let (mut sieve, mut covered, mut slot) = (Sieve::new(self.beta, plan.takes_any), Slots::default(), 0);
        let most_covered = knowledge.endgame.as_ref().map_or(-1, |endgame| endgame.stones() as i64);
        self.board.for_each_move(
            ring,
            meter,
            #[inline(always)]
            |cell, ending, next| {
                let child = self.child(simd, knowledge, ring, cell, ending, next);
                sieve.open.add_if(true, slot);
                sieve.sift(&child, slot);
                covered.add_if((child.left <= most_covered) & (child.high >= self.beta), slot);
                children[slot] = child;
                slot += 1;
                Ok::<(), Stopped>(())
            },
        )?;
        if let Some(endgame) = knowledge.endgame.as_ref().filter(|_| !sieve.will_do() && !covered.is_empty())
        {
            look_up(simd, ring, endgame, children, covered, &mut sieve);
        }
        if sieve.will_do() || sieve.open.is_empty() {
            return Ok(sieve.expansion(children));
        }

        let tabled = if plan.is_tabled { sieve.open } else { Slots::default() };
        for slot in tabled {
            let child = &mut children[slot];
            child.key = knowledge.key(child);
            knowledge.table.prefetch(child.key);
        }
        // The forecasts are made while the table's entries load.
        match (plan.network.filter(|_| sieve.sure.is_empty()), plan.lone) {
            (Some(_), Some(lone)) if !sieve.open.has_several() => {
                children[sieve.open.end() - 1].forecast = lone
            }
            (Some(network), _) => network.forecast(simd, ring, children, sieve.open, self.beta),
            (None, _) => sieve.open.for_each(|slot| guess_plainly(&mut children[slot], self.beta)),
        }
        for slot in tabled {
            let child = &mut children[slot];
            if child.key != NO_KEY {
                child.learn(knowledge.table.get(child.key, child.left));
                sieve.sift(child, slot);
            }
        }
        Ok(sieve.expansion(children))
    }

    #[inline(always)]
    fn child<V: Simd>(
        &self,
        simd: V,
        knowledge: &Knowledge,
        ring: &Ring,
        cell: usize,
        ending: Ending,
        next: &B,
    ) -> Child<B, S> {
        let seats = seats_to_next_player::<B, S>(ring, next, ending);
        let step = self.score.step(ring, next, seats);
        let (board, left) = (next.handed_on(simd, ring, seats), self.left - step.banked);
        let (bounds, marks) = knowledge.floors(simd, ring, &board, step.score, left);
        let (low, high) = seen_by(step.same_team, bounds);
        Child {
            board,
            score: step.score,
            key: NO_KEY,
            left,
            gain: step.gain,
            low: step.gain + low,
            high: step.gain + high,
            forecast: Forecast::default(),
            price: 0.0,
            marks,
            cell: cell as u32,
            same_team: step.same_team,
            is_scouted: false,
        }
    }
}

/// Gives their exact values to the children that the table covers. All loads start before the first is needed.
#[inline(always)]
fn look_up<V: Simd, B: Board, S: ScoreState>(
    simd: V,
    ring: &Ring,
    endgame: &Endgame,
    children: &mut [Child<B, S>],
    covered: Slots,
    sieve: &mut Sieve,
) {
    let mut values = [None; MOST_HOLES];
    for slot in covered {
        values[slot] = endgame.value(packed(children[slot].board.two_sides(simd, ring, 0)));
    }
    for slot in covered {
        if let Some(value) = values[slot] {
            children[slot].learn((value, value));
            sieve.sift(&children[slot], slot);
        }
    }
}

/// Sorts the children of one position by their bounds. It has no branch, which would be too hard to predict.
struct Sieve {
    beta: i64,
    takes_any: bool,
    /// Those that may reach `beta`, and those of them that are sure to.
    open: Slots,
    sure: Slots,
    best_failure: i64,
}

impl Sieve {
    #[inline(always)]
    fn new(beta: i64, takes_any: bool) -> Self {
        Self { beta, takes_any, open: Slots::default(), sure: Slots::default(), best_failure: i64::MIN }
    }

    #[inline(always)]
    fn sift<B, S>(&mut self, child: &Child<B, S>, slot: usize) {
        let fails = child.high < self.beta;
        self.open.remove_if(fails, slot);
        self.sure.add_if(child.low >= self.beta, slot);
        self.best_failure = self.best_failure.max(select_unpredictable(fails, child.high, i64::MIN));
    }

    #[inline(always)]
    fn will_do(&self) -> bool {
        self.takes_any && !self.sure.is_empty()
    }

    #[inline(always)]
    fn expansion<B, S>(&self, children: &[Child<B, S>]) -> Expansion {
        if !self.will_do() {
            return Expansion { best: (self.best_failure, 0), open: self.open };
        }
        let sure = self.sure.map(|slot| (children[slot].low, children[slot].cell as usize));
        let best = sure.fold((i64::MIN, 0), |best, next| select_unpredictable(next.0 > best.0, next, best));
        Expansion { best, open: Slots::default() }
    }
}

/// Without a network, or if some move is sure to succeed: prefers gain, good bounds and keeping the turn.
#[inline(always)]
fn guess_plainly<B, S>(child: &mut Child<B, S>, beta: i64) {
    let promise = 2 * child.gain + (child.low + child.high) + 12 * i64::from(child.same_team);
    child.forecast.size = UNKNOWN_SIZE;
    child.price = -(promise as f32) - if child.low >= beta { 1000.0 } else { 0.0 };
}

/// How many seats on from the mover the next player with a move sits.
#[inline(always)]
fn seats_to_next_player<B: Board, S: ScoreState>(ring: &Ring, board: &B, ending: Ending) -> usize {
    let seats = usize::from(ending != Ending::Again);
    if !ring.has_passes() || seats == 0 {
        return seats;
    }
    (1..S::PLAYERS.unwrap_or(ring.players))
        .find(|&seat| !ring.side_is_empty(board.cells(), seat))
        .unwrap_or(0)
}
