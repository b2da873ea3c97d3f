//! Every record in results/ holds, and the solver answers from it.

use std::{fs, path::Path, time::Duration};

use relay_mancala::{Budget, Claim, Game, Goal, Preset, Proof, Query, Question, Solver, verify};

/// The size and the content of each file of a folder, which must hold, be named for its board, and answer its question.
fn records(folder: &str, preset: Preset) -> Vec<(usize, Proof)> {
    let budget = Budget::default();
    let (solver, brief) = (Solver::new(&budget), Budget { time: Duration::from_secs(10), ..budget.clone() });
    let files = fs::read_dir(Path::new(env!("CARGO_MANIFEST_DIR")).join("results").join(folder)).unwrap();
    let check = |path: &Path| {
        let (name, bytes) = (path.file_name().unwrap().to_str().unwrap(), fs::read(path).unwrap());
        let (holes, stones) = name.split(['.', '-']).next().unwrap().split_once('x').unwrap();
        let proof = Proof::read(&bytes[..]).unwrap();
        let (players, holes, stones) =
            (proof.position.players(), holes.parse().unwrap(), stones.parse().unwrap());
        let game = Game::start(preset.rules(), players, holes, stones).unwrap();
        assert_eq!((proof.rules, &proof.position), (game.rules(), game.position()), "{name}");
        verify(&proof, &budget).expect(name);

        let question =
            if let Claim::OneTurnWin(goal) = proof.claim { Question::Turn(goal) } else { Question::Outcome };
        assert_eq!(
            solver.ask(&Query::new(game, question).unwrap(), &brief).effort().method,
            "record",
            "{name}"
        );
        (bytes.len(), proof)
    };
    files.map(|file| check(&file.unwrap().path())).collect()
}

#[test]
fn each_record_of_the_puzzle_holds_and_all_are_small_enough_to_embed() {
    let records = records("records", Preset::Puzzle);
    assert!(records.len() > 50);
    // Every build carries them, the one for browsers too.
    let bytes: usize = records.iter().map(|(bytes, _)| bytes).sum();
    assert!(bytes < 1 << 20, "the records take {bytes} bytes");
}

#[test]
fn each_dakon_record_leaves_less_than_a_hole_of_stones() {
    let mut boards = Vec::new();
    for (_, proof) in records("dakon", Preset::Dakon) {
        let n = proof.position.holes() as u64;
        assert_eq!(proof.claim, Claim::OneTurnWin(Goal { target: Some(2 * n * n - n + 1), strict: false }));
        boards.push((n, proof.position.cells()[0]));
    }
    assert!((19..=36).all(|n| boards.contains(&(n, n))));
}
