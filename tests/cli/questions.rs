//! The JSON and the exit status of each question.

use serde_json::json;

use crate::run::{answer, mancala, mancala_reading, moves};

#[test]
fn the_puzzle_has_a_one_turn_win_that_replay_confirms() {
    let found = answer("turn");
    assert_eq!((&found["answer"], &found["evidence"]), (&json!("yes"), &json!("checked")));
    let end = mancala_reading(moves(&found["line"]), "replay - --json").exits(0).object();
    let position: relay_mancala::Position = end["position"].as_str().unwrap().parse().unwrap();
    assert!(position.trough(relay_mancala::Player::A) > 24);
    assert_eq!(found["haul"], position.trough(relay_mancala::Player::A));
}

#[test]
fn each_option_of_turn_reaches_its_search() {
    assert_eq!(answer("turn -n 6 -k 6 --fresh")["answer"], "no");
    assert_eq!(answer("turn -p 3")["answer"], "no");
    assert_ne!(answer("turn -n 2 -k 11")["answer"], answer("turn -n 2 -k 11 --strict")["answer"]);
    assert_eq!(answer("turn --target 35 --fresh")["answer"], "yes");
    assert_eq!(answer("turn --target 36")["answer"], "no");
    assert_eq!(answer("turn --position 1,0:0/0,0:5/b")["line"], json!([]));

    let shortest = answer("turn --shortest");
    assert_eq!((shortest["line"].as_array().unwrap().len(), &shortest["exact"]), (15, &json!(true)));
    let most = answer("turn --most");
    assert_eq!((&most["most"], &most["exact"]), (&json!(35), &json!(true)));
    assert_eq!(answer("turn --count --rules tchuka")["count"], 1);
}

#[test]
fn each_option_of_solve_reaches_its_search() {
    assert_eq!(answer("solve")["outcome"], "win");
    assert_eq!(answer("solve -k 14")["outcome"], "loss");
    assert_eq!(answer("solve -n 1")["outcome"], "draw");
    assert_eq!(answer("solve --rules tchuka -n 2 -k 6")["outcome"], "loss");
    assert_eq!(answer("solve --margin -n 2 -k 6")["margin"], -2);
    assert_eq!(answer("solve --margin -p 3 -n 2 -k 3")["margin"], 4);

    let values = answer("solve --moves -n 3 -k 4");
    let margins: Vec<_> =
        values["moves"].as_array().unwrap().iter().map(|value| value["margin"].as_i64().unwrap()).collect();
    assert_eq!((margins.len(), margins.iter().max()), (6, Some(&6)));
}

#[test]
fn a_switch_overrides_its_preset() {
    assert_eq!(answer("solve --margin --rules Kalah -k 2")["margin"], 6);
    assert_eq!(answer("solve --margin --rules kalah -k 2 --capture always")["margin"], 10);
    let spelled_out = answer("replay 1 -n 7 -k 7 --pick own --troughs own --capture ALWAYS");
    assert_eq!(spelled_out, answer("replay 1 --rules congkak"));
}

#[test]
fn a_spent_budget_exits_3_with_what_is_known() {
    let cut_short =
        |question: &str| mancala(&format!("{question} -n 200 -k 5 --time 0.05 --json")).exits(3).object();
    assert_eq!(cut_short("turn")["answer"], "unknown");
    assert_eq!(cut_short("turn --most")["exact"], false);
    assert_eq!(cut_short("solve")["outcome"], "unknown");
    assert_eq!(cut_short("solve --moves")["exact"], false);
    let bounds = cut_short("solve --margin");
    assert!(bounds["margin"].is_null() && bounds["low"].as_i64() < bounds["high"].as_i64());
}

#[test]
fn a_move_that_its_bounds_prove_best_is_called_best() {
    // She has only one move, on a board far too large to solve.
    let question = format!(
        "solve --moves --pick own --position {}3/{} --time 0.5",
        "0,".repeat(39),
        ["50"; 40].join(",")
    );
    mancala(&question).exits(3).prints("A's best move is a40");
    let values = mancala(&format!("{question} --json")).exits(3).object();
    assert_eq!((&values["best_proved"], &values["exact"]), (&json!(true), &json!(false)));
    mancala("solve --moves -n 200 -k 5 --time 0.2").exits(3).prints("not proved best");
}

#[test]
fn a_budget_beyond_any_need_is_accepted() {
    assert_eq!(answer("turn --time 1e300 --memory 1000T --threads 1024")["answer"], "yes");
}

#[test]
fn one_thread_and_a_seed_repeat_a_run() {
    let line = || answer("turn -n 30 -k 29 --threads 1 --seed 7")["line"].clone();
    assert_eq!(line(), line());
}

#[test]
fn replay_runs_over_turns_and_reads_bare_numbers_from_the_movers_seat() {
    let end = answer("replay --rules kalah 3,1 2 --steps");
    assert_eq!(moves(&end["line"]), "a3 a1 b2");
    assert_eq!(end["position"], "0,5,1,6,6,5:1/4,0,5,5,5,5:0/a");
    assert_eq!(end["steps"][0]["position"], "4,4,0,5,5,5:1/4,4,4,4,4,4:0/a");
}

#[test]
fn the_man_page_and_the_completions_know_the_commands() {
    mancala("man").exits(0).prints(".TH mancala 1").prints("verify");
    mancala("completions bash").exits(0).prints("--shortest").prints("avalanche");
}
