//! Theorems 6 and 7: few stones a hole on a long board.

use hashbrown::HashSet;
use relay_mancala_rules::Player;

use crate::{
    play::{Turn, search_line, search_wins, start},
    window::{Window, record},
};

/// The least N for which a closed window rules out a win, whatever the number of players.
fn threshold(stones: u8, width: u8) -> usize {
    let (stones, width) = (usize::from(stones), usize::from(width));
    (width + 2..).find(|holes| 2 * holes + 1 - width >= stones * width / 2 + stones).unwrap()
}

/// The N below `end` with a one-turn win for two players, by plain sowing and by search.
fn wins_below(end: usize, stones: u64) -> Vec<usize> {
    let has_win = |&holes: &usize| {
        let game = start(2, holes, stones);
        let has_win = Turn::of(game.clone()).has_win;
        assert_eq!(has_win, search_wins(&game), "{holes} {stones}");
        has_win
    };
    (1..end).filter(has_win).collect()
}

#[test]
fn one_stone_wins_only_on_two_holes() {
    assert!(Window::explore(1, 14).is_closed);
    assert_eq!(threshold(1, 14), 16);
    assert_eq!(wins_below(16, 1), [2]);
}

#[test]
fn two_stones_win_only_on_one_hole_and_six() {
    assert!(Window::explore(2, 42).is_closed);
    assert_eq!(threshold(2, 42), 44);
    assert_eq!(wins_below(44, 2), [1, 6]);
}

#[test]
#[ignore = "needs 3 GB of memory"]
fn three_stones_never_win_on_a_long_board() {
    assert!(Window::explore(3, 128).is_closed);
    assert_eq!(threshold(3, 128), 161);
}

#[test]
fn long_boards_show_only_rows_of_the_window_game() {
    for (stones, width) in [(1, 14), (2, 42)] {
        let window = Window::explore(stones, width);
        let rows: HashSet<_> = window.diagram.rows(window.at_rest).into_iter().collect();
        for (players, extra) in [(2, 0), (2, 1), (3, 0)] {
            let holes = threshold(stones, width) + extra;
            let turn = Turn::of(start(players, holes, stones.into()));
            assert!(!turn.has_win);
            for game in &turn.positions {
                let piles = &game.position().side(Player::A)[holes - usize::from(width)..];
                assert!(rows.contains(&record(piles)), "{}", game.position());
            }
        }
    }
}

#[test]
fn a_win_lifts_the_holes_next_to_the_trough() {
    let mut wins = 0;
    for (holes, stones) in (3..=8).flat_map(|holes| (4..=9).map(move |stones| (holes, stones))) {
        let mut game = start(2, holes, stones);
        let Some(line) = search_line(&game) else { continue };
        let mut lifted = HashSet::new();
        for hole in line {
            let mut sowing = game.begin(hole).unwrap();
            lifted.extend(sowing.by_ref().map(|lift| lift.from));
            sowing.finish();
        }
        let is_lifted = |depth| lifted.contains(&(holes - depth));
        assert!(is_lifted(1) && (is_lifted(2) || is_lifted(3)), "{holes} {stones}");
        wins += 1;
    }
    assert!(wins > 20);
}
