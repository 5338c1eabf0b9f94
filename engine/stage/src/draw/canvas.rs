//! Records figures under nested groups.

use std::rc::Rc;

use glam::{Affine2, UVec2, Vec2};
use rustc_hash::FxHashMap;

use super::{
    color::Color,
    list::{DrawList, Figure, Scope, Text, TextStyle},
    palette::Palette,
    rect::Rect,
    text::Typesetter,
};

/// The logical area that always fits in the window.
const DESIGN_SIZE: Vec2 = Vec2::new(1280.0, 720.0);
const MAX_FIGURES: usize = 200_000;
const MAX_PARTS: usize = 4_000_000;
const MAX_PALETTES: usize = 8192;

/// The logical size of an area of pixels.
pub fn logical_size(pixels: UVec2) -> Vec2 {
    let pixels = pixels.max(UVec2::ONE).as_dvec2();
    (pixels / (pixels / DESIGN_SIZE.as_dvec2()).min_element()).as_vec2()
}

/// A change of scope.
#[derive(Clone, Copy, Debug)]
pub struct Group {
    pub transform: Affine2,
    pub alpha: f32,
    pub clip: Option<Rect>,
    pub layer: Option<i32>,
}

pub struct Canvas {
    pub list: DrawList,
    pub scope: Scope,
    pub typesetter: Typesetter,
    /// Points, bodies, cells and letters recorded this frame.
    parts: usize,
    palettes: FxHashMap<u64, Rc<Palette>>,
}

impl Canvas {
    pub fn new(size: Vec2) -> Self {
        let list = DrawList { size, ..DrawList::default() };
        Self { list, scope: Scope::ROOT, typesetter: Typesetter::default(), parts: 0, palettes: FxHashMap::default() }
    }

    pub fn restart(&mut self, size: Vec2) {
        self.list.restart(size);
        self.scope = Scope::ROOT;
        self.parts = 0;
    }

    /// Counts a call and its `parts` against the frame's limits, which bound memory that the script's limit cannot see.
    pub fn admit(&mut self, parts: usize) -> Result<(), String> {
        self.parts += parts;
        if self.list.items.len() + self.list.marks.len() >= MAX_FIGURES {
            return Err(format!("a frame may draw at most {MAX_FIGURES} things"));
        }
        if self.parts > MAX_PARTS {
            return Err(format!("a frame may draw at most {MAX_PARTS} points, bodies, cells and letters"));
        }
        Ok(())
    }

    pub fn add(&mut self, figure: Figure) {
        if self.scope.alpha > 0.0 {
            self.list.items.push((self.scope, figure));
        }
    }

    pub fn measure(&mut self, text: &[u8], style: &TextStyle) -> Vec2 {
        self.typesetter.shape(text, style.setting()).size * style.size
    }

    /// Records text and returns its size.
    pub fn text(&mut self, text: &[u8], at: Vec2, style: TextStyle) -> Vec2 {
        let shaped = self.typesetter.shape(text, style.setting());
        let size = shaped.size * style.size;
        self.add(Figure::Text(Text { shaped, at, style }));
        size
    }

    /// Enters a group, and returns the scope to put back when it ends.
    pub fn enter(&mut self, group: Group) -> Scope {
        let outer = self.scope;
        self.scope = Scope {
            transform: outer.transform * group.transform,
            alpha: outer.alpha * group.alpha,
            clip: group.clip.map(|clip| outer.visible(clip)).or(outer.clip),
            layer: group.layer.unwrap_or(outer.layer),
        };
        outer
    }

    /// A window point in the current scope, and whether the clip leaves it visible.
    pub fn to_local(&self, point: Vec2) -> (Vec2, bool) {
        let local = self.scope.transform.inverse().transform_point2(point);
        if !local.is_finite() {
            return (Vec2::ZERO, false);
        }
        (local, self.scope.clip.is_none_or(|clip| clip.contains(point)))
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
        assert_eq!(logical_size(UVec2::new(2560, 1440)), DESIGN_SIZE);
        assert_eq!(logical_size(UVec2::new(640, 720)), Vec2::new(1280.0, 1440.0));
        for pixels in [UVec2::ZERO, UVec2::new(1, 30_000), UVec2::new(1366, 768), UVec2::MAX] {
            let size = logical_size(pixels);
            assert!(size.is_finite() && size.cmpge(DESIGN_SIZE).all(), "{pixels}");
        }
    }
}
