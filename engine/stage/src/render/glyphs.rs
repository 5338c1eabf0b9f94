//! Turns text into quads, with each glyph rasterised for the pixels that it lands on.

use glam::{Affine2, Vec2};

use super::{
    atlas::{Atlas, GlyphKey, Key, Page},
    batch::Source,
    instance::Instance,
    sprites::Placing,
};
use crate::draw::{
    color::Color,
    fonts::Fonts,
    letter,
    list::{Blend, Text},
    rect::Rect,
    text::Glyph,
};

/// Larger glyphs are stretched from this many pixels an em.
const MAX_SIZE: f32 = 384.0;
/// Smaller glyphs are placed to a quarter of a pixel.
const FINE_SIZE: f32 = 40.0;

/// The places in `Glyphs::recent`: enough for every quarter of each letter of an alphabet.
const RECENT: usize = 512;

type Quad = (Instance, Page);

pub struct Glyphs {
    /// The quads of the glyphs last drawn in this frame, each about the origin. It spares most a search of the atlas.
    recent: Vec<Option<(GlyphKey, Option<Quad>)>>,
}

impl Default for Glyphs {
    fn default() -> Self {
        Self { recent: vec![None; RECENT] }
    }
}

impl Glyphs {
    /// The atlas keeps a glyph only while each frame asks for it.
    pub fn next_frame(&mut self) {
        self.recent.fill(None);
    }

    pub fn text(&mut self, placing: &mut Placing, text: &Text) {
        if !placing.batch.shows(text.bounds().expand(text.style.size / 2.0).transformed(&placing.transform)) {
            return;
        }
        if let Some(color) = text.style.outline {
            self.pass(placing, text, color, true);
        }
        self.pass(placing, text, text.style.color, false);
    }

    fn pass(&mut self, placing: &mut Placing, text: &Text, color: Color, outline: bool) {
        let matrix = placing.transform.matrix2;
        let drawn = text.style.size * matrix.x_axis.length().max(matrix.y_axis.length());
        let (color, fonts) = (color.premultiplied(placing.alpha * text.style.alpha), &text.shaped.fonts);
        if drawn < 1.0 || color[3] == 0 {
            return;
        }
        // Steps of 2% are too small to see, and let a size that animates reuse its glyphs. A whole size is kept,
        // since a pixel font is sharp only at its own.
        let size = drawn.min(MAX_SIZE);
        let size = if (size - size.round()).abs() < 0.01 {
            size.round()
        } else {
            ((size.log2() * 32.0).round() / 32.0).exp2()
        };
        let scale = drawn / text.style.size;
        let is_upright = drawn <= MAX_SIZE && matrix.abs_diff_eq(glam::Mat2::IDENTITY * scale, scale * 1e-3);
        let matrix = matrix * (text.style.size / size);
        let (near, size_bits) = (placing.batch.clip().expand(drawn * 2.0), size.to_bits());
        for line in &text.shaped.lines {
            let origin = text.origin(line);
            for glyph in &line.glyphs {
                let pen = placing.transform.transform_point2(origin + glyph.position * text.style.size);
                if !near.contains(pen) {
                    continue;
                }
                let (pen, quarter) = if is_upright { snap(pen, size) } else { (pen, 0) };
                let key = GlyphKey { fonts: fonts.key, font: glyph.font, id: glyph.id, size_bits, quarter, outline };
                let Some((quad, page)) = self.quad(placing.atlas, fonts, glyph, key) else { continue };
                let area = Rect::new(quad.origin[0], quad.origin[1], quad.axes[0][0], quad.axes[1][1]);
                let (quad, source) = (Instance { color, ..*quad }, Some(Source::Page(*page)));
                if is_upright {
                    placing.batch.add_shown(Instance { origin: (area.min() + pen).into(), ..quad }, source);
                } else {
                    placing.batch.add(quad.over(area, &Affine2::from_mat2_translation(matrix, pen)), source);
                }
            }
        }
    }

    /// A glyph's upright quad about its origin, unless it has no pixels.
    #[inline(always)]
    fn quad(&mut self, atlas: &mut Atlas, fonts: &Fonts, glyph: &Glyph, key: GlyphKey) -> &Option<Quad> {
        let place = usize::from(key.id) * 4 + usize::from(key.quarter) + usize::from(key.outline) * RECENT / 2;
        let recent = &mut self.recent[place % RECENT];
        recent.take_if(|(known, _)| *known != key);
        &recent.get_or_insert_with(|| (key, look_up(atlas, fonts, glyph, key))).1
    }
}

#[cold]
fn look_up(atlas: &mut Atlas, fonts: &Fonts, glyph: &Glyph, key: GlyphKey) -> Option<Quad> {
    let size = f32::from_bits(key.size_bits);
    let reach = if key.outline { 0.8 + size * 0.045 } else { 0.0 };
    let make = || letter::rasterize(fonts, glyph, size, f32::from(key.quarter) / 4.0, reach);
    let slot = atlas.slot(Key::Glyph(key), make)?;
    let area = Rect::between(slot.offset, slot.offset + slot.area.size());
    Some((Instance::image(slot.area, [0; 4], Blend::Normal, false).at(area), slot.page))
}

/// The whole pixel that a glyph is drawn from, and the quarters of a pixel to its right.
fn snap(pen: Vec2, size: f32) -> (Vec2, u8) {
    if size > FINE_SIZE {
        return ((pen + 0.5).floor(), 0);
    }
    let quarters = (pen.x * 4.0 + 0.5).floor() as i32;
    (Vec2::new((quarters >> 2) as f32, (pen.y + 0.5).floor()), quarters as u8 & 3)
}
