//! One thread of the exact search: does the value of a position reach a threshold?

use std::sync::atomic::Ordering::Relaxed;

use relay_mancala_rules::{Player, Position};

use super::{
    knowledge::{Knowledge, NO_KEY},
    standing::Standing,
};
use crate::{
    board::{Board, Ending, Ring},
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
/// Positions this close to the root are shared out among the threads.
const SHARED_DEPTH: usize = 24;

/// A position, as the move to it left the board.
#[derive(Clone)]
struct Child<B, S> {
    board: B,
    standing: S,
    key: u64,
    left: i64,
    /// The worth of the move itself to the team that made it.
    gain: i64,
    /// Bounds on the worth of the move and all that follows, to that team.
    low: i64,
    high: i64,
    cell: u32,
    /// How many seats further on the next player sits.
    seats: u8,
    same_team: bool,
}

impl<B, S> Child<B, S> {
    /// Takes in bounds on the position's own value.
    #[inline(always)]
    fn learn(&mut self, (low, high): (i64, i64)) {
        let (low, high) = if self.same_team { (low, high) } else { (-high, -low) };
        self.low = self.low.max(self.gain + low);
        self.high = self.high.min(self.gain + high);
    }
}

pub(super) struct Searcher<'a, B, S> {
    knowledge: &'a Knowledge<'a>,
    meter: Meter<'a>,
    pause_at: u64,
    has_company: bool,
    /// The children of every position along the current line.
    children: Vec<Child<B, S>>,
    /// Those still to be searched, as a priority and an index in one word.
    queue: Vec<i64>,
    lease: Lease<'a>,
    leased_children: usize,
    pub(super) stored: u64,
}

const INDEX_BITS: u32 = 32;

impl<'a, B: Board, S: Standing> Searcher<'a, B, S> {
    pub(super) fn new(run: &'a Run, knowledge: &'a Knowledge, work: u64, has_company: bool) -> Self {
        let (meter, lease) = (run.meter(), run.lease());
        Self {
            knowledge,
            meter,
            pause_at: work,
            has_company,
            children: Vec::new(),
            queue: Vec::new(),
            lease,
            leased_children: 0,
            stored: 0,
        }
    }

    pub(super) fn work(&self) -> u64 {
        self.meter.work()
    }

    /// A bound on the position's value on the right side of `beta`, and the move that reaches `beta` if one does.
    pub(super) fn search_root(
        &mut self,
        position: &Position,
        hero: Player,
        beta: i64,
    ) -> Result<(i64, usize), Interrupt> {
        let board = B::load(self.knowledge.ring, position);
        self.search(&board, S::of(position, hero), position.stones_left() as i64, beta, 0)
    }

    fn search(
        &mut self,
        board: &B,
        standing: S,
        left: i64,
        beta: i64,
        depth: usize,
    ) -> Result<(i64, usize), Interrupt> {
        if self.meter.work() >= self.pause_at {
            return Err(Interrupt::Paused);
        }
        if depth > MOST_MOVES {
            return Err(Interrupt::Stopped);
        }
        let (first_child, first_queued) = (self.children.len(), self.queue.len());
        let mut best = self.expand(board, standing, left, beta, depth > 0)?;

        let mut next = first_queued;
        let first_deferred = self.queue.len();
        while best.0 < beta && next < self.queue.len() {
            let entry = self.queue[next];
            let index = entry as u32 as usize;
            let is_shared = self.has_company
                && depth < SHARED_DEPTH
                && (first_queued + 1..first_deferred).contains(&next);
            next += 1;
            let key = self.children[index].key;
            let claim = is_shared.then(|| {
                self.knowledge.claim(if key == NO_KEY { (depth << 20 | index) as u64 } else { key })
            });
            if claim.is_some_and(|claim| claim.swap(key ^ 1, Relaxed) == key ^ 1) {
                self.queue.push(entry);
                continue;
            }
            let value = self.settle(index, beta, depth, next > first_queued + 1);
            claim.inspect(|claim| claim.store(NO_KEY, Relaxed));
            let value = value?;
            if value > best.0 {
                best = (value, self.children[index].cell as usize);
            }
        }
        self.children.truncate(first_child);
        self.queue.truncate(first_queued);
        Ok(best)
    }

