//! `mancala turn`: what the player to move can do within this turn.

use relay_mancala::{Answer, Game, Goal, turn};
use serde::Serialize;

use crate::{
    exit::Result,
    options::{BoardOptions, BudgetOptions, Style},
    reply::{ProofOption, Reply, Responder},
    view::{
        claim::aim,
        words::{counted, grouped, name},
    },
};

#[derive(clap::Args)]
pub struct Options {
    /// Ask whether her trough can reach T stones, in place of a win
    #[arg(long, value_name = "T", allow_negative_numbers = true)]
    target: Option<u64>,
    /// Count a line only if its last move, too, ends in her trough
    #[arg(long)]
    strict: bool,
    #[command(flatten)]
    board: BoardOptions,
    #[command(flatten)]
    budget: BudgetOptions,
    #[command(flatten)]
    style: Style,
    #[command(flatten)]
    proof: ProofOption,
}

pub fn run(options: &Options) -> Result {
    let responder = Responder::new(options.budget.budget(), &options.proof, options.board.is_batch())?;
    let goal = Goal { target: options.target, strict: options.strict };
    options.board.each_game(options.style, |game, style| {
        let found = responder.search(|budget| turn::find(game, goal, budget));
        responder.reply(found_reply(game, goal, &found, &found), style)
    })
}

fn of_all(game: &Game, haul: u64) -> String {
    format!("{} of the {}", grouped(haul), counted(game.position().total(), "stone"))
}

fn found_reply<'a, T: Serialize>(
    game: &'a Game,
    goal: Goal,
    found: &'a turn::Found,
    facts: &'a T,
) -> Reply<'a, T> {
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
        Answer::Unknown => ("Best line so far", found.line.as_slice()),
        Answer::No => Default::default(),
    };
    let reply = Reply::new(game, facts, sentence, found.answer != Answer::Unknown, &found.effort);
    Reply { evidence: found.evidence, line, proof: found.proof.as_ref(), ..reply }
}
