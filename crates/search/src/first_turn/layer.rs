//! A complete layer, taken off the frontier, whose positions now have numbers.

use std::{cmp::Reverse, ops::Range};

use super::{
    Note,
    outbox::share_of,
    sheet::{Arrival, Sheet, hash},
};
use crate::{
    board::Cell,
    run::{OutOfMemory, Run},
};

pub(crate) struct Layer<'a, C, N> {
    /// The numbers of its positions, which run through the sheets in order.
    pub(crate) numbers: Range<u32>,
    /// By share, or a single one.
    pub(super) sheets: Vec<Option<Sheet<'a, C, N>>>,
}

impl<'a, C: Cell, N: Note> Layer<'a, C, N> {
    pub(crate) fn len(&self) -> usize {
        self.numbers.len()
    }

    /// Each sheet, after the number of its first position.
    pub(super) fn numbered(&self) -> impl Iterator<Item = (u32, &Sheet<'a, C, N>)> {
        self.sheets.iter().flatten().scan(self.numbers.start, |next, sheet| {
            Some((std::mem::replace(next, *next + sheet.len() as u32), sheet))
        })
    }

    /// The boards and their notes, in the order of their numbers.
    pub(crate) fn iter(&self) -> impl Iterator<Item = (&[C], N)> {
        let sheets = self.sheets.iter().flatten();
        sheets
            .flat_map(|sheet| sheet.notes.iter().enumerate().map(|(index, &note)| (sheet.board(index), note)))
    }

    /// For each arrival that had a link: the number of its position here, and that link.
    pub(crate) fn links(&self) -> impl Iterator<Item = (u32, u32)> {
        self.numbered()
            .flat_map(|(first, sheet)| sheet.links.iter().map(move |&(index, link)| (first + index, link)))
    }

    /// The note of a board, if the layer has it.
    #[inline]
    pub(crate) fn get(&self, board: &[C]) -> Option<N> {
        let hash = hash(board);
        let sheet = self.sheets[share_of(hash, self.sheets.len())].as_ref()?;
        sheet.find(board, hash as u32).ok().map(|index| sheet.notes[index])
    }

    /// Keeps only the `width` boards that score highest, and returns whether there were more.
    pub(crate) fn narrow(
        &mut self,
        run: &'a Run,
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
        let mut kept = Sheet::new(run, ranked[0].2.len())?;
        for &(_, hash, board, note) in &ranked[..width] {
            kept.add(board, &[Arrival { hash, note }])?;
        }
        self.sheets = vec![Some(kept)];
        self.numbers.end = self.numbers.start + width as u32;
        Ok(true)
    }
}
