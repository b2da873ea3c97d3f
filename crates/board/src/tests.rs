//! Holds every tuned board to the plain rules.

use fastrand::Rng;
use fearless_simd::{dispatch, prelude::*};
use relay_mancala_rules::{Game, Landing, Pick};
use relay_mancala_runtime::{Budget, Run, Stopped};
use relay_mancala_testing::{levels, random_game};

use super::{Board, Chains, Ending, Layout, Ring};
use crate::with_board;

/// Each legal move in the mover's frame: its cell, its ending, and the cells after it with troughs as gains.
fn plain_moves(game: &Game, ring: &Ring) -> Vec<(usize, Ending, Vec<u64>)> {
    let before = game.position();
    let first = before.mover().seat() * (ring.holes + 1);
    let mut moves: Vec<_> = game
        .moves()
        .map(|hole| {
            let mut next = game.clone();
            let played = next.play(hole).unwrap();
            let ending = match (played.again, played.landing) {
                (true, _) => Ending::Again,
                (false, Landing::OwnTrough) => Ending::Pass,
                (false, _) => Ending::Over,
            };
            let count = |cell| {
                next.position().cells()[cell] - if ring.is_hole(cell) { 0 } else { before.cells()[cell] }
            };
            let cell = (before.cell_of(hole).unwrap() + ring.len - first) % ring.len;
            assert_eq!(ring.hole(cell, before.mover()), hole);
            (cell, ending, (0..ring.len).map(|cell| count((cell + first) % ring.len)).collect())
        })
        .collect();
    moves.sort_by_key(|&(cell, ..)| cell);
    moves
}

fn assert_agrees<B: Board>(game: &Game, ring: &Ring, run: &Run) {
    let expected = plain_moves(game, ring);
    let board = B::load(ring, game.position());
    let counts = |board: &B| {
        assert!((ring.len..board.cells().len()).all(|cell| board.get(cell) == 0), "the padding was sown");
        (0..ring.len).map(|cell| board.get(cell)).collect::<Vec<_>>()
    };

    let mut together = Vec::new();
    let note = |cell, ending, next: &B| {
        together.push((cell, ending, counts(next)));
        Ok::<(), Stopped>(())
    };
    board.for_each_move(ring, &mut run.meter(), note).unwrap();
    assert_eq!(together, expected, "{game:?} at {:?}", ring.level);

    let mut gainful = Vec::new();
    let note = |cell, ending, next: &B| {
        gainful.push((cell, ending, counts(next)));
        Ok::<(), Stopped>(())
    };
    board.for_each_gainful_move(ring, &mut run.meter(), note).unwrap();
    together.retain(|each| each.2[ring.holes] > 0 || ring.players > 2 || gainful.contains(each));
    assert_eq!(gainful, together, "{game:?} at {:?}", ring.level);

    for (cell, ending, cells) in expected {
        let mut next = board.clone();
        assert_eq!(next.play(ring, cell, &mut run.meter()), Ok(ending), "{game:?}");
        assert_eq!(counts(&next), cells, "{game:?}");

        let seats = cell % ring.players;
        let holes =
            |cell| if ring.is_hole(cell) { cells[(cell + seats * (ring.holes + 1)) % ring.len] } else { 0 };
        let handed_on = dispatch!(ring.level, simd => next.handed_on(simd, ring, seats));
        assert_eq!(counts(&handed_on), (0..ring.len).map(holes).collect::<Vec<_>>(), "{game:?}");

        let lanes = dispatch!(ring.level, simd => next.two_sides(simd, ring, seats / 2).to_array());
        for (hole, &lane) in lanes[seats % 2 * 8..].iter().take(ring.holes.min(8)).enumerate() {
            assert_eq!(u64::from(lane), cells[seats * (ring.holes + 1) + hole].min(255), "{game:?}");
        }
    }
}

#[test]
fn tuned_sowing_is_plain_sowing_at_every_level_and_width() {
    let budget = Budget::default();
    let run = Run::new(&budget);
    let mut rng = Rng::with_seed(1);
    let mut layouts = Vec::new();
    let totals =
        [1, 3, 9, 20, 48, 100, 254, 255, 256, 65_535, 65_536, (1 << 32) - 1, 1 << 32, 99_000_000_000_000_000];
    for round in 0..4000 {
        let players = [2, 2, 2, 1, 3, rng.usize(4..=8)][round % 6];
        let ring_len = [16, 32, 33, rng.usize(..16), rng.usize(..80)][round % 5];
        let stones = rng.choice(totals).unwrap();
        let game = random_game(&mut rng, players, (ring_len / players).max(2) - 1, stones);
        let mut ring = Ring::new(&game);
        for level in levels() {
            ring.level = level;
            with_board!(ring, B => assert_agrees::<B>(&game, &ring, &run));
        }
        layouts.push(ring.layout);
    }
    for layout in
        [Layout::Lanes16, Layout::Lanes32, Layout::Wide8, Layout::Wide16, Layout::Wide32, Layout::Wide64]
    {
        assert!(layouts.contains(&layout), "{layout:?} was never tried");
    }
}

#[test]
fn homing_moves_are_those_that_end_on_first_reaching_the_trough() {
    let mut rng = Rng::with_seed(2);
    let mut found = 0;
    for round in 0..2000 {
        let (players, holes) = (1 + round % 3, rng.usize(1..20));
        let stones = rng.u64(1..6 * (players * holes) as u64);
        let game = random_game(&mut rng, players, holes, stones);
        let ring = Ring::new(&game);
        let reach = if game.rules().pick == Pick::Own { holes } else { ring.len };
        let mut homing = Vec::new();
        with_board!(ring, B => Chains::new(&ring).homing(&ring, B::load(&ring, game.position()).cells(), reach, &mut homing));
        homing.sort_unstable();

        let trough = game.position().trough_cell(game.mover());
        let homes = |&cell: &usize| {
            let mut next = game.clone();
            let mut sowing = next.begin(ring.hole(cell, game.mover())).unwrap();
            sowing.by_ref().last().unwrap().to == trough
                && sowing.position().cells()[trough] == game.position().cells()[trough] + 1
        };
        let expected: Vec<u32> = plain_moves(&game, &ring)
            .iter()
            .map(|&(cell, ..)| cell)
            .filter(homes)
            .map(|cell| cell as u32)
            .collect();
        assert_eq!(homing, expected, "{game:?}");
        found += homing.len();
    }
    assert!(found > 1000);
}
