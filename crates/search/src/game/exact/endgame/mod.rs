//! The value of every position with few stones left, for two players who lift their own holes and do not relay.
//!
//! Such games drag on, and most of a search would go into their last stones. The table is worked out backwards
//! from the end. It has a row for each side of the player to move, with a value for each side of her opponent.

mod builder;
mod sides;

use std::sync::atomic::{AtomicI8, AtomicUsize, Ordering::Relaxed};

use relay_mancala_rules::{Pick, Relay};

use self::{
    builder::Builder,
    sides::{Moves, Side, Sides, up_to},
};
use super::{
    atomics::{Atomics, prefetch},
    rank::fillings,
    side::MOST_HOLES,
};
use crate::{
    board::{Board, Cell, Ring},
    run::{Lease, Run, Stopped},
};

pub(super) struct Endgame<'a> {
    /// The most stones left that it covers.
    pub(super) stones: usize,
    sides: Sides,
    values: Atomics<'a, AtomicI8>,
    _lease: Lease<'a>,
}

/// The memory for a side's moves and effects while the table is built, for each of its holes.
const BYTES_A_HOLE: u64 = 150;
const WORK_A_VALUE: u64 = 4;
const WORK_A_HOLE: u64 = 50;

impl<'a> Endgame<'a> {
    /// The stones of the largest table that takes at most `work` and `bytes`, if that is a good step up.
    pub(super) fn next_size(ring: &Ring, smaller: Option<&Self>, work: u64, bytes: u64) -> Option<usize> {
        let applies = ring.players == 2 && ring.rules.pick == Pick::Own && ring.rules.relay == Relay::Off;
        if !applies || ring.holes > MOST_HOLES {
            return None;
        }
        let affordable = |stones: u64| {
            let values = u64::from(u32::try_from(fillings(2 * ring.holes, stones)?).ok()?);
            let holes = fillings(ring.holes, stones)? * ring.holes as u64;
            let fits =
                WORK_A_VALUE * values + WORK_A_HOLE * holes <= work && values + BYTES_A_HOLE * holes <= bytes;
            fits.then_some((stones as usize, values))
        };
        let (stones, values) = (1..=ring.stones.min(i8::MAX as u64)).map_while(affordable).last()?;
        (values >= smaller.map_or(100_000, |smaller| 2 * smaller.values.len() as u64)).then_some(stones)
    }

    /// The table up to `stones`, which takes over the values of a smaller one. `None` if it does not fit in memory.
    pub(super) fn new<B: Board>(
        run: &'a Run,
        ring: &Ring,
        stones: usize,
        smaller: Option<&Self>,
    ) -> Result<Option<Self>, Stopped> {
        let count =
            |holes: usize| fillings(holes, stones as u64).expect("the size was chosen to fit") as usize;
        let (mut lease, mut loan) = (run.lease(), run.lease());
        let values = (lease.grow(count(ring.holes) * size_of::<Side>()))
            .and_then(|()| loan.grow(count(ring.holes) * ring.holes * BYTES_A_HOLE as usize))
            .and_then(|()| Atomics::zeroed(run, count(2 * ring.holes)));
        let Ok(values) = values else { return Ok(None) };

        let listed = Sides::new(ring.holes, stones);
        let moves = Moves::new::<B>(ring, &listed, &mut run.meter())?;
        let (sides, all, runs) = listed;
        let threads = if values.len() < 1 << 20 { 1 } else { run.threads() };
        let endgame = Self { stones, sides, values, _lease: lease };
        if let Some(smaller) = smaller {
            let copy = |thread: usize| {
                let mut meter = run.meter();
                let runs_by_stones =
                    (0..=smaller.stones).flat_map(|own| runs[own].iter().map(move |run| (own, run)));
                for (own, run) in runs_by_stones.skip(thread).step_by(threads) {
                    let len = run.len() * up_to(&runs, smaller.stones - own);
                    meter.spend(len as u64)?;
                    let [new, old] = [&endgame, smaller].map(|table| table.row(&all[run.start]));
                    new.iter().zip(&old[..len]).for_each(|(new, old)| new.store(old.load(Relaxed), Relaxed));
                }
                Ok(())
            };
            run.in_parallel(threads, copy).into_iter().collect::<Result<(), Stopped>>()?;
        }

        let sides = all.iter().map(|side| endgame.sides.get(side)).collect();
        let builder = Builder { end: ring.rules.end, moves, runs, sides, values: &endgame.values };
        for left in smaller.map_or(1, |smaller| smaller.stones + 1)..=stones {
            // The even splits of the stones have the most positions, so they go first.
            let next = AtomicUsize::new(0);
            let fill = |_| {
                while let Some(fewer) = (left / 2).checked_sub(next.fetch_add(1, Relaxed)) {
                    builder.fill_split(left - fewer, fewer, &mut run.meter())?;
                }
                Ok(())
            };
            run.in_parallel(threads, fill).into_iter().collect::<Result<(), Stopped>>()?;
        }
        Ok(Some(endgame))
    }

    /// The values from a side's first on.
    fn row(&self, side: &[u8]) -> &[AtomicI8] {
        &self.values[self.sides.get(side).against(0)..]
    }

    /// Where the value lies for the sides that the slices start with. It starts loading it too.
    #[inline(always)]
    pub(super) fn locate<C: Cell>(&self, [movers, others]: [&[C]; 2]) -> usize {
        let index = self.sides.get(movers).against(self.sides.get(others).number as usize);
        prefetch(&self.values[index]);
        index
    }

    /// The lead still to come for the player to move.
    #[inline(always)]
    pub(super) fn value(&self, index: usize) -> i64 {
        self.values[index].load(Relaxed).into()
    }
}
