//! Working out the table's values, fewest stones first.

use std::{
    hint::select_unpredictable,
    ops::Range,
    sync::atomic::{AtomicI8, Ordering::Relaxed},
};

use relay_mancala_rules::End;

use super::{
    WORK_A_VALUE,
    sides::{Move, Moves, Runs, Side},
};
use crate::{
    game::exact::atomics::prefetch,
    run::{Meter, Stopped},
};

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
        for (place, fuller) in self.runs[more].iter().enumerate() {
            for emptier in self.runs[fewer].iter().take(if more == fewer { place + 1 } else { usize::MAX }) {
                meter.spend(2 * WORK_A_VALUE * (fuller.len() * emptier.len()) as u64)?;
                if fewer > 0 {
                    fuller.clone().for_each(|mover| self.fill(mover, emptier.clone(), &mut best));
                    emptier.clone().for_each(|mover| self.fill(mover, fuller.clone(), &mut best));
                    continue;
                }
                // Beside an empty side the game is over, or its owner passes.
                for mover in fuller.clone() {
                    match self.end {
                        End::Side => self.values[self.sides[mover].against(0)].store(more as i8, Relaxed),
                        End::Board => self.fill(mover, 0..1, &mut best),
                    }
                    self.values[mover]
                        .store(-self.values[self.sides[mover].against(0)].load(Relaxed), Relaxed);
                }
            }
        }
        Ok(())
    }

    /// Values one side that is to move against a run of others.
    #[inline(always)]
    fn fill(&self, mover: usize, others: Range<usize>, best: &mut Vec<i8>) {
        self.prefetch((mover + 2).min(self.sides.len() - 1), &others);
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
            } else if is_quiet {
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
