//! One thread of the exact search: does the value of a position reach a threshold?

use std::{hint::select_unpredictable, sync::atomic::Ordering::Relaxed};

use super::{
    child::{Best, Child, Node, Sifted},
    hunch::Forecast,
    knowledge::{Knowledge, NO_KEY},
    standing::Standing,
};
use crate::{
    board::Board,
    run::{Lease, Meter, Run, Stopped},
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

// What is worth doing for a position depends on the forecast size of its search.
/// Below this, a look into the table costs more than it saves.
const TABLED_SIZE: f32 = 1.7;
/// From here on a move is scouted before it is searched, the deeper the larger it is.
const SCOUTED_SIZE: f32 = 3.5;
/// From here on a thread leaves a move for last if another thread is searching it.
const SHARED_SIZE: f32 = 3.0;
/// The size that a move is taken to have before there is a network.
const UNKNOWN_SIZE: f32 = 3.25;

pub(super) struct Searcher<'a, B, S> {
    knowledge: &'a Knowledge<'a>,
    meter: Meter<'a>,
    pause_at: u64,
    has_company: bool,
    /// The children that are still to be searched, of every position along the current line.
    children: Vec<Child<B, S>>,
    lease: Lease<'a>,
    leased_children: usize,
    pub(super) tally: Tally,
}

/// What a search has done.
#[derive(Clone, Copy, Default)]
pub(super) struct Tally {
    pub(super) work: u64,
    pub(super) positions: u64,
    /// The positions that were put into the table.
    pub(super) stored: u64,
}

impl<'a, B: Board, S: Standing> Searcher<'a, B, S> {
    pub(super) fn new(run: &'a Run, knowledge: &'a Knowledge, work: u64, has_company: bool) -> Self {
        let (meter, lease, tally) = (run.meter(), run.lease(), Tally::default());
        Self {
            knowledge,
            meter,
            pause_at: work,
            has_company,
            children: Vec::new(),
            lease,
            leased_children: 0,
            tally,
        }
    }

    /// A bound on the position's value on the right side of `beta`, and the move that reaches `beta` if one does.
    pub(super) fn search_root(&mut self, root: &Node<B, S>) -> Result<Best, Interrupt> {
        let result = self.search(root, true, 0);
        self.tally.work = self.meter.work();
        result
    }

    /// Whether the position's value looks like reaching `beta`, unless the work is too little for a first look.
    pub(super) fn expects_success(&mut self, root: &Node<B, S>) -> Option<bool> {
        // A network that knows little can make looking ahead as dear as the search, so the last look in time counts.
        let looks = (0..=8).step_by(4).map_while(|further| self.foresee(root, further).ok());
        looks.last().map(|forecast| forecast.odds > 0.0)
    }

    fn search(&mut self, node: &Node<B, S>, is_tabled: bool, depth: usize) -> Result<Best, Interrupt> {
        if depth > MOST_MOVES {
            return Err(Interrupt::Stopped);
        }
        let (first, beta) = (self.children.len(), node.beta);
        // At the root not just any move that succeeds will do: the cheapest makes the smallest strategy.
        let mut best = self.expand(node, if depth > 0 { beta } else { i64::MAX }, is_tabled)?;

        let mut is_eldest = true;
        while best.0 < beta && self.children.len() > first {
            let at = self.choose(first, beta)?;
            let Child { key, forecast, price, .. } = self.children[at];
            let is_shared = self.has_company && !is_eldest && forecast.size > SHARED_SIZE && price < f32::MAX;
            let claim = (is_shared && key != NO_KEY).then(|| self.knowledge.claim(key));
            if claim.is_some_and(|claim| claim.swap(key, Relaxed) == key) {
                (self.children[at].price, self.children[at].is_scouted) = (f32::MAX, true);
                continue;
            }
            let mut child = self.children.swap_remove(at);
            let value = self.settle(&mut child, beta, depth, !is_eldest);
            claim.inspect(|claim| claim.store(NO_KEY, Relaxed));
            best = best.max((value?, child.cell as usize));
            is_eldest = false;
        }
        self.children.truncate(first);
        Ok(best)
    }

    /// A bound on the worth of a child, on the right side of `beta`.
    #[inline(always)]
    fn settle(
        &mut self,
        child: &mut Child<B, S>,
        beta: i64,
        depth: usize,
        may_be_known: bool,
    ) -> Result<i64, Interrupt> {
        let table = &self.knowledge.table;
        if may_be_known && child.key != NO_KEY {
            child.learn(table.get(child.key, child.left));
        }
        if child.low >= beta || child.high < beta {
            return Ok(if child.low >= beta { child.low } else { child.high });
        }
        let node = child.node(beta);
        let (value, _) = self.search(&node, child.forecast.size > TABLED_SIZE, depth + 1)?;
        if child.key != NO_KEY {
            let (low, high) = child.own_bounds();
            table.set(child.key, child.left, if value >= node.beta { (value, high) } else { (low, value) });
            self.tally.stored += 1;
        }
        Ok(if child.same_team { child.gain + value } else { child.gain - value })
    }

