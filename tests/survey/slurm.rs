//! The example scripts, in the environments that Slurm gives them.

use std::{
    fs,
    os::unix::fs::PermissionsExt,
    process::{Command, Output},
    time::UNIX_EPOCH,
};

use crate::{Folder, VERDICTS};

/// Runs a script with just these `variables`, and a `mancala` that notes its arguments in the file `calls`.
fn job(folder: &Folder, script: &str, variables: &str, arguments: &str) -> Output {
    let noting = folder.path("mancala");
    fs::write(folder.path("calls"), "").unwrap();
    fs::write(&noting, "#!/bin/sh\necho \"$@\" >>calls\nexec \"$REAL\" \"$@\"\n").unwrap();
    fs::set_permissions(&noting, fs::Permissions::from_mode(0o755)).unwrap();
    Command::new("bash")
        .arg(format!("{}/examples/slurm/{script}.sbatch", env!("CARGO_MANIFEST_DIR")))
        .args(arguments.split_whitespace())
        .env_clear()
        .envs([("PATH", std::env::var("PATH").unwrap().as_str()), ("MANCALA", "./mancala")])
        .env("REAL", env!("CARGO_BIN_EXE_mancala"))
        .envs(variables.split_whitespace().map(|pair| pair.split_once('=').unwrap()))
        .current_dir(&folder.0)
        .output()
        .unwrap()
}

/// What a job that must succeed passed to `mancala`.
#[track_caller]
fn calls(folder: &Folder, script: &str, variables: &str, arguments: &str) -> String {
    let output = job(folder, script, variables, arguments);
    assert!(output.status.success(), "{variables}: {}", String::from_utf8_lossy(&output.stderr));
    folder.read("calls")
}

fn task(id: u32, array: &[u32]) -> String {
    let (count, min, max) = (array.len(), array[0], array[array.len() - 1]);
    format!(
        "SLURM_ARRAY_TASK_ID={id} SLURM_ARRAY_TASK_COUNT={count} SLURM_ARRAY_TASK_MIN={min} SLURM_ARRAY_TASK_MAX={max}"
    )
}

#[test]
fn an_array_from_0_or_1_covers_the_grid() {
    let grid = "-n 1..3 -k 1..5";
    let whole = Folder::new().run(&format!("survey {grid} --store s.db {VERDICTS} --csv -"));
    assert!(whole.lines().count() == 16 && !whole.contains("unknown"));
    for array in [[0, 1, 2], [1, 2, 3]] {
        let folder = Folder::new();
        for id in array {
            calls(&folder, "shard", &task(id, &array), grid);
        }
        calls(&folder, "merge", "", "");
        assert_eq!(folder.run(&format!("survey export --store atlas.db {VERDICTS} --csv -")), whole);
    }
}

#[test]
fn part_of_an_array_needs_the_number_of_shards() {
    let folder = Folder::new();
    for array in [[0, 2], [1, 3], [2, 3]] {
        let variables = task(array[1], &array);
        let refused = job(&folder, "shard", &variables, "-n 2 -k 2");
        assert_eq!(refused.status.code(), Some(2));
        assert!(String::from_utf8_lossy(&refused.stderr).contains("set SHARDS"));
        let call = calls(&folder, "shard", &format!("{variables} SHARDS=4"), "-n 2 -k 2");
        assert!(call.contains(&format!("--shard {}/4", array[1])), "{call}");
    }
}

#[test]
fn the_budget_follows_the_job_unless_the_arguments_give_one() {
    let folder = Folder::new();
    for (variables, arguments, expected) in [
        ("SLURM_MEM_PER_NODE=400", "", "--threads 2 --memory 300M"),
        ("SLURM_MEM_PER_CPU=400", "", "--threads 2 --memory 600M"),
        ("SLURM_MEM_PER_NODE=0", "", "--threads 2"),
        ("", "", "--threads 2 --memory 3072M"),
        ("SLURM_MEM_PER_NODE=400", "--memory=50M --threads 1", "--memory=50M --threads 1"),
    ] {
        let variables = format!("{variables} SLURM_CPUS_PER_TASK=2 {}", task(1, &[1]));
        let call = calls(&folder, "shard", &variables, &format!("-n 2 -k 2 {arguments}"));
        assert!(call.starts_with(&format!("survey -n 2 -k 2 {expected} --total-time 3300 ")), "{call}");
        let call = calls(&folder, "merge", &variables, arguments);
        assert!(call.starts_with(&format!("survey merge {expected} --store")), "{call}");
    }
}

#[test]
fn the_total_time_is_the_users_or_else_within_the_jobs() {
    let folder = Folder::new();
    let seconds = |variables: &str, arguments: &str| -> u64 {
        let call = calls(
            &folder,
            "shard",
            &format!("{variables} {}", task(1, &[1])),
            &format!("-n 2 -k 2 {arguments}"),
        );
        call.split_once("--total-time").unwrap().1[1..].split(' ').next().unwrap().parse().unwrap()
    };
    assert_eq!(
        [seconds("", "--total-time 7"), seconds("", "--total-time=8"), seconds("TOTAL_TIME=9", "")],
        [7, 8, 9]
    );
    let end = UNIX_EPOCH.elapsed().unwrap().as_secs() + 120_000;
    assert!((100_000..=110_000).contains(&seconds(&format!("SLURM_JOB_END_TIME={end}"), "")));
}

#[test]
fn rounds_of_shards_and_a_merge_settle_one_question() {
    let (folder, question, array) = (Folder::new(), "solve -p 3 -n 3 -k 2", [1, 2]);
    let mut rounds = (0..20).map(|_| {
        for id in array {
            calls(&folder, "shard", &task(id, &array), question);
        }
        job(&folder, "merge", "", question)
    });
    let last = rounds.find(|merged| merged.status.code() != Some(3)).unwrap();
    assert!(last.status.success() && last.stdout.starts_with(b"A loses"), "{last:?}");
}
