//! `solve --for`.

use std::fs;

use crate::run::{answer, mancala, mancala_in};

#[test]
fn the_other_of_two_players_has_the_opposite_margin() {
    let solved = answer("solve --margin -n 3 -k 4 --for B");
    assert_eq!((&solved["margin"], &solved["for"]), (&(-6).into(), &"b".into()));
    assert!(answer("solve -n 3 --for a").get("for").is_none());
    mancala("solve -n 3 --for b").exits(0).prints("B loses under best play: A wins.");
}

#[test]
fn a_proof_names_its_player_and_holds_for_no_other() {
    let folder = tempfile::tempdir().unwrap();
    mancala_in(&folder, "solve -p 3 -n 2 -k 3 --for c --proof c.json").exits(0).prints("C loses");
    mancala_in(&folder, "verify c.json").exits(0).prints("C loses");
    let text = fs::read_to_string(folder.path().join("c.json")).unwrap();
    for other in ["a", "d"] {
        let forged = text.replace(r#""for":"c""#, &format!(r#""for":"{other}""#));
        fs::write(folder.path().join("other.json"), forged).unwrap();
        mancala_in(&folder, "verify other.json").exits(1);
    }
}

#[test]
fn a_player_who_is_not_there_is_refused() {
    mancala("solve --for c").exits(2).complains("there is no player c");
    mancala("solve --for 2").exits(2).complains("the letters a to h");
}
