//! Draws recorded frames with wgpu.

mod atlas;
mod glyphs;
pub mod gpu;
mod instance;
pub mod offscreen;
mod pipeline;
mod shapes;
mod sprites;
pub mod vision;

use std::{
    hash::{Hash, Hasher},
    time::Duration,
};

use glam::{Affine2, UVec2, Vec2, Vec3};
use rustc_hash::FxHasher;

use self::{
    atlas::Atlas,
    glyphs::Glyphs,
    gpu::Gpu,
    instance::{Batch, Draw},
    pipeline::Pipelines,
    shapes::Painter,
    sprites::{Placing, Sprites},
    vision::Vision,
};
use crate::draw::{
    color::Color,
    list::{DrawList, Figure},
    rect::Rect,
    text::Typesetter,
};

/// Maps a list's logical units into a viewport's pixels.
pub fn fit(list: &DrawList, viewport: Rect) -> Affine2 {
    let scale = (viewport.size() / list.size).min_element();
    Affine2::from_scale_angle_translation(Vec2::splat(scale), 0.0, viewport.min())
}

/// A frame is `begin`, then `add` for each list, then `encode`.
pub struct Renderer {
    pub gpu: Gpu,
    pipelines: Pipelines,
    instances: wgpu::Buffer,
    batch: Batch,
    atlas: Atlas,
    sprites: Sprites,
    glyphs: Glyphs,
    size: UVec2,
    background: Color,
}

impl Renderer {
    pub fn new(gpu: Gpu, format: wgpu::TextureFormat) -> Self {
        let pipelines = Pipelines::new(&gpu, format);
        Self {
            instances: gpu.buffer(1 << 16, wgpu::BufferUsages::VERTEX),
            batch: Batch { parts_kinds: gpu.is_software, ..Batch::default() },
            atlas: Atlas::new(&gpu, pipelines.texture_layout.clone()),
            sprites: Sprites::default(),
            glyphs: Glyphs::default(),
            size: UVec2::ONE,
            background: Color::BLACK,
            pipelines,
            gpu,
        }
    }

    /// Starts a frame of `size` pixels. After `patience`, art makes do with pixels that it has at another size.
    pub fn begin(&mut self, size: UVec2, patience: Option<Duration>) {
        self.atlas.next_frame();
        self.batch.clear();
        self.sprites.patience = patience;
        self.size = size;
        self.background = Color::BLACK;
    }

    /// Adds a list over those before it, scaled to fit `viewport`.
    pub fn add(&mut self, list: &DrawList, viewport: Rect, typesetter: &mut Typesetter) {
        let root = fit(list, viewport);
        let frame = viewport.intersect(Rect::between(Vec2::ZERO, self.size.as_vec2()));
        self.background = list.background.unwrap_or(self.background);
        for (scope, figure) in list.in_order() {
            let clip = scope.clip.map_or(frame, |clip| clip.transformed(&root).intersect(frame));
            self.batch.clip = Rect::between(clip.min().round(), clip.max().round());
            if !self.batch.clip.is_empty() {
                self.add_figure(list, figure, root * scope.transform, scope.alpha, typesetter);
            }
        }
    }

    fn add_figure(&mut self, list: &DrawList, figure: &Figure, transform: Affine2, alpha: f32, fonts: &mut Typesetter) {
        let mut placing = Placing { batch: &mut self.batch, atlas: &mut self.atlas, transform, alpha };
        let painter = |batch, style| Painter::new(batch, transform, alpha, style);
        match figure {
            Figure::Rect(area, style) => painter(placing.batch, style).rect(*area),
            Figure::Circle { center, radius, style } => painter(placing.batch, style).circle(*center, *radius),
            Figure::Arc { center, radius, from, to, style } => {
                painter(placing.batch, style).arc(*center, *radius, *from, *to);
            }
            Figure::Line(points, style) => painter(placing.batch, style).line(&list.points[points.clone()]),
            Figure::Polygon(points, style) => painter(placing.batch, style).polygon(&list.points[points.clone()]),
            Figure::Sprite { art, at, sprite } => self.sprites.sprite(&mut placing, art, *at, sprite),
            Figure::Bodies { bodies, arts, sprite } => {
                self.sprites.bodies(&mut placing, &list.bodies[bodies.clone()], arts, sprite);
            }
            Figure::Veil { area, columns, values, color } => {
                sprites::veil(&mut placing, *area, *columns, values, *color)
            }
            Figure::Text(text) => self.glyphs.text(&mut placing, fonts, text),
            Figure::Label(..) => {}
        }
    }

    /// Equal for two frames that would look the same.
    pub fn fingerprint(&self) -> u64 {
        let mut hasher = FxHasher::default();
        (bytemuck::cast_slice::<_, u8>(&self.batch.instances), self.size, self.background, self.atlas.uploads)
            .hash(&mut hasher);
        for Draw { instances, scissor, page, .. } in &self.batch.draws {
            (instances, scissor.min().as_uvec2(), scissor.max().as_uvec2(), page).hash(&mut hasher);
        }
        hasher.finish()
    }

    /// Encodes the frame, and returns how many draws it takes.
    pub fn encode(&mut self, encoder: &mut wgpu::CommandEncoder, view: &wgpu::TextureView, vision: Vision) -> usize {
        self.upload(vision);
        let [red, green, blue, _] = self.background.0.map(|channel| f32::from(channel) / 255.0);
        let [r, g, b] = (vision.correction() * Vec3::new(red, green, blue)).as_dvec3().to_array();
        let ops = wgpu::Operations {
            load: wgpu::LoadOp::Clear(wgpu::Color { r, g, b, a: 1.0 }),
            store: wgpu::StoreOp::Store,
        };
        let color_attachments =
            &[Some(wgpu::RenderPassColorAttachment { view, depth_slice: None, resolve_target: None, ops })];
        let mut pass =
            encoder.begin_render_pass(&wgpu::RenderPassDescriptor { color_attachments, ..Default::default() });

        pass.set_bind_group(0, &self.pipelines.binding, &[]);
        pass.set_vertex_buffer(0, self.instances.slice(..));
        for draw in &self.batch.draws {
            let Rect { x, y, width, height } = draw.scissor;
            pass.set_pipeline(self.pipelines.get(draw.only, vision));
            pass.set_scissor_rect(x as u32, y as u32, width as u32, height as u32);
            pass.set_bind_group(1, self.atlas.binding(draw.page), &[]);
            pass.draw(0..4, draw.instances.clone());
        }
        self.batch.draws.len()
    }

    fn upload(&mut self, vision: Vision) {
        let bytes: &[u8] = bytemuck::cast_slice(&self.batch.instances);
        if bytes.len() as u64 > self.instances.size() {
            self.instances = self.gpu.buffer(bytes.len().next_power_of_two() as u64, wgpu::BufferUsages::VERTEX);
        }
        self.gpu.queue.write_buffer(&self.instances, 0, bytes);
        self.pipelines.set_globals(self.size, vision);
    }
}
