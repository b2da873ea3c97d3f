//! `mancala replay`: the boards along a line, over any number of turns.

use std::io::{self, Write};

use relay_mancala::{Game, Hole, Notation, Played, Player, Position, Rules};
use serde::Serialize;

use crate::{
    batch,
    exit::{Result, Status},
    figure_file::FigureOption,
    options::{BoardOptions, MoveArguments, Style},
    output::{self, Out},
    view::{
        board,
        ledger::{Ledger, UNFOLDED_MOVES},
        line::{for_json, write_names},
        steps,
    },
};

/// The longest position that is printed without `--full`.
const UNFOLDED_NOTATION: usize = 1000;

#[derive(clap::Args)]
pub struct Options {
    #[command(flatten)]
    moves: MoveArguments,
    #[command(flatten)]
    board: BoardOptions,
    #[command(flatten)]
    style: Style,
    #[command(flatten)]
    figure: FigureOption,
}

#[derive(Serialize)]
struct Json<'a> {
    position: &'a Position,
    over: bool,
    start: &'a Position,
    rules: Rules,
    line: &'a [Hole],
    #[serde(skip_serializing_if = "Option::is_none")]
    written: Option<String>,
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
    robbed: Option<Hole>,
    position: Position,
}

pub fn run(options: &Options) -> Result {
    let (board, figure) = (&options.board, options.figure.check(options.board.is_batch())?);
    let moves = options.moves.text(board)?;
    let replay = |text: Option<&str>, style: Style| {
        let start = board.game(text, style)?;
        let (line, end) = style.read_line(&start, &moves)?;
        show(&start, &line, &end, style)?;
        figure.save(start.position(), &start, &line, style).map(|()| Status::Answered)
    };
    if !board.is_batch() {
        return replay(board.text(), options.style);
    }
    let style = Style { batch: true, ..options.style };
    batch::lines(|text| replay(Some(text), style)).try_fold(Status::Answered, |worst, status| {
        Ok(worst.max(status.map(|(_, status)| status).or_else(|refused| batch::refuse(refused, style))?))
    })
}

fn show(start: &Game, line: &[Hole], end: &Game, style: Style) -> Result<()> {
    if style.json {
        output::print_json(&Json {
            position: end.position(),
            over: end.is_over(),
            start: start.position(),
            rules: start.rules(),
            line,
            written: for_json(start, line, style),
            steps: style.steps.then(|| steps_along(start, line)),
        })
    } else if style.batch {
        output::print(|out| writeln!(out, "{}", end.position()))
    } else {
        output::print(|out| write_boards(out, start, line, end, style))
    }
}

fn steps_along(start: &Game, line: &[Hole]) -> Vec<Step> {
    let mut game = start.clone();
    let step = |&hole| {
        let player = game.mover();
        let mut sowing = game.begin(hole).ok()?;
        let (last, played) = (sowing.by_ref().last()?, sowing.finish());
        let position = game.position().clone();
        Some(Step { player, hole, played, robbed: played.robbed(last, &position), position })
    };
    line.iter().map_while(step).collect()
}

fn write_boards(out: &mut Out, start: &Game, line: &[Hole], end: &Game, how: Style) -> io::Result<()> {
    board::write(out, start.position(), how)?;
    if how.notation() != Notation::default() && !line.is_empty() {
        write!(out, "\nLine:")?;
        write_names(out, start, line, how, usize::MAX)?;
        writeln!(out)?;
    }
    if how.steps || line.len() <= UNFOLDED_MOVES {
        steps::write(out, start, line, how)?;
    } else {
        let (mut game, mut ledger) = (start.clone(), Ledger::new(start.position(), line.len(), how));
        line.iter()
            .try_for_each(|&hole| ledger.play(&mut game, hole, u64::MAX).map(drop))
            .map_err(io::Error::other)?;
        writeln!(out, "\n{}", ledger.text())?;
        board::write(out, end.position(), how)?;
        steps::write_state(out, end)?;
    }
    match end.position().to_string() {
        text if how.full || text.len() <= UNFOLDED_NOTATION => writeln!(out, "{text}"),
        _ => writeln!(out, "--full and --json give the position in notation."),
    }
}
