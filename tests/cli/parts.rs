//! `solve --store`.

use std::{fs, path::Path, process::Stdio, thread::sleep, time::Duration};

use rusqlite::Connection;
use serde_json::Value;

use crate::run::{answer, command, mancala_in};

fn standing(folder: impl AsRef<Path>, arguments: &str) -> Value {
    let ran = mancala_in(folder, &format!("solve {arguments} --threads 1 --json"));
    let standing = ran.object();
    ran.exits(if standing["evidence"].is_null() { 3 } else { 0 });
    standing
}

#[test]
fn the_parts_add_up_to_the_margin_of_the_whole() {
    let boards = [
        "-n 3",
        "-n 2 -k 6",
        "-n 1",
        "-p 3 -n 2 -k 3",
        "-p 3 -n 2 -k 2 --for b",
        "-p 4 -n 1 -k 2",
        "--rules dakon -n 3 -k 2",
    ];
    for (board, split) in boards.into_iter().zip([2, 3, 1].into_iter().cycle()) {
        let (folder, whole) = (tempfile::tempdir().unwrap(), answer(&format!("solve {board} --margin")));
        let outcome = standing(&folder, &format!("{board} --store s.db --split {split}"));
        assert_eq!(outcome["outcome"], whole["outcome"], "{board}");
        let margin = standing(&folder, &format!("{board} --store s.db --split {split} --margin"));
        assert_eq!(
            (&margin["margin"], &margin["evidence"]),
            (&whole["margin"], &"searched".into()),
            "{board}"
        );
        let again = standing(&folder, &format!("{board} --store s.db --split {split} --margin --time 0"));
        assert_eq!((&again["margin"], &again["parts"]["searched"]), (&whole["margin"], &0.into()), "{board}");
    }
}

#[test]
fn shards_and_merges_settle_a_win_and_a_loss() {
    for (board, outcome) in [("-p 3 -n 3 -k 1", "win"), ("-p 3 -n 3 -k 2", "loss")] {
        let folder = tempfile::tempdir().unwrap();
        let mut merged = standing(&folder, &format!("{board} --store all.db --time 0"));
        assert_eq!(merged["outcome"], "unknown");
        for _ in 0..20 {
            for shard in 1..=3 {
                let own = standing(
                    &folder,
                    &format!("{board} --store {shard}.db --shard {shard}/3 --merge all.db"),
                );
                assert_eq!(own["parts"]["open_here"], 0);
            }
            merged = standing(&folder, &format!("{board} --store all.db --time 0 --merge 1.db 2.db 3.db"));
            if merged["outcome"] != "unknown" {
                break;
            }
        }
        assert_eq!((&merged["outcome"], &merged["parts"]["searched"]), (&outcome.into(), &0.into()));
    }
}

#[test]
fn a_killed_run_keeps_its_parts_and_frees_its_store() {
    let folder = tempfile::tempdir().unwrap();
    let mut hard = command("solve -p 3 -n 5 -k 2 --margin --store s.db --threads 1 --time 600");
    let mut running = hard.current_dir(&folder).stdout(Stdio::null()).spawn().unwrap();
    let count = || {
        let store = Connection::open(folder.path().join("s.db")).ok()?;
        store.query_one("SELECT count(*) FROM parts", [], |row| row.get::<_, u64>(0)).ok()
    };
    while count().unwrap_or(0) == 0 {
        assert!(running.try_wait().unwrap().is_none());
        sleep(Duration::from_millis(20));
    }
    let kept = count().unwrap();
    mancala_in(&folder, "solve -p 3 -n 5 -k 2 --store s.db").exits(1).complains("another run");
    running.kill().and_then(|()| running.wait()).unwrap();
    let resumed = standing(&folder, "-p 3 -n 5 -k 2 --margin --store s.db --time 0");
    assert!(resumed["parts"]["kept"].as_u64().unwrap() >= kept);
}

#[test]
fn other_files_and_contradictions_are_refused_and_change_nothing() {
    let folder = tempfile::tempdir().unwrap();
    let path = |name: &str| folder.path().join(name);
    standing(&folder, "-n 3 --store s.db");
    mancala_in(&folder, "survey -n 1 -k 1 --store survey.db").exits(0);
    fs::write(path("notes.txt"), "some notes that are no database").unwrap();
    fs::copy(path("s.db"), path("false.db")).unwrap();
    Connection::open(path("false.db")).unwrap().execute("UPDATE parts SET low = 99, high = 99", []).unwrap();
    let files = || ["s.db", "survey.db", "notes.txt"].map(|name| fs::read(path(name)).unwrap());
    let before = files();
    for (arguments, status, cause) in [
        ("solve -n 4 --store s.db", 2, "is about another question"),
        ("solve -n 3 --for b --store s.db", 2, "is about another question"),
        ("solve -n 3 --store survey.db", 2, "is not a store of parts"),
        ("solve -n 3 --store notes.txt", 2, "is not a store of parts"),
        ("survey -n 1 -k 1 --store s.db", 2, "is not a survey store"),
        ("solve -n 3 --store s.db --merge false.db", 1, "false.db"),
        ("solve -n 3 --store s.db --merge missing.db", 2, "missing.db"),
        ("solve -n 3 --store s.db --memory 10M", 2, "--memory"),
        ("solve --rules tchuka --store s.db", 2, "two or more players"),
        ("solve --position - --store s.db", 2, "batch"),
    ] {
        mancala_in(&folder, arguments).exits(status).complains(cause);
    }
    assert!(before == files());
}
