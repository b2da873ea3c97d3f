//! Boards and lines as SVG, for a paper or a web page.
//!
//! A figure has no style sheet, script or identifier, so any number of them can be pasted into one page.
//!
//! ```
//! use relay_mancala_figure::{Look, board, line};
//! use relay_mancala_rules::{Game, Rules};
//!
//! let game = Game::start(Rules::default(), 2, 6, 4)?;
//! assert!(board(game.position(), Look::default()).starts_with("<svg"));
//! assert!(line(&game, &["a3".parse()?], Look::default())?.contains("1. A plays a3"));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod canvas;
mod drawing;
mod look;
mod plan;
mod step;
mod strip;

pub use look::Look;
use relay_mancala_rules::Position;
pub use strip::line;

use crate::{canvas::Canvas, plan::Plan};

/// A position, with the name of each hole and the direction of sowing.
pub fn board(position: &Position, look: Look) -> String {
    let plan = Plan::new(position, position.cells().iter().copied().max().unwrap_or(0), look.clockwise);
    let mut canvas = Canvas::default();
    drawing::draw(&mut canvas, &plan, position, None, look);
    let (players, holes) = (position.players(), position.holes());
    let title = match position.to_string() {
        text if text.len() <= 200 => format!("The Mancala position {text}"),
        _ => format!("A Mancala position with {players} × {holes} holes"),
    };
    canvas.into_svg(plan.size, &title)
}
