//! A beam search for few stones on a long board, where each relay leaves an empty hole that stops the next.
//!
//! It makes pass after pass, each twice as wide as the last. It never proves that there is no line.

mod features;
mod judge;
#[cfg(test)]
mod learner;
mod net;
mod ripple;
mod style;
mod sweep;
#[cfg(test)]
mod train;

use fastrand::Rng;
use relay_mancala_board::{Board, Ring};
use relay_mancala_runtime::{Meter, Run, Stopped};

use self::{
    features::density,
    sweep::{Halt, Sweep},
};
use crate::{
    aim::{Aim, Best},
    complete::Verdict,
    portfolio::member::Member,
};

pub(super) use self::style::Style;

const FIRST_WIDTH: usize = 4;
const LAST_WIDTH: usize = 1 << 20;
/// The beam sits out shorter rounds than this, in which most questions are settled.
const FIRST_SLICE: u64 = 300_000;

pub(super) struct Beam<'a, B: Board> {
    run: &'a Run,
    ring: &'a Ring,
    aim: Aim,
    start: B,
    style: Style<'a>,
    pass: Option<Sweep<'a, B>>,
    width: usize,
    /// Falls when memory runs out, at last to zero.
    max_width: usize,
    rng: Rng,
    best: Best,
}

impl<'a, B: Board> Beam<'a, B> {
    pub(super) fn new(run: &'a Run, ring: &'a Ring, start: B, aim: Aim, style: Style<'a>, seed: u64) -> Self {
        let (rng, best) = (Rng::with_seed(seed), Best::default());
        Self {
            run,
            ring,
            aim,
            start,
            style,
            pass: None,
            width: FIRST_WIDTH,
            max_width: LAST_WIDTH,
            rng,
            best,
        }
    }

    /// Goes on with a pass, and returns whether it has died out.
    fn sweep(pass: &mut Sweep<B>, meter: &mut Meter, until: u64) -> Result<bool, Halt> {
        while meter.work() < until && !pass.layer.is_empty() {
            if !pass.expand(meter, |_, _| {})? {
                pass.select(meter)?;
                pass.descend(meter)?;
            }
        }
        Ok(pass.layer.is_empty())
    }
}

impl<B: Board> Member for Beam<'_, B> {
    fn name(&self) -> &'static str {
        "beam"
    }

    fn share(&self, slice: u64) -> u64 {
        // With fewer stones the complete search does as well, and with more the dive has a chance.
        let is_favourite = (4..=self.ring.holes as u64 / 4).contains(&density(self.ring));
        match (slice >= FIRST_SLICE, is_favourite) {
            (false, _) => 0,
            (true, false) => slice,
            (true, true) => 12 * slice,
        }
    }

    fn advance(&mut self, meter: &mut Meter, until: u64) -> Result<Option<Verdict>, Stopped> {
        while meter.work() < until && self.width > 0 {
            let mut pass = self.pass.take().unwrap_or_else(|| {
                Sweep::new(
                    self.run,
                    self.ring,
                    &self.start,
                    self.aim.clone(),
                    self.style,
                    self.width,
                    self.rng.fork(),
                )
            });
            let end = Self::sweep(&mut pass, meter, until);
            if let Some(tip) = pass.best.filter(|tip| tip.haul > self.best.haul) {
                self.best = Best { haul: tip.haul, line: pass.line(tip, meter)? };
            }
            match end {
                Ok(false) => self.pass = Some(pass),
                Ok(true) if pass.was_crowded => self.width = (2 * self.width).min(self.max_width),
                // A wider pass would see the same boards.
                Ok(true) => self.width = 0,
                Err(Halt::Met(tip)) => return Ok(Some(Verdict::Line(pass.line(tip, meter)?))),
                Err(Halt::OutOfMemory) => (self.width, self.max_width) = (self.width / 2, self.width / 2),
                Err(Halt::Stopped) => return Err(Stopped),
            }
        }
        Ok(None)
    }

    fn best(&self) -> &Best {
        &self.best
    }
}