    /// The child to search next, among those from `first` on.
    #[inline(always)]
    fn choose(&mut self, first: usize, beta: i64) -> Result<usize, Interrupt> {
        let at = self.cheapest(first);
        let Child { forecast, price, .. } = self.children[at];
        // Where all moves will fail their order hardly matters, nor does it where one is far ahead.
        let is_rival = |child: &&Child<B, S>| child.price < price + 5.0;
        if forecast.size > SCOUTED_SIZE
            && forecast.odds > -3.0
            && self.children[first..].iter().filter(is_rival).count() > 1
        {
            return self.scout(first, beta, (1.5 * (forecast.size - SCOUTED_SIZE)).min(20.0) as u32);
        }
        Ok(at)
    }

    #[inline(always)]
    fn cheapest(&self, first: usize) -> usize {
        let prices = (first..).zip(&self.children[first..]).map(|(at, child)| (child.price, at));
        prices.fold((f32::MAX, first), |best, next| select_unpredictable(next.0 < best.0, next, best)).1
    }

    /// Improves the forecast of the cheapest child by looking `further` moves past its own, until the cheapest is one
    /// that has been looked at. Returns that one.
    fn scout(&mut self, first: usize, beta: i64, further: u32) -> Result<usize, Interrupt> {
        loop {
            let at = self.cheapest(first);
            let child = &self.children[at];
            if child.is_scouted || child.low >= beta {
                return Ok(at);
            }
            let forecast = self.foresee(&child.node(beta), further)?;
            let child = &mut self.children[at];
            child.expect(forecast.seen_by(child.same_team).blended(child.forecast, 0.2));
            child.is_scouted = true;
        }
    }

    /// A position's forecast, from those of the positions `further` moves past its children.
    fn foresee(&mut self, node: &Node<B, S>, further: u32) -> Result<Forecast, Interrupt> {
        let first = self.children.len();
        let succeeds = self.expand(node, node.beta, false)?.0 >= node.beta;
        let mut forecast = Forecast::settled(succeeds);
        if !succeeds && self.children.len() > first {
            if further > 0 {
                self.scout(first, node.beta, further - 1)?;
            }
            forecast = Forecast::of_moves(self.children[first..].iter().map(|child| child.forecast));
        }
        self.children.truncate(first);
        Ok(forecast)
    }

    /// Lists the children that what is known does not settle, each with a forecast.
    /// Returns the best bound among the others, or that of one which is known to reach `enough`.
    #[inline(never)]
    fn expand(&mut self, node: &Node<B, S>, enough: i64, is_tabled: bool) -> Result<Best, Interrupt> {
        if self.meter.work() >= self.pause_at {
            return Err(Interrupt::Paused);
        }
        let (knowledge, first) = (self.knowledge, self.children.len());
        let moves = knowledge.ring.liftable.len();
        if first + moves > self.leased_children {
            let child_bytes = 2 * size_of::<Child<B, S>>() + node.board.bytes();
            self.lease.grow(moves * child_bytes).map_err(|_| Interrupt::Stopped)?;
            self.leased_children += moves;
        }
        self.tally.positions += 1;

        let best = node.list_children(knowledge, enough, &mut self.meter, &mut self.children)?;
        let open = &mut self.children[first..];
        if best.0 >= enough || open.is_empty() {
            return Ok(best);
        }
        if is_tabled {
            for child in open.iter_mut() {
                child.key = knowledge.key(child);
                knowledge.table.prefetch(child.key);
            }
        }
        // The forecasts are made while the table's entries load.
        match &knowledge.network {
            Some(network) if open.iter().all(|child| child.low < node.beta) => {
                network.forecast(knowledge.ring, open, node.beta)
            }
            _ => open.iter_mut().for_each(|child| guess_plainly(child, node.beta)),
        }
        if !is_tabled {
            return Ok(best);
        }
        for child in open.iter_mut().filter(|child| child.key != NO_KEY) {
            child.learn(knowledge.table.get(child.key, child.left));
        }
        let mut sifted = Sifted::new(node.beta);
        sifted.drop_failures(&mut self.children, first);
        Ok(best.max(sifted.best(enough)))
    }
}

/// Without a network, or if some move is sure to succeed: prefers gain, good bounds and keeping the turn.
#[inline(always)]
fn guess_plainly<B, S>(child: &mut Child<B, S>, beta: i64) {
    let promise = 2 * child.gain + (child.low + child.high) + 12 * i64::from(child.same_team);
    child.forecast.size = UNKNOWN_SIZE;
    child.price = -(promise as f32) - if child.low >= beta { 1000.0 } else { 0.0 };
}
