//! Turns art into quads, rasterising it at about the size that it is drawn.

use std::{hash::BuildHasher, time::Duration};

use glam::{Affine2, IVec2, UVec2, Vec2};
use rustc_hash::{FxBuildHasher, FxHashMap};
use web_time::Instant;

use super::{
    atlas::{Atlas, Key, Page, Slot},
    batch::{Batch, Source},
    instance::Instance,
};
use crate::draw::{
    art::Art,
    bitmap::Bitmap,
    color::Color,
    list::{DrawList, Placed, Sprite},
    palette::Palette,
    rect::Rect,
};

const MAX_VECTOR_SIDE: u32 = 4096;
const MAX_REMEMBERED: usize = 16_384;
const MAX_MODELS: usize = 16;
/// A page that stands still cannot even take input, so there new art may come a few frames late.
const MAY_COME_LATE: bool = cfg!(target_family = "wasm");

/// Chooses the pixels that art is drawn from.
#[derive(Default)]
pub struct Sprites {
    /// The time left this frame for rasterising art that is already there at another size. With none, there is no limit.
    pub patience: Option<Duration>,
    /// The size last made of each file in each palette.
    latest: FxHashMap<(u64, u64), UVec2>,
    /// The sheet that a cell was last cut from, by its hash. Its other cells usually follow.
    sheet: Option<(u64, Bitmap)>,
    models: Vec<Model>,
}

/// The quad of some art in some look, drawn at the origin. Sprites that share both only move it.
#[derive(Clone, Copy)]
struct Model {
    identity: (u64, u32),
    quad: Instance,
    page: Page,
    /// How far it can be moved and still show.
    showing: Rect,
    /// Whether it is upright pixel art, whose edges are put on whole pixels so that tiles meet exactly.
    snaps: bool,
}

/// What the quads of one figure share.
pub struct Placing<'a> {
    pub batch: &'a mut Batch,
    pub atlas: &'a mut Atlas,
    pub transform: Affine2,
    pub alpha: f32,
}

impl Sprites {
    pub fn sprites(&mut self, placing: &mut Placing, list: &DrawList, sprites: &[Placed]) {
        self.models.clear();
        let (transform, mut last_look) = (placing.transform, 0);
        for alike in sprites.chunk_by(|one, next| (one.art, one.look) == (next.art, next.look)) {
            let Placed { art, look, .. } = alike[0];
            let (art, sprite) = (&list.arts[art as usize], &list.looks[look as usize]);
            // A look that serves several arts in turn is the plain one, or that of `gfx.bodies`.
            let (identity, is_shared) =
                ((art.hash, look), look == 0 || look == std::mem::replace(&mut last_look, look));
            placing.batch.set_paint(sprite.blend, sprite.effect.as_ref());
            let mut shifts = alike.iter().map(|placed| transform.transform_point2(placed.at));
            if let Some(model) = self.models.iter().find(|model| model.identity == identity) {
                shifts.for_each(|shift| model.add(placing.batch, shift));
            } else if let Some((model, shift)) =
                shifts.find_map(|shift| Some((self.model(placing, art, sprite, identity, shift)?, shift)))
            {
                model.add(placing.batch, shift);
                shifts.for_each(|shift| model.add(placing.batch, shift));
                if is_shared && self.models.len() < MAX_MODELS {
                    self.models.push(model);
                }
            }
        }
    }

    /// There is none if nothing would show after a move by `shift`.
    #[inline(always)]
    fn model(
        &mut self,
        placing: &mut Placing,
        art: &Art,
        sprite: &Sprite,
        identity: (u64, u32),
        shift: Vec2,
    ) -> Option<Model> {
        let (region, placement) = sprite.placement(art)?;
        let transform = Affine2::from_mat2(placing.transform.matrix2) * placement;
        let (bounds, clip) = (Rect::UNIT.transformed(&transform), placing.batch.clip());
        let color = sprite.tint.premultiplied(placing.alpha * sprite.alpha);
        if color[3] == 0 || !placing.batch.shows(Rect::between(bounds.min() + shift, bounds.max() + shift)) {
            return None;
        }
        let scale = Vec2::new(transform.x_axis.length(), transform.y_axis.length()) / region.size();
        let (page, texels) = self.texels(placing.atlas, art, sprite.palette.as_deref(), region, scale)?;
        let quad = Instance { second: sprite.flash.0, ..Instance::image(texels, color, sprite.blend, art.is_nearest) };
        let showing = Rect::between(clip.min() - bounds.max(), clip.max() - bounds.min());
        let snaps = art.is_nearest && transform.x_axis.y == 0.0 && transform.y_axis.x == 0.0;
        Some(Model { identity, quad: quad.over(Rect::UNIT, &transform), page, showing, snaps })
    }

    /// Where a region of some art is in a texture, at a size that suits `scale`.
    fn texels(
        &mut self,
        atlas: &mut Atlas,
        art: &Art,
        palette: Option<&Palette>,
        region: Rect,
        scale: Vec2,
    ) -> Option<(Page, Rect)> {
        let own = art.size().ok()?;
        let drawn = if art.is_nearest { own } else { own * scale };
        let size = raster_size(art.is_vector(), own, drawn, atlas.max_side());
        if !art.is_vector() && size != own.as_uvec2() && region.size() != own {
            return self.halved_cell(atlas, art, region, size.as_vec2() / own).map(|slot| (slot.page, slot.area));
        }
        let slot = self.slot(atlas, art, palette.filter(|_| art.is_vector()), size)?;
        let within = |point: Vec2| slot.area.min() + point * (slot.area.size() / own);
        Some((slot.page, Rect::between(within(region.min()), within(region.max()))))
    }

