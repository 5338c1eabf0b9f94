//! Turns shapes into quads.

use std::f32::consts::{PI, TAU};

use glam::{Affine2, Vec2};

use super::{
    batch::Batch,
    instance::{Instance, Kind},
};
use crate::draw::{
    color::Color,
    list::{Blend, Outline, Style},
    rect::Rect,
};

/// A joint's slope that tells the shader not to cut there.
const UNCUT: f32 = 1000.0;
/// A rectangle with more pixels than this inside its rim is drawn in pieces, so that only the rim is measured.
const HOLLOW_PIXELS: f32 = 4096.0;

/// A thinner rectangle is a line, whose weight would be seen to change with its place.
const THINNEST_SNAPPED: f32 = 2.0;

/// Paints shapes that share a transform and an opacity.
pub fn paint(batch: &mut Batch, transform: Affine2, alpha: f32, shapes: &[(Outline, Style)]) {
    for (outline, style) in shapes {
        let mut painter = Painter::new(batch, transform, alpha, style);
        match *outline {
            Outline::Rect(area) => painter.rect(area),
            Outline::Circle { center, radius } => painter.circle(center, radius),
            Outline::Arc { center, radius, from, to } => painter.arc(center, radius, from, to),
        }
    }
}

/// Paints one shape in its style.
pub struct Painter<'a> {
    batch: &'a mut Batch,
    transform: Affine2,
    style: &'a Style,
    alpha: f32,
    /// The size of a pixel in local units.
    pixel: f32,
    /// The distance over which an edge fades.
    softness: f32,
}

impl<'a> Painter<'a> {
    #[inline(always)]
    pub fn new(batch: &'a mut Batch, transform: Affine2, alpha: f32, style: &'a Style) -> Self {
        batch.set_paint(style.blend, None);
        let pixel = transform.matrix2.determinant().abs().sqrt().recip();
        Self { batch, transform, style, alpha: alpha * style.alpha, pixel, softness: pixel + 2.0 * style.blur.max(0.0) }
    }

    #[inline(always)]
    fn rect(&mut self, area: Rect) {
        if area.is_empty() {
            return;
        }
        let snapped = self.snapped(area);
        if let Some((pixels, flat)) = snapped.zip(self.fill(Kind::Flat)) {
            self.batch.add(flat.at(pixels).showing(Rect::UNIT), None);
        }
        if snapped.is_none() || self.style.stroke.is_some() {
            self.smooth_rect(area, snapped);
        }
    }

    /// Paints the stroke, and also the fill unless that lies on the `snapped` pixels.
    fn smooth_rect(&mut self, area: Rect, snapped: Option<Rect>) {
        let area = snapped.map_or(area, |pixels| {
            let local = |point| self.transform.inverse().transform_point2(point);
            Rect::between(local(pixels.min()), local(pixels.max()))
        });
        let transform = self.transform * Affine2::from_translation(area.center());
        let half = area.size() / 2.0;
        let radius = self.style.radius.max(0.0).min(half.min_element());
        let bounds = Rect::between(-half, half).expand(self.softness / 2.0);
        let inside = bounds.expand(-(self.softness + radius * 0.3));
        if let Some(fill) = self.fill(Kind::Box).filter(|_| snapped.is_none())
            && self.rim(Instance { shape: [half.x, half.y, radius, 0.0], ..fill }, bounds, inside, &transform)
        {
            let gradient = Rect::new(0.0, inside.y / area.height + 0.5, 0.0, inside.height / area.height);
            let flat = Instance { kind: Kind::Flat.bits(self.style.blend), ..fill };
            self.batch.add(flat.over(inside, &transform).showing(gradient), None);
        }
        let Some((stroke, half_width)) = self.stroke(Kind::Box, self.style.stroke) else { return };
        // The stroke lies inside the edge, so that a border on whole units is crisp.
        let half_width = half_width.min(half.min_element() / 2.0);
        let shape = [half.x, half.y, radius, half_width];
        self.rim(Instance { shape, ..stroke }, bounds, inside.expand(-2.0 * half_width), &transform);
    }

