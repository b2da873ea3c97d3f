//! `mancala survey` itself: search the open cells of a grid, then show and export it.

use std::{path::PathBuf, time::Duration};

use clap::builder::{PossibleValuesParser, TypedValueParser};
use relay_mancala::limits;
use relay_mancala_survey::{Board, Ending, Plan, Question, Run, Shard, Subject, Tally, Writer};
use serde::Serialize;

use super::{files::FileOptions, ranges::Ranges, view};
use crate::{
    exit::{Result, Status},
    interrupt,
    options::{BudgetOptions, RuleOptions, count, parse_seconds},
    output,
    view::words::grouped,
};

/// The corners of the grid that the puzzle's author looked at.
const PUZZLE_RANGE: (Board, Board) = (Board { holes: 1, stones: 1 }, Board { holes: 25, stones: 53 });

#[derive(clap::Args)]
#[group(skip)]
pub struct Options {
    /// The store to begin or resume
    #[arg(long, value_name = "FILE", required = true)]
    store: Option<PathBuf>,
    /// Ask just one of the two questions
    #[arg(long, value_name = "QUESTION", ignore_case = true, value_parser = questions(&Question::ALL[..2]))]
    only: Option<Question>,
    /// Also find this number for each cell; may be repeated
    #[arg(long, value_name = "NUMBER", ignore_case = true, value_delimiter = ',')]
    #[arg(value_parser = questions(&Question::ALL[2..]))]
    measure: Vec<Question>,
    /// Count a line only if its last move, too, ends in her trough
    #[arg(long)]
    strict: bool,
    #[command(flatten)]
    ranges: Ranges,
    /// Players [default: 2, or the preset's]
    #[arg(short, long, value_name = "P", allow_negative_numbers = true)]
    #[arg(value_parser = |text: &str| count::<usize>(text, limits::PLAYERS))]
    players: Option<usize>,
    /// Take only part I of N, with I from 1 to N
    #[arg(long, value_name = "I/N")]
    shard: Option<Shard>,
    #[command(flatten)]
    rules: RuleOptions,
    #[command(flatten)]
    budget: BudgetOptions,
    /// Seconds to spend in all
    #[arg(long, value_name = "SECONDS", default_value = "600")]
    #[arg(allow_negative_numbers = true, value_parser = parse_seconds)]
    total_time: Duration,
    #[command(flatten)]
    files: FileOptions,
}

/// A parser for some of the questions that also lists them in help and completions.
pub fn questions(allowed: &[Question]) -> impl TypedValueParser<Value = Question> + use<> {
    PossibleValuesParser::new(allowed.iter().map(|question| question.word())).try_map(|word| word.parse())
}

#[derive(Serialize)]
struct Json<'a> {
    #[serde(flatten)]
    tally: &'a Tally,
    #[serde(flatten)]
    run: Run,
}

pub fn run(options: &Options) -> Result {
    let players = options.players.unwrap_or(options.rules.preset.players());
    let subject = Subject { rules: options.rules.rules(), players, strict: options.strict };
    let grid = options.ranges.grid(PUZZLE_RANGE)?.with_shard(options.shard.unwrap_or(Shard::WHOLE));
    let mut questions = options.only.map_or(vec![Question::Turn, Question::Solve], |only| vec![only]);
    questions.extend(options.measure.iter().copied().chain(options.files.b_file_question()));
    let plan = Plan { grid, questions, total_time: options.total_time };
    plan.check(subject)?;

    let files = options.files.check(Some(&plan.grid))?;
    let writer = Writer::open(options.store.as_ref().expect("clap requires a store"), subject)?;
    files.spare(writer.store())?;

    let (budget, bar) = (options.budget.budget(), view::bar());
    let show = |progress| view::show_progress(&bar, progress);
    let run = interrupt::cancelling(&budget.monitor, || writer.survey(&plan, &budget, show));
    drop(bar);
    let run = run?;

    files.write(writer.store(), Some(&plan.grid))?;
    if !files.take_standard_output() {
        let tally = writer.store().tally(&plan.grid, &plan.questions)?;
        if options.files.json {
            output::print_json(&Json { tally: &tally, run })?;
        } else {
            view::print(writer.store(), &plan.grid, &tally, &afterword(run, &tally))?;
        }
    }
    Ok(Status::of(run.ending != Ending::Interrupted))
}

fn afterword(run: Run, tally: &Tally) -> String {
    let advice = match run.ending {
        Ending::Finished if tally.decided == tally.cells => "",
        Ending::Finished => " A larger --time or another --seed tries the open cells again.",
        Ending::OutOfTime => " The total time is up; run it again to go on.",
        Ending::Interrupted => " Interrupted; run it again to go on.",
    };
    let searches = if run.searches == 1 { "search" } else { "searches" };
    format!("This run recorded {} {searches} in {:.1} s.{advice}\n", grouped(run.searches), run.seconds)
}
