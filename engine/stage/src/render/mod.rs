//! Draws recorded frames with wgpu.

mod atlas;
mod batch;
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
    batch::{Batch, Draw, Pass, Source},
    glyphs::Glyphs,
    gpu::Gpu,
    instance::Instance,
    pipeline::Pipelines,
    shapes::Painter,
    sprites::{Placing, Sprites},
    vision::Vision,
};
use crate::{
    draw::{
        color::Color,
        list::{Blend, DrawList, Figure, Surface},
        rect::Rect,
    },
    shader::PARAMS_BYTES,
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
    /// A texture of the frame's size for each depth of drawing off screen.
    offscreen: Vec<(wgpu::TextureView, wgpu::BindGroup)>,
    size: UVec2,
    /// The pixels to a window unit.
    unit: f32,
}

impl Renderer {
    pub fn new(gpu: Gpu, format: wgpu::TextureFormat) -> Self {
        let (pipelines, mut batch) = (Pipelines::new(&gpu, format), Batch::default());
        batch.parts_kinds = gpu.is_software;
        Self {
            instances: gpu.buffer(1 << 16, wgpu::BufferUsages::VERTEX),
            batch,
            atlas: Atlas::new(&gpu, pipelines.texture_layout.clone()),
            sprites: Sprites::default(),
            glyphs: Glyphs::default(),
            offscreen: Vec::new(),
            size: UVec2::ONE,
            unit: 1.0,
            pipelines,
            gpu,
        }
    }

    /// Starts a frame of `size` pixels. After `patience`, art makes do with pixels that it has at another size.
    pub fn begin(&mut self, size: UVec2, patience: Option<Duration>) {
        self.atlas.next_frame();
        self.glyphs.next_frame();
        self.batch.restart();
        self.sprites.patience = patience;
        if std::mem::replace(&mut self.size, size) != size {
            self.offscreen.clear();
        }
    }

    /// Adds a list over those before it, scaled to fit `viewport`.
    pub fn add(&mut self, list: &DrawList, viewport: Rect) {
        let root = fit(list, viewport);
        let frame = viewport.intersect(Rect::between(Vec2::ZERO, self.size.as_vec2()));
        if self.batch.instances.is_empty() {
            self.unit = root.x_axis.x;
        }
        self.batch.passes[0].clear = list.background.or(self.batch.passes[0].clear);
        let base = usize::from(list.screen_effect.is_some());
        let [red, green, blue, _] = list.background.unwrap_or(Color::BLACK).0;
        self.batch.open_to(base, Color([red, green, blue, 255]));
        for (scope, figure) in list.in_order() {
            self.batch.set_clip(scope.clip.map_or(frame, |clip| clip.transformed(&root).intersect(frame).snapped()));
            if let Figure::Surface(number) = figure {
                let surface = &list.surfaces[usize::from(*number) - 1];
                self.batch.open_to(base + usize::from(surface.depth), Color::CLEAR);
                self.lay_on(surface, surface.area.map_or(frame, |area| area.transformed(&root)), scope.alpha);
            } else if !self.batch.clip().is_empty() {
                self.batch.open_to(base + usize::from(list.depth_of(scope.surface)), Color::CLEAR);
                self.add_figure(list, figure, root * scope.transform, scope.alpha);
            }
        }
        if base > 0 {
            self.batch.set_clip(frame);
            self.lay_on(
                &Surface { depth: 0, area: None, blend: Blend::Normal, effect: list.screen_effect.clone() },
                frame,
                1.0,
            );
        }
    }

    /// Ends the innermost off-screen picture, and draws it onto the one around it. A shader covers all of `area`.
    fn lay_on(&mut self, surface: &Surface, area: Rect, alpha: f32) {
        let (source, drawn) = self.batch.close();
        let area =
            if surface.effect.is_some() { area } else { drawn.expand(1.0).intersect(self.batch.clip()) }.snapped();
        if !area.is_empty() && !self.batch.clip().is_empty() {
            let quad = Instance::image(area, Color::WHITE.premultiplied(alpha), surface.blend, false);
            self.batch.set_paint(surface.blend, surface.effect.as_ref());
            self.batch.add(quad.at(area), Some(source));
        }
    }

    fn add_figure(&mut self, list: &DrawList, figure: &Figure, transform: Affine2, alpha: f32) {
        let mut placing = Placing { batch: &mut self.batch, atlas: &mut self.atlas, transform, alpha };
        let painter = |batch, style| Painter::new(batch, transform, alpha, style);
        match figure {
            Figure::Shapes(shapes) => shapes::paint(placing.batch, transform, alpha, &list.shapes[shapes.clone()]),
            Figure::Line(points, style) => painter(placing.batch, style).line(&list.points[points.clone()]),
            Figure::Polygon(points, style) => painter(placing.batch, style).polygon(&list.points[points.clone()]),
            Figure::Sprites(sprites) => self.sprites.sprites(&mut placing, list, &list.sprites[sprites.clone()]),
            Figure::Veil { area, columns, values, color, effect } => {
                placing.batch.set_paint(Blend::Normal, effect.as_ref());
                sprites::veil(&mut placing, *area, *columns, values, *color);
            }
            Figure::Text(text) => {
                placing.batch.set_paint(Blend::Normal, None);
                self.glyphs.text(&mut placing, text);
            }
            Figure::Label(..) | Figure::Surface(_) => {}
        }
    }

