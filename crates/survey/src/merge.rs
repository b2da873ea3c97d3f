//! Joining stores into one, with every answer that can be checked again checked again.

use std::{
    path::{Path, PathBuf},
    sync::atomic::{AtomicUsize, Ordering::Relaxed},
};

use relay_mancala_search::{Budget, Evidence};
use serde::Serialize;

use crate::{
    Board, Cell, Error, Finding, Store, Writer,
    ask::Proving,
    crew::{Worker, work_together},
    store::Record,
};

/// Cells that are checked between two writes.
const BATCH: usize = 8192;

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
/// After any conflict, failed check or interruption, the target holds just what it held before.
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
    let writer = &Writer::open(target, subject)?;
    let counts = &Counts::default();
    writer.transaction(|| {
        for path in sources.iter().filter(|path| !writer.store().is_at(path)) {
            let source = &Store::open(path)?;
            let merger = Merger { writer, source, recheck, budget, counts };
            let mut cells = source.cells(None).peekable();
            while cells.peek().is_some() {
                merger.take_over(&merger.news(cells.by_ref().take(BATCH))?, &mut show)?;
            }
        }
        Ok(counts.so_far())
    })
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
    writer: &'a Writer,
    source: &'a Store,
    recheck: Recheck,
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
            let mut known = self.writer.store().cell(board)?;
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
                self.confirm(*board, finding, worker)?.fetch_add(1, Relaxed);
            }
            Ok(())
        };
        let confirmed = work_together(self.budget, work, || {
            show(self.counts.so_far());
            Ok(())
        });
        if self.budget.monitor.is_cancelled() {
            return Err(Error::Interrupted);
        }
        confirmed?;
        news.iter().try_for_each(|(board, finding)| {
            let proof = self.source.proof_text(*board, finding.question)?;
            self.writer.record(&Record { board: *board, finding: finding.clone(), proof })
        })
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
            && (!finding.is_dear() || settled.evidence == Evidence::Checked)
        {
            let _proof = self.source.find_again(board, finding, Proving::IfCheap, budget)?;
            return Ok(&self.counts.found_again);
        }
        Ok(&self.counts.trusted)
    }
}
