//! `--tables`: what is kept is used again, unless it is damaged or for another game.

use std::{
    fs,
    path::{Path, PathBuf},
    process::Stdio,
};

use serde_json::Value;

use crate::run::{Ran, command, mancala_in};

const MOVES: &str = "solve --moves --rules kalah -n 5 -k 3 --threads 1 --json";
const GAME: &str = "kept/v1-p2-n5-own-own-off-occupied-side";

fn ask(folder: &Path, options: &str) -> Ran {
    mancala_in(folder, &format!("{MOVES} {options}")).exits(0)
}

fn searched(answer: &Value) -> u64 {
    answer["positions_searched"].as_u64().unwrap()
}

fn tables(game: &Path) -> Vec<PathBuf> {
    let files = fs::read_dir(game).unwrap().map(|entry| entry.unwrap().path());
    files.filter(|path| !path.ends_with("lock")).collect()
}

#[test]
fn kept_tables_shorten_a_later_search_and_nothing_is_written_unasked() {
    let folder = tempfile::tempdir().unwrap();
    let cold = ask(folder.path(), "").object();
    let unnamed = command(MOVES).env("MANCALA_TABLES", "").current_dir(&folder).output().unwrap();
    Ran::from(unnamed).exits(0);
    assert_eq!(fs::read_dir(&folder).unwrap().count(), 0);

    let first = ask(folder.path(), "--tables kept").object();
    for table in ["endgame-1", "endgame-12", "static-bounds", "network"] {
        assert!(folder.path().join(GAME).join(table).is_file(), "no {table}");
    }
    let later = command(MOVES).env("MANCALA_TABLES", "kept").current_dir(&folder).output().unwrap();
    let later = Ran::from(later).exits(0);
    assert_eq!(later.stderr, "");
    assert_eq!([&first["moves"], &later.object()["moves"]], [&cold["moves"]; 2]);
    assert!(2 * searched(&later.object()) < searched(&cold));
}

#[test]
fn damaged_cut_and_foreign_files_change_no_answer() {
    let folder = tempfile::tempdir().unwrap();
    let (game, right) = (folder.path().join(GAME), ask(folder.path(), "--tables kept").object());
    let sound: Vec<_> = tables(&game).into_iter().map(|path| (fs::read(&path).unwrap(), path)).collect();
    let damages: [fn(&mut Vec<u8>); 3] = [
        |bytes| bytes.iter_mut().rev().skip(60).for_each(|byte| *byte ^= 4),
        |bytes| bytes.truncate(bytes.len() / 2),
        |bytes| bytes.clear(),
    ];
    for damage in damages {
        for (mut bytes, path) in sound.clone() {
            damage(&mut bytes);
            fs::write(path, bytes).unwrap();
        }
        let ran = ask(folder.path(), "--tables kept").complains("network is damaged").complains("endgame-");
        assert_eq!(ran.object()["moves"], right["moves"]);
    }

    let other = ask(folder.path(), "--capture always").object();
    fs::rename(&game, folder.path().join(GAME.replace("occupied", "always"))).unwrap();
    let ran = ask(folder.path(), "--capture always --tables kept").complains("for another game");
    assert_eq!(ran.object()["moves"], other["moves"]);
}

#[test]
fn processes_share_a_folder_and_clear_away_what_a_killed_one_left() {
    let folder = tempfile::tempdir().unwrap();
    let (game, right) = (folder.path().join(GAME), ask(folder.path(), "").object());
    fs::create_dir_all(&game).and_then(|()| fs::write(game.join("draft"), "half a table")).unwrap();
    let start = |seed| {
        let mut command = command(&format!("{MOVES} --tables kept --seed {seed}"));
        command.current_dir(&folder).stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap()
    };
    let at_once = [1, 2, 3].map(start).map(|child| Ran::from(child.wait_with_output().unwrap()));
    for ran in at_once.into_iter().chain([ask(folder.path(), "--tables kept")]) {
        assert_eq!((&ran.object()["moves"], &*ran.stderr), (&right["moves"], ""));
    }
    assert!(game.join("endgame-1").exists() && !game.join("draft").exists());
}

#[test]
fn a_file_is_no_folder_and_a_failed_write_costs_only_one_note() {
    let folder = tempfile::tempdir().unwrap();
    fs::create_dir(folder.path().join("kept")).unwrap();
    fs::write(folder.path().join(GAME), "mine").unwrap();
    mancala_in(&folder, &format!("solve --tables {GAME}")).exits(2).complains("not a directory");
    assert_eq!(ask(folder.path(), "--tables kept").complains("cannot keep").stderr.lines().count(), 1);
    assert_eq!(fs::read(folder.path().join(GAME)).unwrap(), b"mine");
}