    /// The whole pixels that a plain, upright rectangle covers. Two smoothed edges that met would let the ground through.
    #[inline(always)]
    fn snapped(&self, area: Rect) -> Option<Rect> {
        let is_upright = self.transform.x_axis.y == 0.0 && self.transform.y_axis.x == 0.0;
        let corner = |point| self.transform.transform_point2(point);
        let pixels = Rect::between(corner(area.min()), corner(area.max()));
        let is_plain = self.style.radius <= 0.0 && self.style.blur <= 0.0;
        (is_upright && is_plain && pixels.size().abs().min_element() >= THINNEST_SNAPPED).then(|| pixels.snapped())
    }

    /// Paints `bounds`, leaving out `hole` if that is large enough to be worth it. Says whether it left the hole.
    fn rim(&mut self, paint: Instance, bounds: Rect, hole: Rect, transform: &Affine2) -> bool {
        let is_hollow = !hole.is_empty() && hole.width * hole.height > HOLLOW_PIXELS * self.pixel * self.pixel;
        let pieces: &[Rect] = if is_hollow { &strips(bounds, hole) } else { &[bounds] };
        pieces.iter().for_each(|piece| self.quad(paint, *piece, transform));
        is_hollow
    }

    fn circle(&mut self, center: Vec2, radius: f32) {
        self.round(Kind::Disc, Affine2::from_translation(center), radius, Vec2::ZERO);
    }

    fn arc(&mut self, center: Vec2, radius: f32, from: f32, to: f32) {
        let sweep = (to - from).abs();
        if sweep >= TAU - 1e-4 {
            self.circle(center, radius);
        } else if sweep > 0.0 {
            let facing = Affine2::from_angle_translation((from + to) / 2.0 + PI, center);
            self.round(Kind::Arc, facing, radius, (sweep / 2.0).sin_cos().into());
        }
    }

    fn round(&mut self, kind: Kind, placement: Affine2, radius: f32, end: Vec2) {
        let transform = self.transform * placement;
        let paints = [self.fill(kind).map(|fill| (fill, 0.0)), self.stroke(kind, self.style.stroke)];
        for (paint, half_width) in paints.into_iter().flatten().filter(|_| radius > 0.0) {
            let bounds = Rect::default().expand(radius + half_width + self.softness / 2.0);
            self.quad(Instance { shape: [radius, end.x, end.y, half_width], ..paint }, bounds, &transform);
        }
    }

    pub fn line(&mut self, points: &[Vec2]) {
        let is_closed = points.len() > 3 && points.first() == points.last();
        self.segments(&distinct(points, is_closed), is_closed, self.style.stroke.or(self.style.fill));
    }

    pub fn polygon(&mut self, points: &[Vec2]) {
        let points = distinct(points, true);
        if let Some(fill) = self.fill(Kind::Wedge).filter(|_| points.len() >= 3) {
            self.wedges(&points, fill);
        }
        self.segments(&points, points.len() >= 3, self.style.stroke);
    }

    fn segments(&mut self, points: &[Vec2], is_closed: bool, color: Option<Color>) {
        let Some((stroke, half_width)) = self.stroke(Kind::Segment, color) else { return };
        let count = if is_closed || points.len() == 1 { points.len() } else { points.len().saturating_sub(1) };
        let span = |index: usize| points[(index + 1) % points.len()] - points[index % points.len()];
        let overlap_shows = stroke.color[3] < 255 || self.style.blend != Blend::Normal || self.style.blur > 0.0;
        // The slope of the bisector between a segment and the next.
        let joint = |index: usize| {
            let turn = span(index).angle_to(span(index + 1));
            (overlap_shows && turn.abs() < 2.6 && (is_closed || index + 1 < count)).then(|| (turn / 2.0).tan())
        };
        for (index, &start) in points.iter().enumerate().take(count) {
            let half = Vec2::new(span(index).length() / 2.0, 0.0);
            let before = joint((index + count - 1) % count).map_or(UNCUT, |slope| -slope);
            let shape = [half.x, half_width, before, joint(index).unwrap_or(UNCUT)];
            let along = span(index).normalize_or(Vec2::X);
            let transform = self.transform * Affine2::from_cols(along, along.perp(), start + span(index) / 2.0);
            let bounds = Rect::between(-half, half).expand(half_width + self.softness / 2.0);
            self.quad(Instance { shape, ..stroke }, bounds, &transform);
        }
    }

