//! Is there a line that meets the goal in one turn?

use std::sync::{
    Mutex,
    atomic::{AtomicU64, Ordering::Relaxed},
};

use relay_mancala_proof::{Claim, Goal, Proof};
use relay_mancala_rules::{Game, Hole};
use serde::{Serialize, Serializer};

use super::{Aim, Hunt, Verdict, hunt::Best};
use crate::{
    Answer, Budget, Effort, Evidence,
    board::Ring,
    checking::{confirm, confirm_haul},
    run::Run,
};

/// The answer of [`find`].
#[derive(Clone, Debug)]
pub struct Found {
    /// Whether some line meets the goal.
    pub answer: Answer,
    /// On yes, such a line (`line` in JSON). Otherwise the line seen that banks the most (`best_line`).
    pub line: Vec<Hole>,
    /// Her trough after `line`.
    pub haul: u64,
    /// What a yes or a no rests on.
    pub evidence: Option<Evidence>,
    /// What the answer cost.
    pub effort: Effort,
    /// The proof of a yes or a no.
    pub proof: Option<Proof>,
}

impl Serialize for Found {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        #[derive(Serialize)]
        struct Json<'a> {
            answer: Answer,
            #[serde(skip_serializing_if = "Option::is_none")]
            line: Option<&'a [Hole]>,
            #[serde(skip_serializing_if = "Option::is_none")]
            best_line: Option<&'a [Hole]>,
            haul: u64,
            evidence: Option<Evidence>,
            #[serde(flatten)]
            effort: Effort,
        }
        let Self { answer, haul, evidence, effort, .. } = *self;
        let (line, best_line) =
            if answer == Answer::Yes { (Some(&self.line[..]), None) } else { (None, Some(&self.line[..])) };
        Json { answer, line, best_line, haul, evidence, effort }.serialize(serializer)
    }
}

/// Work done on one thread before more are started, which most questions never need.
const SOLO_WORK: u64 = 2_000_000;
/// Work between two reports of the best haul.
const REPORT_WORK: u64 = 50_000_000;
/// The largest refutation that the checker is asked to repeat.
const REPEATABLE_WORK: u64 = 30_000_000;

/// Finds a line that meets the goal within the mover's turn, or proves that there is none.
pub fn find(game: &Game, goal: Goal, budget: &Budget) -> Found {
    find_in(&Run::on_cells(budget, game.position().cells().len()), game, goal)
}

pub(crate) fn find_in(run: &Run, game: &Game, goal: Goal) -> Found {
    if game.is_over() && game.position().stones_left() > 0 {
        // A lone player whose turn has ended: the position alone would give her a new one.
        let is_met = goal.is_met(game.position(), game.mover());
        let (answer, haul) =
            (if is_met { Answer::Yes } else { Answer::No }, game.position().trough(game.mover()));
        return Found {
            answer,
            line: Vec::new(),
            haul,
            evidence: Some(Evidence::Searched),
            effort: run.effort("counting"),
            proof: None,
        };
    }
    let ring = Ring::new(game);
    let (verdict, method, best) = hunt_on_all_threads(run, &ring, game, &Aim::new(game.position(), goal));

    let cells = if let Some(Verdict::Line(cells)) = &verdict { cells } else { &best.line };
    let mut line = ring.line(cells, game.mover());
    let end = confirm_haul(run, game, &mut line);
    let (answer, evidence, proof) = match verdict {
        Some(Verdict::Line(cells)) if cells.len() == line.len() => {
            assert!(end.meets(goal), "the checker refused a winning line for {}", game.position());
            (
                Answer::Yes,
                Some(Evidence::Checked),
                Some(Proof::of_line(game, Claim::OneTurnWin(goal), line.clone())),
            )
        }
        Some(Verdict::Impossible { work }) => {
            let proof = Proof::of_line(game, Claim::NoOneTurnWin(goal), Vec::new());
            let is_checked = work <= REPEATABLE_WORK && confirm(run, &proof, u64::MAX).is_some();
            (Answer::No, Some(if is_checked { Evidence::Checked } else { Evidence::Searched }), Some(proof))
        }
        _ => (Answer::Unknown, None, None),
    };
    Found { answer, line, haul: end.haul(), evidence, effort: run.effort(method), proof }
}

fn hunt_on_all_threads(
    run: &Run,
    ring: &Ring,
    game: &Game,
    aim: &Aim,
) -> (Option<Verdict>, &'static str, Best) {
    let mut first = Hunt::new(run, ring, game.position(), aim, 0);
    let solo = first.advance(&mut run.meter(), SOLO_WORK);
    if !matches!(solo, Ok(None)) {
        return (solo.ok().flatten(), first.method, first.best().clone());
    }

    let first = Mutex::new(Some(first));
    let best_haul = AtomicU64::new(0);
    let mut results = run.in_parallel(run.threads(), |number| {
        let resumed = if number == 0 { first.lock().expect("no holder panics").take() } else { None };
        let mut hunt = resumed.unwrap_or_else(|| Hunt::new(run, ring, game.position(), aim, number));
        let mut meter = run.meter();
        let verdict = loop {
            match hunt.advance(&mut meter, REPORT_WORK) {
                Ok(None) if best_haul.fetch_max(hunt.best().haul, Relaxed) < hunt.best().haul => {
                    let trough = game.position().trough(game.mover()) + hunt.best().haul;
                    run.budget.monitor.set_note(format!("best haul {trough}"));
                }
                Ok(None) => {}
                end => break end.ok().flatten(),
            }
        };
        if verdict.is_some() {
            run.halt();
        }
        (verdict, hunt.method, hunt.best().clone())
    });
    results.sort_by_key(|(verdict, _, best)| (verdict.is_some(), best.haul));
    results.pop().expect("at least one thread ran")
}
