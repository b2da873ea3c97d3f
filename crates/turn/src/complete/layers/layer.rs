//! A complete layer, taken off the frontier, whose positions now have numbers.

use std::ops::Range;

use relay_mancala_board::Cell;
use relay_mancala_runtime::{OutOfMemory, Run};

use super::{
    Note,
    shard::{Arrival, Shard, hash, share_of},
};

pub(crate) struct Layer<C, N> {
    /// The numbers of its positions, which run through the shards in order.
    pub(crate) numbers: Range<u32>,
    /// By share, or a single one.
    pub(super) shards: Vec<Option<Box<Shard<C, N>>>>,
}

impl<C: Cell, N: Note> Layer<C, N> {
    pub(crate) fn len(&self) -> usize {
        self.numbers.len()
    }

    /// Each shard, after the number of its first position.
    pub(super) fn numbered(&self) -> impl Iterator<Item = (u32, &Shard<C, N>)> {
        self.shards.iter().flatten().scan(self.numbers.start, |next, shard| {
            Some((std::mem::replace(next, *next + shard.len() as u32), &**shard))
        })
    }

    /// The boards and their notes, in the order of their numbers.
    pub(crate) fn iter(&self) -> impl Iterator<Item = (&[C], N)> {
        let shards = self.shards.iter().flatten();
        shards
            .flat_map(|shard| shard.notes.iter().enumerate().map(|(index, &note)| (shard.board(index), note)))
    }

    /// For each arrival that had a link: the number of its position here, and that link.
    pub(crate) fn links(&self) -> impl Iterator<Item = (u32, u32)> {
        self.numbered()
            .flat_map(|(first, shard)| shard.links.iter().map(move |&(index, link)| (first + index, link)))
    }

    /// The note of a board, if the layer has it.
    #[inline]
    pub(crate) fn get(&self, board: &[C]) -> Option<N> {
        let hash = hash(board);
        let shard = self.shards[share_of(hash, self.shards.len())].as_ref()?;
        shard.find(board, hash as u32).ok().map(|index| shard.notes[index])
    }

    /// Keeps only the `width` boards that score highest, and returns whether there were more.
    pub(crate) fn narrow(
        &mut self,
        run: &Run,
        width: usize,
        score: &dyn Fn(&[C]) -> u64,
    ) -> Result<bool, OutOfMemory> {
        if self.len() <= width {
            return Ok(false);
        }
        let (mut lease, mut ranked) = (run.lease(), Vec::new());
        lease.reserve(&mut ranked, self.len())?;
        // Ties go by the hash's high bits, so that those kept still spread over the slots.
        let rank = |board: &[C]| u128::from(!score(board)) << 64 | u128::from(hash(board));
        ranked.extend(self.iter().map(|(board, _)| rank(board)));
        let (last, mut kept) = (*ranked.select_nth_unstable(width - 1).1, None);
        for (board, note) in self.iter().filter(|(board, _)| rank(board) <= last) {
            let kept = match &mut kept {
                Some(kept) => kept,
                none => none.insert(Box::new(Shard::new(run, board.len())?)),
            };
            kept.add(board, &[Arrival { hash: hash(board) as u32, note }])?;
        }
        self.numbers.end = self.numbers.start + kept.iter().map(|kept| kept.len() as u32).sum::<u32>();
        self.shards = vec![kept];
        Ok(true)
    }
}
