//! Holds the floors and the tables to what they promise.

use std::{collections::HashMap, iter::repeat};

use fastrand::Rng;
use fearless_simd::{dispatch, prelude::*, u8x16};
use relay_mancala_board::{Board, Lanes, Ring, Wide};
use relay_mancala_rules::{Game, Player, Position, Rules};
use relay_mancala_runtime::{Budget, Run};
use relay_mancala_testing::{levels, minimax};

use crate::{
    endgame::Endgame,
    score_state::{Paranoid, ScoreState},
    side::{MOST_HOLES, Patterns, packed},
    static_bounds::{Side, StaticBounds},
    transposition::TranspositionTable,
};

/// Every position that can follow a start, with the lead still to come for her.
fn solved_positions(start: &Game) -> impl Iterator<Item = (Position, i64)> + use<> {
    let mut leads: HashMap<Position, i64> = HashMap::new();
    minimax(start, Player::A, &mut leads);
    leads.into_iter().map(|(position, lead_of_a)| {
        let mover = position.mover();
        let to_come = if mover == Player::A { lead_of_a } else { -lead_of_a } - position.lead(mover);
        (position, to_come)
    })
}

/// What the floors say of each side, from the mover's on.
fn sides(floors: &StaticBounds, ring: &Ring, position: &Position) -> Vec<Side> {
    let board = Lanes::<16>::load(ring, position);
    let pair = |pair| dispatch!(ring.level, simd => floors.get(simd, ring, &board, pair));
    (0..ring.players.div_ceil(2)).flat_map(pair).take(ring.players).collect()
}

fn value(endgame: &Endgame, ring: &Ring, position: &Position) -> i64 {
    let board = Wide::<u8>::load(ring, position);
    endgame.value(dispatch!(ring.level, simd => packed(board.two_sides(simd, ring, 0)))).unwrap()
}

#[test]
fn patterns_are_numbered_in_their_order_whatever_lies_beyond_the_cut() {
    for (holes, level) in
        (1..=MOST_HOLES).flat_map(|holes| levels().into_iter().map(move |level| (holes, level)))
    {
        let patterns = Patterns::new(holes);
        let last = patterns.all().last().unwrap();
        for (number, side) in patterns.all().enumerate().step_by(1 + patterns.count / 5000) {
            let heaped = std::array::from_fn(|hole| if side[hole] == last[hole] { 255 } else { side[hole] });
            let lanes = [side, heaped].concat();
            let numbers = dispatch!(level, simd => patterns.numbers(simd, u8x16::from_slice(simd, &lanes)));
            assert_eq!(numbers, [number; 2], "{side:?} at {level:?}");
        }
    }
}

#[test]
fn no_floor_exceeds_what_best_play_banks() {
    let budget = Budget::default();
    let run = Run::new(&budget);
    let (mut tight, mut positions) = (0, 0);
    for rules in Rules::all(2) {
        for (holes, stones) in [(1, 60), (2, 5), (3, 2), (4, 1)] {
            let start = Game::start(rules, 2, holes, stones).unwrap();
            let ring = Ring::new(&start);
            let of_last =
                |last| StaticBounds::of_last_holes(&run, &ring, Patterns::new(last)).unwrap().unwrap();
            let all: Vec<_> = (1..=holes).map(of_last).collect();
            let solved: Vec<_> = solved_positions(&start).collect();
            for (&(ref position, to_come), floors) in solved.iter().flat_map(|one| repeat(one).zip(&all)) {
                let left = position.stones_left() as i64;
                let [movers, others] = *sides(floors, &ring, position).as_array().unwrap();
                let spare = [
                    (left + to_come) / 2 - i64::from(movers.moving),
                    (left - to_come) / 2 - i64::from(others.waiting),
                ];
                assert!(spare[0] >= 0 && spare[1] >= 0, "{position} under {rules:?}");
                tight += usize::from(spare[0] == 0 && movers.moving > 0);
                positions += 1;
            }
        }
    }
    assert!(tight > positions / 50, "only {tight} of {positions} floors are tight");
}

#[test]
fn floors_bound_the_lead_against_a_coalition() {
    let budget = Budget::default();
    let run = Run::new(&budget);
    let mut narrowed = 0;
    for (players, holes, stones) in [(3, 1, 9), (3, 2, 2), (3, 3, 1), (4, 2, 1)] {
        for rules in Rules::all(players) {
            let start = Game::start(rules, players, holes, stones).unwrap();
            let ring = Ring::new(&start);
            let floors = StaticBounds::new(&run, &ring).unwrap().unwrap();
            let mut leads = HashMap::new();
            minimax(&start, Player::A, &mut leads);
            for (position, lead) in leads {
                let (mover, left) = (position.mover(), position.stones_left() as i64);
                let sure = |(seat, side): (usize, Side)| {
                    i64::from(if seat == 0 { side.moving } else { side.waiting })
                };
                let sure: Vec<i64> =
                    sides(&floors, &ring, &position).into_iter().enumerate().map(sure).collect();
                let (low, high) = Paranoid::of(&position, Player::A).bounds(&sure, left);
                let value = (lead - position.lead(Player::A)) * if mover == Player::A { 1 } else { -1 };
                assert!((low..=high).contains(&value), "{position} under {rules:?}");
                narrowed += usize::from(low > -left && high < left);
            }
        }
    }
    assert!(narrowed > 1000, "only {narrowed} positions have two floors");
}

