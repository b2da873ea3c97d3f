//! Margins that other programs have computed. The slow ones are in the benchmark.

use std::collections::HashMap;

use relay_mancala_proof::Outcome;
use relay_mancala_rules::{Capture, Game, Preset, Rules};
use relay_mancala_solver::{
    Budget, Query, Question, Solver,
    game::{Proving, margin},
    verify,
};
use relay_mancala_testing::{minimax, random_game};

/// Asserts the margins of a board with 1, 2, ... stones a hole.
fn assert_row(rules: Rules, players: usize, holes: usize, expected: &[i64]) {
    let found = (1..=expected.len() as u64).map(|stones| {
        let game = Game::start(rules, players, holes, stones).unwrap();
        margin(&game, Proving::IfCheap, &Budget::default()).unwrap().margin.unwrap()
    });
    assert_eq!(found.collect::<Vec<_>>(), expected, "{players} players, {holes} holes, {rules:?}");
}

/// From a plain alpha-beta search in C++.
#[test]
fn the_puzzle() {
    let rows: [&[i64]; 6] = [
        &[0, 2, 0, 0, 2, 0],
        &[2, 0, 2, 2, 0, -2],
        &[2, 4, 2, 6, 8, 8],
        &[2, 4, 10, 2, 16, 16],
        &[2, 6, 10, 18, 4],
        &[4, 12, 18, 24],
    ];
    (1..).zip(rows).for_each(|(holes, row)| assert_row(Rules::default(), 2, holes, row));
}

/// From a plain minimax in Python.
#[test]
fn the_puzzle_against_a_coalition() {
    assert_row(Rules::default(), 3, 1, &[0, 1, 0, -1, 0, -2]);
    assert_row(Rules::default(), 3, 2, &[1, 0, 4]);
    assert_row(Rules::default(), 4, 1, &[0, -1, -1]);
}

/// From runs of LifesLight/CMancala.
#[test]
fn avalanche_and_kalah() {
    assert_row(Preset::Avalanche.rules(), 2, 6, &[2, 8, 14, 42]);
    assert_row(Preset::Kalah.rules(), 2, 6, &[2, 6, 2]);
}

/// From runs of girving/kalah (Irving, Donkers and Uiterwijk, 2000).
#[test]
fn kalah_with_captures_facing_an_empty_hole() {
    let rules = Rules { capture: Capture::Always, ..Preset::Kalah.rules() };
    assert_row(rules, 2, 6, &[2, 10, 2]);
    assert_row(rules, 2, 3, &[0, 4, 2, 2, 6, -10]);
}

#[test]
fn a_player_who_is_not_to_move_has_the_margin_of_plain_minimax() {
    let (mut rng, budget) = (fastrand::Rng::with_seed(18), Budget { threads: 1, ..Budget::default() });
    for round in 0..150 {
        let game = random_game(&mut rng, 2 + round % 3, 2, 6);
        let hero = game.position().after(game.mover());
        let expected = minimax(&game, hero, &mut HashMap::new());
        let ask = |question| {
            let query = Query::new(game.clone(), question).unwrap().for_player(hero).unwrap();
            let report = Solver::new(&budget).ask(&query, &budget);
            verify(report.proof().unwrap(), &budget).unwrap();
            serde_json::to_value(report).unwrap()
        };
        assert_eq!(ask(Question::Margin { proving: Proving::IfPossible })["margin"], expected, "{game:?}");
        assert_eq!(ask(Question::Outcome)["outcome"], Outcome::of_margin(expected).to_string(), "{game:?}");
    }
}
