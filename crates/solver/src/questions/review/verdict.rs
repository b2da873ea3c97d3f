//! Where a game turned, in one sentence.

use relay_mancala_proof::Outcome;
use relay_mancala_rules::{Player, Position};

use super::cost::MoveCost;

fn name(player: Player) -> char {
    player.letter().to_ascii_uppercase()
}

pub(super) fn of(moves: &[MoveCost], start: &Position) -> String {
    let Some(first) = moves.first() else { return "There is no move to review.".into() };
    let numbers =
        |changed| (1..=moves.len()).filter(move |number| moves[number - 1].changed_outcome == changed);
    let (changes, open) = (numbers(Some(true)).count(), numbers(None).count());
    let unknown =
        format!("whether {} changed the outcome", count_moves(open, if changes > 0 { "other " } else { "" }));

    let Some(last) = numbers(Some(true)).next_back() else {
        return match first.before.outcome {
            _ if open > 0 => format!("Unknown where the game turned: it is not proved {unknown}."),
            _ if start.players() > 2 => "No move changed the outcome for the player who made it.".into(),
            None => "No move changed the outcome.".into(),
            Some(outcome) => {
                let standing = match outcome {
                    Outcome::Win => format!("{} was winning", name(first.player)),
                    Outcome::Draw => "Best play was a draw".into(),
                    Outcome::Loss => format!("{} was winning", name(start.after(first.player))),
                };
                format!("{standing} throughout: no move changed the outcome.")
            }
        };
    };
    let mut sentence = turning_point(last, &moves[last - 1]);
    if changes > 1 {
        sentence += &format!("; {} changed the outcome too", count_moves(changes - 1, "earlier "));
    }
    if open > 0 {
        sentence += &format!("; it is not proved {unknown}");
    }
    sentence + "."
}

fn turning_point(number: usize, cost: &MoveCost) -> String {
    let had = if cost.before.low > 0 { "was winning" } else { "could hold a draw" };
    let left = match cost.after.outcome {
        Some(Outcome::Loss) => "she was losing",
        Some(Outcome::Draw) => "she could only draw",
        _ => "she could not force a win",
    };
    format!("{} {had} until move {number}, after which {left}", name(cost.player))
}

fn count_moves(count: usize, kind: &str) -> String {
    format!("{count} {kind}move{}", if count == 1 { "" } else { "s" })
}