#[test]
fn the_endgame_table_agrees_with_minimax_and_keeps_its_values_as_it_grows() {
    let budget = Budget { threads: 2, ..Budget::default() };
    let run = Run::new(&budget);
    let mut checked = 0;
    for rules in Rules::all(2) {
        for (holes, stones) in [(1, 9), (2, 6), (3, 2), (4, 1)] {
            let start = Game::start(rules, 2, holes, stones).unwrap();
            let ring = Ring::new(&start);
            let Some(mut endgame) = Endgame::new(&run, &ring, None) else { continue };
            endgame.grow::<Lanes<16>>(&run, &ring, ring.stones, 3000).unwrap();
            assert!((1..ring.stones as usize).contains(&endgame.stones()));
            endgame.grow::<Lanes<16>>(&run, &ring, ring.stones, u64::MAX).unwrap();
            for (position, to_come) in solved_positions(&start) {
                assert_eq!(value(&endgame, &ring, &position), to_come, "{position} under {rules:?}");
                checked += 1;
            }
        }
    }
    assert!(checked > 100_000, "only {checked} positions");
}

/// Long sides fill many strips and take several threads. If each value is the best of its moves, all are right.
#[test]
fn each_value_of_a_large_endgame_table_is_that_of_its_best_move() {
    let budget = Budget { threads: 2, ..Budget::default() };
    let (run, mut rng, mut checked) = (Run::new(&budget), Rng::with_seed(6), 0);
    for rules in Rules::all(2) {
        for (holes, stones) in [(1, 127), (2, 50), (3, 28), (5, 16), (6, 12), (8, 9)] {
            let ring = Ring::for_stones(rules, 2, holes, stones);
            let Some(mut endgame) = Endgame::new(&run, &ring, None) else { continue };
            endgame.grow::<Wide<u8>>(&run, &ring, ring.stones, u64::MAX).unwrap();
            assert_eq!(endgame.stones() as u64, stones);
            let lead = |game: &Game, player: Player| {
                let (position, mover) = (game.position(), game.mover());
                let to_come = value(&endgame, &ring, position);
                position.lead(player) + if mover == player { to_come } else { -to_come }
            };
            for _ in 0..1000 {
                let mut cells = vec![0; ring.len];
                let mut left = rng.u64(stones / 2..=stones);
                while left > 0 {
                    // Some piles are large enough to go round the ring.
                    let pile = if rng.u8(..6) == 0 { rng.u64(1..=left) } else { 1 };
                    cells[rng.usize(..2) * (holes + 1) + rng.usize(..holes)] += pile;
                    left -= pile;
                }
                let game = Game::new(rules, Position::from_cells(holes, cells, Player::A).unwrap()).unwrap();
                let worth = |hole| {
                    let mut next = game.clone();
                    next.play(hole).unwrap();
                    lead(&next, game.mover())
                };
                if let Some(best) = game.moves().map(worth).max() {
                    assert_eq!(lead(&game, game.mover()), best, "{} under {rules:?}", game.position());
                    checked += 1;
                }
            }
        }
    }
    assert!(checked > 40_000, "only {checked} positions");
}

#[test]
fn the_table_never_answers_for_another_key_and_keeps_its_bounds_as_it_grows() {
    let budget = Budget::default();
    let run = Run::new(&budget);
    let mut table = TranspositionTable::new(&run, 100).unwrap();
    let mut rng = Rng::with_seed(4);
    let bounds_of = |key: u64| (-((key % 97) as i64), (key % 89) as i64);
    let keys: Vec<u64> = (0..6000).map(|_| rng.u64(..=table.last_key()) >> rng.u32(..56) & !1).collect();
    keys.iter().for_each(|&key| table.set(key, 100, bounds_of(key)));
    let kept: Vec<u64> = keys.iter().copied().filter(|&key| table.get(key, 100) != (-100, 100)).collect();
    assert!(kept.len() > 3000);

    for wanted in [0, 1 << 19, 1 << 20] {
        table = table.grown(&run, wanted).unwrap_or(table);
        assert!(kept.iter().all(|&key| table.get(key, 100) == bounds_of(key)));
        assert!(keys.iter().all(|&key| table.get(key | 1, 100) == (-100, 100)));
    }
}
