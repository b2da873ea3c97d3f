//! `mancala turn`: what the player to move can do within this turn.

use relay_mancala::{Answer, Game, Goal, Query, Question, Report, turn};

use crate::{
    exit::Result,
    figure_file::FigureOption,
    options::{BoardOptions, BudgetOptions, Style},
    reply::Reply,
    responder::{CsvOption, ProofOption, Responder},
    view::{
        claim::aim,
        line::written,
        words::{counted, grouped, name},
    },
};

const GREED: &str =
    "This looks no further than the turn. `mancala solve --moves` finds the best move for the game.";

#[derive(clap::Args)]
pub struct Options {
    /// Ask whether her trough can reach T stones, in place of a win
    #[arg(long, value_name = "T", allow_negative_numbers = true)]
    target: Option<u64>,
    /// Count a line only if its last move, too, ends in her trough
    #[arg(long)]
    strict: bool,
    /// Find the line with the fewest moves
    #[arg(long, group = "measure")]
    shortest: bool,
    /// Find the greediest line, which banks the most now; `solve` finds the best move
    #[arg(long, group = "measure", conflicts_with = "target")]
    most: bool,
    /// Count the winning lines, each ending as it first wins
    #[arg(long, group = "measure", conflicts_with = "proof")]
    count: bool,
    /// List the winning lines, up to this many [default: 100]
    #[arg(
        long,
        value_name = "LIMIT",
        group = "measure",
        conflicts_with = "proof",
        allow_negative_numbers = true
    )]
    #[arg(num_args = 0..=1, default_missing_value = "100", value_parser = clap::value_parser!(u32).range(1..=1_000_000))]
    list: Option<u32>,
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
    let goal = Goal { target: options.target, strict: options.strict };
    let question = match *options {
        Options { most: true, strict, .. } => Question::Most { strict },
        Options { count: true, .. } => Question::Count(goal),
        Options { list: Some(limit), .. } => Question::Lines { goal, limit: limit as usize },
        Options { shortest: true, .. } => Question::Shortest(goal),
        _ => Question::Turn(goal),
    };
    let responder = Responder {
        budget: options.budget.budget(),
        proof: &options.proof,
        figure: &options.figure,
        csv: options.csv.csv.as_deref(),
        style: options.style,
        wording,
    };
    responder.answer(options.board.text(), |text| options.board.query(text, &question, options.style))
}

fn wording<'a>(query: &'a Query, report: &'a Report, style: Style) -> Result<Reply<'a>> {
    let game = query.game();
    Ok(match (query.question(), report) {
        (&Question::Turn(goal), Report::Turn(found)) => found_reply(game, goal, found),
        (&Question::Shortest(goal), Report::Shortest(shortest)) => shortest_reply(game, goal, shortest),
        (&Question::Count(goal), Report::Count(count)) => count_reply(game, goal, count),
        (&Question::Lines { goal, .. }, Report::Lines(listed)) => lines_reply(game, goal, listed, style),
        (_, Report::Most(most)) => most_reply(game, most),
        _ => unreachable!("`turn` asks nothing else"),
    })
}

fn of_all(game: &Game, haul: u64) -> String {
    format!("{} of the {}", grouped(haul), counted(game.position().total(), "stone"))
}

fn found_reply<'a>(game: &'a Game, goal: Goal, found: &'a turn::Found) -> Reply<'a> {
    let (mover, aim, haul) = (name(game.mover()), aim(goal), of_all(game, found.haul));
    let moves = counted(found.line.len() as u64, "move");
    let sentence = match found.answer {
        Answer::Yes if found.line.is_empty() && goal.target.is_none() => {
            format!("Yes: {mover} has already won, with {haul}.")
        }
        Answer::Yes if found.line.is_empty() => format!("Yes: {mover} already has {haul}."),
        Answer::Yes => format!("Yes: {mover} can {aim}; after {moves} she has {haul}."),
        Answer::No => format!("No: {mover} cannot {aim}."),
        Answer::Unknown => format!("Unknown whether {mover} can {aim}; her best haul so far is {haul}."),
    };
    let line = match found.answer {
        Answer::Yes => (if goal.target.is_some() { "Line" } else { "Winning line" }, found.line.as_slice()),
        Answer::Unknown => ("Greediest line so far", found.line.as_slice()),
        Answer::No => Default::default(),
    };
    let reply = Reply::new(game, sentence);
    Reply { line, ..reply }
}

