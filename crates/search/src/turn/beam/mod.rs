//! A beam search for few stones on a long board, where each relay leaves an empty hole that stops the next.
//!
//! It makes pass after pass, each twice as wide as the last. It never proves that there is no line.

mod moves;
mod net;
mod sweep;
#[cfg(test)]
mod train;

use fastrand::Rng;
use relay_mancala_rules::Relay;

use self::sweep::{Halt, Sweep};
use super::{
    Aim, Verdict,
    hunt::{Best, Member},
};
use crate::{
    board::{Board, Ring},
    run::{Meter, Run, Stopped},
};

const FIRST_WIDTH: usize = 2;
/// A wider layer would take too long to sort between two looks at the clock.
const LAST_WIDTH: usize = 1 << 16;
/// Boards of more cells are beyond a beam: a pass grows with the cube of their length.
const MAX_CELLS: usize = 1024;
/// The beam sits out shorter rounds than this, in which most questions are settled.
const FIRST_SLICE: u64 = 300_000;
/// The spread of the noise on a score, which makes each pass take other lines.
const NOISE: f32 = 1.0;

/// The laps that clear the sinks are rare and must come early, so the first moves get a wider beam.
fn width_at(width: usize, depth: usize) -> usize {
    if depth < 12 { 4 * width } else { width }
}

pub(super) struct Beam<'a, B: Board> {
    run: &'a Run<'a>,
    ring: &'a Ring,
    aim: Aim,
    start: B,
    pass: Option<Sweep<'a, B>>,
    width: usize,
    /// Falls when memory runs out, at last to zero.
    max_width: usize,
    rng: Rng,
    best: Best,
}

impl<'a, B: Board> Beam<'a, B> {
    pub(super) fn new(run: &'a Run, ring: &'a Ring, start: B, aim: Aim, seed: u64) -> Self {
        let (rng, best) = (Rng::with_seed(seed), Best::default());
        Self { run, ring, aim, start, pass: None, width: FIRST_WIDTH, max_width: LAST_WIDTH, rng, best }
    }

    /// Whether the piles are small for the length of the board. Where they are not, the dive does better.
    pub(super) fn suits(ring: &Ring) -> bool {
        ring.rules.relay == Relay::On && ring.len <= MAX_CELLS && 4 * net::density(ring) < ring.len as u64
    }

    /// Goes on with a pass, and returns whether it has died out.
    fn sweep(&self, pass: &mut Sweep<B>, meter: &mut Meter, until: u64) -> Result<bool, Halt> {
        let weights = net::weights(self.ring);
        while meter.work() < until && !pass.layer.is_empty() {
            if !pass.expand(weights, meter)? {
                pass.select(width_at(self.width, pass.depth()), meter)?;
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

    fn share(&self, slice: u64, is_ahead: bool) -> u64 {
        match (slice >= FIRST_SLICE, is_ahead) {
            (false, _) => 0,
            (true, false) => slice,
            (true, true) => 8 * slice,
        }
    }

    fn advance(&mut self, meter: &mut Meter, until: u64) -> Result<Option<Verdict>, Stopped> {
        while meter.work() < until && self.width > 0 {
            let mut pass = self.pass.take().unwrap_or_else(|| {
                Sweep::new(self.run, self.ring, &self.start, self.aim.clone(), NOISE, self.rng.fork())
            });
            let end = self.sweep(&mut pass, meter, until);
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