    /// A fan of triangles about the middle, each of which fades only at its outer edge.
    fn wedges(&mut self, points: &[Vec2], fill: Instance) {
        let count = points.len();
        let (middle, bounds) = (points.iter().sum::<Vec2>() / count as f32, Rect::around(points.iter().copied()));
        let point = |index: usize| points[index % count];
        let winding: f32 = (0..count).map(|index| (point(index) - middle).perp_dot(point(index + 1) - middle)).sum();
        let normal = |index: usize| (point(index) - point(index + 1)).perp().normalize_or_zero() * winding.signum();
        let outer = |index: usize| {
            let (before, after) = (normal(index + count - 1), normal(index));
            point(index) + (before + after) / (1.0 + before.dot(after)).max(0.1) * self.softness / 2.0
        };
        for index in 0..count {
            let corners = [middle, outer(index), outer(index + 1)];
            let [a, b, c] = corners.map(|corner| (corner - point(index)).dot(normal(index)));
            let [d, e, f] = corners.map(|corner| (corner.y - bounds.y) / bounds.height);
            let [origin, first, second] = corners.map(|corner| self.transform.transform_point2(corner));
            let (axes, area, shape) =
                ([(first - origin).into(), (second - origin).into()], [a, b, c, 0.0], [d, e, f, 0.0]);
            self.batch.add(Instance { origin: origin.into(), axes, area, shape, ..fill }, None);
        }
    }

    #[inline(always)]
    fn fill(&self, kind: Kind) -> Option<Instance> {
        let fill = self.style.fill?;
        self.paint(kind, [fill, self.style.fill_to.unwrap_or(fill)], self.alpha)
    }

    /// The paint and half the width. A stroke thinner than a pixel is drawn a pixel wide, and fainter.
    fn stroke(&self, kind: Kind, color: Option<Color>) -> Option<(Instance, f32)> {
        let width = self.style.width.max(self.pixel);
        Some((self.paint(kind, [color?; 2], self.alpha * self.style.width / width)?, width / 2.0))
    }

    #[inline(always)]
    fn paint(&self, kind: Kind, colors: [Color; 2], alpha: f32) -> Option<Instance> {
        let [color, second] = colors.map(|color| color.premultiplied(alpha));
        let (sharpness, kind) = (self.softness.recip(), kind.bits(self.style.blend));
        (color[3] > 0 || second[3] > 0).then_some(Instance { color, second, sharpness, kind, ..Instance::default() })
    }

    fn quad(&mut self, instance: Instance, area: Rect, transform: &Affine2) {
        self.batch.add(instance.over(area, transform).showing(area), None);
    }
}

/// The four pieces of `outer` that lie around `hole`.
fn strips(outer: Rect, hole: Rect) -> [Rect; 4] {
    let edge = hole.min() - outer.min();
    [
        Rect::new(outer.x, outer.y, outer.width, edge.y),
        Rect::new(outer.x, hole.max().y, outer.width, edge.y),
        Rect::new(outer.x, hole.y, edge.x, hole.height),
        Rect::new(hole.max().x, hole.y, edge.x, hole.height),
    ]
}

/// The points without immediate repeats, which have no direction between them.
fn distinct(points: &[Vec2], is_closed: bool) -> Vec<Vec2> {
    let mut points = points.to_vec();
    points.dedup();
    if is_closed && points.len() > 1 && points.first() == points.last() {
        points.pop();
    }
    points
}
