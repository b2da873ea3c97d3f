//! What the threads of an exact search share, and how it grows with the search.

use std::{
    ops::{AddAssign, Sub},
    sync::{Arc, atomic::AtomicU64},
};

use fearless_simd::Simd;
use relay_mancala_board::{Board, Ring};
use relay_mancala_rules::limits;
use relay_mancala_runtime::{OutOfMemory, Run, Stopped, Tables};

use crate::{
    child::{Child, NO_KEY},
    endgame::Endgame,
    kept::Kept,
    ordering::Network,
    rank::{Ranks, fillings},
    score_state::ScoreState,
    side::Marks,
    static_bounds::StaticBounds,
    transposition::TranspositionTable,
    window_bounds::WindowBounds,
};

const CACHED_ENTRIES: u64 = 1 << 19;
/// The work of moving an entry to a larger table.
const WORK_AN_ENTRY: u64 = 20;
const ABDADA_SLOTS: usize = 1024;
/// A layer of the endgame table has work for about this many threads.
const FILLING_THREADS: usize = 6;
/// The work for the endgame table, beside that of the search.
const ENDGAME_PERCENT: u64 = 33;
/// A table that is kept is worth so many times as much.
const KEPT_FACTOR: u64 = 12;
/// The question that pays for that must still end in time, so it gives at most this fraction of its spare work.
const KEPT_SHARE: u64 = 12;

/// What a search has done.
#[derive(Clone, Copy, Default)]
pub(super) struct Tally {
    pub(super) work: u64,
    pub(super) positions: u64,
    /// The positions that were put into the table.
    pub(super) stored: u64,
}

impl AddAssign for Tally {
    fn add_assign(&mut self, more: Self) {
        self.work += more.work;
        self.positions += more.positions;
        self.stored += more.stored;
    }
}

impl Sub for Tally {
    type Output = Self;

    fn sub(self, part: Self) -> Self {
        Self {
            work: self.work - part.work,
            positions: self.positions - part.positions,
            stored: self.stored - part.stored,
        }
    }
}

/// Its copies share their tables, so one can grow while searches read the others.
#[derive(Clone)]
pub(super) struct Knowledge {
    pub(super) ring: Arc<Ring>,
    pub(super) table: Arc<TranspositionTable>,
    pub(super) network: Option<Arc<Network>>,
    pub(super) endgame: Option<Endgame>,
    pub(super) kept: Option<Kept>,
    static_bounds: Option<Arc<StaticBounds>>,
    pub(super) window_bounds: Option<Arc<WindowBounds>>,
    ranks: Ranks,
    /// The number of score states for each filling of the holes.
    codes: u64,
    /// ABDADA: positions that some thread is searching, so that the others try their siblings first. Only a hint.
    under_way: Arc<[AtomicU64; ABDADA_SLOTS]>,
}

impl Knowledge {
    pub(super) fn new<S: ScoreState>(
        run: &Run,
        ring: Ring,
        tables: Option<&Tables>,
    ) -> Result<Self, OutOfMemory> {
        let holes = ring.players * ring.holes;
        let mut ranks = Ranks::new(&ring, ring.stones);
        let codes = |stones: i64| S::codes(ring.players, stones as u64);
        let keys = |stones: i64| fillings(holes, stones as u64)?.checked_mul(codes(stones)?);
        let most = (0..=ranks.most_stones())
            .rfind(|&stones| keys(stones).is_some_and(|keys| keys < NO_KEY))
            .unwrap_or(0);
        if most < ranks.most_stones() {
            ranks = Ranks::new(&ring, most as u64);
        }
        let (table, codes) = (TranspositionTable::new(run, most as u64)?, codes(most).unwrap_or(1));
        let kept = tables.map(|tables| Kept::new(tables, &ring));
        let static_bounds = kept.as_ref().and_then(|kept| StaticBounds::read(run, &ring, kept)).map(Arc::new);
        let mut endgame = Endgame::new(run, &ring, kept.clone());
        if let Some(endgame) = endgame.as_mut().filter(|_| kept.is_some()) {
            endgame.map_layers(run, &ring, ring.stones);
        }
        Ok(Self {
            table: Arc::new(table),
            network: None,
            window_bounds: None,
            endgame,
            kept,
            static_bounds,
            ranks,
            codes,
            under_way: Arc::new([const { AtomicU64::new(NO_KEY) }; _]),
            ring: Arc::new(ring),
        })
    }

    /// About the memory that it holds.
    pub(super) fn bytes(&self) -> u64 {
        let bounds = self.static_bounds.as_deref().map_or(0, StaticBounds::bytes)
            + self.window_bounds.as_deref().map_or(0, WindowBounds::bytes);
        8 * self.table.capacity() + bounds + self.endgame.as_ref().map_or(0, Endgame::bytes)
    }

    /// Whether [`grow`](Self::grow) has anything to do.
    pub(super) fn can_grow(&self, run: &Run, done: Tally) -> bool {
        self.wants_static_bounds(run, done)
            || self.wants_window_bounds(run, done)
            || self.wanted_entries(run, done).is_some()
    }

    fn wants_static_bounds(&self, run: &Run, done: Tally) -> bool {
        self.static_bounds.is_none()
            && StaticBounds::cost(&self.ring).is_some_and(|work| work <= (4 * done.work).min(spare_work(run)))
    }

    fn wants_window_bounds(&self, run: &Run, done: Tally) -> bool {
        self.window_bounds.is_none()
            && WindowBounds::cost(&self.ring).is_some_and(|work| work <= (4 * done.work).min(spare_work(run)))
    }

