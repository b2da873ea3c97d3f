//! What the threads of an exact search share, and how it grows with the search.

use std::sync::atomic::AtomicU64;

use fearless_simd::Simd;
use relay_mancala_rules::limits;

use super::{
    alpha_beta::Tally,
    child::Child,
    endgame::Endgame,
    floor::Floors,
    hunch::Network,
    rank::{Ranks, fillings},
    side::Marks,
    standing::Standing,
    table::Table,
};
use crate::{
    board::{Board, Ring},
    run::{OutOfMemory, Run, Stopped},
};

/// The key of a position that is not stored, such as one with too many stones to be numbered.
pub(super) const NO_KEY: u64 = u64::MAX;
const CACHED_ENTRIES: u64 = 1 << 19;
const CLAIMS: usize = 1024;
/// A layer of the endgame table has work for about this many threads.
const FILLING_THREADS: usize = 6;

pub(super) struct Knowledge<'a> {
    pub(super) ring: &'a Ring,
    pub(super) table: Table<'a>,
    pub(super) network: Option<Network>,
    pub(super) endgame: Option<Endgame<'a>>,
    floors: Option<Floors<'a>>,
    ranks: Ranks,
    /// The number of standings for each filling of the holes.
    codes: u64,
    /// Positions that some thread is searching, so that the others try their siblings first. Only a hint.
    claims: Vec<AtomicU64>,
}

impl<'a> Knowledge<'a> {
    pub(super) fn new<S: Standing>(run: &'a Run, ring: &'a Ring) -> Result<Self, OutOfMemory> {
        let holes = ring.players * ring.holes;
        let mut ranks = Ranks::new(ring, ring.stones);
        let codes = |stones: i64| S::codes(ring.players, stones as u64);
        let keys = |stones: i64| fillings(holes, stones as u64)?.checked_mul(codes(stones)?);
        let most = (0..=ranks.most_stones())
            .rfind(|&stones| keys(stones).is_some_and(|keys| keys < NO_KEY))
            .unwrap_or(0);
        if most < ranks.most_stones() {
            ranks = Ranks::new(ring, most as u64);
        }
        let (table, codes) = (Table::new(run, most as u64)?, codes(most).unwrap_or(1));
        let claims = (0..CLAIMS).map(|_| AtomicU64::new(NO_KEY)).collect();
        Ok(Self {
            ring,
            table,
            network: None,
            endgame: Endgame::new(run, ring),
            floors: None,
            ranks,
            codes,
            claims,
        })
    }

    /// Sizes the tables to the search so far, so that a small question stays small.
    pub(super) fn grow(&mut self, run: &'a Run, done: Tally) -> Result<(), Stopped> {
        let ring = self.ring;
        if self.floors.is_none() && Floors::cost(ring).is_some_and(|work| work <= 4 * done.work) {
            self.floors = Floors::new(run, ring)?;
        }
        // Once it outgrows the caches every look is slower, so from there on it has no room to spare.
        let wanted = (8 * done.stored).min(CACHED_ENTRIES).max(done.stored);
        if wanted >= 4 * self.table.capacity() {
            self.table.grow(run, wanted);
        }
        Ok(())
    }

    /// Like `grow`, but dear enough to be worth it only if more search is sure to follow.
    pub(super) fn grow_endgame<B: Board>(&mut self, run: &'a Run, done: Tally) -> Result<(), Stopped> {
        let Some(endgame) = &mut self.endgame else { return Ok(()) };
        endgame.grow::<B>(run, self.ring, done.work / 3 * run.threads().min(FILLING_THREADS) as u64)
    }

    #[inline(always)]
    pub(super) fn key<B: Board, S: Standing>(&self, child: &Child<B, S>) -> u64 {
        let most = self.ranks.most_stones();
        if child.left > most {
            return NO_KEY;
        }
        let code =
            child.standing.code(S::PLAYERS.unwrap_or(self.ring.players), most as u64, child.left as u64);
        let key = self.ranks.of(child.board.cells()) * self.codes + code;
        if key <= self.table.last_key() { key } else { NO_KEY }
    }

    /// Bounds on a position's value from what each player is sure to bank, and the marks of its first two sides.
    #[inline(always)]
    pub(super) fn floors<V: Simd, B: Board, S: Standing>(
        &self,
        simd: V,
        ring: &Ring,
        board: &B,
        standing: S,
        left: i64,
    ) -> ((i64, i64), [Marks; 2]) {
        let Some(floors) = &self.floors else { return ((-left, left), Default::default()) };
        let players = S::PLAYERS.unwrap_or(ring.players);
        let mut sure = [0; limits::PLAYERS];
        for pair in 1..players.div_ceil(2) {
            let sides = floors.get(simd, board.two_sides(simd, ring, pair));
            (sure[2 * pair], sure[2 * pair + 1]) = (sides[0].waiting.into(), sides[1].waiting.into());
        }
        let [movers, next] = floors.get(simd, board.two_sides(simd, ring, 0));
        (sure[0], sure[1]) = (movers.moving.into(), next.waiting.into());
        (standing.bounds(&sure[..players], left), [movers.marks, next.marks])
    }

    pub(super) fn claim(&self, key: u64) -> &AtomicU64 {
        &self.claims[(key.wrapping_mul(0x9e37_79b9_7f4a_7c15) >> 40) as usize % CLAIMS]
    }
}
