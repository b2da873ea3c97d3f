//! `reach`, its invariants and un-sowing, against full enumeration with plain sowing.

use std::collections::BTreeMap;

use fastrand::Rng;
use relay_mancala_proof::{Claim, Destination, Flaw, Goal, Invariant, Proof, Rejection, Verified};
use relay_mancala_rules::{Game, Player, Position, Rules, TypedPosition, unsow};
use relay_mancala_solver::{Answer, Budget, reach::reach, turn, verify};

/// Every position of the first turn, by its cells and mover, and whether the turn can still be A's in it.
type FirstTurn = BTreeMap<(Vec<u64>, Player), bool>;

fn first_turn(start: &Game, limit: usize) -> Option<FirstTurn> {
    let key = |game: &Game| (game.position().cells().to_vec(), game.mover());
    let (mut all, mut unplayed) = (FirstTurn::from([(key(start), true)]), vec![start.clone()]);
    while let Some(game) = unplayed.pop() {
        for hole in game.moves() {
            let mut next = game.clone();
            let again = next.play(hole).unwrap().again;
            let is_hers = all.entry(key(&next)).or_default();
            if again && !std::mem::replace(is_hers, true) {
                unplayed.push(next);
            }
        }
        if all.len() > limit {
            return None;
        }
    }
    Some(all)
}

/// Small start boards under random rules, each with its first turn.
fn small_turns(seed: u64, rounds: usize) -> impl Iterator<Item = (Game, FirstTurn)> {
    let mut rng = Rng::with_seed(seed);
    (0..rounds).filter_map(move |round| {
        let players = [2, 2, 1, 2, 3, 4][round % 6];
        let stones = if round % 7 == 0 { rng.u64(100..3000) } else { rng.u64(1..8) };
        let holes = if round % 11 == 0 { 17 } else { rng.usize(1..7) };
        let start = Game::start(rng.choice(Rules::all(players)).unwrap(), players, holes, stones).unwrap();
        first_turn(&start, 3000).map(|all| (start, all))
    })
}

fn assert_agrees(start: &Game, all: &FirstTurn, typed: &TypedPosition, budget: &Budget) -> Option<Invariant> {
    let (rules, position) = (start.rules(), &typed.position);
    let movers = position.seats().filter(|&mover| !typed.names_mover || mover == position.mover());
    let occurrences: Vec<bool> =
        movers.filter_map(|mover| all.get(&(position.cells().to_vec(), mover)).copied()).collect();
    let reached = reach(rules, typed, budget).unwrap();
    let is_reachable = !occurrences.is_empty();
    assert_eq!(reached.answer, if is_reachable { Answer::Yes } else { Answer::No }, "{typed:?} {rules:?}");
    assert_eq!(verify(reached.proof.as_ref().unwrap(), budget), Ok(Verified::Wholly));

    let denial = Claim::Unreachable { any_mover: !typed.names_mover, invariant: None };
    let judged = verify(&Proof::new(rules, position.clone(), denial), budget);
    assert_eq!(
        matches!(judged, Err(Rejection::Flawed(Flaw::Refuted(_)))),
        is_reachable,
        "{typed:?} {rules:?}"
    );

    let hers = Position::from_cells(position.holes(), position.cells().to_vec(), Player::A).unwrap();
    let wins_on = || turn::find(&Game::new(rules, hers.clone()).unwrap(), Goal::default(), budget).answer;
    let winnable =
        is_reachable && hers.is_won_by(Player::A) || occurrences.contains(&true) && wins_on() == Answer::Yes;
    assert_eq!(reached.winnable, if winnable { Answer::Yes } else { Answer::No }, "{typed:?} {rules:?}");
    if winnable {
        let whole = [reached.line, reached.winning_line].concat();
        assert!(verify(&Proof::of_line(start, Claim::OneTurnWin(Goal::default()), whole), budget).is_ok());
    }
    match reached.proof.unwrap().claim {
        Claim::Unreachable { invariant, .. } => invariant,
        _ => None,
    }
}

