//! Files of art, and their pixels at a size.

use std::{
    cell::OnceCell,
    hash::{Hash, Hasher},
    panic,
    rc::Rc,
    sync::Arc,
};

use glam::{Affine2, UVec2, Vec2};
use resvg::{
    tiny_skia::{self, FilterQuality, Pixmap, PixmapPaint, PixmapRef, Transform},
    usvg,
};
use rustc_hash::FxHasher;

use super::{
    bitmap::{Bitmap, MAX_SIDE},
    flaw::Flaw,
    palette::Palette,
    svg,
};

const PLACEHOLDER: &str = r##"<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 48 48">
<path d="M8 8h32v32H8zM8 8l32 32M40 8L8 40" fill="#8884" stroke="#aaa" stroke-width="2"/></svg>"##;

#[derive(Debug)]
enum Source {
    Svg(Arc<[u8]>),
    Raster(Arc<[u8]>),
    Parts(Vec2, Vec<Part>),
}

/// A file of art, or a composite. It is not parsed until its size or pixels are wanted.
#[derive(Debug)]
pub struct Art {
    /// Of all that decides how it looks, so that an edited file is new art.
    pub hash: u64,
    source: Source,
    size: OnceCell<Result<Vec2, Flaw>>,
}

impl Art {
    pub fn new(hash: u64, is_svg: bool, bytes: Arc<[u8]>) -> Self {
        Self { hash, source: if is_svg { Source::Svg(bytes) } else { Source::Raster(bytes) }, size: OnceCell::new() }
    }

    pub fn composite(size: Vec2, parts: Vec<Part>) -> Self {
        Self { hash: hash_parts(size, &parts), source: Source::Parts(size, parts), size: OnceCell::new() }
    }

    /// Stands in for art that an old replay names and the game no longer has.
    pub fn placeholder() -> Self {
        Self::new(0, true, PLACEHOLDER.as_bytes().into())
    }

    /// Whether it can be rasterised at any size.
    pub fn is_vector(&self) -> bool {
        !matches!(self.source, Source::Raster(_))
    }

    pub fn is_composite(&self) -> bool {
        matches!(self.source, Source::Parts(..))
    }

    /// The art's own size.
    pub fn size(&self) -> Result<Vec2, &Flaw> {
        self.size.get_or_init(|| self.measure()).as_ref().copied()
    }

    fn measure(&self) -> Result<Vec2, Flaw> {
        let size = match &self.source {
            Source::Svg(bytes) => size_of_svg(&parse(bytes, None)?),
            Source::Raster(bytes) => {
                Bitmap::decode(bytes).map(|image| UVec2::new(image.width, image.height).as_vec2())?
            }
            Source::Parts(size, _) => *size,
        };
        if size.max_element() > MAX_SIDE as f32 {
            return Err(format!("this image is {} x {}, and the limit is {MAX_SIDE} px a side", size.x, size.y).into());
        }
        Ok(size)
    }

    /// Vector art at exactly `size`, or any other halved until it is no larger.
    pub fn rasterize(&self, size: UVec2, palette: Option<&Palette>) -> Option<Bitmap> {
        if let Source::Raster(bytes) = &self.source {
            let mut bitmap = Bitmap::decode(bytes).ok()?;
            while bitmap.width > size.x.max(1) || bitmap.height > size.y.max(1) {
                bitmap = bitmap.halved();
            }
            return Some(bitmap);
        }
        let mut pixmap = tiny_skia::Pixmap::new(size.x, size.y)?;
        // A stranger's file that trips the rasteriser is left undrawn.
        let paint = panic::AssertUnwindSafe(|| match &self.source {
            Source::Parts(own, parts) => {
                parts.iter().try_for_each(|part| part.paint(size.as_vec2() / *own, &mut pixmap))
            }
            _ => self.paint_svg(Affine2::from_scale(size.as_vec2()), palette, &mut pixmap),
        });
        panic::catch_unwind(paint).ok()??;
        Some(Bitmap { width: size.x, height: size.y, pixels: bytemuck::cast_slice(pixmap.data()).to_vec() })
    }

