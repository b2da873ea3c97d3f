//! Holds the game solver to a plain minimax.

use std::collections::HashMap;

use fastrand::Rng;
use relay_mancala_proof::Outcome;
use relay_mancala_rules::{Game, Player, Position};

use super::{Proving, margin, moves, outcome};
use crate::{Budget, Evidence, board::tests::random_game};

/// The final lead of `hero` by plain sowing and no pruning. `known` must serve one rule set and hero.
pub(super) fn minimax(game: &Game, hero: Player, known: &mut HashMap<Position, i64>) -> i64 {
    if let Some(&value) = known.get(game.position()) {
        return value;
    }
    let values = game.moves().map(|hole| {
        let mut next = game.clone();
        next.play(hole).unwrap();
        minimax(&next, hero, known)
    });
    let value =
        if game.mover() == hero { values.max() } else { values.min() }.unwrap_or(game.position().lead(hero));
    known.insert(game.position().clone(), value);
    value
}

#[test]
fn margins_outcomes_and_moves_agree_with_minimax() {
    let mut rng = Rng::with_seed(3);
    let default = Budget::default();
    let shapes = [
        (2, 1, 600),
        (2, 2, 24),
        (2, 3, 14),
        (2, 4, 9),
        (2, 9, 4),
        (2, 17, 3),
        (2, 40, 2),
        (3, 1, 24),
        (3, 2, 8),
        (4, 1, 10),
        (8, 1, 5),
    ];
    for round in 0..300 {
        let (players, holes, most_stones) = shapes[round % shapes.len()];
        let stones = rng.u64(most_stones / 2..=most_stones);
        let game = random_game(&mut rng, players, holes, stones);
        let budget = Budget { threads: 1 + round % 3, ..default.clone() };
        let (hero, mut known) = (game.mover(), HashMap::new());
        let expected = minimax(&game, hero, &mut known);

        let found = margin(&game, Proving::IfPossible, &budget).unwrap();
        assert_eq!((found.margin, found.evidence), (Some(expected), Some(Evidence::Checked)), "{game:?}");
        let solved = outcome(&game, &budget);
        assert_eq!(
            (solved.outcome, solved.evidence),
            (Some(Outcome::of_margin(expected)), Some(Evidence::Checked)),
            "{game:?}"
        );

        let all = moves(&game, &budget);
        assert!(all.exact && all.moves.iter().map(|value| value.hole).eq(game.moves()));
        for value in all.moves {
            let mut next = game.clone();
            assert_eq!(value.again, next.play(value.hole).unwrap().again);
            assert_eq!(value.margin, Some(minimax(&next, hero, &mut known)), "{game:?} {}", value.hole);
            assert!(all.best != Some(value.hole) || value.margin == Some(expected));
        }
    }
}
