//! Lines as people copy them from tables and programs.

use fastrand::Rng;
use relay_mancala_rules::{Game, Hole, Layout, Notation, Numbering, Preset, Rules, read_line};

fn kalah() -> Game {
    Game::start(Preset::Kalah.rules(), 2, 6, 4).unwrap()
}

/// The line in names, or why it is refused.
fn read(game: &Game, text: &str, numbering: &str) -> String {
    match read_line(game, text, numbering.parse().ok()) {
        Ok((line, _)) => Notation::default().write_line(game, &line).unwrap(),
        Err(error) => error.to_string(),
    }
}

#[test]
fn every_way_to_copy_a_line_gives_the_same_one() {
    for (text, numbering) in [
        ("3 6 2 1", ""),
        ("3621", ""),
        ("36-21", ""),
        ("3–6, 2–1.", ""),
        ("03 06 02 01", ""),
        ("a3a6 B2B1", ""),
        ("a3! a6 -> b2?? → b1", ""),
        ("a3->a6 - b2 | b1", ""),
        ("(3, 6, 2, 1)", ""),
        ("1. a3 2. a6\r\n3. b2 4. b1.", ""),
        ("1.3 2.6 3.2 4.1", ""),
        ("1) 3-6 2) 2-1", ""),
        ("7. a3-a6 7... b2 b1", ""),
        ("3-6 9-8", "ring"),
        ("3698", "ring"),
        ("[3, 6, 9, 8]", "OpenSpiel"),
        ("25-10", "side0"),
        ("2 5 8 7", "ring0"),
        ("3 6 8 7", "holes"),
        ("2 5 7 b1", "holes0"),
    ] {
        assert_eq!(read(&kalah(), text, numbering), "a3 a6 b2 b1", "{text:?}");
    }
}

#[test]
fn what_is_ambiguous_is_refused_with_its_choices() {
    for (text, numbering, message) in [
        (
            "3 6 9",
            "",
            "move 3: there is no hole b9 on this board; the line is legal with the numbering ring (a3 a6 b2) or holes (a3 a6 b3)",
        ),
        (
            "3 6 12",
            "",
            "the line has more than one reading, so give its numbering: side (a3 a6 b1 a2) or ring (a3 a6 b5) or holes (a3 a6 b6)",
        ),
        ("3612", "ring", "move 1: 3612 can be read as 3 6 1 2 or 3 6 12; part the moves with spaces"),
        ("3 7", "ring", "move 2: no hole of this board has the number 7 in the numbering ring"),
        ("363", "side0", "move 1: no hole of this board has the number 363 in the numbering side0"),
    ] {
        assert_eq!(read(&kalah(), text, numbering), message);
    }
    assert!(read(&kalah(), "25-10", "").contains("side0 (a3 a6 b2 b1)"));
    assert_eq!(read(&kalah(), "3 6 12", "side"), "a3 a6 b1 a2");
    let long = Game::start(Rules::default(), 2, 12, 4).unwrap();
    assert_eq!(read(&long, "12", ""), "a12");
    assert!(read(&long, "15", "side").contains("there is no hole a15"));
}

#[test]
fn no_move_is_dropped_as_the_number_of_a_move() {
    for text in [
        "3.6",
        "3. 6. 2.",
        "3. 4. 5",
        "1. 3 3. 6",
        "2. 3 1. 6",
        "1. 3 2.",
        "3 6. 2",
        "3 -6",
        "3-",
        "3.",
        "1.2.3",
    ] {
        assert!(read_line(&kalah(), text, None).is_err(), "{text}");
    }
    assert!(read(&kalah(), &"1".repeat(100_000), "ring").len() < 200);
}

#[test]
fn a_line_reads_back_as_it_was_written() {
    let mut rng = Rng::with_seed(19);
    for _ in 0..300 {
        let players = rng.usize(1..=3);
        let start =
            Game::start(rng.choice(Rules::all(players)).unwrap(), players, rng.usize(1..=12), rng.u64(1..=4));
        let (start, mut line) = (start.unwrap(), Vec::new());
        let mut game = start.clone();
        while let Some(hole) = rng.choice(game.moves().collect::<Vec<Hole>>()).filter(|_| line.len() < 30) {
            game.play(hole).unwrap();
            line.push(hole);
        }
        for numbering in Numbering::ALL.iter().copied().map(Some).chain([None]) {
            for &layout in Layout::ALL {
                let text = Notation { numbering, layout: Some(layout) }.write_line(&start, &line).unwrap();
                assert_eq!(read_line(&start, &text, numbering), Ok((line.clone(), game.clone())), "{text}");
            }
        }
    }
}

#[test]
fn oware_is_refused_as_not_covered() {
    assert!("Awari".parse::<Preset>().unwrap_err().to_string().contains("not covered"));
}
