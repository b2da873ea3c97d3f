//! The portfolio: several searches for one aim, which take turns and can be resumed.

use super::{
    Aim,
    beam::{Beam, Style},
    dive::Dive,
    exhaustive::Exhaustive,
};
use crate::{
    board::{Board, Ending, Ring, with_board},
    run::{Meter, Run, Stopped},
};
use relay_mancala_rules::Position;

/// What a search has proved.
#[derive(Clone, Debug)]
pub(crate) enum Verdict {
    /// These cells, in the mover's frame, meet the aim.
    Line(Vec<u32>),
    /// No line does. Showing that took this much work.
    Impossible { work: u64 },
}

/// The line that has banked the most so far.
#[derive(Clone, Debug, Default)]
pub(crate) struct Best {
    pub(crate) haul: u64,
    pub(crate) line: Vec<u32>,
}

/// A search of the portfolio.
pub(super) trait Member: Send {
    fn name(&self) -> &'static str;

    /// The work that it takes in a round of `slice` each.
    fn share(&self, slice: u64) -> u64 {
        slice
    }

    /// Searches on until the meter reaches `until`. A member that can do no more returns at once.
    /// After `Stopped` it must not be asked again.
    fn advance(&mut self, meter: &mut Meter, until: u64) -> Result<Option<Verdict>, Stopped>;

    fn best(&self) -> &Best;
}

pub(crate) struct Hunt<'a> {
    members: Vec<Box<dyn Member + 'a>>,
    /// The verdict, if the start settles it.
    at_once: Option<Verdict>,
    /// The work that each member gets in the next round.
    slice: u64,
    pub(crate) method: &'static str,
}

const FIRST_SLICE: u64 = 20_000;
const LAST_SLICE: u64 = 20_000_000;

impl<'a> Hunt<'a> {
    /// Hunt number 0 includes the complete search. The others, for further threads, only look for lines.
    pub(crate) fn new(run: &'a Run, ring: &'a Ring, position: &Position, aim: &Aim, number: usize) -> Self {
        let seed = run.budget.seed ^ (number as u64).wrapping_mul(0x9e37_79b9_7f4a_7c15);
        let mut hunt = Self { members: Vec::new(), at_once: None, slice: FIRST_SLICE, method: "none" };
        with_board!(ring, B => {
            let start = B::load(ring, position);
            if aim.is_met(ring, &start, Ending::Again) {
                hunt.at_once = Some(Verdict::Line(Vec::new()));
            } else if aim.is_lost(ring, &start) {
                hunt.at_once = Some(Verdict::Impossible { work: 0 });
            }
            hunt.members.push(Box::new(Dive::new(run, ring, start.clone(), aim.clone(), seed)));
            for style in Style::for_ring(ring) {
                hunt.members.push(Box::new(Beam::new(run, ring, start.clone(), aim.clone(), style, seed)));
            }
            if number == 0 {
                hunt.members.push(Box::new(Exhaustive::new(run, ring, start, aim.clone())));
            }
        });
        hunt
    }

    /// Plays rounds until there is a verdict or about `work` is spent. After `Stopped` it must not be asked again.
    pub(crate) fn advance(&mut self, meter: &mut Meter, work: u64) -> Result<Option<Verdict>, Stopped> {
        if self.at_once.is_some() {
            self.method = "counting";
            return Ok(self.at_once.clone());
        }
        let until = meter.work().saturating_add(work);
        while meter.work() < until {
            let before = meter.work();
            for member in &mut self.members {
                let share = member.share(self.slice);
                if let Some(verdict) = member.advance(meter, meter.work() + share)? {
                    self.method = member.name();
                    return Ok(Some(verdict));
                }
            }
            if meter.work() == before {
                // Every member is out of memory.
                return Err(Stopped);
            }
            self.slice = (self.slice * 2).min(LAST_SLICE);
        }
        Ok(None)
    }

    pub(crate) fn best(&self) -> &Best {
        self.members
            .iter()
            .map(|member| member.best())
            .max_by_key(|best| best.haul)
            .expect("a hunt has members")
    }
}
