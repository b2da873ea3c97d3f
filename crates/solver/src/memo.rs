//! The latest final reports, so that a question asked again is not searched again.

use std::{collections::VecDeque, sync::Arc};

use hashbrown::HashMap;
use relay_mancala_proof::Certificate;
use relay_mancala_rules::Hole;
use relay_mancala_runtime::Lease;

use crate::{answer::Evidence, query::Query, report::Report};

/// The memo takes a sixteenth of the memory, and at most this.
const MOST_BYTES: u64 = 64 << 20;

pub(crate) struct Memo {
    entries: HashMap<Arc<Query>, Entry>,
    /// The oldest first.
    order: VecDeque<Arc<Query>>,
    lease: Lease,
    most_bytes: u64,
}

struct Entry {
    report: Report,
    /// What its question was allowed. With more, the checker might get through what it did not.
    memory: u64,
    bytes: usize,
}

impl Memo {
    pub(crate) fn new(lease: Lease, memory: u64) -> Self {
        Self {
            entries: HashMap::new(),
            order: VecDeque::new(),
            lease,
            most_bytes: (memory / 16).min(MOST_BYTES),
        }
    }

    pub(crate) fn recall(&self, query: &Query, memory: u64) -> Option<Report> {
        let entry = self.entries.get(query)?;
        (memory <= entry.memory || entry.report.evidence() == Some(Evidence::Checked))
            .then(|| entry.report.clone())
    }

    pub(crate) fn keep(&mut self, query: &Query, report: &Report, memory: u64) {
        let bytes = bytes_of(query, report);
        if bytes as u64 > self.most_bytes / 2 || self.entries.contains_key(query) {
            return;
        }
        while self.lease.bytes() + bytes as u64 > self.most_bytes
            && let Some(oldest) = self.order.pop_front().and_then(|query| self.entries.remove(&query))
        {
            self.lease.shrink(oldest.bytes);
        }
        if self.lease.grow(bytes).is_ok() {
            let query = self.order.push_back_mut(Arc::new(query.clone())).clone();
            self.entries.insert(query, Entry { report: report.clone(), memory, bytes });
        }
    }
}

/// A generous estimate.
fn bytes_of(query: &Query, report: &Report) -> usize {
    let position = size_of_val(query.game().position().cells()) + 150;
    let line = |line: &[Hole]| 2 * size_of_val(line);
    let proof = report.proof().map_or(0, |proof| {
        proof.certificate().map_or(0, Certificate::bytes)
            + line(&proof.line)
            + proof.strategy.values().map(|moves| position + line(moves)).sum::<usize>()
    });
    let levels =
        if let Report::Census(census) = report { size_of_val(&census.by_stones_left[..]) } else { 0 };
    let rows = match report {
        Report::Review(review) => {
            review.moves.iter().map(|cost| 2 * size_of_val(cost) + line(&cost.better)).sum()
        }
        Report::Outcome(solved) => {
            solved.replies.iter().map(|each| size_of_val(each) + line(&each.rest) + line(&each.reply)).sum()
        }
        Report::Lines(listed) => listed.lines.iter().map(|moves| 64 + line(moves)).sum(),
        _ => 0,
    };
    3 * size_of::<Entry>() + 12 * position + proof + levels + rows
}
