//! One hard question in parts: each is a position, and what is proved of it is kept in a store.

mod tree;

use std::{
    collections::HashSet,
    path::{Path, PathBuf},
    time::{Duration, Instant},
};

use relay_mancala_rules::{Game, Hole, Position};
use relay_mancala_solver::{Bounds, Budget, Query, Question, Solver};

use self::tree::{BYTES_A_TURN, Tree, Verdict};
use crate::{
    Error, Shard,
    store::parts::{self as store, Known, PartStore},
};

/// Parts that are finished wait for the disk until they have taken this long together.
const UNSAVED_WORK: Duration = Duration::from_millis(200);

/// How a question is split, and which of its parts a run takes.
#[derive(Clone, Debug)]
pub struct Split {
    /// The turns that lead to a part. Those of all her rivals in a row count as one.
    pub turns: u32,
    /// The parts that this run searches.
    pub shard: Shard,
    /// Other stores of the same question, whose parts are taken over first.
    pub merge: Vec<PathBuf>,
}

/// What the parts in a store show.
#[derive(Clone, Debug)]
pub struct Standing {
    /// On the final lead of the player who was asked about.
    pub bounds: Bounds,
    /// Her first turn, if she is to move and it is known to achieve the low end.
    pub line: Vec<Hole>,
    /// Whether the bounds answer the question.
    pub is_settled: bool,
    /// The parts in the store.
    pub kept: usize,
    /// The parts that this run finished.
    pub searched: usize,
    /// The parts that come next, in all shards.
    pub open: usize,
    /// Those of them that are this shard's.
    pub open_here: usize,
}

/// Works on an outcome or a margin until it is settled, its shard has nothing left to do or the budget is spent.
pub fn solve_in_parts(path: &Path, query: &Query, split: &Split, budget: &Budget) -> Result<Standing, Error> {
    let (began, game, hero) = (Instant::now(), query.game(), query.player());
    let is_margin = matches!(query.question(), Question::Margin { .. });
    ((is_margin || *query.question() == Question::Outcome) && game.position().players() > 1)
        .ok_or(Error::NoParts)?;
    let for_lists = (u64::from(split.turns) + 1) * BYTES_A_TURN;
    let memory = budget.memory.checked_sub(for_lists).filter(|&rest| rest >= BYTES_A_TURN / 2);
    let budget = &Budget {
        memory: memory.ok_or(Error::PartsMemory((for_lists + BYTES_A_TURN) >> 20))?,
        ..budget.clone()
    };

    let mut ledger = Ledger::open(path, query, &split.merge)?;
    let (solver, mut tree) = (Solver::new(budget), Tree::new(game, hero, split.turns, &budget.monitor));
    let (mut bounds, mut line, mut searched) = (Bounds::of(game.position(), hero), Vec::new(), 0);
    // Two players' final leads differ by even numbers.
    let grain = if game.position().players() == 2 { 2 } else { 1 };
    let (mut is_stopped, mut open) = (false, Vec::new());
    while bounds.outcome().is_none() || is_margin && bounds.exact().is_none() {
        // The outcome comes first, and from there each step is harder than the last.
        let least = if bounds.high > 0 { bounds.low.max(0) + 1 } else { bounds.high };
        let lead = least + (bounds.high - least) % grain;
        let judging = Instant::now();
        match tree.judge(&ledger.known, lead) {
            Verdict::Yes(turn) => (bounds.low, line) = (lead, turn),
            Verdict::No => bounds.high = lead - grain,
            Verdict::Open(mut parts) => {
                let mut seen = HashSet::new();
                parts.retain(|part| seen.insert(part.position().clone()));
                let own: Vec<&Game> = parts.iter().filter(|part| is_taken(split.shard, part)).collect();
                if is_stopped || own.is_empty() {
                    open = parts;
                    break;
                }
                let judge_again_after = 10 * judging.elapsed();
                for (done, part) in own.iter().enumerate() {
                    budget.monitor.set_note(format!("{} parts to go for {lead:+}", own.len() - done));
                    let rest = Budget { time: budget.time.saturating_sub(began.elapsed()), ..budget.clone() };
                    let found =
                        (!rest.time.is_zero()).then(|| solver.test_lead(part, hero, lead, &rest)).flatten();
                    is_stopped = found.is_none();
                    let Some(found) = found else { break };
                    ledger.add(part.position(), found)?;
                    searched += 1;
                    // One part may close a whole branch, and the last of a branch leaves no need for the next.
                    if (found.low >= lead) != (part.mover() == hero) || judging.elapsed() > judge_again_after
                    {
                        break;
                    }
                }
            }
        }
    }
    ledger.save()?;
    let open_here = open.iter().filter(|part| is_taken(split.shard, part)).count();
    Ok(Standing {
        bounds,
        line,
        is_settled: open.is_empty(),
        kept: ledger.known.len(),
        searched,
        open: open.len(),
        open_here,
    })
}

/// Shards that ran under different releases must still fit together, so this must never change.
fn is_taken(shard: Shard, part: &Game) -> bool {
    let mix = |hash: u64, &stones: &u64| (hash.rotate_left(23) ^ stones).wrapping_mul(0x9E37_79B9_7F4A_7C15);
    shard.takes(part.position().cells().iter().fold(1, mix) >> 32)
}

/// The finished parts, in memory and in the store.
struct Ledger<'a> {
    path: &'a Path,
    store: PartStore,
    known: Known,
    unsaved: Vec<Position>,
    saved_at: Instant,
}

impl<'a> Ledger<'a> {
    /// Takes over all parts of the other stores, or none.
    fn open(path: &'a Path, query: &Query, others: &[PathBuf]) -> Result<Self, Error> {
        let (store, known) = PartStore::open(path, query)?;
        let mut ledger = Self { path, store, known, unsaved: Vec::new(), saved_at: Instant::now() };
        for other in others {
            for (position, bounds) in store::read(other, query)? {
                ledger.learn(&position, bounds, other)?;
            }
        }
        ledger.save().map(|()| ledger)
    }

    fn learn(&mut self, position: &Position, news: Bounds, source: &Path) -> Result<(), Error> {
        let old = self.known.get(position).copied();
        let new =
            old.map_or(news, |old| Bounds { low: old.low.max(news.low), high: old.high.min(news.high) });
        (new.low <= new.high)
            .ok_or_else(|| Error::PartsConflict { path: source.into(), position: position.to_string() })?;
        if old != Some(new) {
            self.known.insert(position.clone(), new);
            self.unsaved.push(position.clone());
        }
        Ok(())
    }

    fn add(&mut self, position: &Position, bounds: Bounds) -> Result<(), Error> {
        self.learn(position, bounds, self.path)?;
        if self.saved_at.elapsed() < UNSAVED_WORK { Ok(()) } else { self.save() }
    }

    fn save(&mut self) -> Result<(), Error> {
        self.store.write(self.unsaved.iter().map(|position| (position, self.known[position])))?;
        (self.unsaved, self.saved_at) = (Vec::new(), Instant::now());
        Ok(())
    }
}
