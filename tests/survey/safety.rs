//! Nothing is lost: not to a kill, a full disk, a second run or a slip of the hand.

use std::{
    collections::HashSet,
    fs,
    process::{Child, Stdio},
    thread,
    time::Duration,
};

use crate::{Folder, VERDICTS};

/// Far more cheap cells than a test waits for.
const ENDLESS: &str = "survey -n 6 -k 1..9000000 --only turn --threads 1 --total-time 60 --store s.db";

/// A run that is killed when it is dropped.
struct Running(Child);

impl Drop for Running {
    fn drop(&mut self) {
        self.0.kill().and_then(|()| self.0.wait()).unwrap();
    }
}

/// Starts a run, and returns once the store has more cells than before.
fn running(folder: &Folder) -> Running {
    adding(folder, ENDLESS)
}

fn adding(folder: &Folder, command: &str) -> Running {
    let before = folder.table("s.db").lines().count();
    let mut run = Running(folder.command(command).stdout(Stdio::null()).spawn().unwrap());
    while folder.table("s.db").lines().count() == before {
        assert_eq!(run.0.try_wait().unwrap(), None);
        thread::sleep(Duration::from_millis(50));
    }
    run
}

fn begun() -> Folder {
    let folder = Folder::new();
    folder.run("survey -n 6 -k 1..20 --only turn --store s.db");
    folder
}

#[track_caller]
fn assert_holds(folder: &Folder, earlier: &str) {
    let table = folder.table("s.db");
    let rows: HashSet<&str> = table.lines().collect();
    let mut decided = earlier.lines().filter(|row| !row.contains("unknown,unknown"));
    assert_eq!(decided.find(|row| !rows.contains(row)), None);
    let verdict: String =
        folder.database("s.db").query_one("PRAGMA integrity_check", [], |row| row.get(0)).unwrap();
    assert_eq!(verdict, "ok");
}

#[test]
fn a_killed_run_leaves_every_cell_that_was_recorded() {
    let folder = begun();
    for milliseconds in [0, 110, 240] {
        let run = running(&folder);
        let recorded = folder.table("s.db");
        thread::sleep(Duration::from_millis(milliseconds));
        drop(run);
        assert_holds(&folder, &recorded);
    }
    assert_eq!(folder.json("survey -n 6 -k 1..20 --only turn --store s.db")["searches"], 0);
}

#[test]
fn a_kill_in_the_middle_of_a_commit_is_undone_by_the_next_reader() {
    let folder = begun();
    let recorded = folder.table("s.db");
    // Copies of the files during a transaction are what a kill at that moment leaves.
    fs::rename(folder.path("s.db"), folder.path("live.db")).unwrap();
    let live = folder.database("live.db");
    live.execute_batch("BEGIN; DELETE FROM findings").and_then(|()| live.cache_flush()).unwrap();
    fs::copy(folder.path("live.db"), folder.path("s.db")).unwrap();
    fs::copy(folder.path("live.db"), folder.path("torn.db")).unwrap();
    fs::copy(folder.path("live.db-journal"), folder.path("s.db-journal")).unwrap();
    assert_ne!(folder.table("torn.db"), recorded);
    assert_eq!(folder.table("s.db"), recorded);
}

#[test]
fn a_run_killed_before_its_first_commit_can_be_run_again() {
    let folder = Folder::new();
    for left_behind in ["s.db", "s.db-lock"] {
        fs::write(folder.path(left_behind), "").unwrap();
    }
    assert_eq!(folder.json("survey -n 6 -k 4 --store s.db")["decided"], 1);
}

/// A limit on the size of files fails writes as a full disk does, and needs no privilege.
#[cfg(unix)]
#[test]
fn a_full_disk_fails_the_run_and_spares_the_store() {
    let folder = begun();
    let recorded = folder.table("s.db");
    for blocks in [0, 16, 200] {
        let script = format!("trap '' XFSZ; ulimit -f {blocks}; exec \"$0\" {ENDLESS}");
        let mut shell = std::process::Command::new("sh");
        shell.args(["-c", &script, env!("CARGO_BIN_EXE_mancala")]).current_dir(&folder.0);
        let output = shell.output().unwrap();
        assert_eq!(output.status.code(), Some(1));
        assert!(String::from_utf8_lossy(&output.stderr).contains("the store s.db: disk"));
        assert_holds(&folder, &recorded);
    }
    assert_eq!(folder.json("survey -n 6 -k 1..30 --only turn --store s.db")["decided"], 30);
}

