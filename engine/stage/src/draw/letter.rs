//! Turns one glyph of a font into pixels.

use glam::{IVec2, Vec2};
use skrifa::{FontRef, GlyphId, MetadataProvider, instance::Size, outline::OutlinePen, raw::TableProvider};
use zeno::{Command, Fill, Join, Mask, PathBuilder, Stroke, Style, Transform};

use super::{bitmap::Bitmap, fonts::Fonts, text::Glyph};

/// A font comes from a stranger, and could ask for a letter of any size.
const MAX_EMS: f32 = 8.0;
const MAX_LAYERS: usize = 64;

/// A glyph's shape in pixels from its origin, with y downwards.
#[derive(Default)]
struct Shape(Vec<Command>);

impl OutlinePen for Shape {
    fn move_to(&mut self, x: f32, y: f32) {
        self.0.move_to([x, -y]);
    }

    fn line_to(&mut self, x: f32, y: f32) {
        self.0.line_to([x, -y]);
    }

    fn quad_to(&mut self, by_x: f32, by_y: f32, x: f32, y: f32) {
        self.0.quad_to([by_x, -by_y], [x, -y]);
    }

    fn curve_to(&mut self, first_x: f32, first_y: f32, second_x: f32, second_y: f32, x: f32, y: f32) {
        self.0.curve_to([first_x, -first_y], [second_x, -second_y], [x, -y]);
    }

    fn close(&mut self) {
        self.0.close();
    }
}

/// The glyphs that a letter in colour is stacked from. Only their shapes are drawn.
fn layers(font: &FontRef, id: GlyphId) -> Option<Vec<GlyphId>> {
    let colors = font.colr().ok()?;
    let numbers = colors.v0_base_glyph(id)?.take(MAX_LAYERS);
    numbers.map(|number| Some(colors.v0_layer(number)?.0.into())).collect()
}

fn shape(file: &[u8], glyph: &Glyph, size: f32) -> Option<Shape> {
    let (font, id, mut shape) = (FontRef::from_index(file, 0).ok()?, GlyphId::from(glyph.id), Shape::default());
    let (outlines, weight) = (font.outline_glyphs(), font.axes().location([("wght", f32::from(glyph.weight.0))]));
    for layer in layers(&font, id).unwrap_or(vec![id]) {
        outlines.get(layer)?.draw((Size::new(size), &weight), &mut shape).ok()?;
    }
    Some(shape)
}

/// White pixels with a clear margin, and their offset from the glyph's origin. The glyph is moved `shift` to the right,
/// and grown by `reach` all round.
pub fn rasterize(fonts: &Fonts, glyph: &Glyph, size: f32, shift: f32, reach: f32) -> Option<(Bitmap, IVec2)> {
    let Shape(path) = fonts.system().db().with_face_data(glyph.font, |file, _| shape(file, glyph, size))??;
    let bounds = zeno::bounds(&path, Fill::NonZero, None);
    if bounds.is_empty() || bounds.width().max(bounds.height()) > size * MAX_EMS {
        return None;
    }
    let corner = (Vec2::new(bounds.min.x + shift, bounds.min.y) - reach).floor() - 1.0;
    let pixels = ((Vec2::new(bounds.max.x + shift, bounds.max.y) + reach).ceil() + 1.0 - corner).as_uvec2();
    let paint = |style: Style| {
        let place = Transform::translation(shift - corner.x, -corner.y);
        Mask::new(&path).style(style).transform(Some(place)).size(pixels.x, pixels.y).render().0
    };
    let fill = paint(Fill::NonZero.into());
    let rim = (reach > 0.0).then(|| paint((*Stroke::new(2.0 * reach).join(Join::Round)).into()));
    let pixel = |x: u32, y: u32| {
        let at = (y * pixels.x + x) as usize;
        let coverage = u32::from(rim.as_ref().map_or(fill[at], |rim| rim[at].saturating_add(fill[at])));
        // Blending in sRGB thins light text on a dark ground, so partial coverage is lifted a little.
        [(coverage + coverage * (255 - coverage) / 800) as u8; 4]
    };
    Some((Bitmap::from_fn(pixels.x, pixels.y, pixel), corner.as_ivec2()))
}
