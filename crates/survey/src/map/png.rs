//! A map as PNG, lettered with a built-in font so that every machine draws the same picture.

use std::io::{self, Write};

use noto_sans_mono_bitmap::get_raster;

use super::{
    Map,
    scene::{FONT, INK, LETTER_WIDTH, PAPER, Scene},
};

impl Map {
    /// Draws the map with axes and a legend.
    pub fn write_png(&self, sink: impl Write) -> io::Result<()> {
        let scene = Scene::of(self);
        let mut encoder = png::Encoder::new(sink, scene.width as u32, scene.height as u32);
        encoder.set_color(png::ColorType::Rgb);
        let mut writer = encoder.write_header()?;
        writer.write_image_data(pixels(&scene).as_flattened())?;
        Ok(writer.finish()?)
    }
}

fn pixels(scene: &Scene) -> Vec<[u8; 3]> {
    let mut pixels = vec![PAPER; scene.width * scene.height];
    for rectangle in &scene.rectangles {
        for y in rectangle.y..rectangle.y + rectangle.height {
            pixels[y * scene.width + rectangle.x..][..rectangle.width].fill(rectangle.colour);
        }
    }
    for label in &scene.labels {
        for (place, letter) in label.text.chars().enumerate() {
            let glyph = get_raster(letter, FONT.0, FONT.1).expect("labels are printable ASCII");
            for (y, row) in (label.y..).zip(glyph.raster()) {
                let start = y * scene.width + label.x + place * LETTER_WIDTH;
                for (pixel, &cover) in pixels[start..].iter_mut().zip(*row) {
                    *pixel = std::array::from_fn(|channel| blend(pixel[channel], INK[channel], cover));
                }
            }
        }
    }
    pixels
}

fn blend(under: u8, over: u8, cover: u8) -> u8 {
    ((u32::from(under) * u32::from(255 - cover) + u32::from(over) * u32::from(cover)) / 255) as u8
}
