//! Upright rectangles.

use glam::{Affine2, Vec2};

/// An upright rectangle, from its top left corner.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Rect {
    /// The left edge.
    pub x: f32,
    /// The top edge.
    pub y: f32,
    /// The extent to the right.
    pub width: f32,
    /// The extent downwards.
    pub height: f32,
}

impl Rect {
    pub(crate) const UNIT: Self = Self::new(0.0, 0.0, 1.0, 1.0);

    /// A rectangle from its top left corner and size.
    pub const fn new(x: f32, y: f32, width: f32, height: f32) -> Self {
        Self { x, y, width, height }
    }

    pub(crate) fn between(min: Vec2, max: Vec2) -> Self {
        Self::new(min.x, min.y, max.x - min.x, max.y - min.y)
    }

    /// The smallest rectangle that holds all of `points`.
    pub(crate) fn around(points: impl IntoIterator<Item = Vec2>) -> Self {
        let widen = |(min, max): (Vec2, Vec2), point| (min.min(point), max.max(point));
        let (min, max) = points.into_iter().fold((Vec2::INFINITY, Vec2::NEG_INFINITY), widen);
        Self::between(min, max)
    }

    pub(crate) fn min(self) -> Vec2 {
        Vec2::new(self.x, self.y)
    }

    pub(crate) fn size(self) -> Vec2 {
        Vec2::new(self.width, self.height)
    }

    pub(crate) fn max(self) -> Vec2 {
        self.min() + self.size()
    }

    pub(crate) fn center(self) -> Vec2 {
        self.min() + self.size() / 2.0
    }

    /// Whether it has no area, or holds a NaN.
    pub(crate) fn is_empty(self) -> bool {
        !(self.width > 0.0 && self.height > 0.0)
    }

    pub(crate) fn contains(self, point: Vec2) -> bool {
        point.cmpge(self.min()).all() && point.cmplt(self.max()).all()
    }

    pub(crate) fn intersect(self, other: Self) -> Self {
        if self.is_empty() || other.is_empty() {
            return Self::default();
        }
        let min = self.min().max(other.min());
        Self::between(min, self.max().min(other.max()).max(min))
    }

    pub(crate) fn expand(self, by: f32) -> Self {
        Self::between(self.min() - by, self.max() + by)
    }

    /// With each edge on the nearest whole number. The bias keeps two edges that differ by a rounding error from parting
    /// at a half, where edges often lie.
    pub(crate) fn snapped(self) -> Self {
        Self::between((self.min() + 0.51).floor(), (self.max() + 0.51).floor())
    }

    /// The upright bounds of the rectangle under `transform`.
    pub(crate) fn transformed(self, transform: &Affine2) -> Self {
        let (center, half) = (transform.transform_point2(self.center()), transform.matrix2.abs() * self.size() / 2.0);
        Self::between(center - half, center + half)
    }
}