    /// Equal for two frames that would look the same.
    pub fn fingerprint(&self) -> u64 {
        let (mut hasher, batch) = (FxHasher::default(), &self.batch);
        (bytemuck::cast_slice::<_, u8>(&batch.instances), self.size, &batch.passes, self.atlas.uploads)
            .hash(&mut hasher);
        for Draw { instances, scissor, source, paint, .. } in &batch.draws {
            (instances, scissor.min().as_uvec2(), scissor.max().as_uvec2(), source, paint).hash(&mut hasher);
        }
        for effect in &batch.effects {
            (effect.shader.hash, effect.params.map(f32::to_bits)).hash(&mut hasher);
        }
        hasher.finish()
    }

    /// Encodes the frame, and returns how many draws it takes.
    pub fn encode(&mut self, encoder: &mut wgpu::CommandEncoder, view: &wgpu::TextureView, vision: Vision) -> usize {
        self.upload(vision);
        let Self { batch, pipelines, offscreen, .. } = self;
        let ends = batch.passes.iter().skip(1).map(|next| next.first_draw).chain([batch.draws.len()]);
        for (&Pass { depth, clear, first_draw }, end) in batch.passes.iter().zip(ends) {
            // Colours are corrected once, as they reach the frame.
            let (view, vision) = if depth == 0 { (view, vision) } else { (&offscreen[depth - 1].0, Vision::Typical) };
            let mut pass = begin_pass(encoder, view, clear.map(|color| (color, depth == 0)), vision);
            pass.set_bind_group(0, &pipelines.globals_binding, &[]);
            pass.set_bind_group(2, &pipelines.params_binding, &[0]);
            pass.set_vertex_buffer(0, self.instances.slice(..));
            for Draw { instances, scissor, source, paint, only } in &batch.draws[first_draw..end] {
                let shader = paint.effect.map(|index| {
                    pass.set_bind_group(2, &pipelines.params_binding, &[(index * PARAMS_BYTES) as u32]);
                    &*batch.effects[index].shader
                });
                let texture = match *source {
                    Source::Page(page) => self.atlas.binding(page),
                    Source::Offscreen(depth) => Some(&offscreen[depth - 1].1),
                };
                pass.set_pipeline(pipelines.get(*only, vision != Vision::Typical, paint.blend, shader));
                pass.set_scissor_rect(scissor.x as u32, scissor.y as u32, scissor.width as u32, scissor.height as u32);
                pass.set_bind_group(1, texture, &[]);
                pass.draw(0..4, instances.clone());
            }
        }
        batch.draws.len()
    }

    fn upload(&mut self, vision: Vision) {
        let bytes: &[u8] = bytemuck::cast_slice(&self.batch.instances);
        if bytes.len() as u64 > self.instances.size() {
            self.instances = self.gpu.buffer(bytes.len().next_power_of_two() as u64, wgpu::BufferUsages::VERTEX);
        }
        self.gpu.queue.write_buffer(&self.instances, 0, bytes);
        self.pipelines.set_globals(self.size, self.unit, vision);
        self.pipelines.set_params(&self.batch.effects);
        while self.batch.passes.iter().any(|pass| pass.depth > self.offscreen.len()) {
            let usage = wgpu::TextureUsages::RENDER_ATTACHMENT | wgpu::TextureUsages::TEXTURE_BINDING;
            let view = self.gpu.texture(self.size, self.pipelines.format, usage).create_view(&Default::default());
            self.offscreen.push((view.clone(), self.gpu.bind(&self.pipelines.texture_layout, &view)));
        }
    }
}

/// `clear` is the colour to start from, if any, and whether to take it as opaque.
fn begin_pass<'a>(
    encoder: &'a mut wgpu::CommandEncoder,
    view: &wgpu::TextureView,
    clear: Option<(Color, bool)>,
    vision: Vision,
) -> wgpu::RenderPass<'a> {
    let load = clear.map_or(wgpu::LoadOp::Load, |(color, is_opaque)| {
        let [red, green, blue, alpha] = color.0.map(|channel| f32::from(channel) / 255.0);
        let [r, g, b] = (vision.correction() * Vec3::new(red, green, blue)).as_dvec3().to_array();
        wgpu::LoadOp::Clear(wgpu::Color { r, g, b, a: if is_opaque { 1.0 } else { alpha.into() } })
    });
    let ops = wgpu::Operations { load, store: wgpu::StoreOp::Store };
    let color_attachments =
        &[Some(wgpu::RenderPassColorAttachment { view, depth_slice: None, resolve_target: None, ops })];
    encoder.begin_render_pass(&wgpu::RenderPassDescriptor { color_attachments, ..Default::default() })
}
