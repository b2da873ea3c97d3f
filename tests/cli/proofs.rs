//! `--proof` and `verify`.

use std::fs;

use serde_json::{Value, json};
use tempfile::{TempDir, tempdir};

use crate::run::{mancala_in, mancala_reading};

/// A question that no budget of a test would settle, and that must not be started.
const ENDLESS: &str = "turn --most -n 200 -k 5 --time 1000";

fn proof_of(question: &str) -> Value {
    let folder = tempdir().unwrap();
    mancala_in(&folder, &format!("{question} --proof p.json")).exits(0).prints("The proof is in p.json.");
    serde_json::from_slice(&fs::read(folder.path().join("p.json")).unwrap()).unwrap()
}

fn names_in(folder: &TempDir) -> Vec<String> {
    fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().file_name().into_string().unwrap()).collect()
}

#[test]
fn each_question_saves_a_proof_that_holds() {
    for (question, claim) in [
        ("turn", "A can win in this turn"),
        ("turn -k 6", "A cannot win in this turn"),
        ("turn --target 30 --strict", "A can fill her trough to 30 in this turn with every move ending"),
        ("turn --shortest", "in 15 moves and no fewer"),
        ("turn --most", "A can fill her trough to 35 in this turn, and no further"),
        ("solve -k 6", "A wins under best play"),
        ("solve -k 14", "A loses under best play"),
        ("solve -n 2 -k 2", "A draws under best play"),
        ("solve --margin -n 3 -k 3", "A's margin under best play is +2"),
        ("solve -p 3 -n 1 -k 4", "A loses when all the others play against her"),
        ("solve --rules kalah -n 3 -k 2", "kalah rules"),
    ] {
        mancala_reading(proof_of(question).to_string(), "verify -").exits(0).prints(claim);
    }
}

/// A proof that claims a margin, with one line of hers as its strategy.
fn margin_by_line(position: &str, kind: &str, margin: i64, line: &Value) -> String {
    let (rules, claim) = (relay_mancala::Rules::default(), json!({"kind": kind, "margin": margin}));
    json!({"format": 1, "rules": rules, "position": position, "claim": claim, "strategy": {position: line}})
        .to_string()
}

#[test]
fn a_margin_that_is_too_low_fails_but_holds_as_a_bound() {
    let verify = |position, kind, margin, line| {
        mancala_reading(margin_by_line(position, kind, margin, line), "verify -")
    };
    let (ending, last_move) = ("0,1:3/1,1:0/a", json!(["a2"]));
    let (start, win) = ("4,4,4,4,4,4:0/4,4,4,4,4,4:0/a", proof_of("turn")["line"].clone());
    for (position, line) in [(ending, &last_move), (start, &win)] {
        verify(position, "margin", 2, line).exits(1).prints("does not hold");
        verify(position, "margin-at-least", 2, line)
            .exits(0)
            .prints("margin under best play is at least +2.");
    }
}

#[test]
fn a_figure_that_is_only_attained_is_undecided() {
    let won = proof_of("turn -n 10 --target 45");
    let haul = mancala_reading(crate::run::moves(&won["line"]), "replay -n 10 - --json").object();
    let end: relay_mancala::Position = haul["position"].as_str().unwrap().parse().unwrap();
    let claiming = |claim| {
        let mut proof = won.clone();
        proof["claim"] = claim;
        proof.to_string()
    };
    for proof in [
        claiming(json!({"kind": "shortest", "target": 45})),
        claiming(json!({"kind": "most", "most": end.trough(relay_mancala::Player::A)})),
        margin_by_line(won["position"].as_str().unwrap(), "margin", 2, &won["line"]),
    ] {
        mancala_reading(&proof, "verify - --memory 8M")
            .exits(3)
            .prints("is undecided: its figure is attained");
        assert_eq!(
            mancala_reading(&proof, "verify - --memory 8M --json").exits(3).object()["verdict"],
            "attained"
        );
    }
}

#[test]
fn a_damaged_proof_fails_with_its_step() {
    let mut proof = proof_of("turn");
    proof["line"][4] = json!("a7");
    mancala_reading(proof.to_string(), "verify -")
        .exits(1)
        .prints("does not hold: move 5: there is no hole a7");
    assert_eq!(mancala_reading(proof.to_string(), "verify --json -").exits(1).object()["verdict"], "fails");
}

#[test]
fn verify_keeps_its_budget() {
    let mut proof = proof_of("turn -k 6");
    proof["position"] = json!(vec!["5 ".repeat(40); 2].join("/"));
    for budget in ["--time 0.05", "--memory 8M"] {
        mancala_reading(proof.to_string(), &format!("verify - {budget}")).exits(3).prints("undecided");
    }
    proof["line"] = json!(vec!["a1"; 200_000]);
    mancala_reading(proof.to_string(), "verify - --memory 1M").exits(3).prints("while reading");
}

