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
    fonts::{Faces, Fonts},
    palette::Palette,
    svg,
};

const PLACEHOLDER: &str = r##"<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 48 48">
<path d="M8 8h32v32H8zM8 8l32 32M40 8L8 40" fill="#8884" stroke="#aaa" stroke-width="2"/></svg>"##;

#[derive(Debug)]
enum Source {
    Svg(Arc<[u8]>, Arc<Faces>),
    Raster(Arc<[u8]>),
    Parts(Vec2, Vec<Part>),
}

/// A file of art, or a composite. It is not parsed until its size or pixels are wanted.
#[derive(Debug)]
pub struct Art {
    /// Of all that decides how it looks, so that an edited file is new art.
    pub hash: u64,
    /// Whether it is pixel art, whose pixels stay square at any size.
    pub is_nearest: bool,
    source: Source,
    /// With a warning, if a part of it is not drawn.
    size: OnceCell<Result<(Vec2, Option<Flaw>), Flaw>>,
}

impl Art {
    pub fn raster(hash: u64, bytes: Arc<[u8]>, is_nearest: bool) -> Self {
        Self { hash, is_nearest, source: Source::Raster(bytes), size: OnceCell::new() }
    }

    pub fn svg(hash: u64, bytes: Arc<[u8]>, fonts: &Fonts) -> Self {
        Self { hash, is_nearest: false, source: Source::Svg(bytes, fonts.faces.clone()), size: OnceCell::new() }
    }

    pub fn composite(size: Vec2, parts: Vec<Part>) -> Self {
        let hash = hash_parts(size, &parts);
        Self { hash, is_nearest: false, source: Source::Parts(size, parts), size: OnceCell::new() }
    }

    /// Stands in for art that an old replay names and the game no longer has.
    pub fn placeholder(fonts: &Fonts) -> Self {
        Self::svg(0, PLACEHOLDER.as_bytes().into(), fonts)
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
        self.size.get_or_init(|| self.measure()).as_ref().map(|(size, _)| *size)
    }

    /// Why a part of it is not drawn.
    pub fn warning(&self) -> Option<&Flaw> {
        self.size.get_or_init(|| self.measure()).as_ref().ok()?.1.as_ref()
    }

    fn measure(&self) -> Result<(Vec2, Option<Flaw>), Flaw> {
        let (size, warning) = match &self.source {
            Source::Svg(bytes, faces) => parse(bytes, faces, None).map(|(tree, left)| (size_of_svg(&tree), left))?,
            Source::Raster(bytes) => {
                (Bitmap::decode(bytes).map(|image| UVec2::new(image.width, image.height).as_vec2())?, None)
            }
            Source::Parts(size, _) => (*size, None),
        };
        if size.max_element() > MAX_SIDE as f32 {
            return Err(format!("this image is {} x {}, and the limit is {MAX_SIDE} px a side", size.x, size.y).into());
        }
        Ok((size, warning))
    }

    /// The pixels of art that is not vector art.
    pub fn decode(&self) -> Option<Bitmap> {
        if let Source::Raster(bytes) = &self.source { Bitmap::decode(bytes).ok() } else { None }
    }

    /// Vector art at exactly `size`, or any other halved until it is no larger.
    pub fn rasterize(&self, size: UVec2, palette: Option<&Palette>) -> Option<Bitmap> {
        if !self.is_vector() {
            return Some(self.decode()?.halved_to(size));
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
        let Source::Svg(bytes, faces) = &self.source else { return None };
        let (tree, _) = parse(bytes, faces, palette).ok()?;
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
        let quality = if self.art.is_nearest { FilterQuality::Nearest } else { FilterQuality::Bilinear };
        let paint = PixmapPaint { opacity: self.alpha, quality, ..PixmapPaint::default() };
        pixmap.draw_pixmap(0, 0, image, &paint, to_skia(transform), None);
        Some(())
    }
}

fn size_of_svg(tree: &usvg::Tree) -> Vec2 {
    Vec2::new(tree.size().width(), tree.size().height())
}

fn parse(bytes: &[u8], faces: &Faces, palette: Option<&Palette>) -> Result<(usvg::Tree, Option<Flaw>), Flaw> {
    let text = str::from_utf8(bytes).map_err(|_| "this SVG is not saved as UTF-8".to_owned())?;
    let swapped = palette.map(|palette| palette.apply(text));
    svg::parse(swapped.as_deref().unwrap_or(text), faces)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::draw::color::Color;

    fn svg(body: &str) -> Art {
        let text = format!("<svg xmlns='http://www.w3.org/2000/svg' viewBox='0 0 4 2'>\n{body}</svg>");
        Art::svg(1, text.as_bytes().into(), &Fonts::new(&[], &[]))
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
    fn text_and_embedded_pictures_are_drawn() {
        let inked =
            |art: Art| art.rasterize(UVec2::new(80, 40), None).unwrap().pixels.iter().filter(|p| p[3] > 0).count();
        assert!(inked(svg("<text y='2' font-size='2' font-family='Nothing Known'>SHOP</text>")) > 300);
        let png = Bitmap::from_fn(2, 1, |_, _| [255; 4]).to_png().unwrap();
        let escaped: String = png.iter().map(|byte| format!("%{byte:02x}")).collect();
        assert_eq!(inked(svg(&format!("<image width='4' height='2' href='data:image/png,{escaped}'/>"))), 3200);
    }

    #[test]
    fn what_is_left_out_is_named() {
        assert!(svg("<image width='4' height='2' href='a.png'/>").warning().unwrap().message.contains("embed"));
        assert!(svg("<text>森</text>").warning().unwrap().message.contains("no font"));
    }

    #[test]
    fn a_slow_filter_is_refused_only_if_it_is_used() {
        let with = |used| svg(&format!("<filter id='f'><feTurbulence/></filter><rect width='1' height='1' {used}/>"));
        assert!(with("").size().is_ok());
        assert!(with("filter='url(#f)'").size().unwrap_err().message.contains("feTurbulence"));
    }

    #[test]
    fn broken_svg_gives_its_line() {
        assert_eq!(svg("<rect width=2/>").size().unwrap_err().line, 2);
    }
}