fn shortest_reply<'a>(game: &'a Game, goal: Goal, shortest: &'a turn::Shortest) -> Reply<'a> {
    let found = &shortest.found;
    let reply = found_reply(game, goal, found);
    if found.answer != Answer::Yes || found.line.is_empty() {
        return reply;
    }
    let moves = counted(found.line.len() as u64, "move");
    let fewer = if shortest.exact { " and no fewer" } else { "; fewer were not ruled out" };
    let sentence = format!("Yes: {} can {}, in {moves}{fewer}.", name(game.mover()), aim(goal));
    Reply { sentence, ..reply }
}

fn most_reply<'a>(game: &'a Game, most: &'a turn::Most) -> Reply<'a> {
    let (mover, before) = (name(game.mover()), game.position().trough(game.mover()));
    let mut haul = of_all(game, most.most);
    if before > 0 {
        haul += &format!(", {} more than now", grouped(most.most - before));
    }
    let (sentence, heading) = match most.exact {
        true => (format!("The most that {mover} can have after this turn is {haul}."), "Greediest line"),
        false => (
            format!(
                "{mover} can have {haul} after this turn; the most is not known, but it is no more than {}.",
                grouped(most.at_most)
            ),
            "Greediest line so far",
        ),
    };
    let reply = Reply::new(game, sentence);
    let details = if game.position().players() > 1 && !most.line.is_empty() { GREED } else { "" }.into();
    Reply { line: (heading, &most.line), details, ..reply }
}

fn count_reply<'a>(game: &'a Game, goal: Goal, count: &'a turn::Count) -> Reply<'a> {
    let (mover, aim) = (name(game.mover()), aim(goal));
    let sentence = match count.count {
        Some(0) => format!("{mover} has no way to {aim}."),
        Some(lines) => format!("{mover} has {} to {aim}.", counted(lines, "way")),
        None if count.at_least == 0 => format!("Unknown how many ways {mover} has to {aim}."),
        None => format!("{mover} has at least {} to {aim}.", counted(count.at_least, "way")),
    };
    Reply::new(game, sentence)
}

fn lines_reply<'a>(game: &'a Game, goal: Goal, listed: &'a turn::Lines, style: Style) -> Reply<'a> {
    let (mover, aim, ways) = (name(game.mover()), aim(goal), counted(listed.lines.len() as u64, "way"));
    let mut sentence = match (listed.more, &listed.lines[..]) {
        (_, [line]) if line.is_empty() => format!("{mover} needs no move to {aim}."),
        (Answer::No, []) => format!("{mover} has no way to {aim}."),
        (_, []) => format!("Unknown whether {mover} can {aim}."),
        (Answer::No, _) => format!("{mover} has {ways} to {aim}, and no other."),
        (Answer::Yes, _) => format!("{mover} has more than {ways} to {aim}; --count counts them."),
        (Answer::Unknown, _) => format!("{mover} has at least {ways} to {aim}."),
    };
    let lines = listed.lines.iter().filter(|_| !style.json).map(|line| written(game, line, style));
    let mut details = String::new();
    match style.batch {
        true => sentence.extend(lines.map(|line| format!(" {line}."))),
        false => details.extend(lines.map(|line| format!("  {line}\n"))),
    }
    let shortest = listed.lines.first().map_or(&[][..], Vec::as_slice);
    let heading = if style.steps && !style.batch { "The first of them" } else { "" };
    Reply { line: (heading, shortest), details, ..Reply::new(game, sentence) }
}
