//! Every file in results/records proves the win that its name promises.

use std::{fs, path::Path};

use relay_mancala_proof::{Allowance, Claim, Goal, Proof, Verified, verify};
use relay_mancala_rules::{Position, Rules};

#[test]
fn each_record_is_a_checked_win_from_the_start() {
    let root = Path::new(env!("CARGO_MANIFEST_DIR"));
    let mut boards = Vec::new();
    for file in fs::read_dir(root.join("results/records")).unwrap() {
        let path = file.unwrap().path();
        let name = path.file_name().unwrap().to_str().unwrap();
        let (holes, stones) = name.strip_suffix(".json").unwrap().split_once('x').unwrap();
        let (holes, stones) = (holes.parse().unwrap(), stones.parse().unwrap());

        let proof = Proof::read(&fs::read(&path).unwrap()[..]).unwrap();
        assert_eq!(proof.rules, Rules::default(), "{name}");
        assert_eq!(proof.position, Position::start(2, holes, stones).unwrap(), "{name}");
        assert_eq!(proof.claim, Claim::OneTurnWin(Goal::default()), "{name}");
        assert_eq!(verify(&proof, &Allowance::default()), Ok(Verified::Wholly), "{name}");
        boards.push((holes, stones));
    }
    for holes in 5..=32 {
        assert!(boards.contains(&(holes, 4)), "no record for {holes} holes of four stones");
    }
}