    /// A bound on the worth of a child, on the right side of `beta`.
    #[inline(always)]
    fn settle(
        &mut self,
        index: usize,
        beta: i64,
        depth: usize,
        may_be_known: bool,
    ) -> Result<i64, Interrupt> {
        let Knowledge { ring, table, .. } = self.knowledge;
        let child = &mut self.children[index];
        if may_be_known && child.key != NO_KEY {
            child.learn(table.get(child.key, child.left));
        }
        if child.low >= beta || child.high < beta {
            return Ok(if child.low >= beta { child.low } else { child.high });
        }
        let Child { standing, key, left, gain, low, high, same_team, .. } = *child;
        let board = child.board.handed_on(ring, child.seats.into());
        let (own_beta, own_low, own_high) = if same_team {
            (beta - gain, low - gain, high - gain)
        } else {
            (gain - beta + 1, gain - high, gain - low)
        };
        let (value, _) = self.search(&board, standing, left, own_beta, depth + 1)?;
        if key != NO_KEY {
            table.set(key, left, if value >= own_beta { (value, own_high) } else { (own_low, value) });
            self.stored += 1;
        }
        Ok(if same_team { gain + value } else { gain - value })
    }

    /// Lists the children, and queues those that what is known does not settle, the most promising first.
    /// Returns the best bound among the settled ones. Only if `any_will_do` does a child that is known to reach
    /// `beta` end it early: at the root the move is wanted too, and the most promising makes the smallest strategy.
    #[inline(never)]
    fn expand(
        &mut self,
        board: &B,
        standing: S,
        left: i64,
        beta: i64,
        any_will_do: bool,
    ) -> Result<(i64, usize), Interrupt> {
        let enough = if any_will_do { beta } else { i64::MAX };
        let knowledge = self.knowledge;
        let ring = knowledge.ring;
        let first = self.children.len();
        if first + ring.liftable.len() > self.leased_children {
            let child_bytes = 2 * (size_of::<Child<B, S>>() + 16) + board.bytes();
            self.lease.grow(ring.liftable.len() * child_bytes).map_err(|_| Interrupt::Stopped)?;
            self.leased_children += ring.liftable.len();
        }
        self.meter.count_position();
        self.meter.spend((ring.liftable.len() * (4 + ring.len / 4)) as u64)?;

        let children = &mut self.children;
        board.for_each_move(
            ring,
            &mut self.meter,
            #[inline(always)]
            |cell, ending, next| {
                let seats = seats_to_next_player::<B, S>(ring, next, ending);
                let step = standing.step(ring, next, seats);
                let left = left - step.banked;
                let (low, high) = (step.gain - left, step.gain + left);
                let (standing, gain, same_team) = (step.standing, step.gain, step.same_team);
                children.push(Child {
                    board: next.clone(),
                    standing,
                    key: NO_KEY,
                    left,
                    gain,
                    low,
                    high,
                    cell: cell as u32,
                    seats: seats as u8,
                    same_team,
                });
                Ok::<(), Stopped>(())
            },
        )?;

        let children = &mut self.children[first..];
        for child in children.iter_mut() {
            child.learn(knowledge.bounds(&child.board, child.seats.into(), child.left));
        }
        if let Some(child) = children.iter().find(|child| child.low >= enough) {
            return Ok((child.low, child.cell as usize));
        }
        for child in children.iter_mut().filter(|child| child.high >= beta) {
            child.key = knowledge.key(&child.board, child.seats.into(), child.standing, child.left);
            knowledge.table.prefetch(child.key);
        }

        let mut best = (i64::MIN, 0);
        let first_queued = self.queue.len();
        for (index, child) in (first..).zip(children) {
            if child.key != NO_KEY {
                child.learn(knowledge.table.get(child.key, child.left));
            }
            if child.low >= enough {
                return Ok((child.low, child.cell as usize));
            } else if child.high < beta {
                best.0 = best.0.max(child.high);
            } else {
                let promise =
                    16 * child.gain + 8 * (child.low + child.high) + 100 * i64::from(child.same_team);
                self.queue
                    .push((-promise).clamp(i32::MIN.into(), i32::MAX.into()) << INDEX_BITS | index as i64);
            }
        }
        self.queue[first_queued..].sort_unstable();
        Ok(best)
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
