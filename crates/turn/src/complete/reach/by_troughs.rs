//! Meeting in the middle of the troughs' counts, which soonest shows that there is no line.
//!
//! Positions fall into layers by their [`Progress`]. If there is a line, it has a position in the forward frontier
//! and the same or a later one in the backward frontier. Expanding a layer that none of its own frontier comes before
//! keeps that true, unless the two meet in that layer. Taking always the smallest such layer, of either end, lets the
//! border between the two searches settle where it is cheapest.

use relay_mancala_board::{Board, Ring};

use super::{
    ends::{AHEAD, BEHIND, Ends},
    journey::Journey,
    progress::{Horizon, Progress, mirrored, progress},
};
use crate::complete::{layers::Cut, verdict::Verdict};

pub(super) struct ByTroughs<'a, B: Board> {
    ring: &'a Ring,
    pub(super) ends: Ends<'a, B>,
}

/// Turns progress into the key of a layer at one end, and back.
#[inline(always)]
fn seen_from(end: usize, progress: Progress) -> Progress {
    if end == AHEAD { progress } else { mirrored(progress) }
}

impl<'a, B: Board> ByTroughs<'a, B> {
    pub(super) fn new(journey: Journey<'a>, in_her_trough: bool) -> Result<Self, Cut> {
        let ring = journey.ring;
        Ok(Self { ring, ends: Ends::new(journey, in_her_trough, &|board| mirrored(progress(ring, board)))? })
    }

    /// The layers of an end that no other comes before in both counts.
    fn ready(&self, end: usize) -> Vec<Progress> {
        let (frontier, mut ready) = (&self.ends.frontiers[end], Vec::<Progress>::new());
        let next_lead = |&(lead, _): &Progress| frontier.key_after(Some((lead, u64::MAX)));
        for key in std::iter::successors(frontier.key_after(None), next_lead) {
            if ready.last().is_none_or(|last| key.1 < last.1) {
                ready.push(key);
            }
        }
        ready
    }

    /// Expands one layer.
    pub(super) fn advance(&mut self) -> Result<Option<Verdict>, Cut> {
        let (ring, ready) = (self.ring, [AHEAD, BEHIND].map(|end| self.ready(end)));
        let choices = (0..2).flat_map(|end| ready[end].iter().map(move |&key| (end, key)));
        let cost = |&(end, key): &(usize, Progress)| {
            let is_in_reach = Horizon::new(key, &ready[1 - end]).covers(key);
            if is_in_reach { self.ends.frontiers[end].size(key) } else { 0 }
        };
        let Some((end, key)) = choices.min_by_key(cost).filter(|_| ready.iter().all(|keys| !keys.is_empty()))
        else {
            return Ok(Some(self.ends.impossible()));
        };
        let (place, [ahead, behind]) = (seen_from(end, key), &mut self.ends.frontiers);
        let layers = [ahead.take(place)?, behind.take(mirrored(place))?];
        if let Some(line) = self.ends.meet(&layers)? {
            return Ok(Some(line));
        }
        let horizon = Horizon::new(key, &self.ready(1 - end));
        if horizon.covers(key) {
            let key_of = |board: &[B::Cell]| {
                Some(seen_from(end, progress(ring, board))).filter(|&key| horizon.covers(key))
            };
            self.ends.expand(end, &layers[end], &key_of)?;
        }
        Ok(None)
    }
}
