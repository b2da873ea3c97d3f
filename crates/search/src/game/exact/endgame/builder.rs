//! Working out the table's values, fewest stones first.

use std::{
    hint::select_unpredictable,
    ops::Range,
    sync::atomic::{AtomicI8, Ordering::Relaxed},
};

use relay_mancala_rules::End;

use super::{
    WORK_A_VALUE,
    sides::{Move, Moves, Runs, Side, up_to},
};
use crate::{
    game::exact::atomics::prefetch,
    run::{Meter, Stopped},
};

/// The sides that are valued against one run together, so that their values stay in the cache.
const STRETCH: usize = 256;

pub(super) struct Builder<'a> {
    pub(super) end: End,
    pub(super) moves: Moves,
    pub(super) runs: Runs,
    /// By their numbers.
    pub(super) sides: Vec<Side>,
    pub(super) values: &'a [AtomicI8],
}

impl Builder<'_> {
    /// Values the positions with `more` stones on one side and `fewer` on the other, once all with fewer in all have
    /// theirs. A move that banks nothing keeps that split, and takes its side to an earlier run.
    pub(super) fn fill_split(&self, more: usize, fewer: usize, meter: &mut Meter) -> Result<(), Stopped> {
        let mut best = Vec::new();
        let emptier = self.runs[fewer][0].start..up_to(&self.runs, fewer);
        for run in &self.runs[more] {
            // Of an even split, the earlier runs have been done against this one already.
            let others = if more == fewer { run.start..emptier.end } else { emptier.clone() };
            meter.spend(2 * WORK_A_VALUE * (run.len() * others.len()) as u64)?;
            if fewer == 0 {
                run.clone().for_each(|mover| self.fill_beside_empty_side(mover, more, &mut best));
                continue;
            }
            for first in others.clone().step_by(STRETCH) {
                let stretch = first..others.end.min(first + STRETCH);
                run.clone().for_each(|mover| self.fill(mover, stretch.clone(), false, &mut best));
                stretch.for_each(|mover| self.fill(mover, run.clone(), true, &mut best));
            }
        }
        Ok(())
    }

    /// The game is over there, or the side's owner passes.
    fn fill_beside_empty_side(&self, mover: usize, stones: usize, best: &mut Vec<i8>) {
        let value = &self.values[self.sides[mover].against(0)];
        match self.end {
            End::Side => value.store(stones as i8, Relaxed),
            End::Board => self.fill(mover, 0..1, true, best),
        }
        self.values[self.sides[0].against(mover)].store(-value.load(Relaxed), Relaxed);
    }

    /// Values one side that is to move against some others.
    #[inline(always)]
    fn fill(&self, mover: usize, others: Range<usize>, is_one_run: bool, best: &mut Vec<i8>) {
        if is_one_run {
            self.prefetch((mover + 2).min(self.sides.len() - 1), &others);
        }
        let values = self.values;
        let value = |mover: Side, other: Side| values[mover.against(other.number as usize)].load(Relaxed);
        let raise = |best: &mut i8, worth: i8| *best = worth.max(*best);
        best.clear();
        best.resize(others.len(), i8::MIN);
        // The last case would do for all moves that end the turn. The two before it are faster.
        for &Move { ends, again, is_quiet, effect } in self.moves.of(mover) {
            let (own, gain) = ends[0];
            let struck = &self.moves.effects[usize::from(effect)][others.clone()];
            let best = best.iter_mut();
            if again {
                best.zip(struck).for_each(|(best, struck)| raise(best, gain + value(own, struck.side)));
            } else if is_quiet && is_one_run {
                let replies = &values[self.sides[others.start].against(own.number as usize)..];
                best.zip(replies).for_each(|(best, reply)| raise(best, gain - reply.load(Relaxed)));
            } else if own.number == ends[1].0.number {
                best.zip(struck)
                    .for_each(|(best, struck)| raise(best, gain + struck.prey - value(struck.side, own)));
            } else {
                for (best, struck) in best.zip(struck) {
                    let (own, gain) = ends[usize::from(struck.prey > 0)];
                    raise(best, gain + struck.prey - value(struck.side, own));
                }
            }
        }
        let mover = self.sides[mover];
        others.zip(best).for_each(|(other, best)| values[mover.against(other)].store(*best, Relaxed));
    }

    /// Starts loading what a later `fill` will read.
    #[inline(always)]
    fn prefetch(&self, mover: usize, others: &Range<usize>) {
        for &Move { ends: [(own, _), _], again, effect, .. } in self.moves.of(mover) {
            for other in [others.start, others.end - 1] {
                let Some(struck) = self.moves.effects[usize::from(effect)].get(other) else { continue };
                let (next, last) = select_unpredictable(again, (own, struck.side), (struck.side, own));
                self.values.get(next.against(last.number as usize)).inspect(|&value| prefetch(value));
            }
        }
    }
}
