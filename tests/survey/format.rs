//! Stores outlive releases. `format-1.db` must never be made anew: every release has to open it as it is.

use crate::Folder;

#[test]
fn a_store_of_format_1_opens_merges_and_resumes() {
    let folder = Folder::new();
    folder.fixture("old.db");
    assert_eq!(folder.table("old.db"), include_str!("format-1.csv"));

    let merged = folder.json("survey merge --store new.db old.db");
    assert_eq!((&merged["proofs_checked"], &merged["open"]), (&2.into(), &1.into()));
    assert_eq!(folder.table("new.db"), include_str!("format-1.csv"));
    let proof = |store| folder.run(&format!("survey proof --store {store} -n 6 -k 14 --question solve"));
    assert_eq!(proof("new.db"), proof("old.db"));

    assert_eq!(folder.json("survey -n 6 -k 4..6 --store old.db")["searches"], 0);
    assert_eq!(folder.json("survey -n 6 -k 4..7 --store old.db")["decided"], 4);
    let version = folder.database("old.db").pragma_query_value(None, "user_version", |row| row.get(0));
    assert_eq!(version, Ok(2));
    assert!(include_str!("format-1.csv").lines().all(|row| folder.table("old.db").contains(row)));
}

#[test]
fn a_later_format_is_named_as_such() {
    let folder = Folder::new();
    folder.fixture("s.db");
    folder.database("s.db").pragma_update(None, "user_version", 3).unwrap();
    folder.refuses(
        "survey -n 6 -k 4 --store s.db",
        2,
        "has format 3, and this release reads formats up to 2",
    );
}

#[test]
fn a_damaged_row_is_named_and_not_exported() {
    let folder = Folder::new();
    for (change, what) in
        [("answer = 'win'", "answer"), ("evidence = 'trust me'", "evidence"), ("method = '=1+1'", "method")]
    {
        folder.fixture("s.db");
        folder.edit("s.db", &format!("UPDATE findings SET {change} WHERE stones = 4 AND question = 'turn'"));
        folder.refuses("survey export --store s.db --csv s.csv", 1, &format!("(6,4) has a damaged {what}"));
        assert!(!folder.path("s.csv").exists());
    }
}
