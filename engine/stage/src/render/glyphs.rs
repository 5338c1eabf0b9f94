//! Turns text into quads, with each glyph rasterised for the pixels that it lands on.

use cosmic_text::{CacheKey, CacheKeyFlags, Command, FontSystem, SwashCache, SwashContent};
use glam::{Affine2, IVec2, Vec2};
use resvg::tiny_skia;

use super::{
    atlas::{Atlas, Key, Page},
    batch::Source,
    instance::Instance,
    sprites::Placing,
};
use crate::draw::{
    bitmap::Bitmap,
    color::Color,
    fonts::Fonts,
    list::{Blend, Text},
    rect::Rect,
    text::Glyph,
};

/// Larger glyphs are stretched from this many pixels an em.
const MAX_SIZE: f32 = 384.0;
const MAX_EMS: f32 = 8.0;
/// Smaller glyphs are placed to a quarter of a pixel.
const FINE_SIZE: f32 = 40.0;

/// The places in `Glyphs::recent`: enough for every quarter of each letter of an alphabet.
const RECENT: usize = 512;

type Quad = (Instance, Page);

pub struct Glyphs {
    scaler: SwashCache,
    /// The quads of the glyphs last drawn in this frame, each about the origin. It spares most a search of the atlas.
    recent: Vec<Option<(Key, Option<Quad>)>>,
}

impl Default for Glyphs {
    fn default() -> Self {
        Self { scaler: SwashCache::new(), recent: vec![None; RECENT] }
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
        let matrix = if is_upright { glam::Mat2::IDENTITY } else { matrix * (text.style.size / size) };
        let near = placing.batch.clip.expand(drawn * 2.0);
        for line in &text.shaped.lines {
            let origin = text.origin(line);
            for glyph in &line.glyphs {
                let pen = placing.transform.transform_point2(origin + glyph.position * text.style.size);
                if !near.contains(pen) {
                    continue;
                }
                let (pen, quarter) = if is_upright { snap(pen, size) } else { (pen, 0) };
                let Some((quad, page)) = self.quad(placing.atlas, fonts, glyph, size, quarter, outline) else {
                    continue;
                };
                let area = Rect::new(quad.origin[0], quad.origin[1], quad.axes[0][0], quad.axes[1][1]);
                let placed = Instance { color, ..quad }.over(area, &Affine2::from_mat2_translation(matrix, pen));
                placing.batch.add(placed, Some(Source::Page(page)));
            }
        }
    }

    /// A glyph's upright quad about its origin, unless it has no pixels.
    fn quad(
        &mut self,
        atlas: &mut Atlas,
        fonts: &Fonts,
        glyph: &Glyph,
        size: f32,
        quarter: u8,
        outline: bool,
    ) -> Option<Quad> {
        let size_bits = size.to_bits();
        let key = Key::Glyph { fonts: fonts.key, font: glyph.font, id: glyph.id, size_bits, quarter, outline };
        let place = (usize::from(glyph.id) * 4 + usize::from(quarter) + usize::from(outline) * RECENT / 2) % RECENT;
        if let Some((_, quad)) = self.recent[place].as_ref().filter(|(known, _)| *known == key) {
            return *quad;
        }
        let make = || self.rasterize(&mut fonts.system(), glyph, size, f32::from(quarter) / 4.0, outline);
        let quad = atlas.slot(key, make).map(|slot| {
            let area = Rect::between(slot.offset, slot.offset + slot.area.size());
            (Instance::image(slot.area, [0; 4], Blend::Normal, false).over(area, &Affine2::IDENTITY), slot.page)
        });
        self.recent[place] = Some((key, quad));
        quad
    }

    /// White pixels with a clear margin, and their offset from the glyph's origin.
    fn rasterize(
        &mut self,
        fonts: &mut FontSystem,
        glyph: &Glyph,
        size: f32,
        shift: f32,
        outline: bool,
    ) -> Option<(Bitmap, IVec2)> {
        let (key, ..) =
            CacheKey::new(glyph.font, glyph.id, size, (shift, 0.0), glyph.weight, CacheKeyFlags::DISABLE_HINTING);
        let path = to_path(&self.scaler.get_outline_commands_uncached(fonts, key)?)?;
        // A font comes from a stranger, and could ask for a letter of any size.
        if path.bounds().width().max(path.bounds().height()) > size * MAX_EMS {
            return None;
        } else if outline {
            return thicken(&path, shift, 0.8 + size * 0.045);
        }
        let image = self.scaler.get_image_uncached(fonts, key)?;
        // Of a letter in colour only the shape is kept, which is the last of its four bytes.
        let stride = if image.content == SwashContent::Mask { 1 } else { 4 };
        let (width, height) = (image.placement.width, image.placement.height);
        let pixel = |x: u32, y: u32| {
            let is_inside = (1..=width).contains(&x) && (1..=height).contains(&y);
            let coverage =
                if is_inside { u32::from(image.data[((y - 1) * width + x) as usize * stride - 1]) } else { 0 };
            // Blending in sRGB thins light text on a dark ground, so partial coverage is lifted a little.
            [(coverage + coverage * (255 - coverage) / 800) as u8; 4]
        };
        let offset = IVec2::new(image.placement.left - 1, -image.placement.top - 1);
        (width > 0 && height > 0).then(|| (Bitmap::from_fn(width + 2, height + 2, pixel), offset))
    }
}

/// The whole pixel that a glyph is drawn from, and the quarters of a pixel to its right.
fn snap(pen: Vec2, size: f32) -> (Vec2, u8) {
    if size > FINE_SIZE {
        return (pen.round(), 0);
    }
    let x = (pen.x * 4.0).round() / 4.0;
    (Vec2::new(x.floor(), pen.y.round()), ((x - x.floor()) * 4.0) as u8)
}

fn to_path(commands: &[Command]) -> Option<tiny_skia::Path> {
    let mut path = tiny_skia::PathBuilder::new();
    for command in commands {
        match *command {
            Command::MoveTo(to) => path.move_to(to.x, -to.y),
            Command::LineTo(to) => path.line_to(to.x, -to.y),
            Command::QuadTo(by, to) => path.quad_to(by.x, -by.y, to.x, -to.y),
            Command::CurveTo(a, b, to) => path.cubic_to(a.x, -a.y, b.x, -b.y, to.x, -to.y),
            Command::Close => path.close(),
        }
    }
    path.finish()
}

/// A glyph's shape, grown by `reach` all round.
fn thicken(path: &tiny_skia::Path, shift: f32, reach: f32) -> Option<(Bitmap, IVec2)> {
    let bounds = path.bounds().outset(reach + 2.0, reach + 2.0)?.round_out()?;
    let mut pixmap = tiny_skia::Pixmap::new(bounds.width(), bounds.height())?;
    let transform = tiny_skia::Transform::from_translate(shift - bounds.x() as f32, -bounds.y() as f32);
    let paint =
        tiny_skia::Paint { shader: tiny_skia::Shader::SolidColor(tiny_skia::Color::WHITE), ..Default::default() };
    let stroke = tiny_skia::Stroke { width: 2.0 * reach, line_join: tiny_skia::LineJoin::Round, ..Default::default() };
    pixmap.fill_path(path, &paint, tiny_skia::FillRule::Winding, transform, None);
    pixmap.stroke_path(path, &paint, &stroke, transform, None);
    let pixels = bytemuck::cast_slice(pixmap.data()).to_vec();
    Some((Bitmap { width: bounds.width(), height: bounds.height(), pixels }, IVec2::new(bounds.x(), bounds.y())))
}
