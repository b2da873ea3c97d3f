//! Answers, resuming, and bad input.

use std::fs;

use crate::{Folder, VERDICTS};

/// A board on which no search ends within a test's time.
const HARD: &str = "-n 150 -k 4 --only turn";

#[test]
fn both_questions_get_their_known_answers() {
    let table = Folder::new().run(&format!("survey -n 6 -k 11..15 --store s.db {VERDICTS} --csv -"));
    let known = "6,11,yes,win\n6,12,no,win\n6,13,no,win\n6,14,no,loss\n6,15,yes,win\n";
    assert_eq!(table, format!("holes,stones,one_turn,outcome\n{known}"));
}

#[test]
fn only_turn_leaves_open_what_does_not_follow_and_a_later_run_adds_just_that() {
    let folder = Folder::new();
    let table = folder.run(&format!("survey -n 6 -k 14..15 --only turn --store s.db {VERDICTS} --csv -"));
    assert!(table.ends_with("6,14,no,unknown\n6,15,yes,win\n"), "{table}");
    let before = folder.run("survey export --store s.db -k 15 --csv -");
    assert_eq!(folder.json("survey -n 6 -k 14..15 --store s.db")["decided"], 2);
    assert_eq!(folder.run("survey export --store s.db -k 15 --csv -"), before);
    assert_eq!(folder.json("survey -n 6 -k 14..15 --store s.db")["searches"], 0);
}

#[test]
fn strictness_players_and_rules_reach_the_searches() {
    let row = |options: &str| {
        let table = Folder::new().run(&format!("survey {options} --store s.db --csv -"));
        table.lines().nth(1).unwrap().to_owned()
    };
    for (options, start) in [
        ("-n 2 -k 11", "2,11,yes,win,"),
        ("-n 2 -k 11 --strict", "2,11,no,win,"),
        ("-n 1 -k 4 -p 3 --measure margin", "1,4,no,loss,,,-1,"),
        ("-n 2 -k 6 --rules tchuka", "2,6,no,loss,"),
        ("-n 6 -k 2 --rules avalanche --measure most,margin", "6,2,no,win,9,,8,"),
        ("-n 6 -k 4 --only solve --measure shortest", "6,4,yes,win,,15,"),
        ("-n 6 -k 4 --measure most --measure shortest", "6,4,yes,win,35,15,,checked,"),
    ] {
        assert!(row(options).starts_with(start), "{options}: {}", row(options));
    }
}

#[test]
fn an_open_cell_is_tried_again_only_with_a_new_budget() {
    let folder = Folder::new();
    let searches = |budget: &str| {
        let run = folder.json(&format!("survey {HARD} --store s.db {budget}"));
        assert_eq!((&run["decided"], &run["untried"]), (&0.into(), &0.into()));
        run["searches"].as_u64().unwrap()
    };
    assert_eq!(searches("--memory 50M --time 0.02"), 1);
    assert_eq!(searches("--memory 50M --time 0.02"), 0);
    assert_eq!(searches("--memory 50M --time 0.01"), 0);
    assert_eq!(searches("--memory 50M --time 0.05"), 1);
    assert_eq!(searches("--memory 200M --time 0.02"), 1);
    assert_eq!(searches("--memory 200M --time 0.02 --seed 1"), 1);
}

#[test]
fn cells_that_the_total_time_did_not_reach_are_unknown() {
    let folder = Folder::new();
    let run = folder.json(&format!("survey -n 6 -k 4..5 --store s.db --total-time 0 {VERDICTS} --csv s.csv"));
    assert_eq!((&run["ending"], &run["untried"]), (&"out-of-time".into(), &2.into()));
    assert!(folder.read("s.csv").ends_with("6,4,unknown,unknown\n6,5,unknown,unknown\n"));
    assert_eq!(folder.json("survey -n 6 -k 4..5 --store s.db")["ending"], "finished");
}

#[test]
fn bad_input_is_named_before_a_store_is_made() {
    let folder = Folder::new();
    for (options, cause) in [
        ("-n 9..3", "9..3 is empty"),
        ("-n 0..3", "0 holes"),
        ("-n 1..", "a range is written like"),
        ("-n 1..10001", "limit is 1 to 10000"),
        ("-k 1..1000000000000", "limit is 100000000"),
        ("--shard 0/4", "from 1 to N"),
        ("--shard 5/4", "from 1 to N"),
        ("-p 9", "9 players"),
        ("-p 3 --rules kalah", "exactly two players"),
        ("--rules tchuka --measure margin", "no margin"),
        ("--columns holes,size", "\"size\" is not one of"),
        ("--csv no/such/folder.csv", "cannot write"),
        ("--csv same --jsonl same", "two exports"),
        ("-k 1..5000 --png big.png", "limit of 2000"),
        ("--b-file b.txt", "one row, column or line"),
        ("-n 6 -k 5..9 --b-file b.txt", "must begin at 1"),
    ] {
        folder.refuses(&format!("survey --store s.db {options}"), 2, cause);
    }
    folder.refuses("survey export --store s.db", 2, "cannot open the store s.db");
    assert_eq!(fs::read_dir(&folder.0).unwrap().count(), 0);
}
