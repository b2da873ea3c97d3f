//! Holds the game solver to a plain minimax.

use std::{collections::HashMap, time::Duration};

use fastrand::Rng;
use relay_mancala_board::Ring;
use relay_mancala_exact::Engine;
use relay_mancala_proof::{Claim, Outcome, Promise};
use relay_mancala_rules::{Game, Preset};
use relay_mancala_runtime::{Budget, Run};
use relay_mancala_testing::{minimax, random_game};

use super::{
    margin::{narrow, prove},
    moves::proved_best,
};
use crate::{
    Evidence,
    game::{MoveValue, Proving, Rebuttal, Shortfall, margin, moves, outcome},
    whole_game::{Guide, MtdDriver, Searches},
};

#[test]
fn margins_outcomes_and_moves_agree_with_minimax() {
    let mut rng = Rng::with_seed(3);
    let default = Budget { fresh: true, ..Budget::default() };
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
        assert_eq!(found.proof.unwrap().claim, Claim::Margin { margin: expected });
        let solved = outcome(&game, &budget);
        assert_eq!(
            (solved.outcome, solved.evidence),
            (Some(Outcome::of_margin(expected)), Some(Evidence::Checked)),
            "{game:?}"
        );

        assert!(solved.replies.iter().map(|each| each.hole).eq(game.moves().filter(|_| expected < 0)));
        for Rebuttal { hole, rest, reply } in solved.replies {
            let mut next = game.clone();
            for (hole, is_hers) in [hole]
                .iter()
                .chain(&rest)
                .map(|&hole| (hole, true))
                .chain(reply.iter().map(|&hole| (hole, false)))
            {
                assert_eq!(next.mover() == hero, is_hers);
                next.play(hole).unwrap();
            }
            assert!(next.mover() == hero || Promise::AtMost(-1).is_kept(&next, hero) == Some(true));
            assert!(minimax(&next, hero, &mut known) < 0, "{game:?} {hole}");
        }

        let all = moves(&game, &budget);
        assert!(all.exact && all.moves.iter().map(|value| value.hole).eq(game.moves()));
        assert_eq!(all.best_proved, !game.is_over());
        let mut next = game.clone();
        all.line.iter().for_each(|&hole| _ = next.play(hole).unwrap());
        assert_eq!((all.line.first(), minimax(&next, hero, &mut known)), (all.best.as_ref(), expected));
        for value in all.moves {
            let mut next = game.clone();
            assert_eq!(value.again, next.play(value.hole).unwrap().again);
            assert_eq!(value.margin, Some(minimax(&next, hero, &mut known)), "{game:?} {}", value.hole);
            assert!(all.best != Some(value.hole) || value.margin == Some(expected));
        }
    }
}

#[test]
fn a_move_is_proved_best_once_no_other_can_pass_it() {
    let best = |bounds: &[(i64, i64)]| {
        let value = |(number, &(low, high)): (usize, &(i64, i64))| {
            let hole = format!("a{number}").parse().unwrap();
            MoveValue { hole, again: false, low, high, margin: None, outcome: None, guess: low }
        };
        let values: Vec<_> = (1..).zip(bounds).map(value).collect();
        proved_best(&values).map(|value| value.hole.to_string())
    };
    assert_eq!(best(&[(-9, 2), (4, 30), (-9, 4)]).unwrap(), "a2");
    assert_eq!(best(&[(4, 5), (4, 4)]).unwrap(), "a1");
    assert_eq!(best(&[(-9, 9)]).unwrap(), "a1");
    assert_eq!(best(&[(4, 30), (-9, 5)]), None);
    assert_eq!(best(&[]), None);
}

#[test]
fn a_strategy_that_is_not_written_out_names_its_cause() {
    let game = Game::start(Preset::Kalah.rules(), 2, 4, 3).unwrap();
    let cause = |budget: Budget, most_replies, fills_memory: bool| {
        let (run, ring) = (Run::new(&budget), Ring::new(&game));
        let (mut solver, mut lease) =
            (Searches::new(&run, &ring, Engine::new(&run, &game, None), &game), run.lease());
        lease.grow(if fills_memory { run.free_memory() as usize } else { 0 }).unwrap();
        solver.strategy(&game, Promise::AtLeast(0), Guide::Search, most_replies).err()
    };
    let cancelled = Budget::default();
    cancelled.monitor.cancel();
    assert_eq!(cause(Budget::default(), u64::MAX, false), None);
    assert_eq!(cause(Budget::default(), 1, false), Some(Shortfall::TooLarge));
    assert_eq!(cause(Budget::default(), u64::MAX, true), Some(Shortfall::Memory));
    assert_eq!(cause(cancelled, u64::MAX, false), Some(Shortfall::Interrupted));
    let no_time = Budget { time: Duration::ZERO, ..Budget::default() };
    assert_eq!(cause(no_time, u64::MAX, false), Some(Shortfall::Time));
}

#[test]
fn a_margin_with_her_side_alone_is_claimed_as_a_bound() {
    // She needs little more than one line, while B must answer every line of her long turn.
    let game = Game::start(Preset::Puzzle.rules(), 2, 6, 4).unwrap();
    let (run, ring) = (Run::new(&Budget { threads: 1, ..Budget::default() }), Ring::new(&game));
    let engine = Engine::new(&run, &game, None);
    let proved_within = |most_moves| {
        let mut searches = Searches::new(&run, &ring, engine.clone(), &game);
        let (mut known, mut proof) = (MtdDriver::new(game.position(), &searches), None);
        narrow(&game, &mut searches, &mut known).unwrap();
        let shortfall = prove(&game, &mut searches, known, most_moves, &mut proof).err();
        (proof.map(|proof| proof.claim), shortfall)
    };
    let stages: Vec<_> = (0..18).map(|power| proved_within(1 << power)).collect();
    let (bound, whole, too_large) =
        (Claim::MarginAtLeast { margin: 24 }, Claim::Margin { margin: 24 }, Some(Shortfall::TooLarge));
    assert_eq!(stages[0], (None, too_large));
    assert!(stages.contains(&(Some(bound), too_large)), "{stages:?}");
    assert_eq!(stages.last(), Some(&(Some(whole), None)));
}
