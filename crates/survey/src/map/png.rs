//! A map as PNG, lettered with a built-in font so that every machine draws the same picture.

use std::io::{self, Write};

use noto_sans_mono_bitmap::get_raster;

use super::{
    Map,
    scene::{FONT, INK, LETTER_WIDTH, LINE_HEIGHT, PAPER, Scene},
};

const CHUNK_BYTES: usize = 1 << 16;

impl Map {
    /// Draws the map with axes and a legend.
    pub fn write_png(&self, sink: impl Write) -> io::Result<()> {
        let scene = Scene::of(self);
        let mut encoder = png::Encoder::new(sink, scene.width as u32, scene.height as u32);
        encoder.set_color(png::ColorType::Rgb);
        let mut writer = encoder.write_header()?;
        let mut stream = writer.stream_writer_with_size(CHUNK_BYTES)?;
        (0..scene.height).try_for_each(|y| stream.write_all(line(&scene, y).as_flattened()))?;
        stream.finish()?;
        Ok(writer.finish()?)
    }
}

/// One line of pixels. The whole of the largest picture would take 50 MB.
fn line(scene: &Scene, y: usize) -> Vec<[u8; 3]> {
    let mut pixels = vec![PAPER; scene.width];
    for rectangle in scene.rectangles((y..y + 1).into()) {
        pixels[rectangle.x..][..rectangle.width].fill(rectangle.colour);
    }
    for label in scene.labels.iter().filter(|label| (label.y..label.y + LINE_HEIGHT).contains(&y)) {
        for (place, letter) in label.text.chars().enumerate() {
            let glyph = get_raster(letter, FONT.0, FONT.1).expect("labels are printable ASCII");
            let start = label.x + place * LETTER_WIDTH;
            for (pixel, &cover) in
                pixels[start..].iter_mut().zip(glyph.rows().nth(y - label.y).unwrap_or_default())
            {
                *pixel = std::array::from_fn(|channel| blend(pixel[channel], INK[channel], cover));
            }
        }
    }
    pixels
}

fn blend(under: u8, over: u8, cover: u8) -> u8 {
    ((u32::from(under) * u32::from(255 - cover) + u32::from(over) * u32::from(cover)) / 255) as u8
}
