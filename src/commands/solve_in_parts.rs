//! `mancala solve --store`: one hard question in parts that are kept.

use std::{
    io::Write,
    path::{Path, PathBuf},
    time::Instant,
};

use clap::value_parser;
use console::style;
use relay_mancala::{Bounds, Budget, Evidence, Hole, Player, Position, Query, Question, Rules};
use relay_mancala_survey::{Shard, Split, Standing, solve_in_parts};
use serde::Serialize;

use crate::{
    exit::{Result, Status},
    figure_file::FigureOption,
    interrupt,
    options::Style,
    output, progress,
    view::{
        self,
        claim::{best_play, fares},
        words::{counted, grouped, name},
    },
};

#[derive(clap::Args)]
#[command(next_help_heading = "In parts")]
pub struct PartOptions {
    /// Split the question into positions and keep each finished one here, so that a later run goes on
    #[arg(long, value_name = "FILE", conflicts_with_all = ["moves", "proof"])]
    pub store: Option<PathBuf>,
    /// Take only share I of N, with I from 1 to N
    #[arg(long, value_name = "I/N", requires = "store")]
    shard: Option<Shard>,
    /// First take over the parts in these stores
    #[arg(long, value_name = "STORE", num_args = 1.., requires = "store")]
    merge: Vec<PathBuf>,
    /// The turns that lead to a part; more give smaller parts
    #[arg(long, value_name = "TURNS", default_value = "2", requires = "store", value_parser = value_parser!(u32).range(1..=8))]
    split: u32,
}

#[derive(Serialize)]
struct Json<'a> {
    outcome: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    margin: Option<i64>,
    low: i64,
    high: i64,
    exact: bool,
    line: &'a [Hole],
    evidence: Option<Evidence>,
    method: &'static str,
    positions_searched: u64,
    seconds: f64,
    parts: Parts,
    position: &'a Position,
    rules: Rules,
    #[serde(rename = "for", skip_serializing_if = "Option::is_none")]
    hero: Option<Player>,
}

#[derive(Serialize)]
struct Parts {
    kept: usize,
    searched: usize,
    open: usize,
    open_here: usize,
}

pub fn run(
    store: &Path,
    options: &PartOptions,
    query: &Query,
    budget: &Budget,
    how: Style,
    figure: &FigureOption,
) -> Result {
    let figure = figure.check(false)?;
    let split = Split {
        turns: options.split,
        shard: options.shard.unwrap_or(Shard::WHOLE),
        merge: options.merge.clone(),
    };
    let (began, game) = (Instant::now(), query.game());
    let standing = progress::watched(budget, || solve_in_parts(store, query, &split, budget))?;
    let Standing { bounds, ref line, is_settled, kept, searched, open, open_here } = standing;
    let seconds = began.elapsed().as_secs_f64();
    if how.json {
        output::print_json(&Json {
            outcome: bounds.outcome().map_or("unknown".into(), |outcome| outcome.to_string()),
            margin: bounds.exact(),
            low: bounds.low,
            high: bounds.high,
            exact: bounds.exact().is_some(),
            line,
            evidence: is_settled.then_some(Evidence::Searched),
            method: "in parts",
            positions_searched: budget.monitor.progress().positions,
            seconds,
            parts: Parts { kept, searched, open, open_here },
            position: game.position(),
            rules: game.rules(),
            hero: Some(query.player()).filter(|&hero| hero != game.mover()),
        })?;
    } else {
        output::print(|out| {
            writeln!(out, "{}\n", style(sentence(query, bounds)).bold())?;
            view::board::write(out, game.position(), how)?;
            if !line.is_empty() {
                view::line::write(out, "How to start", game, line, how)?;
            }
            let (kept, searched) = (counted(kept as u64, "part"), grouped(searched as u64));
            writeln!(
                out,
                "\n{} holds {kept}. This run finished {searched} in {seconds:.2} s.",
                store.display()
            )?;
            writeln!(out, "{}", style(afterword(&standing)).dim())
        })?;
    }
    figure.save(game.position(), game, line, how)?;
    Ok(Status::of(is_settled))
}

fn sentence(query: &Query, bounds: Bounds) -> String {
    let (she, best_play) = (name(query.player()), best_play(query.game().position()));
    let verdict = match bounds.outcome() {
        Some(outcome) => format!("{she} {} {best_play}", fares(outcome)),
        None => format!("Unknown whether {she} wins {best_play}"),
    };
    match (query.question(), bounds.exact()) {
        (Question::Outcome, _) => format!("{verdict}."),
        (_, Some(margin)) => format!("{verdict}, with a margin of {margin:+}."),
        (_, None) => format!("{verdict}, with a margin between {:+} and {:+}.", bounds.low, bounds.high),
    }
}

fn afterword(standing: &Standing) -> String {
    let open = format!("Next: {}.", counted(standing.open as u64, "open part"));
    match standing {
        Standing { is_settled: true, .. } => {
            "Found by complete searches that the plain rules did not repeat.".into()
        }
        _ if interrupt::is_interrupted() => format!("{open} Interrupted; run it again to go on."),
        Standing { open_here: 0, .. } => format!("{open} None is this shard's; merge the stores to go on."),
        Standing { searched: 0, .. } => {
            format!("{open} A larger --time, --memory or --split may finish one.")
        }
        _ => format!("{open} Out of budget; run it again to go on."),
    }
}
