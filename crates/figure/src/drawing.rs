//! One board, with or without the sowing of a move.

use relay_mancala_rules::{Lift, Player, Position};

use crate::{
    canvas::{Canvas, Point, at},
    look::Look,
    plan::{COUNT_SIZE, Cell, Plan},
    step::{Step, name},
};

const WOOD: &str = "#f0e2c8";
const EDGE: &str = "#8a7350";
const HAND: &str = "#0b5cad";
const GREY: &str = "#5f584e";
pub(crate) const QUIET: &str = r##"fill="#5f584e""##;

/// How a move marks a cell. The marks differ in grey print too.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Mark {
    Lifted,
    Relayed,
    Landing,
    Robbed,
}

impl Mark {
    pub(crate) const ALL: [Self; 4] = [Self::Lifted, Self::Relayed, Self::Landing, Self::Robbed];

    pub(crate) fn meaning(self) -> &'static str {
        match self {
            Self::Lifted => "lifted",
            Self::Relayed => "relay",
            Self::Landing => "last stone",
            Self::Robbed => "robbed",
        }
    }

    pub(crate) fn cells(self, step: &Step) -> Vec<usize> {
        match self {
            Self::Lifted => vec![step.arrows[0].from],
            Self::Relayed => (0..step.relayed.len()).filter(|&cell| step.relayed[cell]).collect(),
            Self::Landing => vec![step.landing],
            Self::Robbed => step.robbed.and_then(|hole| step.before.cell_of(hole)).into_iter().collect(),
        }
    }

    pub(crate) fn paint(self, canvas: &mut Canvas, centre: Point, half: Point) {
        let (grown, paint) = match self {
            Self::Lifted => (-3.0, format!(r#"fill="{HAND}""#)),
            Self::Relayed => (-3.0, r##"fill="#cfe2f6""##.into()),
            Self::Landing => (0.5, format!(r#"fill="none" stroke="{HAND}" stroke-width="3""#)),
            Self::Robbed => {
                (0.5, r##"fill="none" stroke="#c22f1d" stroke-width="3" stroke-dasharray="4 3""##.into())
            }
        };
        canvas.capsule(centre, half + at(grown, grown), &paint);
    }
}

pub(crate) fn draw(canvas: &mut Canvas, plan: &Plan, position: &Position, step: Option<&Step>, look: Look) {
    let corners = |piece: &Vec<Point>| piece.iter().map(Point::to_string).collect::<Vec<_>>().join("L");
    let wood: String = plan.wood.iter().map(|piece| format!("M{}Z", corners(piece))).collect();
    for (colour, reach) in [(EDGE, plan.rim + 1.2), (WOOD, plan.rim)] {
        let width = 2.0 * reach;
        canvas.path(
            &wood,
            &format!(
                r#"fill="{colour}" stroke="{colour}" stroke-width="{width:.1}" stroke-linejoin="round""#
            ),
        );
    }
    canvas.group(&format!(r##"fill="#fff" stroke="{EDGE}""##), |canvas| {
        plan.cells.iter().for_each(|cell| canvas.capsule(cell.centre, cell.half, ""));
    });
    if let Some(step) = step {
        for mark in [Mark::Relayed, Mark::Lifted, Mark::Landing, Mark::Robbed] {
            mark.cells(step)
                .into_iter()
                .for_each(|cell| mark.paint(canvas, plan.cells[cell].centre, plan.cells[cell].half));
        }
        // An arrow from one piece of wood to another would run through the counts between them.
        let has_room = |lift: &&Lift| {
            plan.wood.len() == 1 || plan.cells[lift.from].centre.y == plan.cells[lift.to].centre.y
        };
        step.arrows.iter().filter(has_room).for_each(|&lift| canvas.arrow(flight(plan, lift), HAND, 1.6));
    }
    for (index, (cell, &count)) in plan.cells.iter().zip(position.cells()).enumerate() {
        let count = count.to_string();
        if let Some(hole) = position.hole_at(index) {
            let paint = match step {
                Some(step) if step.arrows[0].from == index => r##"fill="#fff" font-weight="bold""##,
                _ if count == "0" => r##"fill="#8f887c""##,
                _ => "",
            };
            canvas.text(cell.centre, COUNT_SIZE, &count, paint);
            canvas.text(cell.label, 12.0, &look.notation().label(hole, position), QUIET);
        } else {
            let owner = name(Player::new(index / (position.holes() + 1)));
            let lowered = if cell.half.y < 30.0 { 5.0 } else { 0.0 };
            canvas.text(cell.centre + at(0.0, lowered), COUNT_SIZE, &count, r#"font-weight="bold""#);
            canvas.text(
                cell.centre - at(0.0, 13.0 + (cell.half.y - 26.0) * 0.7),
                12.0,
                &owner.to_string(),
                QUIET,
            );
            canvas.arrow(
                [cell.label - cell.heading * 10.0, cell.label, cell.label + cell.heading * 10.0],
                GREY,
                1.0,
            );
        }
    }
    if let Some(step) = step {
        draw_gains(canvas, plan, step);
    }
}

/// What each cell that ends up fuller has gained, on the side away from the arrows.
fn draw_gains(canvas: &mut Canvas, plan: &Plan, step: &Step) {
    for (index, cell) in plan.cells.iter().enumerate() {
        let (before, sown) = (step.before.cells()[index], step.sown[index]);
        if sown > before {
            let place = if step.before.hole_at(index).is_none() {
                cell.centre + at(0.0, 23.0)
            } else {
                rim(cell, cell.inward * -1.0, 1.0)
            };
            let text = format!("+{}", sown - before);
            let half = at(3.0 + 2.8 * text.len() as f64, 6.0);
            canvas.capsule(place, half, &format!(r##"fill="#fff" stroke="{HAND}" stroke-width="0.6""##));
            canvas.text(place, 10.0, &text, &format!(r#"fill="{HAND}""#));
        }
    }
}

/// The point that lies `clearance` outside a cell's edge, in a direction from its centre.
fn rim(cell: &Cell, direction: Point, clearance: f64) -> Point {
    let way = direction.unit();
    cell.centre + way * (clearance + 1.0 / at(way.x / cell.half.x, way.y / cell.half.y).length())
}

/// The curve of a hand, from the hole where it is lifted to the cell of its last stone.
fn flight(plan: &Plan, Lift { from, to, .. }: Lift) -> [Point; 3] {
    let (from, to) = (&plan.cells[from], &plan.cells[to]);
    let span = (to.centre - from.centre).length();
    let aside = if span == 0.0 { 0.5 } else { 0.0 };
    let leaving = (from.inward + (to.centre - from.centre).unit() * 0.45 - from.heading * aside).unit();
    let arriving = (to.inward + (from.centre - to.centre).unit() * 0.45 + to.heading * aside).unit();
    let (start, end) = (rim(from, leaving, 0.0), rim(to, arriving, 2.0));
    [start, (start + end) * 0.5 + (from.inward + to.inward) * (7.0 + span / 40.0).min(13.0), end]
}