    fn wanted_entries(&self, run: &Run, done: Tally) -> Option<u64> {
        // Once it outgrows the caches every look is slower, so from there on it has no room to spare.
        let (wanted, capacity) =
            ((8 * done.stored).min(CACHED_ENTRIES).max(done.stored), self.table.capacity());
        (wanted >= 4 * capacity && capacity * WORK_AN_ENTRY <= spare_work(run)).then_some(wanted)
    }

    /// Sizes the tables to all search so far, so that a small question stays small.
    pub(super) fn grow(&mut self, run: &Run, done: Tally) -> Result<(), Stopped> {
        if self.wants_static_bounds(run, done) {
            self.static_bounds = StaticBounds::new(run, &self.ring)?.map(Arc::new);
            if let (Some(bounds), Some(kept)) = (&self.static_bounds, &self.kept) {
                bounds.keep(run, kept);
            }
        }
        if self.wants_window_bounds(run, done) {
            self.window_bounds = WindowBounds::new(run, &self.ring).map(Arc::new);
        }
        if let Some(table) = self.wanted_entries(run, done).and_then(|wanted| self.table.grown(run, wanted)) {
            self.table = Arc::new(table);
        }
        Ok(())
    }

    /// Like `grow`, but dear enough to be worth it only if more search is sure to follow.
    /// It adds no layer for more than `stones` stones.
    pub(super) fn grow_endgame<B: Board>(
        &mut self,
        run: &Run,
        done: Tally,
        stones: u64,
    ) -> Result<(), Stopped> {
        let work = self.endgame_work(run, done);
        self.endgame.as_mut().map_or(Ok(()), |endgame| endgame.grow::<B>(run, &self.ring, stones, work))
    }

    /// Whether [`grow_endgame`](Self::grow_endgame) may have anything to do.
    pub(super) fn can_grow_endgame(&self, run: &Run, done: Tally, stones: u64) -> bool {
        self.endgame.as_ref().is_some_and(|endgame| {
            (endgame.stones() as u64) < stones && endgame.next_work <= self.endgame_work(run, done)
        })
    }

    /// What all layers of the endgame table may take.
    fn endgame_work(&self, run: &Run, done: Tally) -> u64 {
        let threads = run.threads().min(FILLING_THREADS) as u64;
        let so_far = self.endgame.as_ref().map_or(0, Endgame::work);
        let (earned, spare) = (done.work / 100 * ENDGAME_PERCENT, spare_work(run));
        let for_later = if self.kept.is_some() { (KEPT_FACTOR * earned).min(spare / KEPT_SHARE) } else { 0 };
        (earned.max(for_later) * threads).min(so_far.saturating_add(spare.saturating_mul(threads)))
    }

    #[inline(always)]
    pub(super) fn key<B: Board, S: ScoreState>(&self, child: &Child<B, S>) -> u64 {
        let most = self.ranks.most_stones();
        if child.left > most {
            return NO_KEY;
        }
        let code = child.score.code(S::PLAYERS.unwrap_or(self.ring.players), most as u64, child.left as u64);
        let key = self.ranks.of(child.board.cells()) * self.codes + code;
        if key <= self.table.last_key() { key } else { NO_KEY }
    }

    /// Bounds on a position's value from what each player is sure to bank, and the marks of its first two sides.
    #[inline(always)]
    pub(super) fn floors<V: Simd, B: Board, S: ScoreState>(
        &self,
        simd: V,
        ring: &Ring,
        board: &B,
        score: S,
        left: i64,
    ) -> ((i64, i64), [Marks; 2]) {
        let Some(floors) = &self.static_bounds else {
            return (self.window_floors(board, score, left), Default::default());
        };
        let players = S::PLAYERS.unwrap_or(ring.players);
        let mut sure = [0; limits::PLAYERS];
        for pair in 1..players.div_ceil(2) {
            let sides = floors.get(simd, ring, board, pair);
            (sure[2 * pair], sure[2 * pair + 1]) = (sides[0].waiting.into(), sides[1].waiting.into());
        }
        let [movers, next] = floors.get(simd, ring, board, 0);
        (sure[0], sure[1]) = (movers.moving.into(), next.waiting.into());
        let (mut low, mut high) = score.bounds(&sure[..players], left);
        if S::PLAYERS != Some(2)
            && let Some(window) = &self.window_bounds
        {
            let closer = window.get(simd, ring, board, score, left);
            (low, high) = (low.max(closer.0), high.min(closer.1));
        }
        ((low, high), [movers.marks, next.marks])
    }

    /// Bounds from the window alone. On sides too long for a table, the checker has no others.
    #[inline(always)]
    pub(super) fn window_floors<B: Board, S: ScoreState>(
        &self,
        board: &B,
        score: S,
        left: i64,
    ) -> (i64, i64) {
        let window = self.window_bounds.as_ref();
        window.map_or((-left, left), |window| window.get_plainly(&self.ring, board, score, left))
    }

    pub(super) fn claim(&self, key: u64) -> &AtomicU64 {
        &self.under_way[(key.wrapping_mul(0x9e37_79b9_7f4a_7c15) >> 40) as usize % ABDADA_SLOTS]
    }
}

/// What one question may spend on a step of growth. Earlier ones may have earned more than it has time for.
fn spare_work(run: &Run) -> u64 {
    u64::try_from(run.budget.time.as_nanos() / 2).unwrap_or(u64::MAX)
}
