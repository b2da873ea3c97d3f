//! A complete layer, taken off the frontier, whose positions now have numbers.

use std::{cmp::Reverse, ops::Range};

use relay_mancala_board::Cell;
use relay_mancala_runtime::{OutOfMemory, Run};

use super::{
    Note,
    insert_buffer::share_of,
    shard::{Arrival, Shard, hash},
};

pub(crate) struct Layer<C, N> {
    /// The numbers of its positions, which run through the shards in order.
    pub(crate) numbers: Range<u32>,
    /// By share, or a single one.
    pub(super) shards: Vec<Option<Shard<C, N>>>,
}

impl<C: Cell, N: Note> Layer<C, N> {
    pub(crate) fn len(&self) -> usize {
        self.numbers.len()
    }

    /// Each shard, after the number of its first position.
    pub(super) fn numbered(&self) -> impl Iterator<Item = (u32, &Shard<C, N>)> {
        self.shards.iter().flatten().scan(self.numbers.start, |next, shard| {
            Some((std::mem::replace(next, *next + shard.len() as u32), shard))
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
        mut score: impl FnMut(&[C]) -> u64,
    ) -> Result<bool, OutOfMemory> {
        if self.len() <= width {
            return Ok(false);
        }
        let (mut lease, mut ranked) = (run.lease(), Vec::new());
        lease.reserve(&mut ranked, self.len())?;
        ranked.extend(self.iter().map(|(board, note)| (score(board), hash(board) as u32, board, note)));
        // Ties go by the hash's high bits, so that those kept still spread over the slots.
        ranked.select_nth_unstable_by_key(width, |&(score, hash, ..)| (Reverse(score), hash));
        let mut kept = Shard::new(run, ranked[0].2.len())?;
        for &(_, hash, board, note) in &ranked[..width] {
            kept.add(board, &[Arrival { hash, note }])?;
        }
        self.shards = vec![Some(kept)];
        self.numbers.end = self.numbers.start + width as u32;
        Ok(true)
    }
}
