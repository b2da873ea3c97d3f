//! Nothing that one solver keeps may poison a later answer.

use std::{collections::HashMap, ops::ControlFlow, thread, time::Duration};

use fastrand::Rng;
use relay_mancala_proof::{Goal, Outcome};
use relay_mancala_rules::{Game, Preset, Rules};
use relay_mancala_solver::{Budget, Monitor, Query, Question, Report, Solver, game::Proving};
use relay_mancala_testing::{minimax, random_game};

const MARGIN: Question = Question::Margin { proving: Proving::IfCheap };

/// Positions along random games, with few enough shapes and rules that they meet on the same engines.
fn games(rng: &mut Rng, count: usize) -> Vec<Game> {
    let mut games = Vec::new();
    while games.len() < count {
        let (players, holes, stones) = rng.choice([(2, 1, 300), (2, 3, 13), (2, 4, 10), (3, 2, 8)]).unwrap();
        let dealt = random_game(rng, players, holes, stones);
        let preset = rng.choice([Preset::Puzzle, Preset::Avalanche, Preset::Kalah]).unwrap();
        let mut game = Game::new(preset.rules(), dealt.position().clone()).unwrap_or(dealt);
        while let Some(hole) = rng.choice(game.moves().collect::<Vec<_>>()).filter(|_| rng.u8(..5) > 0) {
            games.push(game.clone());
            game.play(hole).unwrap();
        }
    }
    rng.shuffle(&mut games);
    games
}

fn assert_true(game: &Game, report: &Report) {
    let (hero, mut known) = (game.mover(), HashMap::new());
    let margin = minimax(game, hero, &mut known);
    match report {
        Report::Margin(found) => assert!((found.low..=found.high).contains(&margin), "{game:?}"),
        Report::Outcome(solved) => {
            assert!(solved.outcome.is_none_or(|found| found == Outcome::of_margin(margin)), "{game:?}")
        }
        Report::Moves(all) => {
            for value in &all.moves {
                let mut next = game.clone();
                next.play(value.hole).unwrap();
                assert!((value.low..=value.high).contains(&minimax(&next, hero, &mut known)), "{game:?}");
            }
        }
        other => panic!("nobody asked for {other:?}"),
    }
}

#[test]
fn cancelled_cut_off_and_whole_questions_on_shared_engines_agree_with_minimax() {
    let whole = Budget { memory: 200 << 20, threads: 3, ..Budget::default() };
    let solver = Solver::new(&whole);
    let ask_many = |seed| {
        let (mut rng, mut open) = (Rng::with_seed(seed), 0);
        for game in games(&mut rng, 250) {
            let query =
                Query::new(game, rng.choice([MARGIN, Question::Outcome, Question::Moves]).unwrap()).unwrap();
            let mut cut = Budget { monitor: Monitor::default(), ..whole.clone() };
            match rng.u8(..3) {
                0 => cut.monitor.cancel(),
                1 => cut.time = Duration::from_micros(rng.u64(..300)),
                _ => cut.memory = rng.u64(..200_000),
            }
            cut.time = cut.time.min(Duration::from_millis(5));
            let (first, second) = (solver.ask(&query, &cut), solver.ask(&query, &whole));
            assert_true(query.game(), &first);
            assert_true(query.game(), &second);
            assert!(second.is_final());
            open += usize::from(!first.is_final());
        }
        open
    };
    let open: usize = thread::scope(|scope| {
        [1, 2].map(|seed| scope.spawn(move || ask_many(seed))).map(|asker| asker.join().unwrap())
    })
    .iter()
    .sum();
    assert!(open > 20, "only {open} questions were cut off");
}

#[test]
fn a_solved_position_makes_its_neighbours_cheap_and_itself_free() {
    let budget = Budget { threads: 1, ..Budget::default() };
    let (solver, mut game) = (Solver::new(&budget), Game::start(Preset::Kalah.rules(), 2, 5, 3).unwrap());
    let ask = |solver: &Solver, game: &Game| solver.ask(&Query::new(game.clone(), MARGIN).unwrap(), &budget);
    let Report::Margin(first) = ask(&solver, &game) else { unreachable!() };
    let again = *ask(&solver, &game).effort();
    assert_eq!((again.method, again.positions_searched), ("remembered", 0));

    game.play(first.line[0]).unwrap();
    let [warm, cold] =
        [&solver, &Solver::new(&budget)].map(|solver| ask(solver, &game).effort().positions_searched);
    assert!(2 * warm < cold, "{warm} positions against {cold}");
}

#[test]
fn a_batch_keeps_its_order_passes_errors_on_and_searches_a_repeat_once() {
    let budget = Budget { threads: 4, ..Budget::default() };
    let query = |stones| Query::new(Game::start(Rules::default(), 2, 4, stones).unwrap(), MARGIN).unwrap();
    let items = [Ok(5), Ok(5), Err("bad"), Ok(1), Ok(2), Ok(3)];
    let mut delivered = Vec::new();
    let queries = items.into_iter().map(|item| item.map(|stones| (stones, query(stones))));
    Solver::new(&budget).ask_each(queries, &budget, |item| {
        delivered.push(item.map(|(stones, _, report)| (stones, report.effort().method == "remembered")));
        if delivered.len() == 5 { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
    });
    assert_eq!(delivered, [Ok((5, false)), Ok((5, true)), Err("bad"), Ok((1, false)), Ok((2, false))]);
}

#[test]
fn a_query_comes_back_from_json_unless_it_has_no_answer() {
    let game = Game::start(Preset::Tchuka.rules(), 1, 4, 2).unwrap();
    let query = Query::new(game, Question::Turn(Goal { target: Some(3), strict: true })).unwrap();
    let mut json = serde_json::to_value(&query).unwrap();
    assert_eq!(serde_json::from_value::<Query>(json.clone()).unwrap(), query);
    json["question"] = serde_json::json!({ "kind": "margin" });
    assert!(serde_json::from_value::<Query>(json).unwrap_err().to_string().contains("lone player"));
}
