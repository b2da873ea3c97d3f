//! How full can her trough get in one turn?

use relay_mancala_board::Ring;
use relay_mancala_proof::{Claim, Goal, Proof, ceiling};
use relay_mancala_rules::{Game, Hole};
use relay_mancala_runtime::Run;
use relay_mancala_turn::bank_the_most;
use serde::Serialize;

use crate::{
    answer::{Effort, Evidence},
    checking::{confirm_haul, repeat},
};

/// The answer to [`Question::Most`](crate::Question::Most).
#[derive(Clone, Debug, Serialize)]
pub struct Most {
    /// Her trough after `line`.
    pub most: u64,
    /// The line that banks the most of all that were found.
    pub line: Vec<Hole>,
    /// Whether it is proved that no line banks more.
    pub exact: bool,
    /// What it is proved that her trough cannot exceed.
    pub at_most: u64,
    /// What `exact` rests on. The line is always checked.
    pub evidence: Option<Evidence>,
    /// What the answer cost.
    #[serde(flatten)]
    pub effort: Effort,
    /// The proof of the most or, if that is not exact, that her trough can get this full.
    #[serde(skip)]
    pub proof: Option<Proof>,
}

pub(crate) fn answer(run: &Run, game: &Game, strict: bool) -> Most {
    let (ring, banked) = (&Ring::new(game), game.position().trough(game.mover()));
    let ceiling = ceiling(game) - banked;
    let climb = bank_the_most(run, ring, game, strict, ceiling);

    let mut line = ring.line(&climb.best.line, game.mover());
    let ((end, replayed), at_most) = (confirm_haul(run, game, &mut line), banked + climb.ceiling);
    let (most, exact) = (end.haul(), end.haul() == at_most);
    assert!(most <= at_most, "a line for {} banks more than was thought possible", game.position());
    let reached = Goal { target: Some(most), strict };
    let claim = if exact { Claim::Most { most, strict } } else { Claim::OneTurnWin(reached) };
    // The position of a lone player whose turn has ended would give her a new one.
    let is_stranded = game.is_over() && ring.stones > 0;
    let proof = (!is_stranded).then(|| Proof::of_line(game, claim, line.clone()));
    let by_ceiling = climb.proof_work == 0 && climb.ceiling == ceiling && end.meets(reached);
    let check = |proof| if by_ceiling { Some(replayed) } else { repeat(run, proof, climb.proof_work) };
    let evidence = exact.then(|| Evidence::of(proof.as_ref().and_then(check)));
    Most { most, line, exact, at_most, evidence, effort: Effort::of(run, climb.method), proof }
}
