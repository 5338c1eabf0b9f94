//! Turns art into quads, rasterising it at about the size that it is drawn.

use std::{
    hash::BuildHasher,
    rc::Rc,
    time::{Duration, Instant},
};

use glam::{Affine2, IVec2, UVec2, Vec2};
use rustc_hash::{FxBuildHasher, FxHashMap};

use super::{
    atlas::{Atlas, Key, Page, Slot},
    instance::{Batch, Instance, Kind},
};
use crate::draw::{
    art::Art,
    bitmap::Bitmap,
    color::Color,
    list::{Body, Sprite},
    palette::Palette,
    rect::Rect,
};

const UNIT: Rect = Rect::new(0.0, 0.0, 1.0, 1.0);
const MAX_VECTOR_SIDE: u32 = 4096;
const MAX_REMEMBERED: usize = 16_384;

/// Chooses the pixels that art is drawn from.
#[derive(Default)]
pub struct Sprites {
    /// The time left this frame for rasterising art that is already there at another size. With none, there is no limit.
    pub patience: Option<Duration>,
    /// The size last made of each file in each palette.
    latest: FxHashMap<(u64, u64), UVec2>,
}

/// What the quads of one figure share.
pub struct Placing<'a> {
    pub batch: &'a mut Batch,
    pub atlas: &'a mut Atlas,
    pub transform: Affine2,
    pub alpha: f32,
}

impl Sprites {
    pub fn sprite(&mut self, placing: &mut Placing, art: &Art, at: Vec2, sprite: &Sprite) {
        let Some(placement) = sprite.placement(art) else { return };
        let transform = placing.transform * Affine2::from_translation(at) * placement;
        if placing.batch.shows(UNIT.transformed(&transform))
            && let Some((quad, page)) = self.quad(placing, art, sprite, &transform)
        {
            placing.batch.add_shown(quad, Some(page));
        }
    }

    /// Works out one quad for each art, and then only moves it for each body.
    pub fn bodies(&mut self, placing: &mut Placing, bodies: &[Body], arts: &[Option<Rc<Art>>], sprite: &Sprite) {
        let transform = placing.transform;
        let model = |art: &Option<Rc<Art>>| {
            let art = art.as_ref()?;
            let (quad, page) = self.quad(placing, art, sprite, &(transform * sprite.placement(art)?))?;
            let (bounds, clip) = (quad.bounds(), placing.batch.clip);
            Some((quad, page, Rect::between(clip.min() - bounds.max(), clip.max() - bounds.min())))
        };
        let models: Vec<_> = arts.iter().map(model).collect();
        for body in bodies {
            let shift = transform.transform_vector2(body.at);
            if let Some(Some((quad, page, showing))) = models.get(body.art as usize)
                && showing.contains(shift)
            {
                let origin = (Vec2::from(quad.origin) + shift).into();
                placing.batch.add_shown(Instance { origin, ..*quad }, Some(*page));
            }
        }
    }

    /// `transform` maps the unit square to pixels.
    fn quad(
        &mut self,
        placing: &mut Placing,
        art: &Art,
        sprite: &Sprite,
        transform: &Affine2,
    ) -> Option<(Instance, Page)> {
        let drawn = Vec2::new(transform.x_axis.length(), transform.y_axis.length()) / sprite.cell.size();
        let color = sprite.tint.premultiplied(placing.alpha * sprite.alpha);
        if color[3] == 0 || !drawn.is_finite() {
            return None;
        }
        let size = raster_size(art.is_vector(), art.size().ok()?, drawn, placing.atlas.max_side());
        let slot = self.slot(placing.atlas, art, sprite.palette.as_deref().filter(|_| art.is_vector()), size)?;
        let within = |point: Vec2| slot.area.min() + point * slot.area.size();
        // A cell of a sheet stops half a texel short of its neighbours.
        let inset = if sprite.cell == UNIT { Vec2::ZERO } else { 0.5 / slot.size };
        let area = Rect::between(within(sprite.cell.min() + inset), within(sprite.cell.max() - inset));
        let quad =
            Instance { color, second: sprite.flash.0, kind: Kind::Image.bits(sprite.additive), ..Default::default() };
        Some((quad.over(UNIT, transform).showing(area), slot.page))
    }

    fn slot(&mut self, atlas: &mut Atlas, art: &Art, palette: Option<&Palette>, size: UVec2) -> Option<Slot> {
        let identity = (art.hash, palette.map_or(0, |palette| palette.hash));
        let key = |size| Key::Art { file: identity.0, palette: identity.1, size };
        if let Some(slot) = atlas.find(key(size)) {
            return slot;
        }
        if self.patience == Some(Duration::ZERO)
            && let Some(slot) = self.latest.get(&identity).and_then(|&other| atlas.find(key(other)))
        {
            return slot;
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

/// Stretches a grid of opacities over an area.
pub fn veil(placing: &mut Placing, area: Rect, columns: u32, values: &[u8], color: Color) {
    let make = || {
        let pixels = values.iter().map(|&value| [value; 4]).collect();
        Some((Bitmap { width: columns, height: values.len() as u32 / columns, pixels }, IVec2::ZERO))
    };
    if let Some(slot) = placing.atlas.slot(Key::Veil(FxBuildHasher.hash_one((columns, values))), make) {
        let quad = Instance { color: color.premultiplied(placing.alpha), ..Instance::default() };
        placing.batch.add(quad.over(area, &placing.transform).showing(slot.area), Some(slot.page));
    }
}

/// Rounds the size drawn up to one of a few steps an octave, so that art which grows or breathes reuses its pixels.
fn raster_size(is_vector: bool, own: Vec2, drawn: Vec2, max_side: u32) -> UVec2 {
    let scale = drawn / own;
    if !is_vector {
        let halvings = (-scale.max_element().log2()).floor().max((own.max_element() / max_side as f32).log2().ceil());
        return (own / halvings.clamp(0.0, 13.0).exp2()).ceil().as_uvec2();
    }
    let step = |scale: f32| (((scale.log2() * 4.0) - 0.02).ceil() / 4.0).exp2();
    let is_stretched = scale.max_element() > 1.5 * scale.min_element();
    let scale = if is_stretched { scale.map(step) } else { Vec2::splat(step(scale.max_element())) };
    (own * scale).round().as_uvec2().clamp(UVec2::ONE, UVec2::splat(max_side.min(MAX_VECTOR_SIDE)))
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
