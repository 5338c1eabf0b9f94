//! Art made of other art, so that a figure of many parts is one quad.

use std::{
    hash::{Hash, Hasher},
    rc::Rc,
};

use glam::{Affine2, UVec2, Vec2};
use resvg::tiny_skia::{FilterQuality, Pixmap, PixmapPaint, PixmapRef, Transform};
use rustc_hash::FxHasher;

use super::art::{Art, Palette};

#[derive(Debug)]
pub struct Part {
    pub art: Rc<Art>,
    /// Maps the unit square to where the part lies in the whole.
    pub placement: Affine2,
    pub palette: Option<Rc<Palette>>,
    pub alpha: f32,
}

/// Equal for composites that look the same.
pub fn hash(size: Vec2, parts: &[Part]) -> u64 {
    let mut hasher = FxHasher::default();
    size.to_array().map(f32::to_bits).hash(&mut hasher);
    for Part { art, placement, palette, alpha } in parts {
        let palette = palette.as_ref().map(|palette| palette.hash);
        (art.hash, placement.to_cols_array().map(f32::to_bits), palette, alpha.to_bits()).hash(&mut hasher);
    }
    hasher.finish()
}

pub fn to_skia(transform: Affine2) -> Transform {
    let [a, b, c, d, x, y] = transform.to_cols_array();
    Transform::from_row(a, b, c, d, x, y)
}

impl Part {
    /// `scale` is the pixels to a unit of the whole.
    pub fn paint(&self, scale: Vec2, pixmap: &mut Pixmap) -> Option<()> {
        let (transform, palette) = (Affine2::from_scale(scale) * self.placement, self.palette.as_deref());
        if self.art.is_vector() && self.alpha == 1.0 {
            return self.art.paint_svg(transform, palette, pixmap);
        }
        let drawn = Vec2::new(transform.x_axis.length(), transform.y_axis.length());
        let bitmap = self.art.rasterize((drawn * 2.0).as_uvec2().clamp(UVec2::ONE, UVec2::splat(2048)), palette)?;
        let image = PixmapRef::from_bytes(bytemuck::cast_slice(&bitmap.pixels), bitmap.width, bitmap.height)?;
        let transform = transform * Affine2::from_scale(UVec2::new(bitmap.width, bitmap.height).as_vec2().recip());
        let paint = PixmapPaint { opacity: self.alpha, quality: FilterQuality::Bilinear, ..PixmapPaint::default() };
        pixmap.draw_pixmap(0, 0, image, &paint, to_skia(transform), None);
        Some(())
    }
}
