//! Is there a line that meets the goal in one turn?

use relay_mancala_board::Ring;
use relay_mancala_proof::{Claim, Goal, Proof};
use relay_mancala_rules::{Game, Hole};
use relay_mancala_runtime::Run;
use relay_mancala_turn::{Aim, Verdict, find_line};
use serde::{Serialize, Serializer};

use crate::{
    answer::{Answer, Effort, Evidence, Theorem},
    checking::{confirm_haul, repeat},
};

/// The answer to [`Question::Turn`](crate::Question::Turn).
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
    /// The theorem, if that is the evidence.
    pub reason: Option<Theorem>,
    /// On unknown, the verdict of the atlas if it has one. Its proof is not at hand.
    pub atlas: Option<Answer>,
    /// What the answer cost.
    pub effort: Effort,
    /// The proof of a yes or a no. A theorem that no search could confirm has none.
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
            #[serde(skip_serializing_if = "Option::is_none")]
            reason: Option<Theorem>,
            #[serde(skip_serializing_if = "Option::is_none")]
            atlas: Option<Answer>,
            #[serde(flatten)]
            effort: Effort,
        }
        let Self { answer, haul, evidence, reason, atlas, effort, .. } = *self;
        let (line, best_line) =
            if answer == Answer::Yes { (Some(&self.line[..]), None) } else { (None, Some(&self.line[..])) };
        Json { answer, line, best_line, haul, evidence, reason, atlas, effort }.serialize(serializer)
    }
}

pub(crate) fn answer(run: &Run, game: &Game, goal: Goal) -> Found {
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
            reason: None,
            atlas: None,
            effort: Effort::of(run, "counting"),
            proof: None,
        };
    }
    let ring = Ring::new(game);
    let (verdict, method, best) = find_line(run, &ring, game.position(), &Aim::new(game.position(), goal));

    let cells = if let Some(Verdict::Line(cells)) = &verdict { cells } else { &best.line };
    let mut line = ring.line(cells, game.mover());
    let (end, replayed) = confirm_haul(run, game, &mut line);
    let (answer, evidence, proof) = match verdict {
        Some(Verdict::Line(cells)) if cells.len() == line.len() => {
            assert!(end.meets(goal), "the checker refused a winning line for {}", game.position());
            (
                Answer::Yes,
                Some(Evidence::of(Some(replayed))),
                Some(Proof::of_line(game, Claim::OneTurnWin(goal), line.clone())),
            )
        }
        Some(Verdict::Impossible(refutation)) => {
            let proof = Proof::of_line(game, Claim::NoOneTurnWin(goal), Vec::new());
            (Answer::No, Some(Evidence::of(repeat(run, &proof, refutation.work()))), Some(proof))
        }
        _ => (Answer::Unknown, None, None),
    };
    Found {
        answer,
        line,
        haul: end.haul(),
        evidence,
        reason: None,
        atlas: None,
        effort: Effort::of(run, method),
        proof,
    }
}
