//! `--time`, `--memory`, `--threads`, `--seed`, `--fresh` and `--tables`.

use std::{ffi::OsString, time::Duration};

use clap::{
    builder::{OsStringValueParser, TypedValueParser},
    value_parser,
};
use relay_mancala::{Budget, Tables};

use crate::output;

/// As good as for ever, and still safe to add to the clock.
const LONGEST_SECONDS: f64 = 1e9;
const LEAST_MEMORY: u64 = 1_000_000;

/// What a search may spend.
#[derive(Clone, clap::Args)]
#[command(next_help_heading = "Budget")]
pub struct BudgetOptions {
    /// Seconds to spend on a question
    #[arg(long, value_name = "SECONDS", default_value = "60")]
    #[arg(allow_negative_numbers = true, value_parser = parse_seconds)]
    time: Duration,
    /// Most memory to take, such as 500M or 2G [default: half of what is available]
    #[arg(long, value_name = "SIZE", value_parser = parse_memory)]
    memory: Option<u64>,
    /// Threads to search with [default: all cores]
    #[arg(long, value_name = "N", allow_negative_numbers = true, value_parser = value_parser!(u16).range(1..=1024))]
    threads: Option<u16>,
    /// Seed for random choices; with one thread a seed repeats its run
    #[arg(long, value_name = "N", default_value = "0")]
    seed: u64,
    /// Search, even where a theorem or a record has the answer
    #[arg(long)]
    fresh: bool,
    /// Keep endgame tables and what else is costly to learn in this folder, and use what is there
    #[arg(long, value_name = "FOLDER", env = "MANCALA_TABLES")]
    #[arg(value_parser = OsStringValueParser::new().try_map(open_tables))]
    tables: Option<Folder>,
}

/// An empty name stands for none, so that it can switch off the environment's.
type Folder = Option<Tables>;

impl BudgetOptions {
    /// The budget that these options spell.
    pub fn budget(&self) -> Budget {
        let default = Budget::default();
        Budget {
            time: self.time,
            memory: self.memory.unwrap_or(default.memory),
            threads: self.threads.map_or(default.threads, usize::from),
            seed: self.seed,
            fresh: self.fresh,
            tables: self.tables.clone().flatten(),
            ..default
        }
    }
}

/// Reads a number of seconds, for clap.
pub fn parse_seconds(text: &str) -> Result<Duration, String> {
    match text.trim().trim_end_matches('s').parse::<f64>() {
        Ok(seconds) if seconds >= 0.0 => Ok(Duration::from_secs_f64(seconds.abs().min(LONGEST_SECONDS))),
        _ => Err("expected a number of seconds, such as 60 or 0.5".into()),
    }
}

fn open_tables(folder: OsString) -> Result<Folder, String> {
    let tables = (!folder.is_empty()).then(|| Tables::open(folder)).transpose();
    let tables = tables.map_err(|error| format!("cannot keep tables there: {error}"))?;
    Ok(tables.map(|tables| tables.telling(|trouble| output::note(format_args!("note: {trouble}")))))
}

fn parse_memory(text: &str) -> Result<u64, String> {
    match parse_size::parse_size(text.trim()) {
        Ok(bytes) if bytes >= LEAST_MEMORY => Ok(bytes),
        Ok(_) => Err("the least is 1M; give a unit, as in 500M or 2G".into()),
        Err(_) => Err("expected a size such as 500M or 2G".into()),
    }
}
