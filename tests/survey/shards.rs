//! Shards, and what a merge accepts.

use std::fs;

use crate::{Folder, VERDICTS};

#[test]
fn shards_merged_equal_one_run() {
    let folder = Folder::new();
    let survey = "survey -n 1..3 -k 1..6 --measure most,margin";
    let columns = format!("{VERDICTS},most,margin");
    let whole = folder.run(&format!("{survey} --store whole.db {columns} --csv -"));
    assert!(!whole.contains("unknown"));
    for shard in 1..=3 {
        assert_eq!(folder.json(&format!("{survey} --shard {shard}/3 --store {shard}.db"))["decided"], 6);
    }
    let merged = folder.json("survey merge --store all.db 1.db 2.db 3.db");
    assert!(merged["found_again"].as_u64().unwrap() >= 18);
    assert_eq!(folder.run(&format!("survey export --store all.db {columns} --csv -")), whole);

    let again = folder.json("survey merge --store all.db all.db 3.db");
    assert_eq!((&again["found_again"], &again["proofs_checked"]), (&0.into(), &0.into()));
}

/// Stored shards must fit those that a later release deals.
#[test]
fn the_deal_never_changes() {
    let table = Folder::new()
        .run("survey -n 1..3 -k 1..8 --shard 2/5 --total-time 0 --store s.db --columns holes,stones --csv -");
    assert_eq!(table, "holes,stones\n1,3\n1,8\n2,1\n2,6\n3,2\n3,7\n");
}

#[test]
fn an_answer_replaces_an_open_cell_and_never_the_reverse() {
    let folder = Folder::new();
    folder.run("survey -n 6 -k 4 --store decided.db");
    fs::copy(folder.path("decided.db"), folder.path("open.db")).unwrap();
    folder.edit("open.db", "UPDATE findings SET answer = NULL, budget_seconds = 99, budget_bytes = 1");
    folder.run("survey merge --store one.db open.db decided.db");
    folder.run("survey merge --store two.db decided.db open.db");
    assert_eq!(
        [folder.table("one.db"), folder.table("two.db")],
        [(); 2].map(|()| folder.table("decided.db"))
    );
}

#[test]
fn a_conflict_is_refused_and_nothing_is_merged() {
    let folder = Folder::new();
    folder.run("survey -n 6 -k 4 --store all.db");
    folder.run("survey -n 7 -k 4 --store good.db");
    let before = folder.table("all.db");
    for change in ["answer = 'no'", "question = 'solve', answer = 'loss'", "question = 'margin', answer = 0"]
    {
        fs::copy(folder.path("all.db"), folder.path("bad.db")).unwrap();
        folder.edit("bad.db", &format!("UPDATE findings SET {change}, evidence = 'searched', seconds = 99"));
        let cause = "bad.db conflicts with what is known of (6,4)";
        folder.refuses("survey merge --store all.db good.db bad.db", 1, cause);
        assert_eq!(folder.table("all.db"), before);
    }
    folder.run("survey -n 6 -k 5 --strict --store strict.db");
    folder.refuses("survey merge --store all.db strict.db", 2, "(strict)");
    folder.refuses("survey merge --store new.db good.db strict.db", 2, "(strict)");
    assert!(!folder.path("new.db").exists());
}

#[test]
fn a_false_answer_is_caught_with_or_without_its_proof() {
    let folder = Folder::new();
    let turn = "holes = 6 AND stones = 4 AND question = 'turn'";
    let solve = "holes = 6 AND stones = 14 AND question = 'solve'";
    for (damage, cause) in [
        (format!("UPDATE findings SET answer = 'no' WHERE {turn}"), "but `shortest` gave 15"),
        (format!("UPDATE findings SET answer = 'draw' WHERE {solve}"), "claims something else"),
        (
            format!("UPDATE proofs SET proof = json_remove(proof, '$.line[#-1]') WHERE {turn}"),
            "short of the goal",
        ),
        (
            format!("UPDATE proofs SET proof = json_set(proof, '$.strategy', json('{{}}')) WHERE {solve}"),
            "no move for",
        ),
        (format!("UPDATE proofs SET proof = substr(proof, 1, 99) WHERE {turn}"), "cut off"),
        (
            format!("UPDATE proofs SET proof = (SELECT proof FROM proofs WHERE {solve}) WHERE {turn}"),
            "another board",
        ),
        (
            "UPDATE findings SET answer = 'yes' WHERE holes = 6 AND stones = 6 AND question = 'turn'".into(),
            "a new search answers no",
        ),
    ] {
        folder.fixture("bad.db");
        folder.edit("bad.db", &damage);
        folder.refuses("survey merge --store all.db bad.db", 1, cause);
        assert_eq!(folder.table("all.db").lines().count(), 1);
    }
}

#[test]
fn a_refused_merge_puts_back_the_findings_and_proofs_that_it_replaced() {
    let folder = Folder::new();
    for name in ["all.db", "good.db", "bad.db"] {
        folder.fixture(name);
    }
    folder.edit("all.db", "UPDATE findings SET evidence = 'searched' WHERE answer IS NOT NULL");
    folder.edit("all.db", "DELETE FROM proofs WHERE question = 'solve'");
    folder.edit("all.db", "UPDATE proofs SET proof = proof || ' '");
    folder.edit(
        "bad.db",
        "UPDATE findings SET answer = 'yes' WHERE (holes, stones, question) = (2, 6, 'turn')",
    );
    let state = || -> (String, String) {
        let proofs = "SELECT group_concat(proof ORDER BY holes, stones, question) FROM proofs";
        (folder.table("all.db"), folder.database("all.db").query_one(proofs, [], |row| row.get(0)).unwrap())
    };
    let before = state();
    folder.refuses("survey merge --store all.db good.db bad.db", 1, "bad.db conflicts");
    assert_eq!(state(), before);
    folder.run("survey merge --store all.db good.db");
    assert!(state().0 != before.0 && state().1 != before.1);
}
