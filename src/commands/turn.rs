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
        if options.most {
            let most = responder.search(|budget| turn::most(game, goal.strict, budget));
            responder.reply(most_reply(game, &most), style)
        } else if options.count {
            let count = responder.search(|budget| turn::count(game, goal, budget));
            responder.reply(count_reply(game, goal, &count), style)
        } else if options.shortest {
            let shortest = responder.search(|budget| turn::shortest(game, goal, budget));
            responder.reply(shortest_reply(game, goal, &shortest), style)
        } else {
            let found = responder.search(|budget| turn::find(game, goal, budget));
            responder.reply(found_reply(game, goal, &found, &found), style)
        }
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
        Answer::Unknown => ("Greediest line so far", found.line.as_slice()),
        Answer::No => Default::default(),
    };
    let reply = Reply::new(game, facts, sentence, found.answer != Answer::Unknown, &found.effort);
    Reply { evidence: found.evidence, line, proof: found.proof.as_ref(), ..reply }
}

fn shortest_reply<'a>(game: &'a Game, goal: Goal, shortest: &'a turn::Shortest) -> Reply<'a, turn::Shortest> {
    let found = &shortest.found;
    let reply = found_reply(game, goal, found, shortest);
    if found.answer != Answer::Yes || found.line.is_empty() {
        return reply;
    }
    let moves = counted(found.line.len() as u64, "move");
    let fewer = if shortest.exact { " and no fewer" } else { "; fewer were not ruled out" };
    let sentence = format!("Yes: {} can {}, in {moves}{fewer}.", name(game.mover()), aim(goal));
    Reply { sentence, decided: shortest.exact, ..reply }
}

fn most_reply<'a>(game: &'a Game, most: &'a turn::Most) -> Reply<'a, turn::Most> {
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
    let reply = Reply::new(game, most, sentence, most.exact, &most.effort);
    let details = if game.position().players() > 1 && !most.line.is_empty() { GREED } else { "" }.into();
    Reply {
        evidence: most.evidence,
        line: (heading, &most.line),
        details,
        proof: most.proof.as_ref(),
        ..reply
    }
}

fn count_reply<'a>(game: &'a Game, goal: Goal, count: &'a turn::Count) -> Reply<'a, turn::Count> {
    let (mover, aim) = (name(game.mover()), aim(goal));
    let sentence = match count.count {
        Some(0) => format!("{mover} has no way to {aim}."),
        Some(lines) => format!("{mover} has {} to {aim}.", counted(lines, "way")),
        None if count.at_least == 0 => format!("Unknown how many ways {mover} has to {aim}."),
        None => format!("{mover} has at least {} to {aim}.", counted(count.at_least, "way")),
    };
    Reply {
        evidence: count.evidence,
        ..Reply::new(game, count, sentence, count.count.is_some(), &count.effort)
    }
}
