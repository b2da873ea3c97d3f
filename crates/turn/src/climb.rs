//! Raising the best haul: the portfolio hunts for a higher target from points along the best line.

use relay_mancala_board::{Board, Ring};
use relay_mancala_proof::Goal;
use relay_mancala_rules::{Game, Position};
use relay_mancala_runtime::{Meter, Run, Stopped};

use crate::{
    aim::{Aim, Best},
    complete::Verdict,
    portfolio::Portfolio,
};

#[derive(Clone)]
pub(super) struct Climb<'a> {
    pub(super) run: &'a Run,
    pub(super) ring: &'a Ring,
    pub(super) game: &'a Game,
    pub(super) strict: bool,
    pub(super) best: Best,
    /// No haul is greater.
    pub(super) ceiling: u64,
    /// The work that it took to show that.
    pub(super) proof_work: u64,
    /// How far above the best haul the next target lies. It doubles while targets are met.
    pub(super) step: u64,
}

/// The fewest moves that are taken back.
const SHORTEST_TAIL: usize = 8;

impl Climb<'_> {
    pub(super) fn is_done(&self) -> bool {
        self.best.haul == self.ceiling || self.run.is_spent()
    }

    /// The aim of a haul, counted from the start, for a search from `position`.
    pub(super) fn aim(&self, position: &Position, haul: u64) -> Aim {
        let target = self.game.position().trough(self.game.mover()) + haul;
        Aim::new(position, Goal { target: Some(target), strict: self.strict })
    }

    pub(super) fn offer(&mut self, best: &Best) {
        if best.haul > self.best.haul {
            self.best = best.clone();
        }
    }

    /// Spends about `work` on each thread. Returns whether any of them had the memory for it.
    pub(super) fn round<B: Board>(&mut self, threads: usize, work: u64) -> bool {
        let climbs = self.run.in_parallel(threads, |thread| {
            let mut climb = self.clone();
            // Portfolio 0 has the complete search. The others get a seed of their own in each round.
            let end = climb.try_tails::<B>(thread * (1 + work.ilog2() as usize * threads), work);
            if climb.best.haul == climb.ceiling {
                self.run.halt();
            }
            (climb, end)
        });
        for (climb, _) in &climbs {
            self.offer(&climb.best);
            (self.ceiling, self.proof_work) =
                (self.ceiling, self.proof_work).min((climb.ceiling, climb.proof_work));
        }
        self.step = climbs[0].0.step;
        climbs.iter().any(|(_, end)| end.is_ok())
    }

    /// Takes back the whole line, then ever fewer moves, and hunts from there for as long as that pays.
    fn try_tails<B: Board>(&mut self, hunt: usize, work: u64) -> Result<(), Stopped> {
        let mut meter = self.run.meter();
        let (mut tail, mut share) = (usize::MAX, work / 2);
        while tail >= SHORTEST_TAIL {
            let until = meter.work().saturating_add(share);
            while self.best.haul < self.ceiling && meter.work() < until {
                let (haul, step) = (self.best.haul, self.step);
                self.hunt_from::<B>(self.best.line.len().saturating_sub(tail), hunt, share, &mut meter)?;
                if self.best.haul == haul && step <= 1 {
                    break;
                }
            }
            (tail, share) = (tail.min(self.best.line.len()) / 2, work / 8);
        }
        Ok(())
    }

    fn hunt_from<B: Board>(
        &mut self,
        kept: usize,
        number: usize,
        work: u64,
        meter: &mut Meter,
    ) -> Result<(), Stopped> {
        let (ring, start) = (self.ring, self.game.position());
        let mut board = B::load(ring, start);
        play(ring, &mut board, &self.best.line[..kept], meter)?;
        let position = ring.position(board.cells(), start);
        let target = self.best.haul + self.step.clamp(1, self.ceiling - self.best.haul);
        let mut hunt = Portfolio::new(self.run, ring, &position, &self.aim(&position, target), number);
        meter.spend(2000)?;
        let verdict = hunt.advance(meter, work);

        let (mut haul, mut tail) = (board.haul(ring) + hunt.best().haul, &hunt.best().line);
        self.step = (target - self.best.haul) / 4;
        match &verdict {
            Ok(Some(Verdict::Line(line))) => {
                play(ring, &mut board, line, meter)?;
                (haul, tail, self.step) = (board.haul(ring), line, 2 * (target - self.best.haul));
            }
            Ok(Some(Verdict::Impossible(refutation))) if kept == 0 => {
                (self.ceiling, self.proof_work) = (target - 1, refutation.work())
            }
            _ => {}
        }
        if haul > self.best.haul {
            self.best.haul = haul;
            self.best.line.truncate(kept);
            self.best.line.extend(tail);
        }
        verdict.map(drop)
    }
}

fn play<B: Board>(ring: &Ring, board: &mut B, line: &[u32], meter: &mut Meter) -> Result<(), Stopped> {
    line.iter().try_for_each(|&cell| board.play(ring, cell as usize, meter).map(drop))
}
