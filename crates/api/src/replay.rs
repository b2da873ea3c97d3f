//! `replay`: the board after a line of moves, and how the last was sown.

use relay_mancala_rules::{Game, Hole, Landing, Player, Position, Preset, Rules, parse_line};
use relay_mancala_runtime::{Budget, Run};
use serde::{Deserialize, Serialize};

use crate::{
    json::{Count, counts, text},
    refusal::{Refusal, Result},
    setup::Setup,
    sowing::Film,
};

/// A board, and the moves to make on it.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct ReplayRequest {
    setup: Setup,
    moves: String,
}

#[derive(Serialize)]
struct Replay {
    preset: Preset,
    rules: Rules,
    /// The cells as given, before an empty side has ended the game.
    typed: Vec<Count>,
    start: Board,
    steps: Vec<Step>,
    end: Board,
    sowing: Option<Film>,
}

/// All that the page needs to draw a game, and would need the rules to work out.
#[derive(Serialize)]
struct Board {
    position: Position,
    players: usize,
    holes: usize,
    cells: Vec<Count>,
    left: Count,
    mover: Player,
    legal: Vec<usize>,
    over: bool,
    winner: Option<Player>,
}

#[derive(Serialize)]
struct Step {
    #[serde(rename = "move")]
    hole: Hole,
    mover: Player,
    landing: Landing,
    captured: Count,
    again: bool,
    trough: Count,
}

impl Board {
    fn of(game: &Game) -> Self {
        let position = game.position();
        Self {
            position: position.clone(),
            players: position.players(),
            holes: position.holes(),
            cells: counts(position.cells()),
            left: Count(position.stones_left()),
            mover: game.mover(),
            legal: game.moves().filter_map(|hole| position.cell_of(hole)).collect(),
            over: game.is_over(),
            winner: position.seats().find(|&player| position.is_won_by(player)),
        }
    }
}

/// Plays a line.
pub fn replay(ReplayRequest { setup, moves }: &ReplayRequest, budget: &Budget) -> Result<String> {
    let run = Run::new(budget);
    let (rules, position, line) = (setup.rules()?, setup.typed()?.position, parse_line(moves)?);
    let typed = counts(position.cells());
    let mut game = Game::new(rules, position)?;
    let start = Board::of(&game);
    let (mut steps, mut film) = (Vec::new(), None);

    for (number, typed_move) in (1..).zip(&line) {
        let mover = game.mover();
        let hole = typed_move.hole(mover);
        film = (number == line.len()).then(|| Film::new(game.position()));
        let mut sowing =
            game.begin(hole).map_err(|cause| Refusal::bad_input(format!("move {number}: {cause}")))?;
        while let Some(lift) = sowing.next() {
            if run.is_spent() {
                let limit = budget.time.as_secs();
                return Err(Refusal::bad_input(format!("the line takes more than {limit} s to sow")));
            }
            if let Some(film) = &mut film {
                film.add(lift, sowing.position());
            }
        }
        let played = sowing.finish();
        let (captured, trough) = (Count(played.captured), Count(game.position().trough(mover)));
        steps.push(Step { hole, mover, landing: played.landing, captured, again: played.again, trough });
    }
    let (preset, end) = (setup.preset()?, Board::of(&game));
    Ok(text(&Replay { preset, rules, typed, start, steps, end, sowing: film }))
}
