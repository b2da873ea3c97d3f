//! One-turn answers that others have published, each with its source.

use relay_mancala_proof::Goal;
use relay_mancala_rules::{Capture, Game, Preset, Rules};
use relay_mancala_solver::{Answer, Budget, turn};

fn budget() -> Budget {
    Budget { threads: 1, fresh: true, time: std::time::Duration::from_secs(600), ..Budget::default() }
}

fn answer(rules: Rules, players: usize, (holes, stones): (usize, u64), target: Option<u64>) -> Answer {
    let game = Game::start(rules, players, holes, stones).unwrap();
    turn::find(&game, Goal { target, strict: false }, &budget()).answer
}

fn exact_most(rules: Rules, holes: usize, stones: u64) -> u64 {
    let best = turn::most(&Game::start(rules, 2, holes, stones).unwrap(), false, &budget());
    assert!(best.exact, "({holes},{stones})");
    best.most
}

/// Source: the author of the puzzle.
#[test]
fn the_puzzles_own_claims_hold() {
    for board in [(6, 4), (25, 53)] {
        assert_eq!(answer(Rules::default(), 2, board, None), Answer::Yes, "{board:?}");
    }
    for board in (2..=25).map(|n| (n, n as u64)).chain([(24, 48), (25, 50), (25, 51), (25, 52)]) {
        assert_eq!(answer(Rules::default(), 2, board, None), Answer::No, "{board:?}");
    }
}

/// Source: the classic puzzle Tchuka Ruma.
#[test]
fn tchuka_ruma_has_one_solution() {
    let game = Game::start(Preset::Tchuka.rules(), 1, 4, 2).unwrap();
    let line = turn::find(&game, Goal::default(), &budget()).line;
    assert_eq!(line.iter().map(|hole| hole.number).collect::<Vec<_>>(), [3, 4, 3, 4, 2, 4]);
    assert_eq!(turn::count(&game, Goal::default(), &budget()).count, Some(1));
}

/// Source: OEIS A007780.
#[test]
fn tchuka_with_two_holes_is_lost_for_the_listed_stones() {
    let is_lost = |&stones: &u64| answer(Preset::Tchuka.rules(), 1, (2, stones), None) == Answer::No;
    assert_eq!((1..=30).filter(is_lost).collect::<Vec<_>>(), [1, 2, 3, 6, 9, 11, 18, 20, 27, 30]);
}

/// Source: Donkers, de Voogt and Uiterwijk (2000), as quoted by VavanZaa/congklak-engine.
#[test]
fn a_dakon_opening_leaves_less_than_a_hole_of_stones() {
    for n in 2..=18 {
        let found = answer(Preset::Dakon.rules(), 2, (n as usize, n), Some(2 * n * n - n + 1));
        assert_eq!(found, if n == 3 { Answer::No } else { Answer::Yes }, "N = {n}");
    }
}

/// The dive stalls a stone or more short here.
#[test]
fn a_ripple_drains_a_dakon_board_beyond_the_published_ones() {
    assert_eq!(answer(Preset::Dakon.rules(), 2, (22, 22), Some(947)), Answer::Yes);
}

/// Source: runs of patcoston/Congkak, which leaves open whether 96 is the most.
#[test]
fn the_best_congkak_openings_bank_70_and_96() {
    let rules = Rules { capture: Capture::Occupied, ..Preset::Dakon.rules() };
    assert_eq!([6, 7].map(|n| exact_most(rules, n, n as u64)), [70, 96]);
}

/// Source: runs of k-gerner/Game-Pigeon-Solvers.
#[test]
fn the_best_avalanche_openings_match() {
    assert_eq!([1, 2, 3, 4].map(|stones| exact_most(Preset::Avalanche.rules(), 6, stones)), [3, 9, 10, 43]);
}

#[test]
fn the_beam_wins_with_few_stones_on_a_long_board() {
    let budget = Budget { threads: 1, fresh: true, ..Budget::default() };
    for (holes, stones) in [(26, 4), (60, 9)] {
        let found =
            turn::find(&Game::start(Rules::default(), 2, holes, stones).unwrap(), Goal::default(), &budget);
        assert_eq!((found.answer, found.effort.method), (Answer::Yes, "beam"), "({holes},{stones})");
    }
}
