//! Reviews, lines as people copy them, advice and figures.

use std::fs;

use serde_json::json;

use crate::run::{answer, mancala, mancala_in, mancala_reading, moves};

const SMALL_KALAH: &str = "--rules kalah -k 2";

#[test]
fn a_review_marks_the_move_that_lost() {
    let review = answer(&format!("review {SMALL_KALAH} 1"));
    let cost = &review["moves"][0];
    assert_eq!([&cost["move"], &cost["player"], &cost["best"]], ["a1", "a", "a5"]);
    assert_eq!([&cost["loss"], &cost["before"]["margin"], &cost["after"]["margin"]], [20, 6, -14]);
    mancala_reading("1. a1\r\n", &format!("review {SMALL_KALAH} -")).exits(0).prints("?? win to loss");
    mancala("review").exits(2).complains("no move to review");
    mancala("review a3 a3").exits(2).complains("move 2: hole a3 is empty");
}

#[test]
fn a_review_out_of_budget_gives_bounds() {
    let review = mancala("review --rules dakon 1 2 --time 0.05 --threads 1 --json").exits(3).object();
    let cost = &review["moves"][0];
    assert_eq!([&cost["loss"], &cost["best"], &review["evidence"]], [&json!(null); 3]);
    assert!(cost["loss_low"].as_i64() < cost["loss_high"].as_i64());
}

#[test]
fn every_question_can_be_asked_after_some_moves() {
    let position = answer("replay -n 3 -k 2 a2")["position"].clone();
    for command in ["turn", "solve", "solve --moves", "census", "reach", "replay"] {
        assert_eq!(answer(&format!("{command} -n 3 -k 2 --after 2"))["position"], position, "{command}");
    }
    assert_eq!(answer("review -n 3 -k 2 --after 1 --numbering side0 2")["position"], position);
    mancala("solve --after 3,3").exits(2).complains("--after: move 2: hole a3 is empty");
    mancala_reading("2,2,2/2,2,2\n", "replay --position - --after 2")
        .exits(0)
        .prints(position.as_str().unwrap());
}

#[test]
fn a_line_is_printed_back_as_it_was_read() {
    let replayed = answer("replay --rules kalah 3-6 9 --numbering ring --layout turns");
    assert_eq!((moves(&replayed["line"]), &replayed["written"]), ("a3 a6 b2".into(), &json!("3-6 9")));
    mancala("replay --rules kalah 3 6 9").exits(2).complains("ring (a3 a6 b2)").complains("--numbering");
    mancala("replay -p 3 -n 2 --numbering ring")
        .exits(0)
        .prints("  hole  7  8  trough\n   → c  4  4     [0]  → 1");

    let long = mancala("turn -n 20 -k 21 --numbering ring0 --layout turns --full").exits(0).stdout;
    let rows = long.split("):\n").nth(1).and_then(|rest| rest.split("\n\n").next()).unwrap();
    assert!(rows.lines().count() > 1);
    let end = mancala_reading(rows, "replay - -n 20 -k 21 --numbering ring0 --json").exits(0).object();
    assert!(
        end["position"]
            .as_str()
            .unwrap()
            .parse::<relay_mancala::Position>()
            .unwrap()
            .is_won_by(relay_mancala::Player::A)
    );
}

#[test]
fn solve_says_what_to_play_to_the_end_of_her_turn() {
    for question in ["solve", "solve --margin", "solve --moves"] {
        let play = moves(&answer(&format!("{question} {SMALL_KALAH}"))["play"]);
        mancala(&format!("{question} {SMALL_KALAH}"))
            .prints(&format!("Play now: {play}. That ends A's turn."));
        let reply = answer(&format!("solve --margin {SMALL_KALAH} --after {}", play.replace(' ', ",")));
        assert!(reply["position"].as_str().unwrap().ends_with("/b"));
        assert!(reply["margin"] == -6 || question == "solve" && reply["outcome"] == "loss");
    }
    mancala("solve -n 2 -k 6").exits(0).prints("No move saves the game");
}

#[test]
fn a_capture_names_the_hole_that_was_robbed() {
    let capture = "replay --rules kalah --position 0,0,1,0,0,1:21/2,0,5,1,0,1:17 a3 --steps";
    assert_eq!(answer(capture)["steps"][0]["robbed"], "b3");
    mancala(capture).prints("captures 6, robbing b3.");
    mancala(&format!("{capture} --numbering side0")).prints("robbing B's 2.");
}

#[test]
fn a_figure_is_saved_or_refused_before_the_search() {
    let folder = tempfile::tempdir().unwrap();
    for (command, text) in [
        ("replay", "<title>The Mancala position 4,4,4,4,4,4:0/"),
        ("replay a3", "1. A plays a3"),
        ("turn --rules tchuka", "A has won"),
        ("census -n 2 --csv -", "<title>The Mancala position 4,4:0/"),
        ("review -n 2 a2", "1. A plays a2"),
    ] {
        mancala_in(&folder, &format!("{command} --svg figure.svg")).exits(0);
        assert!(fs::read_to_string(folder.path().join("figure.svg")).unwrap().contains(text), "{command}");
    }
    mancala_in(&folder, "solve -p 3 --svg no/figure.svg").exits(2).complains("cannot write");
    mancala_in(&folder, "solve --position - --svg figure.svg").exits(2).complains("batch");
}

#[test]
fn the_winning_lines_are_listed_up_to_the_limit() {
    let (count, all) = (answer("turn -n 4 -k 3 --count"), answer("turn -n 4 -k 3 --list 100000"));
    assert_eq!(
        (json!(all["lines"].as_array().unwrap().len()), &all["more"]),
        (count["count"].clone(), &json!("no"))
    );
    let some = answer("turn --list 3");
    assert_eq!((some["lines"].as_array().unwrap().len(), &some["more"]), (3, &json!("yes")));
    mancala("turn --list 0").exits(2);
}

#[test]
fn oware_is_refused_with_the_reason() {
    mancala("solve --rules Oware").exits(2).complains("Oware is not covered");
    mancala("solve --rules kalha").exits(2).complains("similar value exists: 'kalah'");
}