#[test]
fn a_second_run_on_one_store_is_refused_and_the_first_goes_on() {
    let folder = begun();
    folder.run("survey -n 7 -k 4 --store other.db");
    let mut first = running(&folder);
    folder.refuses("survey -n 7 -k 4 --store ./s.db", 1, "another run is using");
    folder.refuses("survey merge --store s.db other.db", 1, "another run is using");
    assert_eq!(first.0.try_wait().unwrap(), None);
    drop(first);
    assert_eq!(folder.json("survey -n 7 -k 4 --store s.db")["decided"], 1);
}

#[test]
fn a_hard_link_lets_no_second_writer_in() {
    let folder = begun();
    let mut first = running(&folder);
    fs::hard_link(folder.path("s.db"), folder.path("link.db")).unwrap();
    folder.refuses("survey -n 7 -k 4 --store link.db", 1, "hard link");
    folder.refuses("survey merge --store link.db s.db", 1, "hard link");
    assert_eq!(first.0.try_wait().unwrap(), None);
    drop(first);
    assert_eq!(folder.table("s.db"), folder.table("link.db"));
    fs::remove_file(folder.path("link.db")).unwrap();
    assert_eq!(folder.json("survey -n 7 -k 4 --store s.db")["decided"], 1);
}

#[test]
fn a_merge_can_be_read_meanwhile_and_keeps_its_work_when_it_is_cut_short() {
    let folder = begun();
    folder.run("survey -n 7 -k 6..9 --only turn --store shard.db");
    // The last answer of the shard is one that no search confirms within a test's time.
    let hard = "INSERT INTO findings VALUES (9999, 4, 'margin', 2, 'checked', 'exact', 1, 0, 0, NULL, NULL)";
    folder.edit("shard.db", hard);
    let merge = "survey merge --store s.db shard.db --threads 1";
    let run = adding(&folder, &format!("{merge} --time 600"));
    let recorded = folder.table("s.db");
    drop(run);
    assert_holds(&folder, &recorded);

    folder.refuses(
        "survey merge --store new.db shard.db --threads 1 --time 1",
        3,
        "(9999,4) could not be checked",
    );
    assert_eq!(folder.table("new.db").lines().count(), 1 + 4);
    folder.edit("shard.db", "DELETE FROM findings WHERE holes = 9999");
    assert!(folder.json(merge)["found_again"].as_u64().unwrap() < 4);
    assert_eq!(folder.table("s.db").lines().count(), 1 + 20 + 4);
}

#[test]
fn a_store_is_not_overwritten_or_mixed_with_another_game() {
    let folder = begun();
    let recorded = folder.table("s.db");
    folder.refuses("survey -n 6 -k 4 --store s.db --csv ./s.db", 2, "is the store");
    folder.refuses(&format!("survey export --store s.db {VERDICTS} --png s.db"), 2, "is the store");
    folder.refuses("survey proof --store s.db -n 6 -k 4 --proof s.db", 2, "is the store");
    for other in ["--strict", "-p 3", "--rules kalah", "--relay off"] {
        let cause = "is a survey of puzzle rules for 2 players, not of";
        folder.refuses(&format!("survey -n 6 -k 4 --store s.db {other}"), 2, cause);
    }
    assert_eq!(folder.table("s.db"), recorded);
}

#[test]
fn a_file_that_is_no_store_is_left_as_it_is() {
    let folder = Folder::new();
    fs::write(folder.path("notes.txt"), "holes,stones\n6,4\n").unwrap();
    fs::write(folder.path("byte"), "\n").unwrap();
    folder.database("other.db").execute_batch("CREATE TABLE recipes (name)").unwrap();
    for name in ["notes.txt", "byte", "other.db"] {
        let before = fs::read(folder.path(name)).unwrap();
        folder.refuses(&format!("survey -n 6 -k 4 --store {name}"), 2, "is not a survey store");
        assert_eq!(fs::read(folder.path(name)).unwrap(), before);
    }
    assert_eq!(fs::read_dir(&folder.0).unwrap().count(), 3);
}
