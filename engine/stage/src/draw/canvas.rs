//! Records figures under nested groups.

use std::rc::Rc;

use glam::{Affine2, UVec2, Vec2};
use rustc_hash::FxHashMap;

use super::{
    art::Art,
    color::Color,
    fonts::Fonts,
    list::{Blend, DrawList, Figure, Outline, Placed, Scope, Sprite, Style, Surface, Text, TextStyle},
    palette::Palette,
    rect::Rect,
    text::Typesetter,
};
use crate::shader::Effect;

/// The logical area that always fits in the window, unless a game asks for another.
pub const DESIGN_SIZE: Vec2 = Vec2::new(1280.0, 720.0);
const MAX_FIGURES: usize = 200_000;
const MAX_PARTS: usize = 4_000_000;
const MAX_EFFECTS: usize = 4096;
const MAX_PALETTES: usize = 8192;
/// Each flattened group takes a pass over the window, and each level of them a texture of its size.
const MAX_SURFACES: usize = 64;
const MAX_SURFACE_DEPTH: u8 = 4;

/// The logical size of an area of pixels in which `least` just fits.
pub fn logical_size(pixels: UVec2, least: Vec2) -> Vec2 {
    let pixels = pixels.max(UVec2::ONE).as_dvec2();
    (pixels / (pixels / least.as_dvec2()).min_element()).as_vec2()
}

/// A change of scope.
#[derive(Clone, Debug)]
pub struct Group {
    pub transform: Affine2,
    pub alpha: f32,
    pub clip: Option<Rect>,
    pub layer: Option<i32>,
    /// If it is drawn off screen first, how it is then laid on.
    pub flattened: Option<(Blend, Option<Rc<Effect>>)>,
}

pub struct Canvas {
    pub list: DrawList,
    pub scope: Scope,
    /// The scope outside each open group.
    outer: Vec<Scope>,
    /// Whether the last figure was added under the present scope, so that it may be lengthened.
    can_lengthen: bool,
    typesetter: Typesetter,
    figures: usize,
    /// Points, bodies, cells and letters recorded this frame.
    parts: usize,
    palettes: FxHashMap<u64, Rc<Palette>>,
    /// The palettes and effects that this frame's records refer to by number.
    pub used_palettes: Vec<Rc<Palette>>,
    pub used_effects: Vec<Rc<Effect>>,
}

impl Canvas {
    pub fn new(size: Vec2) -> Self {
        let (list, outer, typesetter, figures, parts, palettes, used_palettes, used_effects) = Default::default();
        let mut canvas = Self {
            list,
            scope: Scope::ROOT,
            outer,
            can_lengthen: false,
            typesetter,
            figures,
            parts,
            palettes,
            used_palettes,
            used_effects,
        };
        canvas.restart(size);
        canvas
    }

    pub fn restart(&mut self, size: Vec2) {
        self.list.restart(size);
        self.outer.clear();
        self.used_palettes.clear();
        self.used_effects.clear();
        (self.scope, self.figures, self.parts) = (Scope::ROOT, 0, 0);
    }

    /// Counts a call and its `parts` against the frame's limits, which bound memory that the script's limit cannot see.
    #[inline]
    pub fn admit(&mut self, parts: usize) -> Result<(), String> {
        self.figures += 1;
        if self.figures > MAX_FIGURES {
            return Err(format!("a frame may draw at most {MAX_FIGURES} things"));
        }
        self.admit_parts(parts)
    }

    #[inline]
    pub fn admit_parts(&mut self, parts: usize) -> Result<(), String> {
        self.parts += parts;
        if self.parts > MAX_PARTS {
            return Err(format!("a frame may draw at most {MAX_PARTS} points, bodies, cells and letters"));
        }
        Ok(())
    }

    #[inline(always)]
    pub fn add(&mut self, figure: Figure) {
        if self.scope.alpha > 0.0 {
            self.list.items.push((self.scope, figure));
            self.can_lengthen = true;
        }
    }

    /// Shapes in a row make one figure.
    #[inline(always)]
    pub fn add_shape(&mut self, outline: Outline, style: Style) {
        let index = self.list.shapes.len();
        self.list.shapes.push((outline, style));
        match self.list.items.last_mut() {
            Some((_, Figure::Shapes(row))) if self.can_lengthen => row.end = index + 1,
            _ => self.add(Figure::Shapes(index..index + 1)),
        }
    }

    /// Keeps a look for sprites to refer to. The plain one is number 0.
    #[inline]
    pub fn add_look(&mut self, look: Sprite) -> u32 {
        self.list.looks.push(look);
        self.list.looks.len() as u32 - 1
    }

