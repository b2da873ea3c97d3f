//! Times whole runs of `mancala`, beside other programs if it is given their paths, and asserts every answer.
//!
//! `cargo bench -- --help` lists the options.

mod jobs;
mod rivals;
mod timing;

use std::{process::Command, time::Duration};

use clap::Parser;
use serde_json::Value;

use self::{
    jobs::Job,
    rivals::Rivals,
    timing::{median, timed},
};

#[derive(Parser)]
#[command(name = "cargo bench --")]
struct Options {
    /// Run only the jobs whose names have one of these words
    words: Vec<String>,
    /// Report the median of this many runs, or of fewer once they have taken 20 s
    #[arg(long, default_value = "3")]
    runs: usize,
    #[command(flatten)]
    rivals: Rivals,
    /// Cargo passes this
    #[arg(long, hide = true)]
    bench: bool,
}

fn main() {
    let options = Options::parse();
    let is_wanted =
        |job: &Job| options.words.is_empty() || options.words.iter().any(|word| job.name.contains(word));
    println!(
        "| Job | Answer | All cores | One thread | Other program | Its time over ours: all cores, one thread |"
    );
    println!("|---|---|--:|--:|---|--:|");
    for job in jobs::all().into_iter().filter(is_wanted) {
        println!("| {} |", row(&job, &options).join(" | "));
    }
}

fn row(job: &Job, options: &Options) -> [String; 6] {
    let mut answers = Vec::new();
    let mut ours = |threads: &[&str]| {
        median(options.runs, || {
            let time;
            (time, answers) = ask(job, threads);
            time
        })
    };
    let all_cores = ours(&[]);
    let one_thread = ours(&["--threads", "1"]);
    let (mut others, mut ratios) = (Vec::new(), Vec::new());
    for &rival in job.rivals.iter().filter(|&&rival| options.rivals.has(rival)) {
        let time = median(options.runs, || options.rivals.time(rival, job, &answers));
        others.push(format!("{} {}", rival.name(), seconds(time)));
        let ratio = |ours: Duration| format!("{:.1}×", time.div_duration_f64(ours));
        ratios.push([all_cores, one_thread].map(ratio).join(", "));
    }
    [
        job.name.clone(),
        summary(job, &answers),
        seconds(all_cores),
        seconds(one_thread),
        others.join("; "),
        ratios.join("; "),
    ]
}

/// Runs a job in a new process, with its positions on standard input.
fn ask(job: &Job, threads: &[&str]) -> (Duration, Vec<Value>) {
    let mut command = Command::new(env!("CARGO_BIN_EXE_mancala"));
    command.args(job.command.split(' ')).args(threads).args(["--json", "--fresh"]);
    let input: String = job.cases.iter().map(|case| format!("{}\n", case.position)).collect();
    let (time, output) = timed(&mut command, &input);
    let answers: Vec<Value> = output.lines().map(|line| serde_json::from_str(line).expect("JSON")).collect();
    assert_eq!(answers.len(), job.cases.len(), "{}", job.name);
    for (case, answer) in job.cases.iter().zip(&answers) {
        let found = &answer[job.field];
        assert!(case.allowed.contains(found), "{}: {found} for {}", job.name, case.position);
        assert!(
            !job.is_checked || answer["evidence"] == "checked",
            "{}: {} is unchecked",
            job.name,
            case.position
        );
    }
    (time, answers)
}

fn summary(job: &Job, answers: &[Value]) -> String {
    let words = answers.iter().map(|answer| answer[job.field].to_string().replace('"', ""));
    let mut words: Vec<String> = words.collect();
    if answers.len() == 1 {
        return words.remove(0);
    }
    words.sort_unstable_by(|a, b| b.cmp(a));
    let counts = words.chunk_by(|a, b| a == b).map(|same| format!("{} {}", same.len(), same[0]));
    let slowest = answers.iter().filter_map(|answer| answer["seconds"].as_f64()).fold(0.0, f64::max);
    format!(
        "{}; slowest {}",
        counts.collect::<Vec<_>>().join(", "),
        seconds(Duration::from_secs_f64(slowest))
    )
}

fn seconds(time: Duration) -> String {
    match time.as_secs_f64() {
        seconds @ ..0.01 => format!("{:.1} ms", seconds * 1e3),
        seconds @ ..1.0 => format!("{:.0} ms", seconds * 1e3),
        seconds => format!("{seconds:.1} s"),
    }
}
