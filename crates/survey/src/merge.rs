//! Joining stores into one, with every answer that can be checked again checked again.

use std::{
    path::{Path, PathBuf},
    sync::atomic::{AtomicUsize, Ordering::Relaxed},
};

use relay_mancala_solver::{Budget, Evidence, Solver, game::Proving};
use serde::Serialize;

use crate::{
    Board, Cell, Error, Finding, Store, Writer,
    crew::{Worker, for_searches, queue_memory, work_together},
    store::{Outbox, Record},
};

/// Cells that are compared with the target at once.
const BATCH: usize = 2048;

/// Which answers a merge checks again.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Recheck {
    /// Those with a kept proof, and the cheap ones by a new search.
    All,
    /// Only those with a kept proof.
    KeptProofs,
}

/// What a merge took over.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize)]
pub struct Merged {
    /// Answers whose kept proof passed the checker.
    pub proofs_checked: usize,
    /// Cheap answers that a new search confirmed.
    pub found_again: usize,
    /// Answers that were taken as recorded.
    pub trusted: usize,
    /// Questions that were left open.
    pub open: usize,
}

/// Adds to the store at `target`, which need not exist, all that the `sources` know better.
///
/// It commits as it goes, so a merge that is cut short goes on from there when it is repeated. After a conflict
/// or a false answer, which discredit a source, the target holds just what it held before.
pub fn merge(
    target: &Path,
    sources: &[PathBuf],
    recheck: Recheck,
    budget: &Budget,
    mut show: impl FnMut(Merged),
) -> Result<Merged, Error> {
    let Some(first) = sources.first() else { return Ok(Merged::default()) };
    // One source is open at a time, as there can be more shards than a process may have files.
    let subject = Store::open(first)?.subject();
    sources.iter().try_for_each(|path| Store::open(path)?.expect_subject(subject))?;
    let writer = Writer::open(target, subject)?;
    writer.begin_undo_log()?;
    let (outbox, counts) = (&Outbox::new(&writer, queue_memory(budget)), &Counts::default());
    let (target, budget) = (writer.store(), &for_searches(budget));
    let solver = &Solver::new(budget);
    let merged = sources.iter().filter(|path| !target.is_at(path)).try_for_each(|path| {
        let source = &Store::open(path)?;
        let merger = Merger { target, outbox, source, recheck, solver, budget, counts };
        let mut cells = source.cells(None).peekable();
        while cells.peek().is_some() {
            merger.take_over(&merger.news(cells.by_ref().take(BATCH))?, &mut show)?;
        }
        Ok(())
    });
    if let Err(Error::Conflict { .. } | Error::Refuted { .. }) = merged {
        writer.undo()?;
    }
    merged.map(|()| counts.so_far())
}

#[derive(Default)]
struct Counts {
    proofs_checked: AtomicUsize,
    found_again: AtomicUsize,
    trusted: AtomicUsize,
    open: AtomicUsize,
}

impl Counts {
    fn so_far(&self) -> Merged {
        Merged {
            proofs_checked: self.proofs_checked.load(Relaxed),
            found_again: self.found_again.load(Relaxed),
            trusted: self.trusted.load(Relaxed),
            open: self.open.load(Relaxed),
        }
    }
}

struct Merger<'a> {
    target: &'a Store,
    outbox: &'a Outbox<'a>,
    source: &'a Store,
    recheck: Recheck,
    solver: &'a Solver,
    budget: &'a Budget,
    counts: &'a Counts,
}

impl Merger<'_> {
    /// The findings in some cells of the source that improve on the target's.
    fn news(&self, cells: impl Iterator<Item = Result<Cell, Error>>) -> Result<Vec<(Board, Finding)>, Error> {
        let mut news = Vec::new();
        for cell in cells {
            let cell = cell?;
            let board = cell.board;
            let mut known = self.target.cell(board)?;
            for finding in cell.findings() {
                if let Some(conflict) = known.conflict_with(finding) {
                    return Err(Error::Conflict { path: self.source.path().into(), board, conflict });
                }
                if known.finding(finding.question).is_none_or(|old| finding.improves_on(old)) {
                    known.set(finding.clone());
                    news.push((board, finding.clone()));
                }
            }
        }
        Ok(news)
    }

    fn take_over(&self, news: &[(Board, Finding)], show: &mut impl FnMut(Merged)) -> Result<(), Error> {
        let taken = AtomicUsize::new(0);
        let work = |worker: &Worker| {
            while !worker.is_stopped()
                && let Some((board, finding)) = news.get(taken.fetch_add(1, Relaxed))
            {
                let heading = self.confirm(*board, finding, worker)?;
                // A check that was broken off may have passed only part of a proof.
                if !worker.is_stopped() {
                    let proof = self.source.proof_text(*board, finding.question)?;
                    self.outbox.post(Record { board: *board, finding: finding.clone(), proof })?;
                    heading.fetch_add(1, Relaxed);
                }
            }
            Ok(())
        };
        let confirmed = work_together(self.budget, work, || {
            show(self.counts.so_far());
            self.outbox.commit_if_due()
        });
        let committed = self.outbox.commit();
        match confirmed {
            Ok(()) | Err(Error::Unconfirmed { .. }) if self.budget.monitor.is_cancelled() => {
                committed.and(Err(Error::Interrupted))
            }
            _ => confirmed.and(committed),
        }
    }

    /// Checks one finding as far as can be, and says under which heading it counts.
    fn confirm(&self, board: Board, finding: &Finding, worker: &Worker) -> Result<&AtomicUsize, Error> {
        let proof = self.source.proof_kept_for(board, finding)?;
        let Some(settled) = finding.settled() else { return Ok(&self.counts.open) };
        let budget = &worker.budget(self.budget.time, finding.seed);
        if let Some(proof) = proof {
            self.source.check(board, finding, &proof, budget)?;
            if settled.evidence == Evidence::Checked {
                return Ok(&self.counts.proofs_checked);
            }
        } else if self.recheck == Recheck::All
            && (!finding.is_dear() || settled.evidence != Evidence::Searched)
        {
            self.source.find_again(self.solver, board, finding, Proving::IfCheap, budget)?;
            return Ok(&self.counts.found_again);
        }
        Ok(&self.counts.trusted)
    }
}
