//! The corners of the rules that programs for these games tend to get wrong.

use relay_mancala_rules::{Capture, Game, IllegalMove, Landing, Played, Player, Preset, Rules, parse_line};

fn game(rules: Rules, position: &str) -> Game {
    Game::new(rules, position.parse().unwrap()).unwrap()
}

/// Plays one move as typed, and checks where it leads.
#[track_caller]
fn play(rules: Rules, before: &str, typed: &str, after: &str) -> (Game, Played) {
    let mut game = game(rules, before);
    let played = game.play(parse_line(typed).unwrap()[0].hole(game.mover())).unwrap();
    assert_eq!(game.position().to_string(), after);
    (game, played)
}

#[test]
fn the_puzzle_relays_and_sows_into_both_troughs() {
    let start = "4,4,4,4,4,4/4,4,4,4,4,4";
    assert!(play(Rules::default(), start, "a3", "4,4,0,5,5,5:1/4,4,4,4,4,4:0/a").1.again);
    assert!(!play(Rules::default(), start, "a1", "1,5,5,5,0,5:1/5,5,0,5,5,5:1/b").1.again);
    let (_, played) = play(Rules::default(), start, "b3", "4,4,4,4,4,4:0/4,4,0,5,5,5:1/b");
    assert_eq!(played.landing, Landing::OtherTrough);
}

#[test]
fn a_lap_sows_into_the_emptied_hole() {
    let (_, played) = play(Rules::default(), "6,0/0,0", "a1", "1,1:1/1,1:1/b");
    assert_eq!(played.landing, Landing::EmptyHole);
}

#[test]
fn each_player_collects_her_own_side_at_the_end() {
    let (game, _) = play(Preset::Kalah.rules(), "0,0,2:5/1,2,3:1/a", "a3", "0,0,0:6/0,0,0:8/b");
    assert!(game.is_over() && game.position().is_won_by(Player::new(1)));
}

#[test]
fn emptying_the_other_side_by_a_capture_ends_the_game_too() {
    play(Preset::Kalah.rules(), "1,0,3:0/0,4,0:0/a", "a1", "0,0,0:8/0,0,0:0/b");
}

#[test]
fn a_position_typed_with_an_empty_side_is_already_over() {
    let over = game(Preset::Avalanche.rules(), "1,2:0/0,0:1/a");
    assert_eq!(over.position().to_string(), "0,0:3/0,0:1/a");
    assert_eq!(over.moves().count(), 0);
}

#[test]
fn a_capture_facing_an_empty_hole_depends_on_the_rule() {
    let (occupied, before) = (Preset::Kalah.rules(), "1,0,1/2,0,2");
    let always = Rules { capture: Capture::Always, ..occupied };
    assert_eq!(play(occupied, before, "a1", "0,1,1:0/2,0,2:0/b").1.captured, 0);
    assert_eq!(play(always, before, "a1", "0,0,1:1/2,0,2:0/b").1.captured, 1);
}

#[test]
fn a_capture_takes_the_facing_hole_and_ends_the_turn() {
    let kalah = Preset::Kalah.rules();
    let (_, played) = play(kalah, "1,0,1,1/2,3,4,5/a", "a1", "0,0,1,1:5/2,3,0,5:0/b");
    assert_eq!((played.captured, played.again), (5, false));
    play(kalah, "2,3,4,5/1,0,1,1/b", "b1", "2,3,0,5:0/0,0,1,1:5/a");
}

#[test]
fn nothing_is_captured_on_the_other_side() {
    play(Preset::Dakon.rules(), "1,1,2/0,1,1/a", "a3", "1,1,0:1/1,1,1:0/b");
}

#[test]
fn a_full_lap_captures_from_the_hole_that_it_emptied() {
    play(Preset::Kalah.rules(), "5,0/1,1", "a1", "0,1:4/2,0:0/b");
}

#[test]
fn the_other_trough_is_skipped() {
    play(Preset::Kalah.rules(), "1,4/1,1/a", "a2", "2,0:1/2,2:0/b");
    play(Preset::Kalah.rules(), "1,1/1,4/b", "b2", "2,2:0/2,0:1/a");
    play(
        Preset::Kalah.rules(),
        "1,500000000001/1,1/a",
        "a2",
        "100000000001,100000000000:100000000001/100000000001,100000000001:0/a",
    );
}

#[test]
fn a_player_with_no_move_passes() {
    let dakon = Preset::Dakon.rules();
    assert_eq!(game(dakon, "0,0:1/1,0:0/a").mover(), Player::new(1));
    // B has no stones, so A moves next; but that is a new turn.
    let (game, played) = play(dakon, "1,0,1/0,0,0/a", "a1", "0,0,1:1/0,0,0:0/a");
    assert!(!played.again && !game.is_over());
}

#[test]
fn an_extra_move_with_an_empty_side_ends_the_game_or_passes() {
    let before = "0,1:0/2,3:0/a";
    assert!(play(Preset::Avalanche.rules(), before, "a2", "0,0:1/0,0:5/a").0.is_over());
    let (game, played) = play(Preset::Dakon.rules(), before, "a2", "0,0:1/2,3:0/b");
    assert!(played.landing == Landing::OwnTrough && !played.again && !game.is_over());
}

#[test]
fn holes_are_numbered_in_sowing_order_from_each_seat() {
    let (_, played) =
        play(Preset::Kalah.rules(), "4,4,4,4,4,4/4,4,4,4,4,4/b", "3", "4,4,4,4,4,4:0/4,4,0,5,5,5:1/b");
    assert!(played.again);
}

#[test]
fn a_lone_player_loses_when_her_turn_ends() {
    let (game, _) = play(Preset::Tchuka.rules(), "1,0,1:0", "1", "0,1,1:0/a");
    assert!(game.is_over() && !game.position().is_won_by(Player::A));
    assert_eq!(game.moves().count(), 0);
}

#[test]
fn an_illegal_move_names_its_cause_and_changes_nothing() {
    let hole = |name: &str| name.parse().unwrap();
    let start = game(Preset::Kalah.rules(), "0,1/1,1");
    for (name, cause) in [
        ("a1", IllegalMove::Empty(hole("a1"))),
        ("a0", IllegalMove::NoSuchHole(hole("a0"))),
        ("a3", IllegalMove::NoSuchHole(hole("a3"))),
        ("c1", IllegalMove::NoSuchHole(hole("c1"))),
        ("b1", IllegalMove::OtherSide { hole: hole("b1"), mover: Player::A }),
    ] {
        let mut game = start.clone();
        assert_eq!(game.play(hole(name)), Err(cause));
        assert_eq!(game, start);
    }
    assert_eq!(game(Rules::default(), "0:1/0:1").play(hole("a1")), Err(IllegalMove::GameOver(hole("a1"))));
}
