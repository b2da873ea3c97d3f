//! Reviews of random games, held to plain minimax.

use std::{assert_matches, collections::HashMap, time::Duration};

use fastrand::Rng;
use relay_mancala_rules::{Game, Hole, Preset, Rules};
use relay_mancala_solver::{
    BadQuery, Budget, Query, Question,
    game::{BadLine, Review, review},
};
use relay_mancala_testing::{minimax, random_game};

fn random_line(rng: &mut Rng, start: &Game, most_moves: usize) -> Vec<Hole> {
    let mut game = start.clone();
    let next = |_| {
        let hole = rng.choice(game.moves().collect::<Vec<_>>())?;
        game.play(hole).ok().map(|_| hole)
    };
    (0..most_moves).map_while(next).collect()
}

fn after(game: &Game, line: &[Hole]) -> Game {
    let mut game = game.clone();
    line.iter().for_each(|&hole| _ = game.play(hole).unwrap());
    game
}

fn line(text: &str) -> Vec<Hole> {
    text.split_whitespace().map(|name| name.parse().unwrap()).collect()
}

/// Asserts that all that a review states is so, by the margins that `margin` gives for a game and a mover.
fn assert_true(start: &Game, review: &Review, mut margin: impl FnMut(&Game, usize) -> i64) {
    let mut game = start.clone();
    for (index, cost) in review.moves.iter().enumerate() {
        let mut worth = |line: &[Hole]| margin(&after(&game, line), index);
        let (before, later) = (worth(&[]), worth(&[cost.hole]));
        let about = format!("{cost:?} in {game:?}");
        assert_eq!(cost.player, game.mover());
        assert!((cost.before.low..=cost.before.high).contains(&before), "{about}");
        assert!((cost.after.low..=cost.after.high).contains(&later), "{about}");
        assert!((cost.loss_low..=cost.loss_high).contains(&(before - later)), "{about}");
        assert!(cost.loss.is_none_or(|loss| loss == before - later), "{about}");
        assert!(cost.best.is_none_or(|best| worth(&[best]) == before), "{about}");
        assert!(cost.changed_outcome.is_none_or(|changed| changed == (before.signum() != later.signum())));
        assert!(cost.better.is_empty() || worth(&cost.better) > later, "{about}");
        if review.exact {
            assert!(cost.loss.is_some() && cost.best.is_some() && cost.changed_outcome.is_some(), "{about}");
            assert_eq!(cost.better.is_empty(), before == later, "{about}");
            assert_eq!(worth(&cost.better), before, "{about}");
        }
        game.play(cost.hole).unwrap();
    }
}

fn assert_agrees_with_minimax(start: &Game, review: &Review) {
    let mut known = vec![HashMap::new(); start.position().players()];
    assert_true(start, review, |game, index| {
        let hero = review.moves[index].player;
        minimax(game, hero, &mut known[hero.seat()])
    });
}

#[test]
fn each_loss_is_that_of_minimax_under_every_rule_set() {
    let (mut rng, budget) = (Rng::with_seed(19), Budget { threads: 1, ..Budget::default() });
    let mut mistakes = 0;
    for (players, holes, stones) in
        [(2, 2, 16), (2, 3, 12), (2, 4, 8), (2, 40, 2), (3, 1, 20), (3, 2, 8), (4, 1, 9)]
    {
        for (round, rules) in Rules::all(players).into_iter().enumerate() {
            let start =
                Game::new(rules, random_game(&mut rng, players, holes, stones).position().clone()).unwrap();
            let line = random_line(&mut rng, &start, if round % 3 == 0 { 3 } else { 60 });
            let review = review(&start, &line, &budget).unwrap();
            assert!(review.exact && review.moves.iter().map(|cost| cost.hole).eq(line), "{start:?}");
            assert_agrees_with_minimax(&start, &review);
            mistakes += review.moves.iter().filter(|cost| cost.changed_outcome == Some(true)).count();
        }
    }
    assert!(mistakes > 50, "only {mistakes} moves changed an outcome");
}

#[test]
fn a_review_that_is_cut_short_states_only_what_is_so() {
    let mut rng = Rng::with_seed(20);
    let start = Game::start(Preset::Kalah.rules(), 2, 4, 4).unwrap();
    let budget = Budget { threads: 1, ..Budget::default() };
    let solver = relay_mancala_solver::Solver::new(&budget);
    let mut cut_short = 0;
    for micros in [0, 0, 300, 1000, 3000, 10_000] {
        let line = random_line(&mut rng, &start, 60);
        let review =
            review(&start, &line, &Budget { time: Duration::from_micros(micros), ..budget.clone() }).unwrap();
        cut_short += usize::from(!review.exact);
        assert_true(&start, &review, |game, index| {
            let query = Query::new(game.clone(), Question::Margin { proving: Default::default() }).unwrap();
            let found: relay_mancala_solver::game::Margin = solver.ask(&query, &budget).try_into().unwrap();
            found.margin.unwrap() * if game.mover() == review.moves[index].player { 1 } else { -1 }
        });
    }
    assert!(cut_short >= 2);
}

#[test]
fn the_verdict_names_the_last_move_that_changed_the_outcome() {
    let start = Game::start(Preset::Kalah.rules(), 2, 6, 2).unwrap();
    let verdict = |text| review(&start, &line(text), &Budget::default()).unwrap().verdict;
    assert_eq!(verdict(""), "There is no move to review.");
    assert_eq!(verdict("a5"), "A was winning throughout: no move changed the outcome.");
    assert_eq!(verdict("a6"), "A was winning until move 1, after which she could only draw.");
    assert_eq!(verdict("a1"), "A was winning until move 1, after which she was losing.");
}

#[test]
fn a_line_that_cannot_be_reviewed_is_refused() {
    let ask = |game, line| Query::new(game, Question::Review { line }).unwrap_err();
    let start = |players| Game::start(Rules::default(), players, 6, 4).unwrap();
    assert_eq!(ask(start(2), line("a3 a3")).to_string(), "move 2: hole a3 is empty");
    assert_matches!(ask(start(2), line(&"a1 ".repeat(2001))), BadQuery::Line(BadLine::TooLong { .. }));
    assert_matches!(ask(start(1), line("a3")), BadQuery::NoMargin(_));
}
