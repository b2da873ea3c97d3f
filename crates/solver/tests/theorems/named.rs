//! The solver names a theorem only where it holds.

use relay_mancala_proof::Goal;
use relay_mancala_rules::{Game, Preset, Rules};
use relay_mancala_solver::{Answer, Budget, Evidence, turn, verify};

use crate::play::{named, search_wins, start};

#[test]
fn no_board_with_a_named_theorem_has_a_win() {
    let (budget, mut numbers) = (Budget::default(), Vec::new());
    for (players, holes) in (2..=6).flat_map(|players| (1..=4).map(move |holes| (players, holes))) {
        for stones in 1..=140 {
            let game = start(players, holes, stones);
            let Some(number) = named(&game) else { continue };
            assert!(!search_wins(&game), "{players} {holes} {stones}");
            let found = turn::find(&game, Goal::default(), &budget);
            assert_eq!((found.answer, found.evidence), (Answer::No, Some(Evidence::Theorem)));
            verify(&found.proof.unwrap(), &budget).unwrap();
            numbers.push(number);
        }
    }
    numbers.sort_unstable();
    numbers.dedup();
    assert_eq!(numbers, ["2", "3", "4", "4a", "5", "6"]);
}

#[test]
fn few_stones_are_named_from_their_thresholds_on() {
    for (stones, least) in [(1, 16), (2, 44), (3, 161)] {
        assert_eq!([least - 1, least].map(|holes| named(&start(3, holes, stones))), [None, Some("6")]);
    }
}

#[test]
fn no_theorem_speaks_of_other_rules_positions_or_goals() {
    let puzzle = |text: &str| Game::new(Rules::default(), text.parse().unwrap()).unwrap();
    assert_eq!(named(&puzzle("3,3,3:0/3,3,3:0")), Some("2"));
    let avalanche = Game::start(Preset::Avalanche.rules(), 2, 3, 3).unwrap();
    for game in [avalanche, start(1, 3, 3), puzzle("3,3,3:20/3,3,3:0"), puzzle("3,3,3:0/3,3,2:0")] {
        assert_eq!(named(&game), None, "{game:?}");
    }
    let one_stone = Goal { target: Some(1), strict: false };
    assert_eq!(turn::find(&start(2, 3, 3), one_stone, &Budget::default()).answer, Answer::Yes);
}
