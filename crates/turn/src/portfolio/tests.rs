//! Holds the pruning of moves to plain sowing, and the beam to the checker and to its budget.

use fastrand::Rng;
use relay_mancala_board::{Board, Chains, Ring, Wide};
use relay_mancala_proof::{Allowance, Claim, Goal, Proof, Verified, turn_figures, verify};
use relay_mancala_rules::{Game, Rules};
use relay_mancala_runtime::{Budget, Run};
use relay_mancala_testing::random_game;

use super::beam::{Beam, Style};
use crate::{
    aim::Aim,
    complete::{Commons, DepthFirst, Verdict},
    portfolio::member::Member,
};

/// Games under all rules with up to six stones a hole.
fn thin_games(seed: u64, rounds: usize) -> impl Iterator<Item = Game> {
    let mut rng = Rng::with_seed(seed);
    let games = (0..rounds).map(move |round| {
        let (players, holes) = ([2, 1, 2, 3, 2, 8][round % 6], rng.usize(1..20));
        let stones = rng.u64(1..=6 * (players * holes) as u64);
        random_game(&mut rng, players, holes, stones)
    });
    games.filter(|game| !game.is_over())
}

#[test]
fn a_move_that_is_left_out_ends_the_turn_short_of_the_wanted_haul() {
    let mut left_out = 0;
    for (game, wanted) in thin_games(1, 4000).zip((1..=3).cycle()) {
        let (ring, mover, mut cells) = (Ring::new(&game), game.mover(), Vec::new());
        Chains::new(&ring).worth_sowing(
            &ring,
            Wide::<u16>::load(&ring, game.position()).cells(),
            wanted,
            &mut cells,
        );
        let listed = ring.line(&cells, mover);
        assert!(listed.iter().all(|&hole| game.moves().any(|legal| legal == hole)), "{game:?}");
        for hole in game.moves().filter(|hole| !listed.contains(hole)) {
            let mut next = game.clone();
            assert!(!next.play(hole).unwrap().again, "{hole} in {game:?}");
            assert!(
                next.position().trough(mover) < game.position().trough(mover) + wanted,
                "{hole} in {game:?}"
            );
            left_out += 1;
        }
    }
    assert!(left_out > 5000, "only {left_out} moves were left out");
}

#[test]
fn the_beam_banks_what_it_says_under_all_rules() {
    let (budget, mut lines) = (Budget::default(), 0);
    for (game, strict) in thin_games(2, 500).zip([false, true].into_iter().cycle()) {
        let (run, ring, banked) = (Run::new(&budget), Ring::new(&game), game.position().trough(game.mover()));
        let goal = Goal { target: Some(banked + 1 + ring.stones / 4), strict };
        let aim = Aim::new(game.position(), goal);
        for style in Style::for_ring(&ring) {
            let mut beam = Beam::new(&run, &ring, game.position(), aim.clone(), style, 0);
            let (goal, cells) = match beam.advance(&mut run.meter(), 500_000).unwrap() {
                Some(Verdict::Line(cells)) => (goal, cells),
                Some(Verdict::Impossible(_)) => panic!("a beam cannot know that"),
                None => (Goal { target: Some(banked + beam.best().haul), strict }, beam.best().line.clone()),
            };
            lines += usize::from(cells.len() > 5);
            let proof = Proof::of_line(&game, Claim::OneTurnWin(goal), ring.line(&cells, game.mover()));
            assert_eq!(verify(&proof, &Allowance::default()), Ok(Verified::Wholly), "{game:?}");
        }
    }
    assert!(lines > 30, "only {lines} lines were long");
}

#[test]
fn the_beam_narrows_when_memory_runs_out() {
    let budget = Budget { memory: 200_000, ..Budget::default() };
    let game = Game::start(Rules::default(), 2, 60, 4).unwrap();
    let (run, ring) = (Run::new(&budget), Ring::new(&game));
    let aim = Aim::new(game.position(), Goal::default());
    let (mut beam, mut meter) =
        (Beam::new(&run, &ring, game.position(), aim, Style::for_ring(&ring)[0], 0), run.meter());
    assert!(beam.advance(&mut meter, 100_000_000).unwrap().is_none());
    assert!(meter.work() >= 100_000_000 && beam.best().haul > 10);
}

#[test]
fn threads_that_share_a_complete_search_leave_out_no_line() {
    let (run, mut rng, mut helped) =
        (Run::new(&Budget { threads: 4, ..Budget::default() }), Rng::with_seed(3), 0);
    for round in 0..300 {
        let (players, holes) = (1 + round % 3, rng.usize(3..7));
        let game = random_game(&mut rng, players, holes, 30);
        let most = turn_figures(&game, false, &Allowance::default()).unwrap().most;
        let ring = Ring::new(&game);
        for target in
            [most, most + 1].into_iter().filter(|&target| target > game.position().trough(game.mover()))
        {
            let aim = Aim::new(game.position(), Goal { target: Some(target), strict: false });
            let (commons, start) = (Commons::new(&run, 4), Wide::<u8>::load(&ring, game.position()));
            let mut threads =
                [(); 4].map(|()| DepthFirst::new(&run, &ring, start.clone(), aim.clone(), commons.clone()));
            let mut meter = run.meter();
            // They take turns at random, a move or a few at a time.
            let verdict = loop {
                let until = meter.work() + rng.u64(1..500);
                if let Some(verdict) = threads[rng.usize(..4)].search(&mut meter, until).unwrap() {
                    break verdict;
                }
            };
            helped += usize::from(threads.iter().all(|thread| thread.best.haul > 0));
            assert_eq!(matches!(verdict, Verdict::Line(_)), target == most, "{game:?}");
            if let Verdict::Line(cells) = verdict {
                let claim = Claim::OneTurnWin(Goal { target: Some(target), strict: false });
                let proof = Proof::of_line(&game, claim, ring.line(&cells, game.mover()));
                assert_eq!(verify(&proof, &Allowance::default()), Ok(Verified::Wholly), "{game:?}");
            }
        }
    }
    assert!(helped > 50, "only {helped} searches were shared");
}
