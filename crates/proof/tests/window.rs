//! The floors of a window, held to plain minimax.

use std::collections::HashMap;

use fastrand::Rng;
use relay_mancala_proof::{Allowance, Flaw, Proof, Rejection, WindowFloors, verify};
use relay_mancala_rules::{Game, Player, Position, Preset, Relay, Rules};
use relay_mancala_testing::{minimax, random_game};

fn floors(game: &Game, width: usize) -> Result<WindowFloors, Rejection> {
    WindowFloors::new(game, width, &Allowance::default())
}

#[test]
fn the_bounds_hold_in_every_position_of_small_games_and_are_often_met() {
    let mut rng = Rng::with_seed(18);
    let (mut positions, mut met) = (0, 0);
    let boards = [
        (2, 1, 14),
        (2, 2, 12),
        (2, 3, 10),
        (2, 4, 8),
        (2, 6, 6),
        (3, 1, 12),
        (3, 2, 8),
        (3, 3, 6),
        (4, 2, 6),
        (5, 1, 7),
    ];
    for (players, holes, stones) in boards {
        for relay in [Relay::On, Relay::Off] {
            let start = random_game(&mut rng, players, holes, stones).position().clone();
            let start = Game::new(Rules { relay, ..Rules::default() }, start).unwrap();
            let (hero, mut margins) = (Player::new(rng.usize(..players)), HashMap::new());
            minimax(&start, hero, &mut margins);
            for floors in (1..=holes.min(5)).map(|width| floors(&start, width).unwrap()) {
                for (position, margin) in &margins {
                    let (low, high) = floors.bounds(position, hero);
                    assert!(
                        (low..=high).contains(margin),
                        "{low} to {high} for {hero} in {position}, relay {relay}"
                    );
                    positions += 1;
                    met += usize::from(position.stones_left() > 2 && (low == *margin || high == *margin));
                }
            }
        }
    }
    assert!(positions > 50_000 && met > positions / 10, "{met} of {positions}");
}

#[test]
fn stones_far_from_her_trough_count_towards_her_floor() {
    let far = |stones: u64| {
        let mut cells = vec![0; 42];
        cells[0] = stones;
        Game::new(Rules::default(), Position::from_cells(20, cells, Player::new(1)).unwrap()).unwrap()
    };
    let floors = floors(&far(1), 4).unwrap();
    let sure = |stones| (floors.bounds(far(stones).position(), Player::A).0 + stones as i64) / 2;
    assert_eq!([0, 1, 2].map(sure), [0, 1, 2]);
    assert!(sure(9) > 2);
}

#[test]
fn other_rules_and_widths_have_no_floors() {
    let puzzle = Game::start(Rules::default(), 2, 12, 4).unwrap();
    let kalah = Game::start(Preset::Kalah.rules(), 2, 6, 4).unwrap();
    let short = Game::start(Rules::default(), 2, 2, 4).unwrap();
    for (game, width) in [(&puzzle, 0), (&puzzle, 9), (&kalah, 3), (&short, 3)] {
        assert_eq!(floors(game, width).err(), Some(Flaw::NoWindow(width).into()));
    }
}

#[test]
fn a_proof_may_stop_at_the_floors_of_a_window_that_it_names() {
    // She lacks two stones, and has two far from her trough.
    let judge = |format: u32, hers: u64, windows: &str| {
        let text = format!(
            r#"{{"format":{format},"rules":{},"position":"1,0,1,0,0,0,0:{hers}/1,1,1,0,0,0,0:9/b","for":"a",
            "claim":{{"kind":"outcome","outcome":"win"}},"windows":[{windows}]}}"#,
            serde_json::to_string(&Rules::default()).unwrap()
        );
        Proof::read(text.as_bytes()).ok().map(|proof| verify(&proof, &Allowance::default()).is_ok())
    };
    assert_eq!(judge(2, 11, "4"), Some(true));
    assert_eq!([judge(2, 10, "4"), judge(2, 11, ""), judge(2, 11, "4,8")], [Some(false); 3]);
    assert_eq!(judge(1, 11, "4"), None);
}
