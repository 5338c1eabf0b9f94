//! Quads as the shader takes them.

use bytemuck::{Pod, Zeroable};
use glam::{Affine2, Vec2};

use crate::draw::{list::Blend, rect::Rect};

/// These match the constants in shader.wgsl.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Kind {
    Image,
    Box,
    Disc,
    Segment,
    Arc,
    Wedge,
    /// The inside of a large rectangle, which has no edge to measure.
    Flat,
}

impl Kind {
    pub const ALL: [Self; 7] = [Self::Image, Self::Box, Self::Disc, Self::Segment, Self::Arc, Self::Wedge, Self::Flat];

    /// Adding light needs no other pipeline, only an alpha of 0, and so it is a bit of each quad.
    pub fn bits(self, blend: Blend) -> u32 {
        self as u32 | u32::from(blend == Blend::Add) << 3
    }
}

#[derive(Clone, Copy, Debug, Default, Pod, Zeroable)]
#[repr(C)]
pub struct Instance {
    /// One corner and the two edges from it, in pixels.
    pub origin: [f32; 2],
    pub axes: [[f32; 2]; 2],
    /// The texture's or shape's own coordinates at that corner and at the opposite one.
    pub area: [f32; 4],
    /// A shape's measures, or the bounds that an image's coordinates are kept within.
    pub shape: [f32; 4],
    pub color: [u8; 4],
    /// The end of a shape's gradient, or an image's flash.
    pub second: [u8; 4],
    /// One over the distance in which an edge fades. For an image, 1 picks the nearest texel and 0 mixes four.
    pub sharpness: f32,
    pub kind: u32,
}

impl Instance {
    pub const ATTRIBUTES: [wgpu::VertexAttribute; 8] = wgpu::vertex_attr_array![
        0 => Float32x2, 1 => Float32x4, 2 => Float32x4, 3 => Float32x4, 4 => Unorm8x4, 5 => Unorm8x4, 6 => Float32,
        7 => Uint32,
    ];

    /// Shows an area of a texture, in texels. No texel outside that area is read.
    pub fn image(texels: Rect, color: [u8; 4], blend: Blend, is_nearest: bool) -> Self {
        let first = (texels.min() - 0.01).ceil() + 0.5;
        let last = ((texels.max() + 0.01).floor() - 0.5).max(first);
        let (shape, sharpness) = ([first.x, first.y, last.x, last.y], f32::from(u8::from(is_nearest)));
        Self { shape, color, sharpness, kind: Kind::Image.bits(blend), ..Self::default() }.showing(texels)
    }

    /// Lays the quad over a local area.
    pub fn over(self, area: Rect, transform: &Affine2) -> Self {
        let axes = [transform.x_axis * area.width, transform.y_axis * area.height];
        Self { origin: transform.transform_point2(area.min()).into(), axes: axes.map(Into::into), ..self }
    }

    /// Lays the quad over an area of pixels.
    pub fn at(self, area: Rect) -> Self {
        Self { origin: [area.x, area.y], axes: [[area.width, 0.0], [0.0, area.height]], ..self }
    }

    /// Sets the coordinates that the fragment shader sees across the quad.
    pub fn showing(self, area: Rect) -> Self {
        Self { area: [area.x, area.y, area.x + area.width, area.y + area.height], ..self }
    }

    pub fn bounds(&self) -> Rect {
        let [across, down] = self.axes.map(Vec2::from);
        let min = Vec2::from(self.origin) + across.min(Vec2::ZERO) + down.min(Vec2::ZERO);
        Rect::between(min, min + across.abs() + down.abs())
    }
}
