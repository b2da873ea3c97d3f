//! A beam search for few stones on a long board, where each relay leaves an empty hole that stops the next.
//!
//! It makes pass after pass, each twice as wide as the last. It never proves that there is no line.

mod costs;
mod ripple;
mod style;
mod sweep;

use fastrand::Rng;
use relay_mancala_board::{Board, Ring, Wide};
use relay_mancala_rules::Position;
use relay_mancala_runtime::{Meter, Run, Stopped};

use self::sweep::{Halt, Sweep};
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

pub(super) struct Beam<'a> {
    run: &'a Run,
    ring: &'a Ring,
    aim: Aim,
    start: Wide<u16>,
    style: Style,
    pass: Option<Sweep<'a>>,
    width: usize,
    /// Falls when memory runs out, at last to zero.
    max_width: usize,
    rng: Rng,
    best: Best,
}

impl<'a> Beam<'a> {
    pub(super) fn new(
        run: &'a Run,
        ring: &'a Ring,
        position: &Position,
        aim: Aim,
        style: Style,
        seed: u64,
    ) -> Self {
        let (rng, best) = (Rng::with_seed(seed), Best::default());
        Self {
            run,
            ring,
            aim,
            start: Wide::load(ring, position),
            style,
            pass: None,
            width: FIRST_WIDTH,
            max_width: LAST_WIDTH,
            rng,
            best,
        }
    }

    /// Goes on with a pass, and returns whether it has died out.
    fn sweep(pass: &mut Sweep, meter: &mut Meter, until: u64) -> Result<bool, Halt> {
        while meter.work() < until && !pass.layer.is_empty() {
            if !pass.expand(meter)? {
                pass.select(meter)?;
                pass.descend(meter)?;
            }
        }
        Ok(pass.layer.is_empty())
    }
}

impl Member for Beam<'_> {
    fn name(&self) -> &'static str {
        self.style.name
    }

    fn method(&self) -> &'static str {
        "beam"
    }

    fn share(&self, slice: u64) -> u64 {
        if slice >= FIRST_SLICE { self.style.share * slice } else { 0 }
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
                self.best = Best { haul: tip.haul, line: pass.line(tip) };
            }
            match end {
                Ok(false) => self.pass = Some(pass),
                Ok(true) if pass.was_crowded => self.width = (2 * self.width).min(self.max_width),
                // A wider pass would see the same boards.
                Ok(true) => self.width = 0,
                Err(Halt::Met(tip)) => return Ok(Some(Verdict::Line(pass.line(tip)))),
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
