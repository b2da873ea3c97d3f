//! `mancala solve`: who wins under best play, and by how much.

use relay_mancala::{
    Game, Outcome, Player, Query, Question, Report,
    game::{self, MoveValue, Proving},
};

use super::solve_in_parts::{self, PartOptions};
use crate::{
    exit::{Error, Result},
    figure_file::FigureOption,
    options::{BoardOptions, BudgetOptions, Style},
    reply::Reply,
    responder::{CsvOption, ProofOption, Responder},
    view::{
        advice::{first_turn, play_now},
        claim::{best_play, fares},
        margin::{between, signed},
        replies,
        table::aligned,
        words::{counted, grouped, name},
    },
};

/// The most moves whose values are listed without `--full`.
const UNFOLDED_VALUES: usize = 60;

#[derive(clap::Args)]
pub struct Options {
    /// Find the final lead that the player to move can force, and the best line
    #[arg(long, conflicts_with = "moves")]
    margin: bool,
    /// Find the value of every move
    #[arg(long, conflicts_with = "proof")]
    moves: bool,
    /// Do not have the margin checked, so that only its search takes time
    #[arg(long, requires = "margin", conflicts_with_all = ["proof", "moves"])]
    no_check: bool,
    /// Answer for this player, such as a or b, in place of the one to move
    #[arg(long = "for", value_name = "PLAYER", conflicts_with = "moves")]
    hero: Option<Player>,
    #[command(flatten)]
    board: BoardOptions,
    #[command(flatten)]
    budget: BudgetOptions,
    #[command(flatten)]
    parts: PartOptions,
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
    let proving = match options {
        Options { no_check: true, .. } => Proving::Never,
        _ if options.proof.is_given() => Proving::IfPossible,
        _ => Proving::IfCheap,
    };
    let question = match options {
        Options { margin: true, .. } => Question::Margin { proving },
        Options { moves: true, .. } => Question::Moves,
        _ => Question::Outcome,
    };
    let read = |text: Option<&str>| {
        let query = options.board.query(text, &question, options.style)?;
        let hero = options.hero.unwrap_or(query.player());
        query.for_player(hero).map_err(Error::bad_input)
    };
    if let Some(store) = &options.parts.store {
        (!options.board.is_batch())
            .ok_or(Error::bad_input("--store keeps one question, so it cannot go with a batch"))?;
        options.csv.csv.is_none().ok_or(Error::bad_input("--csv cannot go with --store"))?;
        let query = read(options.board.text())?;
        return solve_in_parts::run(
            store,
            &options.parts,
            &query,
            &options.budget.budget(),
            options.style,
            &options.figure,
        );
    }
    let responder = Responder {
        budget: options.budget.budget(),
        proof: &options.proof,
        figure: &options.figure,
        csv: options.csv.csv.as_deref(),
        style: options.style,
        wording,
    };
    responder.answer(options.board.text(), read)
}

fn wording<'a>(query: &'a Query, report: &'a Report, style: Style) -> Result<Reply<'a>> {
    let (game, hero) = (query.game(), query.player());
    let reply = match report {
        Report::Outcome(solved) => Reply {
            details: replies::table(game, &solved.replies, style),
            ..outcome_reply(game, hero, solved)
        },
        Report::Margin(margin) => margin_reply(game, hero, margin),
        Report::Moves(moves) => moves_reply(game, moves, style),
        _ => unreachable!("`solve` asks nothing else"),
    };
    if hero != game.mover() {
        return Ok(Reply { hero: Some(hero), ..reply });
    }
    Ok(advised(reply, game, report, style))
}

/// Adds what the player to move should play now.
fn advised<'a>(reply: Reply<'a>, game: &Game, report: &'a Report, style: Style) -> Reply<'a> {
    let (play, is_proved) = match report {
        Report::Outcome(solved) => (&solved.line[..], solved.outcome.is_some()),
        Report::Margin(margin) if margin.exact => (first_turn(game, &margin.line), true),
        Report::Margin(margin) => (&margin.line[..], false),
        Report::Moves(moves) => (&moves.line[..], moves.best_proved),
        _ => return reply,
    };
    let advice = match report {
        _ if style.json || style.batch || game.is_over() => String::new(),
        _ if !play.is_empty() => play_now(game, play, is_proved, style),
        Report::Outcome(solved) if solved.outcome == Some(Outcome::Loss) && game.position().players() > 1 => {
            "No move saves the game; --margin finds the one that loses least.".into()
        }
        _ => String::new(),
    };
    Reply { advice, play, ..reply }
}

