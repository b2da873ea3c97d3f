//! Which line meets the goal in the fewest moves?

use relay_mancala_board::Ring;
use relay_mancala_proof::{Claim, Goal, Proof};
use relay_mancala_rules::Game;
use relay_mancala_runtime::Run;
use relay_mancala_turn::{Aim, Cut, shorten};
use serde::Serialize;

use super::find::Found;
use crate::{
    answer::{Answer, Effort, Evidence},
    checking::{confirm_haul, repeat},
};

/// The answer to [`Question::Shortest`](crate::Question::Shortest).
#[derive(Clone, Debug, Serialize)]
pub struct Shortest {
    /// Whether there is a line and, if so, the shortest one found.
    #[serde(flatten)]
    pub found: Found,
    /// Whether it is proved that no line is shorter, or that there is none.
    pub exact: bool,
}

/// `found` says whether there is any line.
pub(crate) fn answer(run: &Run, game: &Game, goal: Goal, mut found: Found) -> Shortest {
    if found.answer != Answer::Yes || found.proof.is_none() {
        return Shortest { exact: found.answer != Answer::Unknown, found };
    }
    let (ring, aim, moves) = (&Ring::new(game), Aim::new(game.position(), goal), found.line.len());
    let none_shorter = shorten(run, ring, game.position(), &aim, moves, &mut |cells| {
        let mut line = ring.line(cells, game.mover());
        let (end, _) = confirm_haul(run, game, &mut line);
        (line.len() == cells.len()).ok_or(Cut)?;
        assert!(end.meets(goal), "the checker refused a winning line for {}", game.position());
        (found.line, found.haul, found.effort.method) = (line, end.haul(), "beam");
        Ok(())
    });
    let exact = none_shorter.is_ok();
    let proof = Proof::of_line(
        game,
        if exact { Claim::Shortest(goal) } else { Claim::OneTurnWin(goal) },
        found.line.clone(),
    );
    if let Ok(refutation) = none_shorter {
        found.evidence = Some(Evidence::of(repeat(run, &proof, refutation.work())));
    }
    let effort = Effort::of(run, if exact { "listing" } else { found.effort.method });
    Shortest { found: Found { proof: Some(proof), effort, ..found }, exact }
}
