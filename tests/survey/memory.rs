//! `--memory` holds for the whole process.

use std::{fs, process::Stdio, thread, time::Duration};

use crate::Folder;

/// The kernel's high-water mark only rises, so a look that comes late can miss an overrun but never invent one.
#[track_caller]
fn assert_within_30_megabytes(folder: &Folder, arguments: &str) {
    let mut run = folder.command(arguments).stdout(Stdio::null()).spawn().unwrap();
    let mut peak = 0;
    while run.try_wait().unwrap().is_none() {
        let status = fs::read_to_string(format!("/proc/{}/status", run.id())).unwrap();
        if let Some((_, rest)) = status.split_once("VmHWM:") {
            peak = 1024 * rest.split_whitespace().next().unwrap().parse::<u64>().unwrap();
        }
        thread::sleep(Duration::from_millis(2));
    }
    assert!(run.wait().unwrap().success(), "{arguments}");
    assert!((1..=30_000_000).contains(&peak), "{arguments}: {peak} bytes");
}

#[test]
fn many_threads_keep_within_the_memory() {
    for grid in ["-n 10000 -k 1..100 -p 8", "-n 6..25 -k 1..100 --measure margin", "-n 6 -k 1..9000000"] {
        let budget = "--memory 30M --threads 256 --time 0.5 --total-time 1";
        assert_within_30_megabytes(&Folder::new(), &format!("survey {grid} {budget} --store s.db"));
    }
}

#[test]
fn the_largest_map_keeps_within_the_memory() {
    let folder = Folder::new();
    let survey = "survey -n 1..2000 -k 1..2000 --memory 30M --total-time 0 --store s.db";
    assert_within_30_megabytes(&folder, &format!("{survey} --png s.png --svg s.svg"));
    let picture = std::io::Cursor::new(fs::read(folder.path("s.png")).unwrap());
    assert!(png::Decoder::new(picture).read_info().unwrap().info().height > 4000);
}
