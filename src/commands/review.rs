//! `mancala review`: what each move of a game cost.

use relay_mancala::{
    Game, Query, Question, Report,
    game::{MoveCost, Review},
};

use crate::{
    exit::{Error, Result},
    figure_file::FigureOption,
    options::{BoardOptions, BudgetOptions, MoveArguments, Style},
    reply::Reply,
    responder::{CsvOption, ProofOption, Responder},
    view::{
        claim::best_play,
        line::abridged,
        margin::between,
        table::aligned,
        words::{grouped, name},
    },
};

/// The most moves of a better line that are printed without `--full`.
const UNFOLDED_BETTER: usize = 8;

#[derive(clap::Args)]
pub struct Options {
    #[command(flatten)]
    moves: MoveArguments,
    #[command(flatten)]
    board: BoardOptions,
    #[command(flatten)]
    budget: BudgetOptions,
    #[command(flatten)]
    style: Style,
    #[command(flatten)]
    figure: FigureOption,
    #[command(flatten)]
    csv: CsvOption,
}

pub fn run(options: &Options) -> Result {
    let moves = options.moves.text(&options.board)?;
    let responder = Responder {
        budget: options.budget.budget(),
        proof: &ProofOption::default(),
        figure: &options.figure,
        csv: options.csv.csv.as_deref(),
        style: options.style,
        wording,
    };
    responder.answer(options.board.text(), |text| {
        let start = options.board.game(text, options.style)?;
        let (line, _) = options.style.read_line(&start, &moves)?;
        if line.is_empty() {
            return Err(Error::bad_input(
                "there is no move to review; give the game's, as in `review a3 a6 b2`",
            ));
        }
        Query::new(start, Question::Review { line }).map_err(Error::bad_input)
    })
}

fn wording<'a>(query: &'a Query, report: &'a Report, style: Style) -> Result<Reply<'a>> {
    let (Question::Review { line }, Report::Review(review)) = (query.question(), report) else {
        unreachable!("`review` asks nothing else")
    };
    let heading = if style.steps { "The game" } else { "" };
    let reply = Reply::new(query.game(), review.verdict.clone());
    Ok(Reply { line: (heading, line), details: table(query.game(), review, style), ..reply })
}

fn table(start: &Game, review: &Review, style: Style) -> String {
    let mut rows =
        vec![["#", "by", "move", "before", "after", "loss", "", "better"].map(String::from).to_vec()];
    let mut game = start.clone();
    for (number, cost) in (1u64..).zip(&review.moves) {
        rows.push(vec![
            number.to_string(),
            name(cost.player).into(),
            style.notation().write_move(cost.hole, game.position()),
            between(cost.before.low, cost.before.high),
            between(cost.after.low, cost.after.high),
            loss(cost),
            change(cost),
            abridged(&game, &cost.better, UNFOLDED_BETTER, style),
        ]);
        game.play(cost.hole).expect("the query has checked the line");
    }
    let mut key = format!("Before and after: the mover's final lead {}.", best_play(start.position()));
    if review.moves.iter().any(|cost| cost.changed_outcome == Some(true)) {
        key += "\n?? marks a move that changed the outcome.";
    }
    format!("{}\n{key}", aligned(&rows, "><<>>><<"))
}

fn loss(cost: &MoveCost) -> String {
    let [low, high] = [cost.loss_low, cost.loss_high].map(|loss| grouped(loss.unsigned_abs()));
    if cost.loss.is_some() { low } else { format!("{low} to {high}") }
}

fn change(cost: &MoveCost) -> String {
    match (cost.changed_outcome, cost.before.outcome, cost.after.outcome) {
        (Some(true), Some(before), Some(after)) => format!("?? {before} to {after}"),
        (Some(true), ..) => "??".into(),
        _ => String::new(),
    }
}
