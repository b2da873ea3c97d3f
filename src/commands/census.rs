//! `mancala census`: a whole turn in figures, and its positions as CSV.

use std::{
    io::{self, Write},
    path::PathBuf,
};

use relay_mancala::{
    Budget, Game, Position, Query, Question, Report,
    census::{Census, Level, census},
};

use crate::{
    batch::STDIN,
    exit::{Error, Result, Status},
    figure_file::FigureOption,
    options::{BoardOptions, BudgetOptions, Style},
    output,
    output_file::OutputFile,
    progress,
    reply::Reply,
    responder::{ProofOption, Responder},
    view::{
        table::aligned,
        words::{counted, grouped, name},
    },
};

#[derive(clap::Args)]
pub struct Options {
    /// Count a line as a win, or for the most, only if its last move, too, ends in her trough
    #[arg(long)]
    strict: bool,
    #[command(flatten)]
    board: BoardOptions,
    #[command(flatten)]
    budget: BudgetOptions,
    #[command(flatten)]
    style: Style,
    #[command(flatten)]
    figure: FigureOption,
    /// List every position with its verdict; with -, print that list in place of the figures.
    /// For a batch, write its answers
    #[arg(long, value_name = "FILE", help_heading = "Output")]
    csv: Option<PathBuf>,
}

/// The most rows of the table by stones left that are printed without `--full`.
const UNFOLDED_ROWS: usize = 60;

pub fn run(options: &Options) -> Result {
    let prints_list = options.csv.as_ref().is_some_and(|path| path.as_os_str() == STDIN);
    if prints_list && options.style.json {
        return Err(Error::bad_input("--csv - and --json would both print to standard output"));
    }
    let file = options.csv.as_deref().filter(|_| !prints_list).map(OutputFile::check).transpose()?;
    let question = Question::Census { strict: options.strict };
    let responder = Responder {
        budget: options.budget.budget(),
        proof: &ProofOption::default(),
        figure: &options.figure,
        csv: options.csv.as_deref(),
        style: options.style,
        wording,
    };
    if options.csv.is_none() || options.board.is_batch() {
        return responder
            .answer(options.board.text(), |text| options.board.query(text, &question, options.style));
    }

    let figure = options.figure.check(false)?;
    let (query, budget, mut taken) =
        (options.board.query(options.board.text(), &question, options.style)?, &responder.budget, None);
    let mut list = |sink: &mut dyn Write| {
        let (census, written) =
            progress::watched(budget, || listed(query.game(), options.strict, budget, sink));
        written.map(|()| taken.insert(census).exact)
    };
    if let Some(file) = &file {
        // Failing here keeps an earlier file of that name as it was.
        let written = file.write(|sink| list(sink)?.then_some(()).ok_or(io::ErrorKind::Other.into()));
        written.or_else(|error| taken.as_ref().filter(|census| !census.exact).map(drop).ok_or(error))?;
    } else {
        output::print(|out| list(out).map(drop))?;
    }
    // Without a census, the reader of the list has gone.
    let Some(census) = taken else { return Ok(Status::Answered) };
    if !census.exact {
        output::note("note: the list was not written: the census was cut short, so its verdicts are unknown");
    }
    let report = Report::Census(census);
    let status = match prints_list {
        true => Status::of(report.is_final()),
        false => responder.show(&query, &report)?,
    };
    responder.draw(&figure, &query, &report).map(|()| status)
}

fn wording<'a>(query: &'a Query, report: &'a Report, style: Style) -> Result<Reply<'a>> {
    let Report::Census(census) = report else { unreachable!("`census` asks nothing else") };
    Ok(Reply { details: details(census, style), ..Reply::new(query.game(), sentence(query.game(), census)) })
}

/// Takes the census and writes its list, giving up at the first write that fails.
fn listed(game: &Game, strict: bool, budget: &Budget, sink: &mut dyn Write) -> (Census, io::Result<()>) {
    let (mut header, mut written) = ("position,stones_left,winnable\n", Ok(()));
    let mut write_row = |position: &Position, winnable: bool| {
        let (header, left) = (std::mem::take(&mut header), position.stones_left());
        if let Err(error) = writeln!(sink, "{header}\"{position}\",{left},{winnable}") {
            written = Err(error);
            budget.monitor.cancel();
        }
    };
    (census(game, strict, budget, Some(&mut write_row)), written)
}

fn sentence(game: &Game, census: &Census) -> String {
    let (mover, positions) = (name(game.mover()), counted(census.positions, "position"));
    let (winnable, most) = (grouped(census.winnable), grouped(census.most));
    if census.exact {
        format!(
            "{mover}'s turn has {positions}; she can win in it from {winnable}, and fill her trough to {most}."
        )
    } else {
        format!(
            "Unknown: {mover}'s turn has at least {positions}, and she can fill her trough to at least {most}."
        )
    }
}

fn details(census: &Census, style: Style) -> String {
    let no_win = if census.exact { "none" } else { "none seen" };
    let figures = [
        ("Positions with the turn still hers", grouped(census.positions)),
        ("Winnable in this turn", grouped(census.winnable)),
        ("Dead ends: no move keeps the turn", grouped(census.dead_ends)),
        ("Most in her trough", grouped(census.most)),
        ("Moves of the shortest win", census.shortest_win.map_or(no_win.into(), grouped)),
    ];
    let row = |level: &Level| [level.stones_left, level.positions, level.winnable].map(grouped).to_vec();
    let mut rows = vec![["Stones left", "Positions", "Winnable"].map(String::from).to_vec()];
    match &census.by_stones_left[..] {
        levels if style.full || levels.len() <= UNFOLDED_ROWS => rows.extend(levels.iter().map(row)),
        levels => {
            let (shown, hidden) = (UNFOLDED_ROWS / 4, levels.len() - UNFOLDED_ROWS / 2);
            rows.extend(levels[..shown].iter().map(row));
            rows.push(vec![format!(
                "… {}, which --full and --json give …",
                counted(hidden as u64, "more row")
            )]);
            rows.extend(levels[shown + hidden..].iter().map(row));
        }
    }
    let heading = if census.exact { "" } else { "Counted so far:\n" };
    let figures = figures.map(|(label, figure)| vec![label.into(), figure]);
    format!("{heading}{}\n{}", aligned(&figures, "<>"), aligned(&rows, ">>>"))
}
