//! A map as SVG.

use std::io::{self, Write};

use super::{
    Map,
    scene::{INK, LETTER_WIDTH, LINE_HEIGHT, Label, PAPER, Rectangle, Scene},
};

impl Map {
    /// Draws the map with axes and a legend. Each label is fitted to its place, whatever the viewer's font.
    pub fn write_svg(&self, mut sink: impl Write) -> io::Result<()> {
        // All text is numbers and this crate's own words, so none needs escaping.
        let scene = Scene::of(self);
        let Scene { title, width, height, labels, .. } = &scene;
        let size = format!(r#"width="{width}" height="{height}""#);
        writeln!(sink, r#"<svg xmlns="http://www.w3.org/2000/svg" {size} viewBox="0 0 {width} {height}">"#)?;
        writeln!(sink, "<title>{title}</title>")?;
        writeln!(sink, r#"<g shape-rendering="crispEdges"><rect {size} fill="{}"/>"#, hex(PAPER))?;
        for Rectangle { x, y, width, height, colour } in scene.rectangles((0..*height).into()) {
            writeln!(
                sink,
                r#"<rect x="{x}" y="{y}" width="{width}" height="{height}" fill="{}"/>"#,
                hex(colour)
            )?;
        }
        writeln!(sink, r#"</g><g font-family="monospace" font-size="18" fill="{}">"#, hex(INK))?;
        for Label { x, y, text } in labels {
            let (baseline, length) = (y + LINE_HEIGHT * 3 / 4, text.len() * LETTER_WIDTH);
            writeln!(sink, r#"<text x="{x}" y="{baseline}" textLength="{length}">{text}</text>"#)?;
        }
        writeln!(sink, "</g></svg>")
    }
}

fn hex([red, green, blue]: [u8; 3]) -> String {
    format!("#{red:02x}{green:02x}{blue:02x}")
}
