//! A line as a strip of boards.

use relay_mancala_rules::{Game, Hole, IllegalMove};

use crate::{
    canvas::{Canvas, Point, at},
    drawing::{Mark, QUIET, draw},
    look::Look,
    plan::Plan,
    step::{Step, name},
};

/// The most moves that are drawn, and the most cells of their boards together.
const MOST_MOVES: usize = 120;
const MOST_CELLS: usize = 10_000;
/// Boards go side by side up to this width.
const PAGE_WIDTH: f64 = 1250.0;
const NARROWEST_PANEL: f64 = 250.0;
const CAPTION_HEIGHT: f64 = 46.0;
const KEY_HEIGHT: f64 = 30.0;
const KEY_PITCH: f64 = 92.0;
const GUTTER: f64 = 16.0;

/// The board before each move of a line, with that move's sowing, and then the board at its end.
///
/// Past 120 moves, or 10,000 cells in all, the middle of the line is left out, and the figure says so.
pub fn line(start: &Game, line: &[Hole], look: Look) -> Result<String, IllegalMove> {
    let drawn = line.len().min(MOST_MOVES).min((MOST_CELLS / start.position().cells().len()).max(1));
    let left_out = drawn.div_ceil(2)..line.len() - drawn / 2;
    let (mut end, mut steps) = (start.clone(), Vec::new());
    for (index, &hole) in line.iter().enumerate() {
        match left_out.contains(&index) {
            true => _ = end.play(hole)?,
            false => steps.push((index, Step::play(&mut end, hole)?)),
        }
    }
    let boards = || steps.iter().map(|(_, step)| &step.before).chain([end.position()]);
    let fullest = boards().flat_map(|board| board.cells()).copied().max().unwrap_or(0);
    let plan = Plan::new(start.position(), fullest, look.clockwise);

    let panel = at(plan.size.x.max(NARROWEST_PANEL), plan.size.y + CAPTION_HEIGHT) + at(GUTTER, GUTTER);
    let columns = ((PAGE_WIDTH / panel.x) as usize).clamp(1, steps.len() + 1);
    let mut canvas = Canvas::default();
    for (place, board) in boards().enumerate() {
        let (index, step) = steps.get(place).map_or((line.len(), None), |(index, step)| (*index, Some(step)));
        let [mut heading, remark] = step.map_or_else(|| result(&end), |step| step.caption(index + 1, look));
        if !left_out.is_empty() && index == left_out.end {
            heading = format!("({} left out) {heading}", left_out.len());
        }
        let middle =
            at(((place % columns) as f64 + 0.5) * panel.x, (place / columns) as f64 * panel.y + GUTTER / 2.0);
        canvas.text(middle + at(0.0, 12.0), 15.0, &heading, r#"font-weight="bold""#);
        canvas.text(middle + at(0.0, 30.0), 13.0, &remark, QUIET);
        let corner = middle + at(-plan.size.x / 2.0, CAPTION_HEIGHT);
        canvas.group(&format!(r#"transform="translate({corner})""#), |canvas| {
            draw(canvas, &plan, board, step, look)
        });
    }

    let mut size = at(columns as f64 * panel.x, (steps.len() + 1).div_ceil(columns) as f64 * panel.y);
    let is_used = |mark: &Mark| steps.iter().any(|(_, step)| !mark.cells(step).is_empty());
    let marks: Vec<Mark> = Mark::ALL.into_iter().filter(is_used).collect();
    if !marks.is_empty() {
        draw_key(&mut canvas, &marks, at(size.x / 2.0, size.y + KEY_HEIGHT / 3.0));
        size.y += KEY_HEIGHT;
    }
    Ok(canvas.into_svg(
        size,
        &format!("A line of Mancala, with the board before each move ({} in all)", line.len()),
    ))
}

fn result(end: &Game) -> [String; 2] {
    let position = end.position();
    let heading = match position.seats().find(|&player| position.is_won_by(player)) {
        Some(winner) => format!("{} has won", name(winner)),
        None if !end.is_over() => format!("{} to move", name(end.mover())),
        None if position.players() == 1 => "A has lost".into(),
        None => "A draw".into(),
    };
    let left = position.stones_left();
    [heading, format!("{left} stone{} left", if left == 1 { "" } else { "s" })]
}

fn draw_key(canvas: &mut Canvas, marks: &[Mark], middle: Point) {
    for (index, mark) in marks.iter().enumerate() {
        let place = middle + at((index as f64 - marks.len() as f64 / 2.0) * KEY_PITCH + 12.0, 0.0);
        let radius = if matches!(mark, Mark::Lifted | Mark::Relayed) { 10.0 } else { 6.5 };
        mark.paint(canvas, place, at(radius, radius));
        canvas.text(place + at(13.0, 0.0), 12.0, mark.meaning(), &format!(r#"{QUIET} text-anchor="start""#));
    }
}
