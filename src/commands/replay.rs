//! `mancala replay`: the boards along a line, over any number of turns.

use std::io::{self, Read, Write};

use relay_mancala::{Game, Hole, Played, Player, Position, Rules, TypedMove, parse_line};
use serde::Serialize;

use crate::{
    batch::{self, STDIN},
    exit::{Error, Result, Status},
    options::{BoardOptions, Style},
    output::{self, Out},
    view::{
        board,
        ledger::{Ledger, UNFOLDED_MOVES},
        steps,
    },
};

/// The most text that is read from standard input: as much as a proof may hold.
const MAX_BYTES: u64 = relay_mancala_proof::MAX_BYTES;

/// The longest position that is printed without `--full`.
const UNFOLDED_NOTATION: usize = 1000;

#[derive(clap::Args)]
pub struct Options {
    /// Hole names such as a3, or bare numbers on the mover's side; - reads them from standard input
    #[arg(value_name = "MOVE")]
    moves: Vec<String>,
    #[command(flatten)]
    board: BoardOptions,
    #[command(flatten)]
    style: Style,
}

#[derive(Serialize)]
struct Json<'a> {
    position: &'a Position,
    over: bool,
    start: &'a Position,
    rules: Rules,
    line: &'a [Hole],
    #[serde(skip_serializing_if = "Option::is_none")]
    steps: Option<Vec<Step>>,
}

#[derive(Serialize)]
struct Step {
    player: Player,
    #[serde(rename = "move")]
    hole: Hole,
    #[serde(flatten)]
    played: Played,
    position: Position,
}

pub fn run(options: &Options) -> Result {
    let moves = read_moves(options)?;
    if !options.board.is_batch() {
        return replay(&options.board.game(options.board.text())?, &moves, options.style);
    }
    let style = Style { batch: true, ..options.style };
    let mut replayed = batch::lines(|text| replay(&options.board.game(Some(text))?, &moves, style));
    replayed.try_fold(Status::Answered, |worst, status| {
        Ok(worst.max(status.or_else(|refused| batch::refuse(refused, style))?))
    })
}

fn read_moves(options: &Options) -> Result<Vec<TypedMove>> {
    if options.moves != [STDIN] {
        return Ok(parse_line(&options.moves.join(" "))?);
    }
    if options.board.is_batch() {
        return Err(Error::bad_input("standard input can hold the moves or the positions, but not both"));
    }
    let text = io::read_to_string(io::stdin().take(MAX_BYTES + 1))
        .map_err(|error| Error::bad_input(format!("cannot read standard input: {error}")))?;
    if text.len() as u64 > MAX_BYTES {
        return Err(Error::bad_input(format!("the line is past the limit of {} MiB", MAX_BYTES >> 20)));
    }
    Ok(parse_line(&text)?)
}

fn replay(start: &Game, moves: &[TypedMove], style: Style) -> Result {
    let mut game = start.clone();
    let mut ledger = Ledger::new(start.position(), moves.len(), style.full && !style.json);
    let mut line = Vec::with_capacity(moves.len());
    for (number, typed) in (1..).zip(moves) {
        let hole = typed.hole(game.mover());
        let illegal = |cause| Error::bad_input(format!("move {number}: {cause}"));
        ledger.play(&mut game, hole, u64::MAX).map_err(illegal)?;
        line.push(hole);
    }
    if style.json {
        output::print_json(&Json {
            position: game.position(),
            over: game.is_over(),
            start: start.position(),
            rules: start.rules(),
            line: &line,
            steps: style.steps.then(|| steps_along(start, &line)),
        })?;
    } else if style.batch {
        output::print(|out| writeln!(out, "{}", game.position()))?;
    } else {
        output::print(|out| write_boards(out, start, &line, &game, &ledger, style))?;
    }
    Ok(Status::Answered)
}

fn steps_along(start: &Game, line: &[Hole]) -> Vec<Step> {
    let mut game = start.clone();
    let step = |&hole| {
        let player = game.mover();
        let played = game.play(hole).ok()?;
        Some(Step { player, hole, played, position: game.position().clone() })
    };
    line.iter().map_while(step).collect()
}

fn write_boards(
    out: &mut Out,
    start: &Game,
    line: &[Hole],
    end: &Game,
    ledger: &Ledger,
    how: Style,
) -> io::Result<()> {
    board::write(out, start.position(), how.full)?;
    if how.steps || line.len() <= UNFOLDED_MOVES {
        steps::write(out, start, line, how.full)?;
    } else {
        writeln!(out, "\n{}", ledger.text())?;
        board::write(out, end.position(), how.full)?;
        steps::write_state(out, end)?;
    }
    match end.position().to_string() {
        text if how.full || text.len() <= UNFOLDED_NOTATION => writeln!(out, "{text}"),
        _ => writeln!(out, "--full and --json give the position in notation."),
    }
}
