//! Positions and lines as people type them, and the limits.

use std::assert_matches;

use relay_mancala_rules::{
    Game, InputError, Player, Position, Preset, Rules, Shape, TypedPosition, limits, parse_line,
};

fn refusal(text: &str) -> String {
    text.parse::<Position>().expect_err(text).to_string()
}

#[test]
fn every_way_to_type_a_position_gives_the_same_one() {
    for text in [
        "4,0,5:1/3,2,1:0/a",
        "4,0,5:1/3,2,1:0",
        "4,0,5:1/3,2,1",
        "4 0 5:1/3 2 1/A",
        "4;0;5 : 1 / 3;2;1 : 0 / a",
        " 4, 0, 5:1/ 3,\t2,  1 /a \r\n",
        "4,0,5,:1/3,2,1,/a/",
        "4,0,5:1/3,2,1:0/a,,",
        "\u{feff}4,0,5:1/3,2,1:0/a",
        "\"4,0,5:1/3,2,1:0/a\"",
        "4\u{a0}0\u{a0}5:1/03,2,1:00/a",
    ] {
        assert_eq!(text.parse::<Position>().expect(text).to_string(), "4,0,5:1/3,2,1:0/a", "{text:?}");
    }
}

#[test]
fn a_position_knows_whether_it_names_the_mover() {
    let typed = |text: &str| text.parse::<TypedPosition>().unwrap();
    assert!(!typed("1/1").names_mover);
    assert!(typed("1/1/a").names_mover);
    assert_eq!(typed("1/1/1/C").position.mover(), Player::new(2));
}

#[test]
fn a_bad_position_is_refused_with_its_cause_and_place() {
    for (text, cause) in [
        (" ", "the position is empty"),
        ("4,4,4/4,4", "side b has a different number of holes (2) than side a (3)"),
        ("4,,4/4,4,4", "hole a2: expected a number of stones, found \"\""),
        ("4,4/4,-4", "hole b2: expected a number of stones, found \"-4\""),
        ("4,4.5/4,4", "hole a2"),
        ("4,+4/4,4", "hole a2"),
        ("4,٤/4,4", "hole a2"),
        ("4,4//4,4", "hole b1"),
        ("4,4:/4,4", "the trough of side a"),
        ("4,4/4,4:1:2", "the trough of side b"),
        ("4,4/4,4/c", "player c is to move, but the last side of this board is b"),
        ("4,4/4,4/é", "player é is to move"),
        ("1/1/1/1/1/1/1/1/1", "9 players: the limit is 1 to 8"),
        ("99999999999999999999999/1", "the limit is 10^17"),
        ("18446744073709551615/18446744073709551615", "the limit is 10^17"),
    ] {
        assert!(refusal(text).contains(cause), "{text}: {}", refusal(text));
    }
}

#[test]
fn a_message_quotes_only_the_start_of_a_long_word() {
    assert!(refusal(&"é".repeat(100_000)).len() < 200);
}

#[test]
fn each_limit_is_allowed_and_one_more_is_not() {
    assert!(Position::start(limits::PLAYERS, limits::HOLES, limits::START_STONES).is_ok());
    assert_eq!(Position::start(9, 6, 4), Err(InputError::Players(9)));
    assert_eq!(Position::start(0, 6, 4), Err(InputError::Players(0)));
    assert_eq!(Position::start(2, 10_001, 4), Err(InputError::Holes(10_001)));
    assert_eq!(Position::start(2, 0, 4), Err(InputError::Holes(0)));
    assert_eq!(Position::start(2, usize::MAX, 4), Err(InputError::Holes(usize::MAX)));
    assert_eq!(Position::start(2, 6, 0), Err(InputError::StartStones(0)));
    assert_eq!(Position::start(2, 6, 1_000_000_000_001), Err(InputError::StartStones(1_000_000_000_001)));

    assert!("99999999999999999:1/0".parse::<Position>().is_ok());
    assert_eq!("99999999999999999:1/1".parse::<Position>(), Err(InputError::TotalStones));
    assert_matches!(("1 ".repeat(10_000) + ":0").parse::<Position>(), Ok(board) if board.holes() == 10_000);
    assert_eq!(("1 ".repeat(10_001) + ":0").parse::<Position>(), Err(InputError::Holes(10_001)));
}

#[test]
fn cells_that_fill_no_board_are_refused() {
    for (holes, cells) in [(0, 2), (2, 0), (2, 1), (2, 4), (2, 5), (1, 18), (usize::MAX, 3)] {
        assert!(
            Position::from_cells(holes, vec![1; cells], Player::A).is_err(),
            "{holes} holes, {cells} cells"
        );
    }
}

#[test]
fn rules_that_make_no_sense_are_refused() {
    assert_eq!(Game::start(Preset::Kalah.rules(), 3, 6, 4), Err(InputError::CapturePlayers(3)));
    assert_eq!(Game::start(Preset::Dakon.rules(), 1, 6, 4), Err(InputError::CapturePlayers(1)));
    let endless = Rules { troughs: "own".parse().unwrap(), ..Rules::default() };
    assert_eq!(Game::start(endless, 2, 6, 4), Err(InputError::Endless));
    assert!(Game::start(endless, 1, 6, 4).is_ok());
    assert_eq!(" Congkak".parse(), Ok(Preset::Dakon));
}

