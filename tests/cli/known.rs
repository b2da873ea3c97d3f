//! Theorems, records and the atlas in answers, and `--fresh`.

use crate::run::{answer, mancala, mancala_in, mancala_reading};

#[test]
fn a_theorem_is_named_unless_the_search_is_asked_for() {
    for question in ["turn", "turn --strict", "turn --shortest", "turn --count"] {
        let known = answer(&format!("{question} -n 200 -k 3"));
        assert_eq!(known["evidence"], "theorem");
        assert_eq!(known["reason"], "theorem 6: no one-turn win at K = 3 from N = 161 on");
    }
    mancala("turn -n 25 -k 50").exits(0).prints("theorem 5").prints("K = 2N");
    let fresh = answer("turn -n 25 -k 50 --fresh");
    assert_eq!((&fresh["answer"], &fresh["evidence"]), (&"no".into(), &"checked".into()));
    assert!(fresh.get("reason").is_none());
}

#[test]
fn a_known_answer_has_its_proof_if_the_checker_can_confirm_one() {
    let folder = tempfile::tempdir().unwrap();
    for question in ["turn -n 25 -k 50", "turn -n 50 -k 2", "turn -n 33 -k 4", "solve -n 33 -k 4"] {
        mancala_in(&folder, &format!("{question} --proof p.json")).exits(0).prints("The proof is in");
        mancala_in(&folder, "verify p.json").exits(0);
    }
    mancala_in(&folder, "turn -n 200 -k 3 --proof q.json").exits(0).complains("a theorem settles it");
    assert!(!folder.path().join("q.json").exists());
}

#[test]
fn a_record_is_checked_and_labelled_each_time() {
    let position = vec!["4 ".repeat(33); 2].join("/");
    for question in ["turn", "solve", "turn --target 100"] {
        let arguments = format!("{question} --json --position -");
        let answers = mancala_reading(format!("{position}\n{position}\n"), &arguments).exits(0).objects();
        assert_eq!(answers.len(), 2);
        for answer in answers {
            assert_eq!((&answer["method"], &answer["evidence"]), (&"record".into(), &"checked".into()));
        }
    }
    assert_eq!(answer("turn --rules dakon -n 36 -k 36 --target 2557")["method"], "record");
    assert_eq!(answer("solve -n 5 -k 3 --for b")["outcome"], "loss");
    for unknown in ["turn --fresh", "solve --fresh", "turn --target 200", "turn --rules dakon --target 260"] {
        mancala(&format!("{unknown} -n 33 -k 4 --time 0")).exits(3).prints("Unknown");
    }
}

#[test]
fn a_search_that_falls_short_keeps_what_a_record_shows() {
    let cut_short = |question| mancala(&format!("{question} -n 33 -k 4 --time 0 --json")).exits(3).object();
    assert_eq!(cut_short("turn --shortest")["answer"], "yes");
    assert!(cut_short("turn --most")["most"].as_u64() > Some(132));
    assert_eq!(cut_short("solve --margin")["outcome"], "win");
}

#[test]
fn an_unknown_says_what_the_atlas_holds() {
    let cut_short = |question| mancala(&format!("{question} --time 0")).exits(3);
    cut_short("turn -n 70 -k 12").prints("Unknown").prints("The atlas says \"yes\"");
    assert_eq!(cut_short("solve -n 45 -k 92 --json").object()["atlas"], "loss");
    for silent in ["turn -n 70 -k 12 --strict", "turn -n 70 -k 12 --fresh", "turn -n 101 -k 12"] {
        assert!(!cut_short(silent).stdout.contains("atlas"), "{silent}");
    }
}
