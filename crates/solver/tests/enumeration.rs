//! Holds the census, the most, the shortest line and the count to the checker's plain enumeration.

use fastrand::Rng;
use relay_mancala_proof::{Allowance, Goal, Verified, ceiling, count_lines, turn_figures, verify};
use relay_mancala_rules::{Game, Rules};
use relay_mancala_solver::{Answer, Budget, census::census, turn};
use relay_mancala_testing::random_game;

/// Games whose turn the plain rules can list quickly, on every kind of board.
fn small_games(seed: u64, rounds: usize) -> impl Iterator<Item = (Game, bool)> {
    let mut rng = Rng::with_seed(seed);
    let games = (0..rounds).map(move |round| {
        let players = [2, 2, 1, 3, 2, rng.usize(4..=8)][round % 6];
        let (holes, stones) = match round % 10 {
            0 => (1, rng.u64(200..100_000)),
            1 => (rng.usize(16..24), rng.u64(1..40)),
            _ => (rng.usize(1..7), rng.u64(1..45)),
        };
        (random_game(&mut rng, players, holes, stones), rng.bool())
    });
    let quickly = Allowance { generated_moves: 10_000, ..Allowance::default() };
    games.filter(move |(game, strict)| turn_figures(game, *strict, &quickly).is_ok())
}

#[test]
fn every_question_agrees_with_plain_enumeration() {
    let (budget, unlimited) = (Budget::default(), Allowance::default());
    let mut wins = 0;
    for (game, strict) in small_games(1, 1000) {
        let plain = turn_figures(&game, strict, &unlimited).unwrap();
        let goal = Goal { target: None, strict };
        let listed = census(&game, strict, &budget, None);
        assert_eq!(
            (listed.positions, listed.winnable, listed.most, listed.dead_ends, listed.shortest_win),
            (plain.positions, plain.winnable, plain.most, plain.dead_ends, plain.shortest_win),
            "{game:?}"
        );

        assert!(plain.most <= ceiling(&game), "{game:?}");
        let most = turn::most(&game, strict, &budget);
        assert_eq!((most.most, most.exact), (plain.most, true), "{game:?}");
        assert_eq!(verify(&most.proof.unwrap(), &unlimited), Ok(Verified::Wholly));

        let shortest = turn::shortest(&game, goal, &budget);
        let moves = (shortest.found.answer == Answer::Yes).then_some(shortest.found.line.len() as u64);
        assert_eq!((moves, shortest.exact), (plain.shortest_win, true), "{game:?}");
        wins += usize::from(moves > Some(2));

        for goal in [goal, Goal { target: Some(plain.most.saturating_sub(2)), strict }] {
            assert_eq!(turn::count(&game, goal, &budget).count, count_lines(&game, goal, &unlimited).ok());
        }
    }
    assert!(wins > 20, "only {wins} games had a win worth the name");
}

#[test]
fn the_list_gives_each_position_once_with_its_own_verdict() {
    let budget = Budget::default();
    for (game, strict) in small_games(2, 120) {
        let mut seen = hashbrown::HashSet::new();
        let mut check = |position: &relay_mancala_rules::Position, winnable| {
            assert!(seen.insert(position.clone()));
            let later = Game::new(game.rules(), position.clone()).unwrap();
            let plain = turn_figures(&later, strict, &Allowance::default()).unwrap();
            assert_eq!(winnable, plain.shortest_win.is_some(), "{position} after {game:?}");
        };
        let listed = census(&game, strict, &budget, Some(&mut check));
        assert_eq!(seen.len() as u64, listed.positions);
        assert!(seen.contains(game.position()));
    }
}

#[test]
fn threads_change_no_figure() {
    let game = Game::start(Rules::default(), 2, 7, 4).unwrap();
    let figures = |threads| {
        let budget = Budget { threads, ..Budget::default() };
        let listed = census(&game, false, &budget, None);
        let lines = turn::count(&game, Goal::default(), &budget).count;
        (listed.by_stones_left, listed.most, listed.dead_ends, listed.shortest_win, lines.unwrap())
    };
    assert_eq!(figures(1), figures(5));
}

#[test]
fn a_full_memory_ends_with_what_was_counted() {
    let budget = Budget { memory: 8 << 20, ..Budget::default() };
    let game = Game::start(Rules::default(), 2, 12, 9).unwrap();
    let listed = census(&game, false, &budget, Some(&mut |_, _| panic!("open verdicts were listed")));
    assert_eq!((listed.exact, listed.status, listed.evidence), (false, "unknown", None));
    assert!(listed.positions > 1000 && listed.most > 5);
    assert_eq!(turn::count(&game, Goal::default(), &budget).count, None);

    let shortest = turn::shortest(&game, Goal::default(), &budget);
    assert_eq!((shortest.found.answer, shortest.exact), (Answer::Yes, false));
}
