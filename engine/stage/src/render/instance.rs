//! Quads as the shader takes them, gathered into as few draws as textures and clips allow.

use std::ops::Range;

use bytemuck::{Pod, Zeroable};
use glam::{Affine2, Vec2};

use super::atlas::Page;
use crate::draw::rect::Rect;

/// Quads past this many in a frame are left out, which keeps their buffer within what every device allows.
const MAX_INSTANCES: usize = 2_000_000;
/// Beyond this many pixels from the window, floats are too coarse to draw with.
const FAR: f32 = 1e7;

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
    const ALL: [Self; 7] = [Self::Image, Self::Box, Self::Disc, Self::Segment, Self::Arc, Self::Wedge, Self::Flat];

    pub fn bits(self, additive: bool) -> u32 {
        self as u32 | u32::from(additive) << 3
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
    pub shape: [f32; 4],
    pub color: [u8; 4],
    /// The end of a shape's gradient, or an image's flash.
    pub second: [u8; 4],
    /// One over the distance in which an edge fades.
    pub sharpness: f32,
    pub kind: u32,
}

impl Instance {
    pub const ATTRIBUTES: [wgpu::VertexAttribute; 8] = wgpu::vertex_attr_array![
        0 => Float32x2, 1 => Float32x4, 2 => Float32x4, 3 => Float32x4, 4 => Unorm8x4, 5 => Unorm8x4, 6 => Float32,
        7 => Uint32,
    ];

    /// Lays the quad over a local area.
    pub fn over(self, area: Rect, transform: &Affine2) -> Self {
        let axes = [transform.x_axis * area.width, transform.y_axis * area.height];
        Self { origin: transform.transform_point2(area.min()).into(), axes: axes.map(Into::into), ..self }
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

pub struct Draw {
    pub instances: Range<u32>,
    /// In whole pixels.
    pub scissor: Rect,
    pub page: Page,
    /// The kind of all its quads, in a batch that keeps kinds apart.
    pub only: Option<Kind>,
}

#[derive(Default)]
pub struct Batch {
    pub instances: Vec<Instance>,
    pub draws: Vec<Draw>,
    /// What the quads that are added now are cut to, in whole pixels.
    pub clip: Rect,
    /// Whether to trade more draws for simpler shaders.
    pub parts_kinds: bool,
}

impl Batch {
    pub fn clear(&mut self) {
        self.instances.clear();
        self.draws.clear();
    }

    /// Whether any of an area of pixels would show. One that holds a NaN would not.
    pub fn shows(&self, area: Rect) -> bool {
        let (min, max) = (area.min(), area.max());
        min.cmplt(self.clip.max()).all() && max.cmpgt(self.clip.min()).all() && area.width + area.height < FAR
    }

    /// Adds a quad if it shows. A shape needs no page, and so joins any draw.
    pub fn add(&mut self, instance: Instance, page: Option<Page>) {
        if self.shows(instance.bounds()) {
            self.add_shown(instance, page);
        }
    }

    #[inline]
    pub fn add_shown(&mut self, instance: Instance, page: Option<Page>) {
        if self.instances.len() >= MAX_INSTANCES {
            return;
        }
        let index = self.instances.len() as u32;
        let only = self.parts_kinds.then(|| Kind::ALL[instance.kind as usize & 7]);
        self.instances.push(instance);
        match self.draws.last_mut() {
            Some(draw)
                if draw.scissor == self.clip && draw.only == only && page.is_none_or(|page| page == draw.page) =>
            {
                draw.instances.end += 1;
            }
            _ => self.draws.push(Draw {
                instances: index..index + 1,
                scissor: self.clip,
                only,
                page: page.unwrap_or_default(),
            }),
        }
    }
}
