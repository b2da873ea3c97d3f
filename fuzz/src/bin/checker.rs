//! On a tiny board, whatever the checker accepts is true, as trying every line shows.
#![no_main]

use std::collections::HashMap;

use relay_mancala_fuzz::{Choices, children, final_lead};
use relay_mancala_proof::{Allowance, Claim, Goal, Outcome, Proof, Strategy, Verified, verify};
use relay_mancala_rules::{Game, Hole, Landing, Position};

fn claim(choices: &mut Choices) -> Claim {
    let (number, strict) = (choices.below(12), choices.below(2) == 1);
    let goal = Goal { target: (choices.below(2) == 1).then_some(number as u64), strict };
    match choices.below(7) {
        0 => Claim::OneTurnWin(goal),
        1 => Claim::NoOneTurnWin(goal),
        2 => Claim::Shortest(goal),
        3 => Claim::Most { most: number as u64, strict },
        4 => Claim::Outcome { outcome: Outcome::of_margin(number as i64 % 3 - 1) },
        5 => Claim::MarginAtLeast { margin: number as i64 - 6 },
        _ => Claim::Margin { margin: number as i64 - 6 },
    }
}

/// Legal moves that pay no heed to whose turn it is.
fn line(choices: &mut Choices, game: &Game, length: usize) -> Vec<Hole> {
    let mut game = game.clone();
    let step = |_| {
        let moves: Vec<Hole> = game.moves().collect();
        let hole = *moves.get(choices.below(moves.len().max(1)))?;
        game.play(hole).ok().map(|_| hole)
    };
    (0..length).map_while(step).collect()
}

fn fill(choices: &mut Choices, game: &Game, strategy: &mut Strategy) {
    if !strategy.contains_key(game.position()) {
        let length = 1 + choices.below(8) / 7;
        strategy.insert(game.position().clone(), line(choices, game, length));
        children(game).for_each(|(next, ..)| fill(choices, &next, strategy));
    }
}

/// Where each line of this turn ends, with its length.
fn line_ends(game: &Game, strict: bool) -> Vec<(Position, usize)> {
    let mut ends = vec![(game.position().clone(), 0)];
    for (next, again, landing) in children(game) {
        if again {
            ends.extend(line_ends(&next, strict).into_iter().map(|(end, moves)| (end, moves + 1)));
        } else if !strict || landing == Landing::OwnTrough {
            ends.push((next.position().clone(), 1));
        }
    }
    ends
}

fn is_true(game: &Game, proof: &Proof) -> bool {
    let hero = game.mover();
    let fewest = |goal: Goal| {
        let ends = line_ends(game, goal.strict).into_iter();
        ends.filter(|(end, _)| goal.is_met(end, hero)).map(|(_, moves)| moves).min()
    };
    let margin = || final_lead(game, hero, &mut HashMap::new());
    match proof.claim {
        Claim::OneTurnWin(goal) => fewest(goal).is_some(),
        Claim::NoOneTurnWin(goal) => fewest(goal).is_none(),
        Claim::Shortest(goal) => fewest(goal) == Some(proof.line.len()),
        Claim::Most { most, strict } => {
            line_ends(game, strict).iter().map(|(end, _)| end.trough(hero)).max() == Some(most)
        }
        Claim::Outcome { outcome } => Outcome::of_margin(margin()) == outcome,
        Claim::Margin { margin: claimed } => margin() == claimed,
        Claim::MarginAtLeast { margin: claimed } => margin() >= claimed,
        _ => unreachable!("no other claim is made"),
    }
}

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let mut choices = Choices(bytes.iter());
    let Some(game) = choices.game() else { return };
    let mut proof = Proof::of_line(&game, claim(&mut choices), Vec::new());
    match (proof.claim, choices.below(7)) {
        (Claim::Outcome { .. } | Claim::Margin { .. } | Claim::MarginAtLeast { .. }, sides) => {
            fill(&mut choices, &game, &mut proof.strategy);
            proof.strategy.retain(|position, _| sides % 2 == 0 || position.mover() == game.mover());
        }
        (Claim::NoOneTurnWin(_), _) => {}
        (_, length) => proof.line = line(&mut choices, &game, length),
    }
    let holds = verify(&proof, &Allowance::default()) == Ok(Verified::Wholly);
    if holds || matches!(proof.claim, Claim::NoOneTurnWin(_)) {
        assert_eq!(holds, is_true(&game, &proof), "{proof:?}");
    }
});