#[test]
fn every_way_to_type_a_line_gives_the_same_one() {
    for text in [
        "a3 b12 b1",
        "A3,B12,1",
        "\u{feff}a3;\tb12, b1,\r\n\r\n",
        "\"a3\", \"12\", 'b1'",
        r#"["a3","b12","b1"]"#,
    ] {
        let holes: Vec<String> = parse_line(text)
            .expect(text)
            .iter()
            .map(|typed| typed.hole(Player::new(1)).to_string())
            .collect();
        assert_eq!(holes, ["a3", "b12", "b1"], "{text:?}");
    }
    assert_eq!(parse_line(" \n"), Ok(Vec::new()));
}

#[test]
fn a_bad_move_is_refused_with_its_number() {
    for name in ["a", "3a", "z3", "a-1", "a+1", "a3a", "a1.5", "é3", "a99999999999"] {
        let message = parse_line(&format!("a1 b2 {name}")).unwrap_err().to_string();
        assert_eq!(message, format!("move 3: {name:?} is not a hole name such as a3"));
    }
}

fn shape(holes: Option<usize>, players: Option<usize>, preset: Preset) -> Shape {
    Shape { holes, players, preset: Some(preset) }
}

#[test]
fn a_shape_says_where_the_sides_and_troughs_are() {
    let six = shape(Some(6), None, Preset::Puzzle);
    let (two, kalah) = (shape(None, Some(2), Preset::Puzzle), shape(None, None, Preset::Kalah));
    for (text, shapes) in [
        ("0,3,1,0,7,2,9,5,0,2,6,1,4,8/b", &[six, two, kalah][..]),
        ("0 3 1 0 7 2 9/5 0 2 6 1 4 8/b", &[six]),
        ("0 3 1 0 7 2 9\r\n\r\n5 0 2 6 1 4 8\r\nb", &[six, two, kalah]),
        ("0 3 1 0 7 2:9\r5 0 2 6 1 4:8/b", &[six, Shape::default()]),
        ("0 3 1\n0 7 2:9/\n5 0 2\n6 1 4:8/\nb", &[six, Shape::default()]),
    ] {
        for &shape in shapes {
            let read = TypedPosition::read(text, shape).expect(text).position;
            assert_eq!(read.to_string(), "0,3,1,0,7,2:9/5,0,2,6,1,4:8/b", "{text:?} {shape:?}");
        }
    }
    for (text, shape, meant) in [
        ("[1, 2, 3, 4, 5, 6, 7, 8, 9]", shape(Some(2), None, Preset::Puzzle), "1,2:3/4,5:6/7,8:9/a"),
        ("1 2 3 4 5 6", shape(Some(2), Some(3), Preset::Puzzle), "1,2:0/3,4:0/5,6:0/a"),
        ("1 2 3\n4 5 6", two, "1,2,3:0/4,5,6:0/a"),
        ("1 2 3 4", shape(None, None, Preset::Tchuka), "1,2,3,4:0/a"),
        ("1 2 3 4", shape(Some(3), Some(1), Preset::Puzzle), "1,2,3:4/a"),
        ("1 2 3 4:0", Shape::default(), "1,2,3,4:0/a"),
        ("1 2 3 4 5 6 7/1 2 3 4 5 6 7", kalah, "1,2,3,4,5,6,7:0/1,2,3,4,5,6,7:0/a"),
    ] {
        assert_eq!(TypedPosition::read(text, shape).expect(text).position.to_string(), meant);
    }
    let largest = TypedPosition::read(&"1 ".repeat(80_008), shape(Some(10_000), None, Preset::Puzzle));
    assert_matches!(largest, Ok(typed) if typed.position.players() == 8);
}

#[test]
fn sides_that_nothing_parts_are_refused_with_their_spelling() {
    for (text, meant) in [
        ("4,4,4,4,4,4,0,4,4,4,4,4,4,1", "4,4,4,4,4,4:0/4,4,4,4,4,4:1"),
        ("4,4,4,4,4,4,5,5,5,5,5,5/b", "4,4,4,4,4,4:0/5,5,5,5,5,5:0/b"),
        ("1 2 3\n4 5 6", "1,2,3:0/4,5,6:0"),
        ("1 2 3\n4 5 6:7", "1,2,3:0/4,5,6:7"),
    ] {
        assert_matches!(text.parse::<Position>(), Err(InputError::Unparted { spelling, .. }) if spelling == meant);
    }
    for (count, shape) in [
        (13, shape(Some(6), None, Preset::Puzzle)),
        (6, shape(Some(6), None, Preset::Puzzle)),
        (12, shape(None, Some(2), Preset::Puzzle)),
        (14, shape(None, None, Preset::Dakon)),
        (14, shape(Some(0), Some(0), Preset::Puzzle)),
        (14, shape(Some(usize::MAX), None, Preset::Puzzle)),
    ] {
        assert_matches!(TypedPosition::read(&"4 ".repeat(count), shape), Err(InputError::Unparted { .. }));
    }
    let one_too_many = TypedPosition::read("4,4/4,4,4", shape(Some(2), None, Preset::Puzzle));
    assert_matches!(one_too_many, Err(InputError::Ragged { .. }));
}
