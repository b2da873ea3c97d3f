//! The proof files of results/, which are believed only once the checker has accepted them again.

use include_dir::{Dir, include_dir};
use relay_mancala_proof::{Claim, Goal, Outcome, Proof};
use relay_mancala_rules::{Game, Hole};
use relay_mancala_runtime::Run;

use super::start::Start;
use crate::checking::{Checked, recheck};

static FOLDERS: [Dir; 2] = [
    include_dir!("$CARGO_MANIFEST_DIR/../../results/records"),
    include_dir!("$CARGO_MANIFEST_DIR/../../results/dakon"),
];

/// The records of a game, unchecked. A file's name begins with its board, so no other is read.
fn about(game: &Game) -> impl Iterator<Item = Proof> {
    let files = Start::of(game).into_iter().flat_map(|Start { holes, stones, .. }| {
        let board = format!("{holes}x{stones}");
        FOLDERS.iter().flat_map(Dir::files).filter(move |file| {
            file.path().to_str().and_then(|name| name.split(['.', '-']).next()) == Some(&board)
        })
    });
    let proofs = files.filter_map(|file| Proof::read(file.contents()).ok());
    proofs.filter(|proof| {
        proof.hero.is_none() && proof.rules == game.rules() && proof.position == *game.position()
    })
}

/// A recorded line that the checker has accepted.
pub(super) struct Line {
    pub(super) proof: Proof,
    /// The game after it.
    pub(super) end: Game,
    pub(super) checked: Checked,
}

/// A recorded line, up to the move that first meets the goal.
pub(super) fn line(run: &Run, game: &Game, goal: Goal) -> Option<Line> {
    about(game).find_map(|record| {
        let (moves, end) = until_met(game, &record.line, goal)?;
        let proof = Proof::of_line(game, Claim::OneTurnWin(goal), moves.to_vec());
        Some(Line { checked: recheck(run, &proof)?, proof, end })
    })
}

fn until_met<'a>(start: &Game, line: &'a [Hole], goal: Goal) -> Option<(&'a [Hole], Game)> {
    let (mut game, mut moves) = (start.clone(), 0);
    while !goal.is_met(game.position(), start.mover()) {
        game.play(*line.get(moves)?).ok()?;
        moves += 1;
    }
    Some((&line[..moves], game))
}

/// A recorded proof of who wins the game.
pub(super) fn outcome(run: &Run, game: &Game) -> Option<(Outcome, Proof, Checked)> {
    about(game).find_map(|proof| {
        let Claim::Outcome { outcome } = proof.claim else { return None };
        recheck(run, &proof).map(|checked| (outcome, proof, checked))
    })
}