#[test]
fn reachable_positions_and_near_misses_agree_with_full_enumeration() {
    let (mut rng, budget, mut invariants) = (Rng::with_seed(1), Budget::default(), Vec::new());
    for (start, all) in small_turns(2, 500) {
        let (holes, players) = (start.position().holes(), start.position().players());
        for round in 0..12 {
            let (mut cells, mut mover) = all.keys().nth(rng.usize(..all.len())).unwrap().clone();
            let (from, to) = (rng.usize(..cells.len()), rng.usize(..cells.len()));
            match round % 4 {
                0 => {}
                1 => mover = Player::new(rng.usize(..players)),
                _ if cells[from] > 0 => {
                    cells[from] -= 1;
                    cells[to] += 1;
                }
                _ => {}
            }
            let typed = TypedPosition {
                position: Position::from_cells(holes, cells, mover).unwrap(),
                names_mover: rng.bool(),
            };
            invariants.extend(assert_agrees(&start, &all, &typed, &budget));
        }
    }
    for invariant in &Invariant::ALL[1..] {
        assert!(invariants.contains(invariant), "{invariant:?} never settled a near miss");
    }
}

#[test]
fn no_position_of_a_first_turn_breaks_an_invariant() {
    for (start, all) in small_turns(3, 1500) {
        for (cells, mover) in all.into_keys() {
            let position = Position::from_cells(start.position().holes(), cells, mover).unwrap();
            let destination = Destination::new(start.rules(), position, false).unwrap();
            assert_eq!(
                Invariant::ALL.iter().find_map(|each| each.breach(&destination)),
                None,
                "{destination:?}"
            );
        }
    }
}

#[test]
fn unsowing_gives_back_each_lift_of_a_move_and_only_boards_that_sow_to_the_same() {
    let mut rng = Rng::with_seed(4);
    for round in 0..3000 {
        let (players, holes) = (1 + round % 4, rng.usize(1..8));
        let (rules, most) = (rng.choice(Rules::all(players)).unwrap(), [3, 9, 60, 1 << 50][rng.usize(..4)]);
        let game_of = |cells: &[u64]| {
            Game::new(rules, Position::from_cells(holes, cells.to_vec(), Player::A).unwrap()).unwrap()
        };
        let mut game = game_of(&(0..players * (holes + 1)).map(|_| rng.u64(..most)).collect::<Vec<_>>());
        let Some(hole) = game.moves().last().filter(|_| game.mover() == Player::A) else { continue };

        let mut sowing = game.begin(hole).unwrap();
        let (mut lifts, mut last, mut cells) = (Vec::new(), 0, sowing.position().cells().to_vec());
        while let Some(lift) = sowing.next() {
            lifts.push((lift.from, std::mem::replace(&mut cells, sowing.position().cells().to_vec())));
            last = lift.to;
        }
        let (end, mut earlier) = (cells.clone(), 0);
        let _ = unsow(rules, holes, &mut cells, last, |cell, before| {
            if let Some(lift) = lifts.pop() {
                assert_eq!((cell, before), (lift.0, &lift.1[..]), "{rules:?}");
                return Ok(());
            }
            let mut game = game_of(before);
            let is_hers = game.mover() == Player::A;
            if let (true, Ok(mut sowing)) = (is_hers, game.begin(game.position().hole_at(cell).unwrap())) {
                sowing.by_ref().for_each(drop);
                assert_eq!(sowing.position().cells(), end);
            }
            earlier += 1;
            if earlier < 10 { Ok(()) } else { Err(()) }
        });
        assert!(lifts.is_empty());
    }
}

/// The game after so many random moves that keep the turn, unless it runs into a dead end.
fn wander(start: &Game, moves: usize, rng: &mut Rng) -> Option<Game> {
    (0..moves).try_fold(start.clone(), |game, _| {
        let after = |hole| {
            let mut next = game.clone();
            next.play(hole).unwrap().again.then_some(next)
        };
        rng.choice(game.moves().filter_map(after).collect::<Vec<_>>())
    })
}

#[test]
fn positions_deep_in_turns_too_large_to_list_are_reached() {
    let mut rng = Rng::with_seed(5);
    for (players, holes, stones, moves) in [(2, 8, 6, 14), (2, 10, 7, 12), (2, 12, 9, 10), (3, 9, 40, 8)] {
        let start = Game::start(Rules::default(), players, holes, stones).unwrap();
        for end in std::iter::repeat_with(|| wander(&start, moves, &mut rng)).flatten().take(3) {
            let typed = TypedPosition { position: end.position().clone(), names_mover: true };
            let reached =
                reach(start.rules(), &typed, &Budget { memory: 100 << 20, ..Budget::default() }).unwrap();
            assert_eq!(reached.reached.as_ref(), Some(end.position()));
        }
    }
}
