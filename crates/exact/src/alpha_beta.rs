//! One thread of the exact search: does the value of a position reach a threshold?

use std::{hint::select_unpredictable, iter::repeat_n, sync::atomic::Ordering::Relaxed};

use relay_mancala_board::Board;
use relay_mancala_runtime::{Lease, Meter, Run, Stopped};

use crate::{
    child::{Best, Child, NO_KEY, Node, Slots},
    expansion::{Expansion, Plan},
    forecast::{Forecast, exp2},
    knowledge::{Knowledge, Tally},
    score_state::ScoreState,
};

/// Why a search ended without a value.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Interrupt {
    /// Its slice of work is done.
    Paused,
    /// It cannot go on.
    Stopped,
}

impl From<Stopped> for Interrupt {
    fn from(_: Stopped) -> Self {
        Self::Stopped
    }
}

/// Lines longer than this are given up, so that the recursion fits any thread's stack.
const MOST_MOVES: usize = 1500;

/// So many guesses take about as much work as the search that they are for.
pub(super) const GUESSES: u64 = 32;

// What is worth doing for a position depends on the forecast size of its search.
/// Below this, a look into the table costs more than it saves.
const TABLED_SIZE: f32 = 1.7;
/// From here on a move is scouted before it is searched, the deeper the larger it is.
const SCOUTED_SIZE: f32 = 3.5;
/// From here on scouting looks into the table, and so sees what the search has proved.
const RECALLED_SIZE: f32 = 5.0;
/// From here on a thread leaves a move for last if another thread is searching it.
const SHARED_SIZE: f32 = 3.0;

pub(super) struct Searcher<'a, B, S> {
    knowledge: &'a Knowledge,
    meter: Meter<'a>,
    pause_at: u64,
    has_company: bool,
    /// Slots for the children of every position along the current line.
    children: Vec<Child<B, S>>,
    lease: Lease,
    pub(super) tally: Tally,
}

impl<'a, B: Board, S: ScoreState> Searcher<'a, B, S> {
    pub(super) fn new(run: &'a Run, knowledge: &'a Knowledge, work: u64, has_company: bool) -> Self {
        let (meter, lease, tally) = (run.meter(), run.lease(), Tally::default());
        Self { knowledge, meter, pause_at: work, has_company, children: Vec::new(), lease, tally }
    }

    /// Lets it do so much more work before it pauses.
    pub(super) fn allow(&mut self, work: u64) {
        self.pause_at = self.meter.work().saturating_add(work);
    }

    /// A bound on the position's value on the right side of `beta`, and the move that reaches `beta` if one does.
    pub(super) fn search_root(&mut self, root: &Node<B, S>) -> Result<Best, Interrupt> {
        let result = self.search(root, Forecast { odds: 0.0, size: f32::MAX }, 0, 0);
        self.tally.work = self.meter.work();
        if let Ok((value, _)) = result
            && let Some((key, (low, high))) = self.entry(root)
        {
            let bounds = if value >= root.beta { (value.max(low), high) } else { (low, value.min(high)) };
            self.knowledge.table.set(key, root.left, bounds);
        }
        result
    }

    /// A position's key, and its bounds in the table.
    fn entry(&self, node: &Node<B, S>) -> Option<(u64, (i64, i64))> {
        let key = self.knowledge.key(&Child { left: node.left, ..Child::blank(node) });
        (key != NO_KEY).then(|| (key, self.knowledge.table.get(key, node.left)))
    }

    /// What is known of a position's value without search, and a move that is known to achieve the lower bound.
    pub(super) fn recall(&mut self, root: &Node<B, S>) -> Result<((i64, i64), Option<usize>), Interrupt> {
        // Every move reaches this threshold, so none is sifted out.
        let root = Node { beta: -root.left, ..root.clone() };
        let plan = Plan { network: None, is_tabled: true, takes_any: false, lone: None };
        let Expansion { open, .. } = self.expand(&root, plan, 0)?;
        let children = open.map(|slot| &self.children[slot]);
        let surest = children.clone().max_by_key(|child| child.low).expect("the game is not over");
        let hope = children.fold(-root.left, |hope, child| hope.max(child.high));
        let (low, high) = self.entry(&root).map_or((-root.left, root.left), |(_, bounds)| bounds);
        Ok(((low.max(surest.low), high.min(hope)), (surest.low >= low).then_some(surest.cell as usize)))
    }

    /// Whether the position's value looks like reaching `beta`. The larger its search looks, the further it looks.
    pub(super) fn expects_success(&mut self, root: &Node<B, S>) -> Option<bool> {
        let first = self.foresee(root, true, 0, 0).ok()?;
        self.pause_at = self.pause_at.max(self.meter.work() * (exp2(first.size.min(20.0)) as u64 / GUESSES));
        // A network that knows little can make looking ahead as dear as the search, so the last look in time counts.
        let looks = [4, 8].into_iter().map_while(|further| self.foresee(root, true, 0, further).ok());
        Some(looks.last().unwrap_or(first).odds > 0.0)
    }

