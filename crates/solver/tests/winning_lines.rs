//! Listed lines, held to a plain walk of the turn.

use fastrand::Rng;
use relay_mancala_proof::Goal;
use relay_mancala_rules::{Game, Hole, Landing, Player};
use relay_mancala_solver::{Answer, Budget, turn};
use relay_mancala_testing::random_game;

fn every_line(game: &Game, mover: Player, goal: Goal) -> Vec<Vec<Hole>> {
    if goal.is_met(game.position(), mover) {
        return vec![Vec::new()];
    }
    let from = |hole| {
        let mut next = game.clone();
        let played = next.play(hole).unwrap();
        let ends_well =
            goal.is_met(next.position(), mover) && (!goal.strict || played.landing == Landing::OwnTrough);
        let rests = if played.again || ends_well { every_line(&next, mover, goal) } else { Vec::new() };
        rests.into_iter().map(move |rest| [vec![hole], rest].concat())
    };
    game.moves().flat_map(from).collect()
}

#[test]
fn the_listed_lines_are_those_that_meet_the_goal() {
    let (mut rng, budget, mut cut) = (Rng::with_seed(19), Budget { threads: 1, ..Budget::default() }, 0);
    for _ in 0..2000 {
        let (players, holes, stones) = (rng.usize(1..=3), rng.usize(2..=4), rng.u64(4..=20));
        let game = random_game(&mut rng, players, holes, stones);
        let goal = Goal { target: rng.bool().then(|| rng.u64(1..8)), strict: rng.bool() };
        let mut expected = every_line(&game, game.mover(), goal);
        expected.sort_by_key(|line| (line.len(), line.clone()));

        let all = turn::lines(&game, goal, expected.len().max(1), &budget);
        assert_eq!((&all.lines, all.more), (&expected, Answer::No), "{goal:?} in {game:?}");
        if expected.len() > 2 {
            let some = turn::lines(&game, goal, 2, &budget);
            assert_eq!((some.lines.len(), some.more), (2, Answer::Yes));
            assert!(some.lines[0] != some.lines[1] && some.lines.iter().all(|line| expected.contains(line)));
            cut += 1;
        }
    }
    assert!(cut > 50, "only {cut} lists were cut");
}
