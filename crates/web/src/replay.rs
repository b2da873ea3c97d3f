//! `/api/replay`: the board after a line of moves, and how the last was sown.

use std::{sync::Arc, time::Instant};

use axum::{Json, extract::State, response::Response};
use relay_mancala_rules::{Game, Hole, Landing, Player, Position, Preset, Rules, parse_line};
use relay_mancala_solver::Budget;
use serde::{Deserialize, Serialize};

use crate::{
    json::{Count, counts},
    refusal::{Refusal, Result},
    server::App,
    setup::Setup,
    sowing::Film,
};

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Request {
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

pub(crate) async fn answer(State(app): State<Arc<App>>, Json(request): Json<Request>) -> Result<Response> {
    app.lanes.moves.respond(None, move |budget| replay(&request, budget)).await
}

fn replay(Request { setup, moves }: &Request, budget: &Budget) -> Result<Replay> {
    let began = Instant::now();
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
            if budget.monitor.is_cancelled() || began.elapsed() > budget.time {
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
    Ok(Replay { preset: setup.preset()?, rules, typed, start, steps, end: Board::of(&game), sowing: film })
}
