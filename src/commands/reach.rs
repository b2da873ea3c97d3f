//! `mancala reach`: can A get to a position in her first turn, and win from it?

use relay_mancala::{
    Answer, Game, Player, Position,
    reach::{Reached, reach},
};

use crate::{
    batch::{self, STDIN},
    exit::Result,
    options::{BudgetOptions, RuleOptions, ShapeOptions, Style},
    reply::{ProofOption, Reply, Responder},
    view::{self, words::counted},
};

#[derive(clap::Args)]
pub struct Options {
    /// A position such as 4,4,0,5,5,5:1/4,4,4,4,4,4:0, or - for each line of standard input.
    /// If it names no player, anyone may be to move
    #[arg(value_name = "POSITION", required_unless_present = "named", conflicts_with = "named")]
    position: Option<String>,
    /// The position, as the other commands take it
    #[arg(long = "position", value_name = "TEXT", allow_hyphen_values = true)]
    named: Option<String>,
    #[command(flatten)]
    shape: ShapeOptions,
    #[command(flatten)]
    rules: RuleOptions,
    #[command(flatten)]
    budget: BudgetOptions,
    #[command(flatten)]
    style: Style,
    #[command(flatten)]
    proof: ProofOption,
}

pub fn run(options: &Options) -> Result {
    let text = options.position.as_ref().or(options.named.as_ref()).expect("one of the two is required");
    let (responder, rules) =
        (Responder::new(options.budget.budget(), &options.proof, text == STDIN)?, options.rules.rules());
    batch::each_position(text, options.style, |text, style| {
        let typed = options.shape.read(text, options.rules.preset)?;
        let reached = responder.search(|budget| reach(rules, &typed, budget))?;
        let position = reached.reached.as_ref().unwrap_or(&typed.position);
        let game = Game::new(rules, position.clone())?;
        let start = reached.start.clone().map(|start| Game::new(rules, start)).transpose()?;
        let decided = reached.winnable != Answer::Unknown;
        let reply = Reply {
            position,
            evidence: reached.evidence,
            line: ("Line from the start", &reached.line),
            line_from: start.as_ref(),
            details: way_to_win(&game, &reached, style),
            proof: reached.proof.as_ref(),
            ..Reply::new(&game, &reached, sentence(position, &reached), decided, &reached.effort)
        };
        responder.reply(reply, style)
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
