//! Where the cells of a board lie: in two facing rows, round a polygon, or in rows that wrap.

use std::f64::consts::TAU;

use relay_mancala_rules::Position;

use crate::canvas::{Point, at};

/// The most holes that lie in one row, and along one edge of a polygon.
const LONGEST_ROW: usize = 25;
const LONGEST_EDGE: usize = 12;
/// The holes in each row of a longer side.
const WRAPPED_ROW: usize = 20;
pub(crate) const COUNT_SIZE: f64 = 17.0;
/// Between two cells, and between a cell and the edge of the wood.
const GAP: f64 = 8.0;
/// From the edge of a cell to the middle of its label.
const LABEL_DISTANCE: f64 = 20.0;

/// A hole or a trough.
#[derive(Clone, Copy)]
pub(crate) struct Cell {
    pub(crate) centre: Point,
    /// Half of its width and height.
    pub(crate) half: Point,
    /// Where a hole's name goes, or a trough's arrow.
    pub(crate) label: Point,
    /// The direction of sowing there.
    pub(crate) heading: Point,
    /// The direction in which there is room for arrows.
    pub(crate) inward: Point,
}

pub(crate) struct Plan {
    /// In sowing order.
    pub(crate) cells: Vec<Cell>,
    /// Each piece of wood is all that lies within `rim` of a polygon.
    pub(crate) wood: Vec<Vec<Point>>,
    pub(crate) rim: f64,
    pub(crate) size: Point,
}

impl Plan {
    /// For boards of this shape whose cells hold at most `fullest`.
    pub(crate) fn new(board: &Position, fullest: u64, clockwise: bool) -> Self {
        let digits = fullest.max(1).ilog10() + 1;
        let half = at((0.28 * COUNT_SIZE * f64::from(digits) + 6.0).max(18.0), 18.0);
        let (cells, wood, rim) = match (board.players(), board.holes()) {
            (2, holes @ ..=LONGEST_ROW) => facing(holes, half),
            (players @ 3.., holes @ ..=LONGEST_EDGE) => polygon(players, holes, half),
            (players, holes) => rows(players, holes, half),
        };
        Self { cells, wood, rim, size: Point::default() }.framed(clockwise)
    }

    /// Moves all into a frame with its corner at the origin, as in a mirror if `clockwise`.
    fn framed(mut self, clockwise: bool) -> Self {
        let labels = self.cells.iter().map(|cell| (cell.label, at(20.0, 12.0)));
        let corners = self.wood.iter().flatten().map(|&corner| (corner, at(self.rim + 4.0, self.rim + 4.0)));
        let (mut least, mut most) = (at(f64::MAX, f64::MAX), at(f64::MIN, f64::MIN));
        for (centre, half) in labels.chain(corners) {
            least = at(least.x.min(centre.x - half.x), least.y.min(centre.y - half.y));
            most = at(most.x.max(centre.x + half.x), most.y.max(centre.y + half.y));
        }
        let turn = |way: Point| if clockwise { at(-way.x, way.y) } else { way };
        let place = |point: Point| turn(point - at(if clockwise { most.x } else { least.x }, least.y));
        for cell in &mut self.cells {
            (cell.centre, cell.label) = (place(cell.centre), place(cell.label));
            (cell.heading, cell.inward) = (turn(cell.heading), turn(cell.inward));
        }
        self.wood.iter_mut().flatten().for_each(|corner| *corner = place(*corner));
        Self { size: most - least, ..self }
    }
}

type Parts = (Vec<Cell>, Vec<Vec<Point>>, f64);

/// A cell on a way that runs counterclockwise, so that its label is on the right.
fn cell(centre: Point, half: Point, heading: Point, label_distance: f64) -> Cell {
    let outward = heading.right();
    Cell { centre, half, label: centre + outward * label_distance, heading, inward: outward * -1.0 }
}

fn facing(holes: usize, half: Point) -> Parts {
    let (pitch, row) = (2.0 * half.x + GAP, half.y + 14.0);
    let (trough, end) = (at(half.x + 2.0, row + half.y), pitch * (holes + 1) as f64 / 2.0 + 2.0);
    let mut cells = Vec::new();
    for sign in [1.0, -1.0] {
        let (heading, first) = (at(sign, 0.0), -pitch * (holes - 1) as f64 / 2.0);
        let centres = (0..holes).map(|index| at(first + pitch * index as f64, row) * sign);
        cells.extend(centres.map(|centre| cell(centre, half, heading, half.y + LABEL_DISTANCE)));
        let trough = cell(at(end * sign, 0.0), trough, heading, trough.y + LABEL_DISTANCE);
        cells.push(Cell { inward: heading * -1.0, ..trough });
    }
    let corner = at(end + trough.x - 20.0, trough.y - 20.0);
    let wood =
        [(1.0, 1.0), (1.0, -1.0), (-1.0, -1.0), (-1.0, 1.0)].map(|(x, y)| at(corner.x * x, corner.y * y));
    (cells, vec![wood.into()], 20.0 + GAP)
}

fn polygon(players: usize, holes: usize, half: Point) -> Parts {
    let trough = at(half.x + 8.0, half.y + 8.0);
    let (pitch, to_corner) = (2.0 * half.x + GAP, trough.x + half.x + GAP);
    let (mut cells, mut corners, mut corner) = (Vec::new(), Vec::new(), Point::default());
    let heading = |edge: f64| at((edge * TAU / players as f64).cos(), -(edge * TAU / players as f64).sin());
    let (rim, label_distance) = (trough.x + GAP - 2.0, trough.x + LABEL_DISTANCE);
    for seat in 0..players {
        let along = heading(seat as f64);
        let centres = (0..holes).map(|index| corner + along * (to_corner + pitch * index as f64));
        cells.extend(centres.map(|centre| cell(centre, half, along, label_distance)));
        corner = corner + along * (2.0 * to_corner + pitch * (holes - 1) as f64);
        cells.push(cell(corner, trough, heading(seat as f64 + 0.5), label_distance));
        corners.push(corner);
    }
    (cells, vec![corners], rim)
}

fn rows(players: usize, holes: usize, half: Point) -> Parts {
    let in_a_row = if holes <= LONGEST_ROW { holes } else { WRAPPED_ROW };
    let (pitch, trough) = (2.0 * half.x + GAP, at(half.x + 8.0, half.y + 8.0));
    let (mut cells, mut wood, mut y) = (Vec::new(), Vec::new(), 0.0);
    let (heading, rim) = (at(1.0, 0.0), trough.y + 4.0);
    for _ in 0..players {
        for first in (0..holes).step_by(in_a_row) {
            let count = in_a_row.min(holes - first);
            cells
                .extend((0..count).map(|index| cell(at(pitch * index as f64, y), half, heading, rim + 10.0)));
            if first + count == holes {
                cells.push(cell(at(pitch * count as f64 + 8.0, y), trough, heading, rim + 10.0));
            }
            let spare = at(half.x - half.y, 0.0);
            wood.push(vec![at(0.0, y) - spare, cells[cells.len() - 1].centre + spare]);
            y += 2.0 * rim + 26.0;
        }
        y += 12.0;
    }
    (cells, wood, rim)
}
