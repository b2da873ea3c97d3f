//! Theorems 2 to 5: the K with no one-turn win whatever N is, and K = M - 2.

use relay_mancala_rules::Game;

use crate::play::{Turn, named, search_wins, start};

/// Players, holes a side, and cells in the ring.
fn boards() -> impl Iterator<Item = (usize, usize, u64)> {
    (2..=8).flat_map(|players| (1..=12).map(move |holes| (players, holes, (players * (holes + 1)) as u64)))
}

/// Each K of theorems 2 to 4 up to exponent 4, with the number of positions that its proof finds.
fn families(players: usize, ring: u64) -> Vec<(u64, usize)> {
    let divisors = (1..=players).filter(|&part| players.is_multiple_of(part)).map(|part| part as u64);
    let mut families: Vec<_> = divisors.clone().map(|part| (ring / part - 1, 2)).collect();
    families.extend((1..=4).flat_map(|power| [(ring.pow(power), 1), (ring.pow(power) * (ring - 1), 2)]));
    families.extend(divisors.filter(|part| [2, 3].contains(part)).map(|part| (ring * (ring - 1) / part, 1)));
    match players {
        4 => families.push((ring * (2 * ring - 1) / 4, 1)),
        5 | 6 => families.push((ring * (ring - 2) / players as u64, 1)),
        _ => {}
    }
    families
}

#[test]
fn the_families_have_no_win() {
    for (players, holes, ring) in boards() {
        for (stones, positions) in families(players, ring) {
            let game = start(players, holes, stones);
            assert!(!search_wins(&game), "{}", game.position());
            assert!(named(&game).is_some(), "{}", game.position());
            let turn = Turn::of(game);
            assert_eq!(
                (turn.has_win, turn.positions.len()),
                (false, positions),
                "{players} {holes} {stones}"
            );
        }
    }
}

#[test]
fn two_players_win_at_other_k_beyond_two_n() {
    for holes in 3..=8 {
        let families = families(2, 2 * holes as u64 + 2);
        for stones in 2 * holes as u64 + 1..=1000 {
            let is_listed = families.iter().any(|&(listed, _)| listed == stones);
            assert_eq!(search_wins(&start(2, holes, stones)), !is_listed, "{holes} {stones}");
        }
    }
}

/// Whether the turn outlasts `b3 b3`.
fn long_move_returns(mut game: Game) -> bool {
    let b3 = "b3".parse().unwrap();
    assert!(game.play(b3).unwrap().again);
    game.play(b3).unwrap().again
}

fn is_triangular(number: usize) -> bool {
    (8 * number + 1).isqrt().pow(2) == 8 * number + 1
}

#[test]
fn two_short_of_a_lap_hangs_on_the_long_move() {
    for (players, holes, ring) in boards().filter(|&(_, holes, _)| holes >= 3) {
        let game = start(players, holes, ring - 2);
        if long_move_returns(game.clone()) {
            assert!(!is_triangular(holes - 3), "{players} {holes}");
        } else {
            let turn = Turn::of(game);
            assert_eq!((turn.has_win, turn.positions.len()), (false, 3), "{players} {holes}");
        }
    }
}

#[test]
fn two_players_win_at_two_n_just_when_the_long_move_returns() {
    let game = |holes: usize| start(2, holes, 2 * holes as u64);
    let wins: Vec<_> = (1..=100).filter(|&holes| search_wins(&game(holes))).collect();
    assert_eq!(wins[..13], [1, 7, 8, 15, 19, 22, 23, 27, 33, 34, 35, 38, 40]);
    assert_eq!(wins.len(), 34);
    assert_eq!((101..=400).filter(|&holes| long_move_returns(game(holes))).count(), 143);
    for holes in 3..=100 {
        let returns = long_move_returns(game(holes));
        assert_eq!(returns, wins.contains(&holes), "{holes}");
        if is_triangular(holes - 3) || is_triangular(2 * holes - 2) {
            assert_eq!(returns, !is_triangular(holes - 3), "{holes}");
        }
    }
}
