//! A recorded frame, in logical units.

use std::{ops::Range, rc::Rc};

use glam::{Affine2, Vec2};

use super::{
    animation::Frame,
    art::Art,
    color::Color,
    fonts::Font,
    palette::Palette,
    rect::Rect,
    text::{Line, Setting, Shaped},
};
use crate::shader::Effect;

/// How paint is mixed with what lies below it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum Blend {
    #[default]
    Normal,
    Add,
    Multiply,
    Screen,
}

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
    pub blend: Blend,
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
            blend: Blend::Normal,
        }
    }
}

/// The part of some art that is shown.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Cut {
    Whole,
    /// The cell in this column and row, from 0, of a grid with so many columns and rows.
    Cell(Vec2, Vec2),
    /// In the art's own pixels.
    Region(Rect),
    Frame(Frame),
}

/// How art is placed and coloured.
#[derive(Clone, Debug)]
pub struct Sprite {
    pub width: Option<f32>,
    pub height: Option<f32>,
    pub anchor: Vec2,
    pub rotation: f32,
    /// -1 on each axis that is flipped, and else 1.
    pub flip: Vec2,
    pub tint: Color,
    pub flash: Color,
    pub palette: Option<Rc<Palette>>,
    pub cut: Cut,
    pub effect: Option<Rc<Effect>>,
    pub alpha: f32,
    pub blend: Blend,
}

impl Default for Sprite {
    fn default() -> Self {
        Self {
            width: None,
            height: None,
            anchor: Vec2::splat(0.5),
            rotation: 0.0,
            flip: Vec2::ONE,
            tint: Color::WHITE,
            flash: Color::CLEAR,
            palette: None,
            cut: Cut::Whole,
            effect: None,
            alpha: 1.0,
            blend: Blend::Normal,
        }
    }
}

impl Sprite {
    /// The pixels of the art that are shown, and the map from the unit square to where they lie when the art is drawn
    /// at the origin.
    #[inline(always)]
    pub fn placement(&self, art: &Art) -> Option<(Rect, Affine2)> {
        let all = Rect::between(Vec2::ZERO, art.size().ok()?);
        let (region, whole) = match self.cut {
            Cut::Whole => (all, None),
            Cut::Cell(at, grid) => (Rect::between(at * all.size() / grid, (at + 1.0) * all.size() / grid), None),
            // What lies outside the art is clear.
            Cut::Region(region) => (region.intersect(all), Some(region)),
            Cut::Frame(Frame { region, whole, .. }) => {
                (region, Some(Rect::between(whole.min() + region.min(), whole.max() + region.min())))
            }
        };
        let whole = whole.unwrap_or(region);
        let scale = match (self.width, self.height) {
            (Some(width), Some(height)) => Vec2::new(width, height) / whole.size(),
            (Some(width), None) => Vec2::splat(width / whole.width),
            (None, Some(height)) => Vec2::splat(height / whole.height),
            (None, None) => Vec2::ONE,
        } * self.flip;
        let (corner, size) = ((region.min() - whole.min() - self.anchor * whole.size()) * scale, region.size() * scale);
        let along = if self.rotation == 0.0 { Vec2::X } else { Vec2::from_angle(self.rotation) };
        let placement = Affine2::from_cols(along * size.x, along.perp() * size.y, along.rotate(corner));
        (!region.is_empty()).then_some((region, placement))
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
            font: Font::default(),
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

/// Art at a place.
#[derive(Clone, Copy, Debug)]
pub struct Placed {
    pub at: Vec2,
    /// Indexes into [`DrawList::arts`] and [`DrawList::looks`].
    pub art: u32,
    pub look: u32,
}

/// A shape that a few numbers describe.
#[derive(Clone, Copy, Debug)]
pub enum Outline {
    Rect(Rect),
    Circle { center: Vec2, radius: f32 },
    Arc { center: Vec2, radius: f32, from: f32, to: f32 },
}

/// A group that is drawn off screen, and then laid on as one picture.
#[derive(Debug)]
pub struct Surface {
    /// 1, and one more for each such group around it.
    pub depth: u8,
    /// What its shader covers, in window units, if that is not the whole window.
    pub area: Option<Rect>,
    pub blend: Blend,
    pub effect: Option<Rc<Effect>>,
}

#[derive(Debug)]
pub enum Figure {
    /// A range of [`DrawList::shapes`].
    Shapes(Range<usize>),
    /// A range of [`DrawList::points`].
    Line(Range<usize>, Style),
    Polygon(Range<usize>, Style),
    /// A range of [`DrawList::sprites`].
    Sprites(Range<usize>),
    Veil {
        area: Rect,
        columns: u32,
        values: Vec<u8>,
        color: Color,
        effect: Option<Rc<Effect>>,
    },
    /// Lays on the surface of this number.
    Surface(u8),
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
    /// The number of the surface that it is drawn on, from 1, or 0 for the window.
    pub surface: u8,
}

impl Scope {
    pub const ROOT: Self = Self { transform: Affine2::IDENTITY, alpha: 1.0, clip: None, layer: 0, surface: 0 };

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
    pub shapes: Vec<(Outline, Style)>,
    pub sprites: Vec<Placed>,
    pub arts: Vec<Rc<Art>>,
    pub looks: Vec<Sprite>,
    pub surfaces: Vec<Surface>,
    /// What the whole frame is drawn through.
    pub screen_effect: Option<Rc<Effect>>,
    pub marks: Vec<Mark>,
}

impl DrawList {
    /// Empties the list and keeps its memory.
    pub fn restart(&mut self, size: Vec2) {
        self.size = size;
        (self.background, self.screen_effect) = (None, None);
        self.items.clear();
        self.points.clear();
        self.shapes.clear();
        self.sprites.clear();
        self.arts.clear();
        self.looks.splice(.., [Sprite::default()]);
        self.surfaces.clear();
        self.marks.clear();
    }

    /// How many flattened groups lie around what is drawn on a surface.
    pub fn depth_of(&self, surface: u8) -> u8 {
        usize::from(surface).checked_sub(1).map_or(0, |index| self.surfaces[index].depth)
    }

    /// The items from bottom to top. What is drawn on a surface comes just before the figure that lays it on.
    pub fn in_order(&self) -> Vec<&(Scope, Figure)> {
        let mut items: Vec<_> = self.items.iter().collect();
        items.sort_by_key(|(scope, _)| (scope.surface, scope.layer));
        if self.surfaces.is_empty() {
            return items;
        }
        let mut ordered = Vec::with_capacity(items.len());
        add_surface(&items, 0, &mut ordered);
        ordered
    }
}

fn add_surface<'a>(sorted: &[&'a (Scope, Figure)], surface: u8, ordered: &mut Vec<&'a (Scope, Figure)>) {
    let first = sorted.partition_point(|(scope, _)| scope.surface < surface);
    for item in sorted[first..].iter().take_while(|(scope, _)| scope.surface == surface) {
        if let Figure::Surface(inner) = item.1 {
            add_surface(sorted, inner, ordered);
        }
        ordered.push(item);
    }
}
