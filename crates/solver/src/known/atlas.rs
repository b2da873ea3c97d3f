//! The atlases of results/. They hold verdicts and no proofs, so they never settle a question.

use relay_mancala_proof::{Goal, Outcome};
use relay_mancala_rules::{Game, Rules};

use super::start::Start;
use crate::answer::Answer;

/// The surveys of the puzzle as CSV, each with its number of players.
pub static ATLASES: [(usize, &str); 2] = [
    (2, include_str!("../../../../results/atlas.csv")),
    (3, include_str!("../../../../results/atlas-3-players.csv")),
];

/// The columns `one_turn` and `outcome` of a game's row.
fn row(game: &Game) -> Option<(&'static str, &'static str)> {
    let Start { players, holes, stones } = Start::of(game).filter(|_| game.rules() == Rules::default())?;
    let (_, csv) = ATLASES.iter().find(|&&(count, _)| count == players)?;
    let (_, rest) = csv.split_once(&format!("\n{holes},{stones},"))?;
    rest.lines().next()?.split_once(',')
}

pub(super) fn one_turn(game: &Game, goal: Goal) -> Option<Answer> {
    match (row(game)?.0, goal) {
        ("yes", Goal { target: None, strict: false }) => Some(Answer::Yes),
        ("no", Goal { target: None, .. }) => Some(Answer::No),
        _ => None,
    }
}

pub(super) fn outcome(game: &Game) -> Option<Outcome> {
    let (_, word) = row(game)?;
    [Outcome::Win, Outcome::Draw, Outcome::Loss].into_iter().find(|outcome| outcome.to_string() == word)
}
