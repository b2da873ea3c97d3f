//! The portfolio: several searches for one aim, which take turns and can be resumed.

mod beam;
mod dive;
mod member;
#[cfg(test)]
mod tests;

use std::sync::{
    Arc, Mutex,
    atomic::{AtomicU64, Ordering::Relaxed},
};

use relay_mancala_board::{Board, Ring, with_board};
use relay_mancala_rules::Position;
use relay_mancala_runtime::{Meter, Run, SOLO_WORK, Stopped};

use self::{
    beam::{Beam, Style},
    dive::Dive,
    member::Member,
};
use crate::{
    aim::{Aim, Best},
    complete::{Commons, DepthFirst, Verdict, locked},
};

/// The searches of one thread for one aim.
pub struct Portfolio<'a> {
    members: Vec<Box<dyn Member + 'a>>,
    /// The verdict, if the start settles it.
    at_once: Option<Verdict>,
    /// The work that each member gets in the next round.
    slice: u64,
    /// The member that gave the verdict.
    pub method: &'static str,
}

const FIRST_SLICE: u64 = 20_000;
const LAST_SLICE: u64 = 20_000_000;

impl<'a> Portfolio<'a> {
    /// Portfolio number 0 includes the complete search. The others, for further threads, only look for lines.
    pub fn new(run: &'a Run, ring: &'a Ring, position: &Position, aim: &Aim, number: usize) -> Self {
        Self::sharing(run, ring, position, aim, number, (number == 0).then(|| Commons::new(run, 1)))
    }

    /// With `commons`, it takes part in that complete search.
    fn sharing(
        run: &'a Run,
        ring: &'a Ring,
        position: &Position,
        aim: &Aim,
        number: usize,
        commons: Option<Arc<Commons>>,
    ) -> Self {
        let seed = run.budget.seed ^ (number as u64).wrapping_mul(0x9e37_79b9_7f4a_7c15);
        let mut portfolio = Self { members: Vec::new(), at_once: None, slice: FIRST_SLICE, method: "none" };
        with_board!(ring, B => {
            let start = B::load(ring, position);
            portfolio.at_once = Verdict::by_counting(ring, aim, &start);
            portfolio.members.push(Box::new(Dive::new(run, ring, start.clone(), aim.clone(), seed)));
            for style in Style::for_ring(ring) {
                portfolio.members.push(Box::new(Beam::new(run, ring, position, aim.clone(), style, seed)));
            }
            if let Some(commons) = commons {
                portfolio.members.push(Box::new(DepthFirst::new(run, ring, start, aim.clone(), commons)));
            }
        });
        portfolio
    }

    /// Leaves out the members with these names, such as "dive" or "harvest", to measure what they gain.
    pub fn without(mut self, names: &[&str]) -> Self {
        self.members.retain(|member| !names.contains(&member.name()));
        self
    }

    /// Plays rounds until there is a verdict or about `work` is spent. After `Stopped` it must not be asked again.
    pub fn advance(&mut self, meter: &mut Meter, work: u64) -> Result<Option<Verdict>, Stopped> {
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
                    self.method = member.method();
                    return Ok(Some(verdict));
                }
            }
            if meter.work() == before && self.slice == LAST_SLICE {
                // Every member is out of memory.
                return Err(Stopped);
            }
            self.slice = (self.slice * 2).min(LAST_SLICE);
        }
        Ok(None)
    }

    /// The line that has banked the most so far.
    pub fn best(&self) -> &Best {
        self.members
            .iter()
            .map(|member| member.best())
            .max_by_key(|best| best.haul)
            .expect("a portfolio has members")
    }
}

/// Work between two reports of the best haul.
const REPORT_WORK: u64 = 50_000_000;

/// Runs a portfolio on each thread, all with one complete search, until one has a verdict. Also returns its method and the greediest line.
pub fn find_line(
    run: &Run,
    ring: &Ring,
    position: &Position,
    aim: &Aim,
) -> (Option<Verdict>, &'static str, Best) {
    let commons = Commons::new(run, run.threads());
    let portfolio = |number| Portfolio::sharing(run, ring, position, aim, number, Some(commons.clone()));
    let mut first = portfolio(0);
    let solo = first.advance(&mut run.meter(), SOLO_WORK);
    if !matches!(solo, Ok(None)) {
        return (solo.ok().flatten(), first.method, first.best().clone());
    }

    let first = Mutex::new(Some(first));
    let best_haul = AtomicU64::new(0);
    let results = run.in_parallel(run.threads(), |number| {
        let resumed = if number == 0 { locked(&first).take() } else { None };
        let mut portfolio = resumed.unwrap_or_else(|| portfolio(number));
        let mut meter = run.meter();
        let verdict = loop {
            match portfolio.advance(&mut meter, REPORT_WORK) {
                Ok(None) if best_haul.fetch_max(portfolio.best().haul, Relaxed) < portfolio.best().haul => {
                    let trough = position.trough(position.mover()) + portfolio.best().haul;
                    run.budget.monitor.set_note(format!("best haul {trough}"));
                }
                Ok(None) => {}
                end => break end.ok().flatten(),
            }
        };
        if verdict.is_some() {
            run.halt();
        }
        (verdict, portfolio.method, portfolio.best().clone())
    });
    let greediest = results.iter().map(|(.., best)| best).max_by_key(|best| best.haul).cloned();
    let (verdict, method, _) = results.into_iter().find(|(verdict, ..)| verdict.is_some()).unwrap_or((
        None,
        "none",
        Best::default(),
    ));
    (verdict, method, greediest.expect("at least one thread ran"))
}
