//! A question of one's own: how large a head start can A give B, and still win within her first turn?
//!
//! Run it with `cargo run --release --example handicap`.

use std::{error::Error, time::Duration};

use relay_mancala::{Answer, Budget, Game, Goal, Player, Position, Rules, turn};

/// The start board with `extra` stones already in B's trough.
fn with_head_start(holes: usize, stones: u64, extra: u64) -> Result<Game, Box<dyn Error>> {
    let start = Position::start(2, holes, stones)?;
    let mut cells = start.cells().to_vec();
    cells[start.trough_cell(start.after(Player::A))] = extra;
    Ok(Game::new(Rules::default(), Position::from_cells(holes, cells, Player::A)?)?)
}

fn main() -> Result<(), Box<dyn Error>> {
    let budget = Budget { time: Duration::from_secs(5), ..Budget::default() };
    for holes in 4..=7 {
        let mut extra = 0;
        let first_failure = loop {
            match turn::find(&with_head_start(holes, 4, extra)?, Goal::default(), &budget).answer {
                Answer::Yes => extra += 1,
                other => break other,
            }
        };
        let verdict = match (first_failure, extra) {
            (Answer::No, 0) => "no one-turn win, even from level troughs".to_owned(),
            (Answer::No, _) => format!("A can give {} stones, and no more", extra - 1),
            _ => format!("undecided at a head start of {extra}"),
        };
        println!("{holes} holes of 4 stones: {verdict}");
    }
    Ok(())
}
