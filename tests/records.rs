//! Every record in results/ proves what its name promises.

use std::{fs, path::Path};

use relay_mancala_proof::{Allowance, Claim, Goal, Proof, Verified, verify};
use relay_mancala_rules::{Position, Preset};

/// Checks that each file of a folder reaches the `target` for its holes from the start, and returns their boards.
fn checked_boards(folder: &str, preset: Preset, target: fn(u64) -> Option<u64>) -> Vec<(usize, u64)> {
    let root = Path::new(env!("CARGO_MANIFEST_DIR"));
    let mut boards = Vec::new();
    for file in fs::read_dir(root.join("results").join(folder)).unwrap() {
        let path = file.unwrap().path();
        let name = path.file_name().unwrap().to_str().unwrap();
        let (holes, stones) = name.strip_suffix(".json").unwrap().split_once('x').unwrap();
        let (holes, stones) = (holes.parse().unwrap(), stones.parse().unwrap());

        let proof = Proof::read(&fs::read(&path).unwrap()[..]).unwrap();
        assert_eq!(proof.rules, preset.rules(), "{name}");
        assert_eq!(proof.position, Position::start(2, holes, stones).unwrap(), "{name}");
        assert_eq!(
            proof.claim,
            Claim::OneTurnWin(Goal { target: target(holes as u64), strict: false }),
            "{name}"
        );
        assert_eq!(verify(&proof, &Allowance::default()), Ok(Verified::Wholly), "{name}");
        boards.push((holes, stones));
    }
    boards
}

#[test]
fn each_record_is_a_checked_win_from_the_start() {
    let boards = checked_boards("records", Preset::Puzzle, |_| None);
    for holes in 5..=32 {
        assert!(boards.contains(&(holes, 4)), "no record for {holes} holes of four stones");
    }
}

#[test]
fn each_dakon_record_leaves_less_than_a_hole_of_stones() {
    let boards = checked_boards("dakon", Preset::Dakon, |n| Some(2 * n * n - n + 1));
    for holes in 19..=36 {
        assert!(boards.contains(&(holes, holes as u64)), "no record for {holes} holes");
    }
}
