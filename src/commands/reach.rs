//! `mancala reach`: can A get to a position in her first turn, and win from it?

use relay_mancala::{Answer, Game, Player, Position, Query, Question, Report, reach::Reached};

use crate::{
    exit::Result,
    figure_file::FigureOption,
    options::{BoardOptions, BudgetOptions, Style},
    reply::Reply,
    responder::{CsvOption, ProofOption, Responder},
    view::{self, words::counted},
};

#[derive(clap::Args)]
pub struct Options {
    /// A position such as 4,4,0,5,5,5:1/4,4,4,4,4,4:0, or - for each line of standard input.
    /// If it names no player, anyone may be to move
    #[arg(value_name = "POSITION", required_unless_present_any = ["position", "after"])]
    #[arg(conflicts_with_all = ["position", "stones"])]
    bare: Option<String>,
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
    #[command(flatten)]
    proof: ProofOption,
}

pub fn run(options: &Options) -> Result {
    let responder = Responder {
        budget: options.budget.budget(),
        proof: &options.proof,
        figure: &options.figure,
        csv: options.csv.csv.as_deref(),
        style: options.style,
        wording,
    };
    responder.answer(options.bare.as_deref().or(options.board.text()), |text| {
        Ok(Query::reach(options.board.rules(), &options.board.typed(text, options.style)?)?)
    })
}

fn wording<'a>(query: &'a Query, report: &'a Report, style: Style) -> Result<Reply<'a>> {
    let (Question::Reach { position, .. }, Report::Reach(reached)) = (query.question(), report) else {
        unreachable!("`reach` asks nothing else")
    };
    let position = reached.reached.as_ref().unwrap_or(position);
    Ok(Reply {
        position,
        line: ("Line from the start", &reached.line),
        line_from: reached.start.as_ref(),
        details: way_to_win(&Game::new(query.game().rules(), position.clone())?, reached, style),
        ..Reply::new(query.game(), sentence(position, reached))
    })
}

fn sentence(position: &Position, reached: &Reached) -> String {
    let how = match (reached.answer, &reached.reason) {
        (Answer::Unknown, _) => return "Unknown whether A can reach this position in her first turn.".into(),
        (Answer::No, Some(reason)) => return format!("No: A cannot reach this position, because {reason}."),
        (Answer::No, None) => return "No: no line of A's first turn leads to this position.".into(),
        (Answer::Yes, _) if reached.line.is_empty() => "this is the start".into(),
        (Answer::Yes, _) => {
            format!("A reaches this position in {}", counted(reached.line.len() as u64, "move"))
        }
    };
    let then = match reached.winnable {
        _ if position.is_won_by(Player::A) => ", and has then won",
        Answer::Yes => ", and she can go on to win in that turn",
        Answer::No if reached.keeps_turn => ", but she cannot go on to win in that turn",
        Answer::No => ", but her turn ends there without a win",
        Answer::Unknown => "; whether she can go on to win in that turn is unknown",
    };
    format!("Yes: {how}{then}.")
}

fn way_to_win(game: &Game, reached: &Reached, style: Style) -> String {
    let mut text = Vec::new();
    if !(reached.winning_line.is_empty() || style.json || style.batch) {
        view::line::write(&mut text, "Winning line from there", game, &reached.winning_line, style)
            .expect("writing to memory cannot fail");
    }
    String::from_utf8_lossy(&text).trim_start().to_owned()
}
