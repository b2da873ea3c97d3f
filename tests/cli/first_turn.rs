//! `reach` and `census`.

use std::fs;

use crate::run::{answer, mancala, mancala_in, mancala_reading, moves};

#[test]
fn under_every_preset_a_replayed_position_is_reached_and_its_proof_holds() {
    let folder = tempfile::tempdir().unwrap();
    for preset in ["puzzle", "avalanche", "dakon", "kalah", "tchuka"] {
        let line = moves(&answer(&format!("turn --most -n 4 -k 3 --rules {preset}"))["line"]);
        let end = answer(&format!("replay {line} -n 4 -k 3 --rules {preset}"))["position"].clone();
        let question = format!("reach {} --rules {preset} --json --proof p.json", end.as_str().unwrap());
        let reached = mancala_in(&folder, &question).exits(0).object();
        let again = answer(&format!("replay {} -n 4 -k 3 --rules {preset}", moves(&reached["line"])));
        assert_eq!(again["position"], end, "{preset}");
        mancala_in(&folder, "verify p.json").exits(0).prints("the proof holds");
    }
}

#[test]
fn reach_agrees_with_each_row_of_a_census() {
    let list = mancala("census -n 4 -k 3 --csv -").exits(0).stdout;
    let rows: Vec<Vec<&str>> = list.lines().skip(1).map(|row| row.split('"').collect()).collect();
    let figures = answer("census -n 4 -k 3");
    assert_eq!(figures["positions"], rows.len());
    assert_eq!(figures["winnable"], list.matches(",true").count());

    let positions: Vec<&str> = rows.iter().map(|row| row[1]).collect();
    let answers = mancala_reading(positions.join("\n"), "reach - --json").exits(0).objects();
    assert_eq!(answers.len(), rows.len());
    for (row, reached) in rows.iter().zip(answers) {
        assert_eq!(reached["answer"], "yes", "{row:?}");
        assert_eq!(reached["winnable"], row[2].ends_with("true"), "{row:?}");
    }
}

#[test]
fn a_census_out_of_memory_says_what_it_counted_and_leaves_an_earlier_list() {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("list.csv"), "earlier").unwrap();
    let ran = mancala_in(&folder, "census -n 10 -k 7 --memory 12M --csv list.csv --json").exits(3);
    let census = ran.complains("the list was not written").object();
    assert_eq!(census["status"], "unknown");
    assert!(census["positions"].as_u64().unwrap() > 100);
    assert_eq!(fs::read_to_string(folder.path().join("list.csv")).unwrap(), "earlier");
}

#[test]
fn reach_out_of_memory_is_unknown() {
    let deep = "0,8,1,0,2,1,3,3,4,8:46/0,6,1,0,8,0,3,1,9,1:35";
    assert_eq!(mancala(&format!("reach {deep} --memory 8M --json")).exits(3).object()["answer"], "unknown");
}
