//! Laying a map out as boxes and labels, which SVG and PNG then draw alike.

use std::range::Range;

use noto_sans_mono_bitmap::{FontWeight, RasterHeight, get_raster_width};

use super::{Map, ticks};
use crate::Shade;

pub(super) const FONT: (FontWeight, RasterHeight) = (FontWeight::Regular, RasterHeight::Size24);
pub(super) const LETTER_WIDTH: usize = get_raster_width(FONT.0, FONT.1);
pub(super) const LINE_HEIGHT: usize = FONT.1.val();
pub(super) const PAPER: [u8; 3] = [0xFF; 3];
pub(super) const INK: [u8; 3] = [0x22; 3];

const MARGIN: usize = 24;
const GAP: usize = 8;
/// The longer side of the plot, unless its cells would be tiny or huge.
const PLOT: usize = 1000;

#[derive(Clone, Copy)]
pub(super) struct Rectangle {
    pub x: usize,
    pub y: usize,
    pub width: usize,
    pub height: usize,
    pub colour: [u8; 3],
}

/// A line of text, by its top left corner.
pub(super) struct Label {
    pub x: usize,
    pub y: usize,
    pub text: String,
}

/// What is to be drawn, in order, in pixels from the top left.
pub(super) struct Scene<'a> {
    pub title: String,
    pub width: usize,
    pub height: usize,
    pub labels: Vec<Label>,
    /// The cells can make millions of rectangles, so those are made as they are drawn.
    map: &'a Map,
    /// The top left cell.
    corner: Rectangle,
    /// The plot's frame, which lies under the cells, and then all that lies over them.
    rectangles: Vec<Rectangle>,
}

impl<'a> Scene<'a> {
    pub fn of(map: &'a Map) -> Self {
        let (rows, columns) = (map.grid.rows() as usize, map.grid.columns() as usize);
        let side = (PLOT / rows.max(columns)).clamp(2, 40);
        let label_width = |largest: u64| largest.to_string().len() * LETTER_WIDTH;
        let stones_width = label_width(*map.grid.stones().end());
        let left = MARGIN + (label_width(*map.grid.holes().end() as u64) + 2 * GAP).max(stones_width / 2);
        let top = MARGIN + 3 * LINE_HEIGHT + GAP;
        let (width, height) = (columns * side, rows * side);
        let bottom = top + height;

        let mut scene = Self {
            title: format!("Who wins under {}", map.subject),
            width: 0,
            height: 0,
            labels: Vec::new(),
            map,
            corner: Rectangle { x: left, y: top, width: side, height: side, colour: PAPER },
            rectangles: Vec::new(),
        };
        scene.label(MARGIN, MARGIN, scene.title.clone());
        scene.label(MARGIN, top - LINE_HEIGHT - 2 * GAP, "N, holes a side".to_owned());
        scene.frame(left, top, width, height);
        scene.rule(map, left, top, side);

        let (low, high) = map.grid.holes().into_inner();
        for holes in ticks(low as u64..=high as u64, LINE_HEIGHT.div_ceil(side) as u64) {
            let y = bottom - (holes as usize - low) * side - side / 2;
            scene.fill(left - GAP, y, GAP, 1, INK);
            scene.label(left - GAP - 4 - label_width(holes), y - LINE_HEIGHT / 2, holes.to_string());
        }
        for stones in map.stone_ticks((stones_width + 2 * GAP).div_ceil(side) as u64) {
            let x = left + (stones - map.grid.stones().start()) as usize * side + side / 2;
            scene.fill(x, bottom, 1, GAP, INK);
            scene.label(x - label_width(stones) / 2, bottom + GAP, stones.to_string());
        }
        let name = "K, stones a hole";
        let name_x = left + width.saturating_sub(name.len() * LETTER_WIDTH) / 2;
        scene.label(name_x, bottom + LINE_HEIGHT + 2 * GAP, name.to_owned());
        scene.legend(map, left, bottom + 3 * LINE_HEIGHT + 2 * GAP, width);
        scene
    }

    /// The rectangles that reach into some lines of pixels, in the order of drawing.
    pub fn rectangles(&self, lines: Range<usize>) -> impl Iterator<Item = Rectangle> {
        let is_seen = move |shape: &Rectangle| shape.y < lines.end && lines.start < shape.y + shape.height;
        let corner = self.corner;
        let rows = self.map.rows().enumerate();
        let rows = rows.map(move |(row, (_, shades))| {
            (Rectangle { y: corner.y + row * corner.height, ..corner }, shades)
        });
        let cells = rows.filter(move |(first, _)| is_seen(first)).flat_map(|(first, shades)| {
            shades.chunk_by(PartialEq::eq).scan(first.x, move |x, run| {
                let shape =
                    Rectangle { x: *x, width: run.len() * first.width, colour: run[0].colour(), ..first };
                *x += shape.width;
                Some(shape)
            })
        });
        let (under, over) = self.rectangles.split_at(1);
        under.iter().copied().chain(cells).chain(over.iter().copied()).filter(is_seen)
    }

    /// Lines between the cells let the eye count them, where there is room.
    fn rule(&mut self, map: &Map, left: usize, top: usize, side: usize) {
        let (rows, columns) = (map.grid.rows() as usize, map.grid.columns() as usize);
        if side >= 8 {
            let faint = [0xE8, 0xEE, 0xF2];
            (1..rows).for_each(|row| self.fill(left, top + row * side, columns * side, 1, faint));
            (1..columns).for_each(|column| self.fill(left + column * side, top, 1, rows * side, faint));
        }
    }

    /// In as many columns as fit in `width`.
    fn legend(&mut self, map: &Map, left: usize, top: usize, width: usize) {
        let counted = Shade::ALL.into_iter().map(|shade| (shade, map.count(shade)));
        let entries: Vec<(Shade, String)> = counted
            .filter(|&(shade, count)| count > 0 || !matches!(shade, Shade::Win | Shade::NoOneTurn))
            .map(|(shade, count)| (shade, format!("{} ({count})", shade.label())))
            .collect();
        let swatch = LINE_HEIGHT - 4;
        let letters = entries.iter().map(|(_, text)| text.len()).max().unwrap_or(0);
        let column = swatch + GAP + letters * LETTER_WIDTH + MARGIN;
        let lines = entries.len().div_ceil((width / column).max(1));
        for (place, (shade, text)) in entries.into_iter().enumerate() {
            let (x, y) = (left + place / lines * column, top + place % lines * (LINE_HEIGHT + GAP));
            self.frame(x, y, swatch, swatch);
            self.fill(x, y, swatch, swatch, shade.colour());
            self.label(x + swatch + GAP, y - 2, text);
        }
    }

    /// Ink one pixel beyond a box that is filled next.
    fn frame(&mut self, x: usize, y: usize, width: usize, height: usize) {
        self.fill(x - 1, y - 1, width + 2, height + 2, INK);
    }

    fn fill(&mut self, x: usize, y: usize, width: usize, height: usize, colour: [u8; 3]) {
        self.reach(x + width, y + height);
        self.rectangles.push(Rectangle { x, y, width, height, colour });
    }

    fn label(&mut self, x: usize, y: usize, text: String) {
        self.reach(x + text.len() * LETTER_WIDTH, y + LINE_HEIGHT);
        self.labels.push(Label { x, y, text });
    }

    /// The picture grows to hold whatever is drawn.
    fn reach(&mut self, right: usize, bottom: usize) {
        self.width = self.width.max(right + MARGIN);
        self.height = self.height.max(bottom + MARGIN);
    }
}
