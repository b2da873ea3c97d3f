//! A line step by step: each move in words, and the board after it.

use std::{
    io::{self, Write},
    iter,
};

use console::style;
use relay_mancala::{Game, Hole, IllegalMove, Landing, Player};

use super::{
    board,
    words::{counted, name, score},
};
use crate::options::Style;

/// The most relays that are told by name.
const NAMED_RELAYS: usize = 8;

/// Tells and draws each move of a legal line.
pub fn write(out: &mut impl Write, start: &Game, line: &[Hole], how: Style) -> io::Result<()> {
    let mut game = start.clone();
    for (number, &hole) in (1..).zip(line) {
        let written = how.notation().write_move(hole, game.position());
        let told = play_and_tell(&mut game, hole, how).map_err(io::Error::other)?;
        writeln!(out, "\n{} {told}\n", style(format!("{number}. {written}:")).bold())?;
        board::write(out, game.position(), how)?;
    }
    write_state(out, &game)
}

fn play_and_tell(game: &mut Game, hole: Hole, how: Style) -> Result<String, IllegalMove> {
    let mover = game.mover();
    let mut sowing = game.begin(hole)?;
    let lifts: Vec<_> = sowing.by_ref().collect();
    let played = sowing.finish();
    let position = game.position();
    let cell_name = |cell: usize| match position.hole_at(cell) {
        Some(hole) => board::place(hole, Some(mover), position, how),
        None if cell == position.trough_cell(mover) => "her trough".into(),
        None => format!("{}'s trough", name(Player::new(cell / (position.holes() + 1)))),
    };

    let (first, relays) = lifts.split_first().expect("a move lifts at least once");
    let mut told = format!("{} sows {}", name(mover), counted(first.stones, "stone"));
    if relays.len() > NAMED_RELAYS {
        told += &format!(", relays {}", counted(relays.len() as u64, "time"));
    } else if !relays.is_empty() {
        let holes: Vec<String> = relays.iter().map(|relay| cell_name(relay.from)).collect();
        told += &format!(", relays from {}", holes.join(" "));
    }
    let last_lift = *relays.last().unwrap_or(first);
    let last = cell_name(last_lift.to);
    told += &match played.landing {
        _ if let Some(robbed) = played.robbed(last_lift, position) => {
            let robbed = board::place(robbed, Some(mover), position, how);
            format!(", ends in {last} and captures {}, robbing {robbed}.", played.captured)
        }
        _ if played.captured > 0 => format!(", ends in {last} and captures {}.", played.captured),
        Landing::EmptyHole => format!(" and ends in {last}, which was empty."),
        _ => format!(" and ends in {last}."),
    };
    if game.is_over() {
        return Ok(told);
    }
    if played.again {
        return Ok(told + " She moves again.");
    }
    let due = if played.landing == Landing::OwnTrough { mover } else { position.after(mover) };
    let in_order = iter::successors(Some(due), |&player| Some(position.after(player)));
    let passing = in_order.take_while(|&player| player != game.mover());
    told += " The turn ends.";
    told.extend(passing.map(|player| format!("\n   {} has no move and passes.", name(player))));
    Ok(told)
}

/// Says who is to move, or how the game has ended.
pub fn write_state(out: &mut impl Write, game: &Game) -> io::Result<()> {
    writeln!(out, "\n{}", style(state(game)).bold())
}

fn state(game: &Game) -> String {
    let position = game.position();
    if !game.is_over() {
        return format!("{} is to move, with the troughs at {}.", name(game.mover()), score(position));
    }
    let result = match position.seats().find(|&player| position.is_won_by(player)) {
        Some(winner) => format!("{} wins", name(winner)),
        None if position.players() == 1 => {
            format!("A loses with {} left", counted(position.stones_left(), "stone"))
        }
        None => "a draw".into(),
    };
    format!("The game is over: {result} ({}).", score(position))
}
