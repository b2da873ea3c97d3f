//! The few shapes that figures are made of, as SVG text.

use std::{
    fmt,
    ops::{Add, Mul, Sub},
};

/// A place or a direction, with y downwards.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Point {
    pub(crate) x: f64,
    pub(crate) y: f64,
}

pub(crate) fn at(x: f64, y: f64) -> Point {
    Point { x, y }
}

impl Point {
    pub(crate) fn length(self) -> f64 {
        self.x.hypot(self.y)
    }

    pub(crate) fn unit(self) -> Self {
        self * (1.0 / self.length().max(f64::EPSILON))
    }

    /// A quarter turn to the right, as the reader sees it.
    pub(crate) fn right(self) -> Self {
        at(-self.y, self.x)
    }
}

impl Add for Point {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        at(self.x + other.x, self.y + other.y)
    }
}

impl Sub for Point {
    type Output = Self;

    fn sub(self, other: Self) -> Self {
        at(self.x - other.x, self.y - other.y)
    }
}

impl Mul<f64> for Point {
    type Output = Self;

    fn mul(self, factor: f64) -> Self {
        at(self.x * factor, self.y * factor)
    }
}

impl fmt::Display for Point {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} {}", short(self.x), short(self.y))
    }
}

fn short(length: f64) -> f64 {
    (length * 10.0).round() / 10.0 + 0.0
}

/// Shapes in the order in which they are painted. Each takes its `paint` as SVG attributes.
#[derive(Default)]
pub(crate) struct Canvas(String);

impl Canvas {
    /// Paints shapes that share attributes.
    pub(crate) fn group(&mut self, attributes: &str, paint: impl FnOnce(&mut Self)) {
        self.0 += &format!("<g {attributes}>\n");
        paint(self);
        self.0 += "</g>\n";
    }

    /// A box with round ends.
    pub(crate) fn capsule(&mut self, centre: Point, half: Point, paint: &str) {
        let (corner, radius) = (centre - half, short(half.x.min(half.y)));
        let [x, y, width, height] = [corner.x, corner.y, 2.0 * half.x, 2.0 * half.y].map(short);
        self.element(
            format!(r#"rect x="{x}" y="{y}" width="{width}" height="{height}" rx="{radius}""#),
            paint,
        );
    }

    pub(crate) fn path(&mut self, steps: &str, paint: &str) {
        self.element(format!(r#"path d="{steps}""#), paint);
    }

    /// A curve that bends towards `bend`, with a head at its end.
    pub(crate) fn arrow(&mut self, [from, bend, to]: [Point; 3], colour: &str, width: f64) {
        let heading = (to - bend).unit();
        let (neck, barb) = (to - heading * (3.0 + 2.5 * width), heading.right() * (1.5 + 1.2 * width));
        self.path(
            &format!("M{from}Q{bend} {neck}"),
            &format!(r#"fill="none" stroke="{colour}" stroke-width="{width}""#),
        );
        self.path(&format!("M{to}L{}L{}Z", neck + barb, neck - barb), &format!(r#"fill="{colour}""#));
    }

    /// All text is numbers and this crate's own words, so none needs escaping.
    pub(crate) fn text(&mut self, centre: Point, size: f64, text: &str, paint: &str) {
        // Many converters to PDF ignore `dominant-baseline`.
        let [x, y, size] = [centre.x, centre.y + 0.35 * size, size].map(short);
        let gap = if paint.is_empty() { "" } else { " " };
        self.0 += &format!("<text x=\"{x}\" y=\"{y}\" font-size=\"{size}\"{gap}{paint}>{text}</text>\n");
    }

    fn element(&mut self, shape: String, paint: &str) {
        self.0 += &format!("<{shape}{}{paint}/>\n", if paint.is_empty() { "" } else { " " });
    }

    pub(crate) fn into_svg(self, size: Point, title: &str) -> String {
        let (width, height) = (size.x.ceil(), size.y.ceil());
        let size = format!(r#"width="{width}" height="{height}""#);
        format!(
            "<svg xmlns=\"http://www.w3.org/2000/svg\" {size} viewBox=\"0 0 {width} {height}\" role=\"img\" \
             font-family=\"Helvetica, Arial, sans-serif\" text-anchor=\"middle\" fill=\"#1f1b16\">\n\
             <title>{title}</title>\n<rect {size} fill=\"#fff\"/>\n{}</svg>\n",
            self.0
        )
    }
}
