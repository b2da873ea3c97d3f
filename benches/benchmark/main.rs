//! Times whole runs of `mancala`, beside other programs if it is given their paths, and asserts every answer.
//!
//! `cargo bench -- --help` lists the options.

mod games;
mod jobs;
mod ours;
mod rivals;
mod timing;

use std::time::Duration;

use clap::Parser;
use serde_json::Value;

use self::{
    jobs::{Job, Timing},
    ours::Ours,
    rivals::Rivals,
    timing::median,
};

#[derive(Parser)]
#[command(name = "cargo bench --")]
struct Options {
    /// Run only the jobs whose names have one of these words
    words: Vec<String>,
    /// Report the median of this many runs, or of fewer once they have taken 5 s
    #[arg(long, default_value = "3")]
    runs: usize,
    /// Also run the slow jobs, and the other programs where they are slow
    #[arg(long)]
    long: bool,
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
    let mut ours = Ours::new();
    let jobs = [jobs::turns(), games::all(), jobs::first_turns()].into_iter().flatten();
    for job in jobs.filter(|job| is_wanted(job) && (options.long || !job.is_long)) {
        ours.prepare(&job);
        println!("| {} |", row(&job, &ours, &options).join(" | "));
    }
}

fn row(job: &Job, ours: &Ours, options: &Options) -> [String; 6] {
    let mut reports = Vec::new();
    let [all_cores, one_thread] = [&[][..], &["--threads", "1"]].map(|threads| {
        median(options.runs, || {
            let times;
            (times, reports) = ours.ask(job, threads);
            times
        })
    });
    let total = |times: &[Duration]| times.iter().sum::<Duration>();
    let (mut others, mut ratios) = (Vec::new(), Vec::new());
    let rivals = job.rivals.iter().chain(job.slow_rivals.iter().filter(|_| options.long));
    for &rival in rivals.filter(|&&rival| options.rivals.has(rival)) {
        let theirs = options.rivals.time(rival, job, &reports, ours, options.runs);
        others.push(format!("{} {}", rival.name(), seconds(total(&theirs))));
        let ratio = |ours: &Vec<Duration>| {
            let whole = format!("{:.1}×", total(&theirs).div_duration_f64(total(ours)));
            let each = theirs.iter().zip(ours).map(|(theirs, &ours)| theirs.div_duration_f64(ours));
            match job.timing {
                Timing::Apart => format!("{whole} (least {:.1}×)", each.fold(f64::MAX, f64::min)),
                _ => whole,
            }
        };
        ratios.push([&all_cores, &one_thread].map(ratio).join(", "));
    }
    [
        job.name.clone(),
        summary(job, &reports),
        seconds(total(&all_cores)),
        seconds(total(&one_thread)),
        others.join("; "),
        ratios.join("; "),
    ]
}

fn summary(job: &Job, reports: &[Value]) -> String {
    let words = reports.iter().map(|report| job.answer(report).to_string().replace(['"', '[', ']'], ""));
    let mut words: Vec<String> = words.map(|word| word.replace(',', " ")).collect();
    if reports.len() == 1 || job.field == "margin" && job.sum.is_none() {
        return words.join(" ");
    }
    words.sort_unstable_by(|a, b| b.cmp(a));
    let counts = words.chunk_by(|a, b| a == b).map(|same| format!("{} {}", same.len(), same[0]));
    let counts = match job.sum {
        Some(_) => format!("{} positions", reports.len()),
        None => counts.collect::<Vec<_>>().join(", "),
    };
    let slowest = reports.iter().filter_map(|report| report["seconds"].as_f64()).fold(0.0, f64::max);
    format!("{counts}; slowest {}", seconds(Duration::from_secs_f64(slowest)))
}

fn seconds(time: Duration) -> String {
    match time.as_secs_f64() {
        seconds @ ..0.01 => format!("{:.1} ms", seconds * 1e3),
        seconds @ ..1.0 => format!("{:.0} ms", seconds * 1e3),
        seconds => format!("{seconds:.1} s"),
    }
}