    /// Halving a whole sheet would mix each cell's edge with its neighbours', so the cell is cut out first.
    fn halved_cell(&mut self, atlas: &mut Atlas, art: &Art, region: Rect, scale: Vec2) -> Option<Slot> {
        let size = (region.size() * scale).ceil().as_uvec2();
        let corners = [region.min(), region.max()].map(Vec2::as_uvec2);
        atlas.slot(Key::Cell { file: art.hash, corners, size }, || {
            let kept = self.sheet.take().filter(|(hash, _)| *hash == art.hash);
            self.sheet = kept.or_else(|| Some((art.hash, art.decode()?)));
            Some((self.sheet.as_ref()?.1.cut(region).halved_to(size), IVec2::ZERO))
        })
    }

    fn slot(&mut self, atlas: &mut Atlas, art: &Art, palette: Option<&Palette>, size: UVec2) -> Option<Slot> {
        let identity = (art.hash, palette.map_or(0, |palette| palette.hash));
        let key = |size| Key::Art { file: identity.0, palette: identity.1, size };
        if let Some(slot) = atlas.find(key(size)) {
            return slot;
        }
        if self.patience == Some(Duration::ZERO) {
            let other = self.latest.get(&identity).and_then(|&other| atlas.find(key(other)));
            if other.is_some() || MAY_COME_LATE {
                return other.flatten();
            }
        }
        let started = Instant::now();
        let slot = atlas.slot(key(size), || Some((art.rasterize(size, palette)?, IVec2::ZERO)));
        self.patience = self.patience.map(|left| left.saturating_sub(started.elapsed()));
        if self.latest.len() > MAX_REMEMBERED {
            self.latest.clear();
        }
        self.latest.insert(identity, size);
        slot
    }
}

impl Model {
    #[inline(always)]
    fn add(&self, batch: &mut Batch, shift: Vec2) {
        if !self.showing.contains(shift) {
            return;
        }
        let mut quad = Instance { origin: (Vec2::from(self.quad.origin) + shift).into(), ..self.quad };
        if self.snaps {
            let area = Rect::new(quad.origin[0], quad.origin[1], quad.axes[0][0], quad.axes[1][1]);
            quad = quad.at(area.snapped());
        }
        batch.add_shown(quad, Some(Source::Page(self.page)));
    }
}

/// Stretches a grid of opacities over an area.
pub fn veil(placing: &mut Placing, area: Rect, columns: u32, values: &[u8], color: Color) {
    let make = || {
        let pixels = values.iter().map(|&value| [value; 4]).collect();
        Some((Bitmap { width: columns, height: values.len() as u32 / columns, pixels }, IVec2::ZERO))
    };
    if let Some(slot) = placing.atlas.slot(Key::Veil(FxBuildHasher.hash_one((columns, values))), make) {
        let quad = Instance::image(slot.area, color.premultiplied(placing.alpha), Default::default(), false);
        placing.batch.add(quad.over(area, &placing.transform), Some(Source::Page(slot.page)));
    }
}

/// Rounds the size drawn up to one of a few steps an octave, so that art which grows or breathes reuses its pixels.
fn raster_size(is_vector: bool, own: Vec2, drawn: Vec2, max_side: u32) -> UVec2 {
    let scale = drawn / own;
    if !is_vector && scale.max_element() > 0.5 && own.max_element() <= max_side as f32 {
        return own.as_uvec2();
    } else if !is_vector {
        let halvings = (-scale.max_element().log2()).floor().max((own.max_element() / max_side as f32).log2().ceil());
        return (own / halvings.clamp(0.0, 13.0).exp2()).ceil().as_uvec2();
    }
    let is_stretched = scale.max_element() > 1.5 * scale.min_element();
    let scale = if is_stretched { scale.map(step_up) } else { Vec2::splat(step_up(scale.max_element())) };
    (own * scale + 0.5).as_uvec2().clamp(UVec2::ONE, UVec2::splat(max_side.min(MAX_VECTOR_SIDE)))
}

/// The least power of the fourth root of two that is not more than a trifle below `scale`. Each sprite asks, so it
/// reads the float's exponent in place of taking a logarithm.
fn step_up(scale: f32) -> f32 {
    const STEPS: [f32; 5] = [1.0, 1.189_207_1, std::f32::consts::SQRT_2, 1.681_792_9, 2.0];
    let wanted = scale * 0.9965;
    let octave = f32::from_bits(wanted.to_bits() & f32::INFINITY.to_bits());
    octave * STEPS[STEPS[..4].iter().filter(|step| octave * *step < wanted).count()]
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn vector_art_is_rasterised_a_little_larger_than_drawn() {
        for side in 8..2000 {
            let size = raster_size(true, Vec2::splat(100.0), Vec2::splat(side as f32), 8192).x as f32;
            assert!((0.99..1.25).contains(&(size / side as f32)), "{size} for {side}");
        }
        assert_eq!(raster_size(true, Vec2::ONE, Vec2::new(1e9, 0.0), 8192), UVec2::new(4096, 1));
    }

    #[test]
    fn a_png_is_halved_but_never_enlarged() {
        let size = |drawn, max_side| raster_size(false, Vec2::splat(4096.0), Vec2::splat(drawn), max_side).x;
        assert_eq!([size(9000.0, 8192), size(1000.0, 8192), size(9000.0, 2048)], [4096, 1024, 2048]);
    }
}
