//! Theorem 1: the game always ends.

use relay_mancala_rules::{Game, Player, Position, Rules};

use crate::play::successors;

/// The stones in holes, and the sum of their distances to the next trough.
fn measure(position: &Position) -> (u64, u64) {
    let sides = position.seats().map(|player| position.side(player));
    let distances = sides.flat_map(|side| side.iter().rev().zip(1..).map(|(pile, distance)| pile * distance));
    (position.stones_left(), distances.sum())
}

#[test]
fn every_move_lowers_the_measure_under_every_rule_set() {
    let mut random = fastrand::Rng::with_seed(1);
    for players in 1..=4 {
        for rules in Rules::all(players) {
            for _ in 0..300 {
                let (holes, most) = (random.usize(1..=5), [1, 3, 40][random.usize(..3)]);
                let cells = (0..players * (holes + 1)).map(|_| random.u64(0..=most)).collect();
                let position = Position::from_cells(holes, cells, Player::new(random.usize(..players)));
                let game = Game::new(rules, position.unwrap()).unwrap();
                assert_eq!(game.is_over(), game.moves().next().is_none(), "{game:?}");
                for (next, _) in successors(&game) {
                    assert!(measure(next.position()) < measure(game.position()), "{game:?} to {next:?}");
                }
            }
        }
    }
}