fn outcome_reply<'a>(game: &'a Game, hero: Player, solved: &'a game::Solved) -> Reply<'a> {
    let (position, she, best_play) = (game.position(), name(hero), best_play(game.position()));
    let sentence = match solved.outcome {
        None => format!("Unknown whether {she} wins {best_play}."),
        Some(outcome) if game.is_over() => format!("The game is over, and {she} {}.", fares(outcome)),
        Some(Outcome::Win) if position.is_won_by(hero) => format!("{she} has already won."),
        Some(Outcome::Win) if position.players() == 1 => format!("{she} wins: she can bank every stone."),
        Some(Outcome::Win) if solved.one_turn => format!("{she} wins, before anyone else gets to move."),
        Some(_) if position.players() == 1 => format!("{she} loses: she cannot bank every stone."),
        Some(Outcome::Loss) if position.players() == 2 => {
            format!("{she} loses {best_play}: {} wins.", name(position.after(hero)))
        }
        Some(outcome) => format!("{she} {} {best_play}.", fares(outcome)),
    };
    let heading = match solved.outcome {
        None => "Most promising start, not proved",
        Some(_) if solved.one_turn => "Winning line",
        Some(_) => "How to start",
    };
    let reply = Reply::new(game, sentence);
    Reply { line: (heading, &solved.line), ..reply }
}

fn margin_reply<'a>(game: &'a Game, hero: Player, margin: &'a game::Margin) -> Reply<'a> {
    let (she, best_play) = (name(hero), best_play(game.position()));
    let sentence = match margin.margin {
        Some(0) => format!("{she} draws {best_play}: her margin is 0."),
        Some(lead) => {
            let (fares, by) = (fares(Outcome::of_margin(lead)), grouped(lead.unsigned_abs()));
            format!("{she} {fares} by {by} {best_play}{}.", final_score(game, lead))
        }
        None => {
            let bounds = format!("between {} and {}", signed(margin.low), signed(margin.high));
            match margin.outcome {
                Some(outcome) => format!("{she} {} {best_play}, with a margin {bounds}.", fares(outcome)),
                None => format!("{she}'s margin {best_play} is {bounds}."),
            }
        }
    };
    let heading = if margin.exact { "Best play" } else { "Most promising start, not proved" };
    let reply = Reply::new(game, sentence);
    Reply { line: (heading, &margin.line), ..reply }
}

/// For two players the lead fixes both troughs.
fn final_score(game: &Game, lead: i64) -> String {
    let total = game.position().total();
    let hers = total.saturating_add_signed(lead) / 2;
    match game.position().players() {
        2 => format!(", {} to {}", grouped(hers), grouped(total - hers)),
        _ => String::new(),
    }
}

fn moves_reply<'a>(game: &'a Game, moves: &'a game::Moves, style: Style) -> Reply<'a> {
    let mover = name(game.mover());
    let written = |value: &MoveValue| style.notation().write_move(value.hole, game.position());
    let best = moves.moves.iter().find(|value| Some(value.hole) == moves.best);
    let mut sentence = match best {
        None if game.is_over() => "The game is over, so there is no move.".into(),
        None => format!("Unknown which move is best for {mover}."),
        Some(best) if moves.best_proved => {
            format!("{mover}'s best move is {} ({}).", written(best), worth(game, best))
        }
        Some(best) => {
            format!(
                "{mover}'s most promising move, not proved best, is {} ({}).",
                written(best),
                worth(game, best)
            )
        }
    };
    if style.batch {
        sentence
            .extend(moves.moves.iter().map(|value| format!(" {}: {}.", written(value), worth(game, value))));
    }
    let reply = Reply::new(game, sentence);
    Reply { details: values_table(game, moves, style), ..reply }
}

fn worth(game: &Game, value: &MoveValue) -> String {
    [outcome_word(value), margin_text(game, value)].join(", ").trim_end_matches(", ").into()
}

fn outcome_word(value: &MoveValue) -> String {
    value.outcome.map_or("unknown".into(), |outcome| outcome.to_string())
}

fn margin_text(game: &Game, value: &MoveValue) -> String {
    if game.position().players() == 1 { String::new() } else { between(value.low, value.high) }
}

fn values_table(game: &Game, moves: &game::Moves, style: Style) -> String {
    if moves.moves.is_empty() {
        return String::new();
    }
    let mut values: Vec<&MoveValue> = moves.moves.iter().collect();
    let hidden = if style.full { 0 } else { values.len().saturating_sub(UNFOLDED_VALUES) };
    if hidden > 0 {
        values.sort_by_key(|value| (Some(value.hole) != moves.best, -value.guess));
        values.truncate(UNFOLDED_VALUES);
    }
    let margin = if game.position().players() == 1 { "" } else { "margin" };
    let mut rows = vec![["move", "turn", "outcome", margin].map(String::from).to_vec()];
    rows.extend(values.into_iter().map(|value| {
        let turn = if value.again { "goes on" } else { "ends" };
        let mark = if Some(value.hole) == moves.best { "←" } else { "" };
        let written = style.notation().write_move(value.hole, game.position());
        vec![written, turn.into(), outcome_word(value), margin_text(game, value), mark.into()]
    }));
    if hidden > 0 {
        rows.push(vec![format!("… {}, which --full and --json give …", counted(hidden as u64, "more move"))]);
    }
    aligned(&rows, "<<<><")
}
