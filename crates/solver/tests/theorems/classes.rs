//! Theorem 8: whole residue classes of K with no one-turn win.

use relay_mancala_rules::{Game, Player, Position, Rules};

use crate::play::{Turn, named, search_wins};

/// N, j and the residue r modulo M^j, which is in decimal and can have hundreds of digits.
fn classes() -> impl Iterator<Item = (usize, usize, &'static str)> {
    include_str!("../../../../results/classes.csv").lines().skip(1).map(|row| {
        let [holes, exponent, residue] = row.split(',').collect::<Vec<_>>()[..] else { panic!("{row}") };
        (holes.parse().unwrap(), exponent.parse().unwrap(), residue)
    })
}

/// The lowest digits of a pile in base M, lowest first. The others differ among the members of a class.
type Pile = Vec<usize>;

fn add(pile: &mut Pile, ring: usize, digits: impl Iterator<Item = usize>, mut carry: usize) {
    for (digit, added) in pile.iter_mut().zip(digits) {
        carry += *digit + added;
        (*digit, carry) = (carry % ring, carry / ring);
    }
}

fn from_decimal(text: &str, ring: usize, digits: usize) -> Pile {
    text.bytes().fold(vec![0; digits], |mut pile, figure| {
        let ninefold: Vec<_> = pile.iter().map(|digit| 9 * digit).collect();
        add(&mut pile, ring, ninefold.into_iter(), usize::from(figure - b'0'));
        pile
    })
}

/// Whether every line ends in B's trough before the digits run out. Cell 0 is A's trough.
fn every_line_ends(cells: &[Pile]) -> bool {
    let ring = cells.len();
    (0..ring).filter(|cell| cell % (ring / 2) != 0).all(|mut cell| {
        let mut cells = cells.to_vec();
        while cell % (ring / 2) != 0 {
            let hand = cells[cell].clone();
            let Some((&rest, laps)) = hand.split_first() else { return false };
            cells[cell].fill(0);
            for step in 1..=ring {
                let pile = &mut cells[(cell + step) % ring];
                pile.pop();
                add(pile, ring, laps.iter().copied(), usize::from(step <= rest));
            }
            cell = (cell + rest) % ring;
        }
        cell != 0 || every_line_ends(&cells)
    })
}

#[test]
fn in_each_class_every_line_ends_with_many_stones_left() {
    assert!(classes().map(|(holes, ..)| holes).eq(2..=17));
    for (holes, exponent, residue) in classes() {
        let ring = 2 * holes + 2;
        let ends_within = |lifts| every_line_ends(&vec![from_decimal(residue, ring, lifts); ring]);
        assert!(ends_within(exponent), "N = {holes}");
        assert!(holes > 6 || !ends_within(exponent - 1), "N = {holes}");

        let (n, r) = (holes as f64, residue.parse::<f64>().unwrap());
        assert!(2.0 * n * r * (n / (n + 1.0)).powi(exponent as i32) > 3.0 * exponent as f64);
    }
}

#[test]
fn members_within_the_limits_have_no_win_and_their_neighbours_do() {
    for (holes, exponent, residue) in classes().take(3) {
        let game = |stones: u64| {
            let side = [vec![stones; holes], vec![0]].concat();
            Game::new(Rules::default(), Position::from_cells(holes, side.repeat(2), Player::A).unwrap())
                .unwrap()
        };
        let (residue, modulus) =
            (residue.parse::<u64>().unwrap(), (2 * holes as u64 + 2).pow(exponent as u32));
        for stones in (0..20).chain([999]).map(|times| residue + times * modulus) {
            assert!(!Turn::of(game(stones)).has_win, "{holes} {stones}");
            assert_eq!(named(&game(stones)), Some("8"));
        }
        assert!(search_wins(&game(residue + 1)) && named(&game(residue + 1)).is_none());
    }
}