#[test]
fn several_files_are_all_judged_and_the_worst_sets_the_status() {
    let (folder, mut proof) = (tempdir().unwrap(), proof_of("turn"));
    fs::write(folder.path().join("good"), proof.to_string()).unwrap();
    proof["line"] = json!(["a1"]);
    fs::write(folder.path().join("bad"), proof.to_string()).unwrap();
    mancala_in(&folder, "verify bad good").exits(1).prints("good: the proof holds");
    let objects = mancala_in(&folder, "verify --json missing bad good").exits(2).objects();
    assert_eq!(
        objects.iter().map(|object| &object["verdict"]).collect::<Vec<_>>(),
        ["unreadable", "fails", "holds"]
    );
}

#[test]
fn a_bad_path_is_refused_before_the_search() {
    let folder = tempdir().unwrap();
    for path in ["missing/p.json", ".", "missing/"] {
        mancala_in(&folder, &format!("{ENDLESS} --proof {path}"))
            .exits(2)
            .complains(&format!("cannot write {path}"));
    }
    assert!(names_in(&folder).is_empty());
}

#[test]
fn an_earlier_file_survives_a_run_that_proves_nothing() {
    let folder = tempdir().unwrap();
    fs::write(folder.path().join("p.json"), "earlier").unwrap();
    mancala_in(&folder, "turn -n 200 -k 5 --time 0.01 --proof p.json")
        .exits(3)
        .complains("no proof was written");
    mancala_in(&folder, "turn -n 0 --proof p.json").exits(2);
    assert_eq!(fs::read_to_string(folder.path().join("p.json")).unwrap(), "earlier");
    assert_eq!(names_in(&folder), ["p.json"]);
}

#[cfg(target_os = "linux")]
#[test]
fn a_full_disk_loses_the_proof_but_not_the_answer() {
    mancala_in(".", "turn --proof /dev/full")
        .exits(1)
        .complains("cannot write /dev/full")
        .prints("Yes: A can win");
}

#[cfg(unix)]
#[test]
fn a_link_is_written_through() {
    let folder = tempdir().unwrap();
    fs::write(folder.path().join("real"), "earlier").unwrap();
    std::os::unix::fs::symlink("real", folder.path().join("link")).unwrap();
    mancala_in(&folder, "turn --proof link").exits(0);
    mancala_in(&folder, "verify real").exits(0);
}

#[test]
fn no_check_gives_the_margin_as_searched() {
    let answer = mancala_in(".", "solve --margin -n 3 -k 3 --no-check --json").exits(0).object();
    assert_eq!((&answer["margin"], &answer["evidence"]), (&json!(2), &json!("searched")));
    for usage in ["--no-check", "--moves --no-check", "--margin --no-check --proof p.json"] {
        mancala_in(".", &format!("solve {usage}")).exits(2);
    }
}

#[test]
fn the_puzzles_margin_is_checked_by_default_and_its_certificate_fits_no_other() {
    assert_eq!(mancala_in(".", "solve --margin --fresh --json").exits(0).object()["evidence"], "checked");
    let mut proof = proof_of("solve --margin");
    assert_eq!(proof["format"], 2);
    for (margin, status) in [(23, 1), (24, 0), (25, 1)] {
        proof["claim"]["margin"] = json!(margin);
        mancala_reading(proof.to_string(), "verify -").exits(status);
    }
}

#[test]
fn a_certified_outcome_begins_as_its_answer_says() {
    let folder = tempdir().unwrap();
    let answer =
        mancala_in(&folder, "solve --rules kalah -k 3 --fresh --json --proof p.json").exits(0).object();
    let proof = relay_mancala::Proof::read(fs::File::open(folder.path().join("p.json")).unwrap()).unwrap();
    assert!(proof.certificate().is_some() && !proof.opening().is_empty());
    assert_eq!(answer["line"], json!(proof.opening()));
    mancala_in(&folder, "verify p.json").exits(0).prints("A wins");
}

#[test]
fn a_lost_game_shows_the_reply_to_each_first_move() {
    let replies = mancala_in(".", "solve -k 14 --json").exits(0).object()["replies"].clone();
    assert_eq!(replies.as_array().unwrap().len(), 12);
    let (first, reply) = (replies[0]["move"].as_str().unwrap(), crate::run::moves(&replies[0]["reply"]));
    let end = mancala_reading(format!("{first} {reply}"), "replay -k 14 - --json").exits(0).object();
    let end: relay_mancala::Position = end["position"].as_str().unwrap().parse().unwrap();
    assert!(end.is_won_by(relay_mancala::Player::new(1)));
    mancala_in(".", "solve -k 14").exits(0).prints("The winning reply to each first move:").prints("  b6  ");
}
