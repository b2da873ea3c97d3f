//! What the threads of an exact search share, and how it grows with the search.

use std::sync::atomic::AtomicU64;

use super::{
    floor::Floors,
    rank::{Partial, Ranks, fillings},
    standing::Standing,
    table::Table,
};
use crate::{
    board::{Board, Ring},
    run::{OutOfMemory, Run, Stopped},
};

/// The key of a position with too many stones to be numbered, which is therefore not stored.
pub(super) const NO_KEY: u64 = u64::MAX;
const CLAIMS: usize = 1024;

pub(super) struct Knowledge<'a> {
    pub(super) ring: &'a Ring,
    pub(super) table: Table<'a>,
    ranks: Ranks,
    /// The number of standings for each filling of the holes.
    codes: u64,
    floors: Option<Floors<'a>>,
    /// Positions that some thread is searching, so that the others try their siblings first. Only a hint.
    claims: Vec<AtomicU64>,
}

impl<'a> Knowledge<'a> {
    pub(super) fn new<S: Standing>(run: &'a Run, ring: &'a Ring) -> Result<Self, OutOfMemory> {
        let holes = ring.players * ring.holes;
        let mut ranks = Ranks::new(holes, ring.stones, NO_KEY);
        let codes = |stones: i64| S::codes(ring.players, stones as u64);
        let keys = |stones: i64| fillings(holes, stones as u64)?.checked_mul(codes(stones)?);
        let most = (0..=ranks.most_stones())
            .rfind(|&stones| keys(stones).is_some_and(|keys| keys < NO_KEY))
            .unwrap_or(0);
        if most < ranks.most_stones() {
            ranks = Ranks::new(holes, most as u64, NO_KEY);
        }
        let (table, codes) = (Table::new(run, most as u64)?, codes(most).unwrap_or(1));
        let floors = Floors::new(run, ring.rules, ring.holes).filter(|_| ring.players == 2);
        let claims = (0..CLAIMS).map(|_| AtomicU64::new(NO_KEY)).collect();
        Ok(Self { ring, table, ranks, codes, floors, claims })
    }

    /// Sizes the tables to the search so far, so that a small question stays small.
    pub(super) fn grow(&mut self, run: &'a Run, work: u64, stored: u64) -> Result<(), Stopped> {
        if let Some(floors) = &mut self.floors {
            floors.extend(&mut run.meter(), self.ring.stones, 4 * work)?;
        }
        if 2 * stored > self.table.capacity() {
            self.table.grow(run, 16 * stored);
        }
        Ok(())
    }

    /// The key of a board on which the player `seats` after the one of its frame is to move.
    #[inline(always)]
    pub(super) fn key<B: Board, S: Standing>(&self, board: &B, seats: usize, standing: S, left: i64) -> u64 {
        if left > self.ranks.most_stones() {
            return NO_KEY;
        }
        let players = S::PLAYERS.unwrap_or(self.ring.players);
        let sides = (seats..seats + players)
            .map(|seat| self.side(board, if seat < players { seat } else { seat - players }));
        let rank = sides.fold(Partial::default(), |partial, side| self.ranks.extend(partial, side)).rank;
        let key = rank * self.codes + standing.code(players, self.ranks.most_stones() as u64, left as u64);
        if key <= self.table.last_key() { key } else { NO_KEY }
    }

    /// Bounds on the value of such a board that take no search.
    #[inline(always)]
    pub(super) fn bounds<B: Board>(&self, board: &B, seats: usize, left: i64) -> (i64, i64) {
        let Some(floors) = &self.floors else { return (-left, left) };
        let (movers, others) = floors.get(self.side(board, seats), self.side(board, 1 - seats), left);
        (2 * i64::from(movers) - left, left - 2 * i64::from(others))
    }

    #[inline(always)]
    fn side<'b, B: Board>(&self, board: &'b B, seat: usize) -> &'b [B::Cell] {
        &board.cells()[seat * (self.ring.holes + 1)..][..self.ring.holes]
    }

    pub(super) fn claim(&self, key: u64) -> &AtomicU64 {
        &self.claims[(key.wrapping_mul(0x9e37_79b9_7f4a_7c15) >> 40) as usize % CLAIMS]
    }
}