    /// `outlook` is the position's own forecast. Its children go into the slots from `first` on.
    fn search(
        &mut self,
        node: &Node<B, S>,
        outlook: Forecast,
        first: usize,
        depth: usize,
    ) -> Result<Best, Interrupt> {
        if depth > MOST_MOVES {
            return Err(Interrupt::Stopped);
        }
        let plan = Plan {
            network: self.knowledge.network.as_deref(),
            is_tabled: outlook.size > TABLED_SIZE,
            // At the root the cheapest move that succeeds makes the smallest strategy.
            takes_any: depth > 0,
            lone: (depth > 0).then_some(Forecast { size: outlook.size - 0.3, ..outlook }),
        };
        let Expansion { mut best, mut open } = self.expand(node, plan, first)?;

        let (beta, end, mut is_eldest) = (node.beta, first + open.end(), true);
        while best.0 < beta && !open.is_empty() {
            let slot = self.choose(first, open, beta)?;
            let child = &mut self.children[first + slot];
            let Child { key, forecast, price, cell, .. } = *child;
            let is_shared = self.has_company && !is_eldest && forecast.size > SHARED_SIZE && price < f32::MAX;
            let claim = (is_shared && key != NO_KEY).then(|| self.knowledge.claim(key));
            if claim.is_some_and(|claim| claim.swap(key, Relaxed) == key) {
                (child.price, child.is_scouted) = (f32::MAX, true);
                continue;
            }
            open.remove_if(true, slot);
            let value = self.settle(first + slot, beta, end, depth, !is_eldest);
            claim.inspect(|claim| claim.store(NO_KEY, Relaxed));
            let value = value?;
            best = select_unpredictable(value > best.0, (value, cell as usize), best);
            is_eldest = false;
        }
        Ok(best)
    }

    /// A bound on the worth of a child, on the right side of `beta`. The slots from `end` on are free.
    #[inline(always)]
    fn settle(
        &mut self,
        at: usize,
        beta: i64,
        end: usize,
        depth: usize,
        may_be_known: bool,
    ) -> Result<i64, Interrupt> {
        let (table, child) = (&self.knowledge.table, &mut self.children[at]);
        if may_be_known && child.key != NO_KEY {
            child.learn(table.get(child.key, child.left));
        }
        if child.low >= beta || child.high < beta {
            return Ok(if child.low >= beta { child.low } else { child.high });
        }
        let (node, outlook) = (child.node(beta), child.forecast.seen_by(child.same_team));
        let (value, _) = self.search(&node, outlook, end, depth + 1)?;
        let child = &self.children[at];
        if child.key != NO_KEY {
            let (low, high) = child.own_bounds();
            table.set(
                child.key,
                child.left,
                select_unpredictable(value >= node.beta, (value, high), (low, value)),
            );
            self.tally.stored += 1;
        }
        Ok(child.gain + select_unpredictable(child.same_team, value, -value))
    }

    /// The slot to search next.
    #[inline(always)]
    fn choose(&mut self, first: usize, open: Slots, beta: i64) -> Result<usize, Interrupt> {
        let (slot, children) = (self.cheapest(first, open), &self.children[first..]);
        let Child { forecast, price, .. } = children[slot];
        // Where all moves will fail their order hardly matters, nor does it where one is far ahead.
        let is_rival = |&slot: &usize| children[slot].price < price + 2.5;
        if forecast.size > SCOUTED_SIZE && forecast.odds > -2.0 && open.filter(is_rival).count() > 1 {
            return self.scout(first, open, beta, (1.2 * (forecast.size - SCOUTED_SIZE)).min(20.0) as u32);
        }
        Ok(slot)
    }

    #[inline(always)]
    fn cheapest(&self, first: usize, open: Slots) -> usize {
        let prices = open.map(|slot| (self.children[first + slot].price, slot));
        prices
            .fold((f32::INFINITY, open.end() - 1), |best, next| {
                select_unpredictable(next.0 < best.0, next, best)
            })
            .1
    }

    /// Improves the forecast of the cheapest child by looking `further` moves past its own, until the cheapest is one
    /// that has been looked at. Returns that one.
    fn scout(&mut self, first: usize, open: Slots, beta: i64, further: u32) -> Result<usize, Interrupt> {
        loop {
            let slot = self.cheapest(first, open);
            let child = &self.children[first + slot];
            if child.is_scouted || child.low >= beta {
                return Ok(slot);
            }
            let is_tabled = child.forecast.size > RECALLED_SIZE;
            let forecast = self.foresee(&child.node(beta), is_tabled, first + open.end(), further)?;
            let child = &mut self.children[first + slot];
            child.expect(forecast.seen_by(child.same_team).blended(child.forecast, 0.2));
            child.is_scouted = true;
        }
    }

    /// A position's forecast, from those of the positions `further` moves past its children.
    fn foresee(
        &mut self,
        node: &Node<B, S>,
        is_tabled: bool,
        first: usize,
        further: u32,
    ) -> Result<Forecast, Interrupt> {
        let plan =
            Plan { network: self.knowledge.network.as_deref(), is_tabled, takes_any: true, lone: None };
        let Expansion { best, open } = self.expand(node, plan, first)?;
        if open.is_empty() {
            return Ok(Forecast::settled(best.0 >= node.beta));
        }
        if further > 0 {
            self.scout(first, open, node.beta, further - 1)?;
        }
        Ok(Forecast::of_moves(open.map(|slot| self.children[first + slot].forecast)))
    }

    #[inline(always)]
    fn expand(&mut self, node: &Node<B, S>, plan: Plan, first: usize) -> Result<Expansion, Interrupt> {
        if self.meter.work() >= self.pause_at {
            return Err(Interrupt::Paused);
        }
        let moves = Slots::needed(&self.knowledge.ring);
        if first + moves > self.children.len() {
            let child_bytes = 2 * size_of::<Child<B, S>>() + node.board.bytes();
            self.lease.grow(moves * child_bytes).map_err(|_| Interrupt::Stopped)?;
            self.children.extend(repeat_n(Child::blank(node), moves));
        }
        self.tally.positions += 1;
        Ok(node.expand(self.knowledge, plan, &mut self.meter, &mut self.children[first..first + moves])?)
    }
}
