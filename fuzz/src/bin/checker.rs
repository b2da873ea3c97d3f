//! On a tiny board, whatever the checker accepts is true, as trying every line shows.
#![no_main]

use std::collections::HashMap;

use relay_mancala_proof::{Allowance, Claim, Goal, Outcome, Proof, Strategy, Verified, verify};
use relay_mancala_rules::{Game, Hole, Landing, Player, Position, Rules};

const MAX_STONES_IN_HOLES: u64 = 5;

/// The fuzzer's bytes, as a source of choices.
struct Choices<'a>(std::slice::Iter<'a, u8>);

impl Choices<'_> {
    fn below(&mut self, bound: usize) -> usize {
        self.0.next().map_or(0, |&byte| usize::from(byte) % bound)
    }

    fn game(&mut self) -> Option<Game> {
        let (players, holes) = (1 + self.below(3), 1 + self.below(3));
        let all_rules = Rules::all(players);
        let cells = (0..players * (holes + 1)).map(|_| self.below(5) as u64).collect();
        let position = Position::from_cells(holes, cells, Player::new(self.below(players))).ok()?;
        let game = Game::new(all_rules[self.below(all_rules.len())], position).ok()?;
        (game.position().stones_left() <= MAX_STONES_IN_HOLES).then_some(game)
    }

    fn claim(&mut self) -> Claim {
        let (number, strict) = (self.below(12), self.below(2) == 1);
        let goal = Goal { target: (self.below(2) == 1).then_some(number as u64), strict };
        match self.below(7) {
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
    fn line(&mut self, game: &Game, length: usize) -> Vec<Hole> {
        let mut game = game.clone();
        let step = |_| {
            let moves: Vec<Hole> = game.moves().collect();
            let hole = *moves.get(self.below(moves.len().max(1)))?;
            game.play(hole).ok().map(|_| hole)
        };
        (0..length).map_while(step).collect()
    }

    fn fill(&mut self, game: &Game, strategy: &mut Strategy) {
        if !strategy.contains_key(game.position()) {
            let length = 1 + self.below(8) / 7;
            strategy.insert(game.position().clone(), self.line(game, length));
            children(game).for_each(|(next, ..)| self.fill(&next, strategy));
        }
    }
}

fn children(game: &Game) -> impl Iterator<Item = (Game, bool, Landing)> {
    game.moves().map(|hole| {
        let mut next = game.clone();
        let played = next.play(hole).unwrap();
        (next, played.again, played.landing)
    })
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

fn final_lead(game: &Game, hero: Player, known: &mut HashMap<Game, i64>) -> i64 {
    if let Some(&lead) = known.get(game) {
        return lead;
    }
    let leads = children(game).map(|(next, ..)| final_lead(&next, hero, known));
    let best = if game.mover() == hero { leads.max() } else { leads.min() };
    *known.entry(game.clone()).or_insert(best.unwrap_or(game.position().lead(hero)))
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
    let mut proof = Proof::of_line(&game, choices.claim(), Vec::new());
    match (proof.claim, choices.below(7)) {
        (Claim::Outcome { .. } | Claim::Margin { .. } | Claim::MarginAtLeast { .. }, sides) => {
            choices.fill(&game, &mut proof.strategy);
            proof.strategy.retain(|position, _| sides % 2 == 0 || position.mover() == game.mover());
        }
        (Claim::NoOneTurnWin(_), _) => {}
        (_, length) => proof.line = choices.line(&game, length),
    }
    let holds = verify(&proof, &Allowance::default()) == Ok(Verified::Wholly);
    if holds || matches!(proof.claim, Claim::NoOneTurnWin(_)) {
        assert_eq!(holds, is_true(&game, &proof), "{proof:?}");
    }
});