    /// Paints an SVG where `transform` puts the unit square.
    pub fn paint_svg(
        &self,
        transform: Affine2,
        palette: Option<&Palette>,
        pixmap: &mut tiny_skia::Pixmap,
    ) -> Option<()> {
        let Source::Svg(bytes) = &self.source else { return None };
        let tree = parse(bytes, palette).ok()?;
        let transform = transform * Affine2::from_scale(size_of_svg(&tree).recip());
        resvg::render(&tree, to_skia(transform), &mut pixmap.as_mut());
        Some(())
    }
}

/// One piece of a composite, which is art made of other art, so that a figure of many parts is one quad.
#[derive(Debug)]
pub struct Part {
    pub art: Rc<Art>,
    /// Maps the unit square to where the part lies in the whole.
    pub placement: Affine2,
    pub palette: Option<Rc<Palette>>,
    pub alpha: f32,
}

/// Equal for composites that look the same.
fn hash_parts(size: Vec2, parts: &[Part]) -> u64 {
    let mut hasher = FxHasher::default();
    size.to_array().map(f32::to_bits).hash(&mut hasher);
    for Part { art, placement, palette, alpha } in parts {
        let palette = palette.as_ref().map(|palette| palette.hash);
        (art.hash, placement.to_cols_array().map(f32::to_bits), palette, alpha.to_bits()).hash(&mut hasher);
    }
    hasher.finish()
}

fn to_skia(transform: Affine2) -> Transform {
    let [a, b, c, d, x, y] = transform.to_cols_array();
    Transform::from_row(a, b, c, d, x, y)
}

impl Part {
    /// `scale` is the pixels to a unit of the whole.
    fn paint(&self, scale: Vec2, pixmap: &mut Pixmap) -> Option<()> {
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

fn size_of_svg(tree: &usvg::Tree) -> Vec2 {
    Vec2::new(tree.size().width(), tree.size().height())
}

fn parse(bytes: &[u8], palette: Option<&Palette>) -> Result<usvg::Tree, Flaw> {
    let text = str::from_utf8(bytes).map_err(|_| "this SVG is not saved as UTF-8".to_owned())?;
    let swapped = palette.map(|palette| palette.apply(text));
    svg::parse(swapped.as_deref().unwrap_or(text))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::draw::color::Color;

    fn svg(body: &str) -> Art {
        let text = format!("<svg xmlns='http://www.w3.org/2000/svg' viewBox='0 0 4 2'>\n{body}</svg>");
        Art::new(1, true, text.as_bytes().into())
    }

    #[test]
    fn palette_swaps_once_and_leaves_links() {
        let (red, green) = (Color::hex(0xff0000ff), Color::hex(0x00ff00ff));
        let palette = Palette::new(&[(red, green), (green, red)]);
        assert_eq!(palette.apply("#F00 #00ff00 url(#f00) #f00d #"), "#00ff00ff #ff0000ff url(#f00) #f00d #");
    }

    #[test]
    fn svg_is_drawn_at_the_size_asked_in_its_palette() {
        let art = svg("<rect width='2' height='2' fill='#f00'/>");
        let palette = Palette::new(&[(Color::hex(0xff0000ff), Color::hex(0x0000ffff))]);
        let bitmap = art.rasterize(UVec2::new(40, 20), Some(&palette)).unwrap();
        assert_eq!(art.size().unwrap(), Vec2::new(4.0, 2.0));
        assert_eq!((bitmap.at(19, 10), bitmap.at(20, 10)), ([0, 0, 255, 255], [0; 4]));
    }

    #[test]
    fn broken_svg_gives_its_line() {
        assert_eq!(svg("<rect width=2/>").size().unwrap_err().line, 2);
    }
}