    /// Sprites in a row make one figure.
    #[inline(always)]
    pub fn add_sprite(&mut self, art: &Rc<Art>, at: Vec2, look: u32) {
        let DrawList { items, sprites, arts, .. } = &mut self.list;
        if arts.last().is_none_or(|last| !Rc::ptr_eq(last, art)) {
            arts.push(art.clone());
        }
        let index = sprites.len();
        sprites.push(Placed { at, art: arts.len() as u32 - 1, look });
        match items.last_mut() {
            Some((_, Figure::Sprites(row))) if self.can_lengthen => row.end = index + 1,
            _ => self.add(Figure::Sprites(index..index + 1)),
        }
    }

    pub fn measure(&mut self, fonts: &Rc<Fonts>, text: &[u8], style: &TextStyle) -> Vec2 {
        self.typesetter.shape(fonts, text, style.setting()).size * style.size
    }

    /// Records text and returns its size.
    pub fn text(&mut self, fonts: &Rc<Fonts>, text: &[u8], at: Vec2, style: TextStyle) -> Vec2 {
        let shaped = self.typesetter.shape(fonts, text, style.setting());
        let size = shaped.size * style.size;
        self.add(Figure::Text(Text { shaped, at, style }));
        size
    }

    pub fn open_group(&mut self, group: Group) -> Result<(), String> {
        let outer = self.scope;
        self.outer.push(outer);
        self.can_lengthen = false;
        self.scope = Scope {
            transform: outer.transform * group.transform,
            alpha: outer.alpha * group.alpha,
            clip: group.clip.map(|clip| outer.visible(clip)).or(outer.clip),
            layer: group.layer.unwrap_or(outer.layer),
            surface: outer.surface,
        };
        let Some((blend, effect)) = group.flattened.filter(|_| self.scope.alpha > 0.0) else { return Ok(()) };
        let depth = self.list.depth_of(outer.surface) + 1;
        if self.list.surfaces.len() >= MAX_SURFACES || depth > MAX_SURFACE_DEPTH {
            return Err(format!("a frame may flatten at most {MAX_SURFACES} groups, {MAX_SURFACE_DEPTH} deep"));
        }
        let area = group.clip.map(|clip| clip.transformed(&outer.transform));
        self.list.surfaces.push(Surface { depth, area, blend, effect });
        let surface = self.list.surfaces.len() as u8;
        self.add(Figure::Surface(surface));
        self.scope = Scope { alpha: 1.0, surface, ..self.scope };
        Ok(())
    }

    /// Closes groups until so many are left open.
    pub fn close_groups(&mut self, open: usize) {
        if let Some(outer) = self.outer.get(open) {
            (self.scope, self.can_lengthen) = (*outer, false);
            self.outer.truncate(open);
        }
    }

    /// A window point in the current scope, and whether the clip leaves it visible.
    pub fn to_local(&self, point: Vec2) -> (Vec2, bool) {
        let local = self.scope.transform.inverse().transform_point2(point);
        if !local.is_finite() {
            return (Vec2::ZERO, false);
        }
        (local, self.scope.clip.is_none_or(|clip| clip.contains(point)))
    }

    /// Keeps an effect for this frame, as the last of `used_effects`. One just like the last is that one, so that their
    /// sprites share a draw.
    pub fn share_effect(&mut self, effect: Effect) -> Result<Rc<Effect>, String> {
        let is_same = |last: &&Rc<Effect>| last.shader.hash == effect.shader.hash && last.params == effect.params;
        if let Some(last) = self.used_effects.last().filter(is_same) {
            return Ok(last.clone());
        } else if self.used_effects.len() >= MAX_EFFECTS {
            return Err(format!("a frame may change shaders or their parameters at most {MAX_EFFECTS} times"));
        }
        let effect = Rc::new(effect);
        self.used_effects.push(effect.clone());
        Ok(effect)
    }

    /// The shared palette with these swaps.
    pub fn palette(&mut self, swaps: &mut [(Color, Color)]) -> Rc<Palette> {
        if self.palettes.len() > MAX_PALETTES {
            self.palettes.clear();
        }
        swaps.sort_unstable_by_key(|(from, _)| u32::from_ne_bytes(from.0));
        self.palettes.entry(Palette::hash_of(swaps)).or_insert_with(|| Rc::new(Palette::new(swaps))).clone()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_design_size_always_fits() {
        assert_eq!(logical_size(UVec2::new(2560, 1440), DESIGN_SIZE), DESIGN_SIZE);
        assert_eq!(logical_size(UVec2::new(640, 720), DESIGN_SIZE), Vec2::new(1280.0, 1440.0));
        for pixels in [UVec2::ZERO, UVec2::new(1, 30_000), UVec2::new(1366, 768), UVec2::MAX] {
            let size = logical_size(pixels, DESIGN_SIZE);
            assert!(size.is_finite() && size.cmpge(DESIGN_SIZE).all(), "{pixels}");
        }
    }
}
