//! A recorded frame, in logical units.

use std::{ops::Range, rc::Rc};

use glam::{Affine2, Vec2};

use super::{
    art::Art,
    color::Color,
    palette::Palette,
    rect::Rect,
    text::{Font, Line, Setting, Shaped},
};

/// How a shape is painted.
#[derive(Clone, Copy, Debug)]
pub struct Style {
    pub fill: Option<Color>,
    pub fill_to: Option<Color>,
    pub stroke: Option<Color>,
    pub width: f32,
    pub radius: f32,
    pub blur: f32,
    pub alpha: f32,
    pub additive: bool,
}

impl Default for Style {
    fn default() -> Self {
        Self {
            fill: None,
            fill_to: None,
            stroke: None,
            width: 1.0,
            radius: 0.0,
            blur: 0.0,
            alpha: 1.0,
            additive: false,
        }
    }
}

/// How art is placed and coloured.
#[derive(Clone, Debug)]
pub struct Sprite {
    pub width: Option<f32>,
    pub height: Option<f32>,
    pub anchor: Vec2,
    pub rotation: f32,
    pub flip: bool,
    pub tint: Color,
    pub flash: Color,
    pub palette: Option<Rc<Palette>>,
    /// The part of the art that is shown, from 0 to 1.
    pub cell: Rect,
    pub alpha: f32,
    pub additive: bool,
}

impl Default for Sprite {
    fn default() -> Self {
        Self {
            width: None,
            height: None,
            anchor: Vec2::splat(0.5),
            rotation: 0.0,
            flip: false,
            tint: Color::WHITE,
            flash: Color::CLEAR,
            palette: None,
            cell: Rect::new(0.0, 0.0, 1.0, 1.0),
            alpha: 1.0,
            additive: false,
        }
    }
}

impl Sprite {
    /// Maps the unit square to where the art lies when it is drawn at the origin.
    pub fn placement(&self, art: &Art) -> Option<Affine2> {
        let own = art.size().ok()? * self.cell.size();
        let size = match (self.width, self.height) {
            (Some(width), Some(height)) => Vec2::new(width, height),
            (Some(width), None) => own * (width / own.x),
            (None, Some(height)) => own * (height / own.y),
            (None, None) => own,
        };
        let scale = if self.flip { size * Vec2::new(-1.0, 1.0) } else { size };
        let turned = Affine2::from_scale_angle_translation(scale, self.rotation, Vec2::ZERO);
        Some(turned * Affine2::from_translation(-self.anchor))
    }
}

/// How text is set and coloured.
#[derive(Clone, Copy, Debug)]
pub struct TextStyle {
    pub size: f32,
    pub color: Color,
    pub font: Font,
    pub width: Option<f32>,
    /// From left, 0, to right, 1.
    pub align: f32,
    /// From top, 0, to bottom, 1.
    pub valign: f32,
    pub lines: Option<u32>,
    pub outline: Option<Color>,
    pub alpha: f32,
    pub loose: bool,
}

impl Default for TextStyle {
    fn default() -> Self {
        Self {
            size: 16.0,
            color: Color::WHITE,
            font: Font::Regular,
            width: None,
            align: 0.0,
            valign: 0.0,
            lines: None,
            outline: None,
            alpha: 1.0,
            loose: false,
        }
    }
}

impl TextStyle {
    pub fn setting(&self) -> Setting {
        Setting::new(self.font, self.width.map(|width| width / self.size), self.lines)
    }
}

/// Shaped text at a place.
#[derive(Debug)]
pub struct Text {
    pub shaped: Rc<Shaped>,
    pub at: Vec2,
    pub style: TextStyle,
}

impl Text {
    pub fn bounds(&self) -> Rect {
        let corner = self.corner(self.shaped.size.x);
        Rect::between(corner, corner + self.shaped.size * self.style.size)
    }

    /// What the positions of a line's glyphs are measured from.
    pub fn origin(&self, line: &Line) -> Vec2 {
        self.corner(line.width)
    }

    fn corner(&self, width_ems: f32) -> Vec2 {
        let TextStyle { size, width, align, valign, .. } = self.style;
        self.at + Vec2::new((width.unwrap_or(0.0) - width_ems * size) * align, -self.shaped.size.y * size * valign)
    }
}

/// One of a crowd of sprites that share their options.
#[derive(Clone, Copy, Debug)]
pub struct Body {
    pub at: Vec2,
    pub art: u32,
}

#[derive(Debug)]
pub enum Figure {
    Rect(Rect, Style),
    Circle {
        center: Vec2,
        radius: f32,
        style: Style,
    },
    Arc {
        center: Vec2,
        radius: f32,
        from: f32,
        to: f32,
        style: Style,
    },
    /// A range of [`DrawList::points`].
    Line(Range<usize>, Style),
    Polygon(Range<usize>, Style),
    Sprite {
        art: Rc<Art>,
        at: Vec2,
        sprite: Sprite,
    },
    /// A range of [`DrawList::bodies`], whose art indexes `arts`.
    Bodies {
        bodies: Range<usize>,
        arts: Vec<Option<Rc<Art>>>,
        sprite: Sprite,
    },
    Veil {
        area: Rect,
        columns: u32,
        values: Vec<u8>,
        color: Color,
    },
    Text(Text),
    Label(String, Rect),
}

/// The transform, opacity, clip and layer that figures are drawn under.
#[derive(Clone, Copy, Debug)]
pub struct Scope {
    pub transform: Affine2,
    pub alpha: f32,
    /// In window units.
    pub clip: Option<Rect>,
    pub layer: i32,
}

impl Scope {
    pub const ROOT: Self = Self { transform: Affine2::IDENTITY, alpha: 1.0, clip: None, layer: 0 };

    /// The part of a local area that the clip leaves, in window units.
    pub fn visible(&self, area: Rect) -> Rect {
        let area = area.transformed(&self.transform);
        self.clip.map_or(area, |clip| area.intersect(clip))
    }
}

/// Where an entity was drawn.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Mark {
    /// The entity, as scripts know it.
    pub entity: u64,
    /// Its bounds.
    pub area: Rect,
}

#[derive(Debug, Default)]
pub struct DrawList {
    /// The logical size that the frame was drawn for.
    pub size: Vec2,
    pub background: Option<Color>,
    pub items: Vec<(Scope, Figure)>,
    pub points: Vec<Vec2>,
    pub bodies: Vec<Body>,
    pub marks: Vec<Mark>,
}

impl DrawList {
    /// Empties the list and keeps its memory.
    pub fn restart(&mut self, size: Vec2) {
        self.size = size;
        self.background = None;
        self.items.clear();
        self.points.clear();
        self.bodies.clear();
        self.marks.clear();
    }

    /// The items from bottom to top.
    pub fn in_order(&self) -> Vec<&(Scope, Figure)> {
        let mut items: Vec<_> = self.items.iter().collect();
        items.sort_by_key(|(scope, _)| scope.layer);
        items
    }
}
