//! The shaders' variants, and what is bound to them.

use std::rc::Rc;

use glam::UVec2;
use rustc_hash::FxHashMap;

use super::{
    gpu::Gpu,
    instance::{Instance, Kind},
    vision::Vision,
};
use crate::{
    draw::list::Blend,
    shader::{Effect, PARAMS_BYTES, Shader},
};

/// Every edit of a shader makes new pipelines, so past this many all are forgotten.
const MAX_PIPELINES: usize = 512;

/// What tells two pipelines apart.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct Variant {
    /// The one kind of quad that it draws, if it is specialised.
    only: Option<Kind>,
    corrects: bool,
    blend: Blend,
    shader: Option<u64>,
}

pub struct Pipelines {
    gpu: Gpu,
    pub format: wgpu::TextureFormat,
    module: wgpu::ShaderModule,
    layout: wgpu::PipelineLayout,
    pub texture_layout: wgpu::BindGroupLayout,
    pub globals_binding: wgpu::BindGroup,
    globals: wgpu::Buffer,
    params_layout: wgpu::BindGroupLayout,
    /// Holds the parameters of each of the frame's effects, one after another.
    pub params_binding: wgpu::BindGroup,
    params: wgpu::Buffer,
    compiled: FxHashMap<Variant, wgpu::RenderPipeline>,
}

impl Pipelines {
    pub fn new(gpu: &Gpu, format: wgpu::TextureFormat) -> Self {
        let device = &gpu.device;
        let [globals_layout, texture_layout, params_layout] = layouts(device);
        let bind_group_layouts = &[Some(&globals_layout), Some(&texture_layout), Some(&params_layout)];
        let layout =
            device.create_pipeline_layout(&wgpu::PipelineLayoutDescriptor { bind_group_layouts, ..Default::default() });
        let globals = gpu.buffer(64, wgpu::BufferUsages::UNIFORM);
        let linear = wgpu::FilterMode::Linear;
        let sampler = device.create_sampler(&wgpu::SamplerDescriptor {
            mag_filter: linear,
            min_filter: linear,
            ..Default::default()
        });
        let entries = &[
            wgpu::BindGroupEntry { binding: 0, resource: globals.as_entire_binding() },
            wgpu::BindGroupEntry { binding: 1, resource: wgpu::BindingResource::Sampler(&sampler) },
        ];
        let globals_binding =
            device.create_bind_group(&wgpu::BindGroupDescriptor { label: None, layout: &globals_layout, entries });
        let module = device.create_shader_module(wgpu::include_wgsl!("shader.wgsl"));
        let ((params, params_binding), compiled) = (room_for_params(gpu, &params_layout, 1), FxHashMap::default());
        let gpu = gpu.clone();
        Self {
            gpu,
            format,
            module,
            layout,
            texture_layout,
            globals_binding,
            globals,
            params_layout,
            params_binding,
            params,
            compiled,
        }
    }

    /// `unit` is the pixels to a window unit.
    pub fn set_globals(&self, size: UVec2, unit: f32, vision: Vision) {
        let view = [2.0 / size.x as f32, -2.0 / size.y as f32, unit.recip(), 0.0];
        let [red, green, blue] = vision.correction().to_cols_array_2d().map(|[x, y, z]| [x, y, z, 0.0]);
        self.gpu.queue.write_buffer(&self.globals, 0, bytemuck::cast_slice(&[view, red, green, blue]));
    }

    pub fn set_params(&mut self, effects: &[Rc<Effect>]) {
        if (effects.len() * PARAMS_BYTES) as u64 > self.params.size() {
            (self.params, self.params_binding) =
                room_for_params(&self.gpu, &self.params_layout, effects.len().next_power_of_two());
        }
        let floats: Vec<f32> = effects.iter().flat_map(|effect| effect.params).collect();
        if !floats.is_empty() {
            self.gpu.queue.write_buffer(&self.params, 0, bytemuck::cast_slice(&floats));
        }
    }

    /// The pipeline for one kind of quad, or for all.
    pub fn get(
        &mut self,
        only: Option<Kind>,
        corrects: bool,
        blend: Blend,
        shader: Option<&Shader>,
    ) -> &wgpu::RenderPipeline {
        let variant = Variant { only, corrects, blend, shader: shader.map(|shader| shader.hash) };
        if !self.compiled.contains_key(&variant) {
            if self.compiled.len() >= MAX_PIPELINES {
                self.compiled.clear();
            }
            self.compiled.insert(variant, self.compile(variant, shader));
        }
        &self.compiled[&variant]
    }

    fn compile(&self, Variant { only, corrects, blend, .. }: Variant, shader: Option<&Shader>) -> wgpu::RenderPipeline {
        let device = &self.gpu.device;
        let ours = [("ONLY", only.map_or(-1.0, |kind| f64::from(kind as u8))), ("CORRECTS", f64::from(corrects))];
        let theirs = [("TRELLIS_CORRECTS", f64::from(corrects))];
        let options = |constants| wgpu::PipelineCompilationOptions { constants, ..Default::default() };
        let buffers = &[Some(wgpu::VertexBufferLayout {
            array_stride: size_of::<Instance>() as u64,
            step_mode: wgpu::VertexStepMode::Instance,
            attributes: &Instance::ATTRIBUTES,
        })];
        let own = shader.map(|shader| {
            let source = wgpu::ShaderSource::Wgsl(shader.source.as_str().into());
            device.create_shader_module(wgpu::ShaderModuleDescriptor { label: None, source })
        });
        let (module, constants) = own.as_ref().map_or((&self.module, &ours[..]), |own| (own, &theirs[..]));
        let blend = Some(blending(blend));
        let targets =
            &[Some(wgpu::ColorTargetState { format: self.format, blend, write_mask: wgpu::ColorWrites::ALL })];
        device.create_render_pipeline(&wgpu::RenderPipelineDescriptor {
            label: None,
            layout: Some(&self.layout),
            vertex: wgpu::VertexState {
                module: &self.module,
                entry_point: None,
                compilation_options: options(&ours),
                buffers,
            },
            primitive: wgpu::PrimitiveState { topology: wgpu::PrimitiveTopology::TriangleStrip, ..Default::default() },
            depth_stencil: None,
            multisample: Default::default(),
            fragment: Some(wgpu::FragmentState {
                module,
                entry_point: None,
                compilation_options: options(constants),
                targets,
            }),
            multiview_mask: None,
            cache: None,
        })
    }
}

fn blending(blend: Blend) -> wgpu::BlendState {
    use wgpu::BlendFactor::{Dst, One, OneMinusSrc, OneMinusSrcAlpha, Zero};
    let factors = |src_factor, dst_factor| wgpu::BlendComponent { src_factor, dst_factor, ..Default::default() };
    match blend {
        Blend::Normal | Blend::Add => wgpu::BlendState::PREMULTIPLIED_ALPHA_BLENDING,
        Blend::Multiply => wgpu::BlendState { color: factors(Dst, OneMinusSrcAlpha), alpha: factors(Zero, One) },
        Blend::Screen => wgpu::BlendState { color: factors(One, OneMinusSrc), alpha: wgpu::BlendComponent::OVER },
    }
}

fn room_for_params(gpu: &Gpu, layout: &wgpu::BindGroupLayout, effects: usize) -> (wgpu::Buffer, wgpu::BindGroup) {
    let buffer = gpu.buffer((effects * PARAMS_BYTES) as u64, wgpu::BufferUsages::UNIFORM);
    let one = wgpu::BufferBinding { buffer: &buffer, offset: 0, size: wgpu::BufferSize::new(PARAMS_BYTES as u64) };
    let entries = &[wgpu::BindGroupEntry { binding: 0, resource: wgpu::BindingResource::Buffer(one) }];
    let binding = gpu.device.create_bind_group(&wgpu::BindGroupDescriptor { label: None, layout, entries });
    (buffer, binding)
}

/// The layouts of the shaders' three groups.
fn layouts(device: &wgpu::Device) -> [wgpu::BindGroupLayout; 3] {
    use wgpu::{BindingType, ShaderStages};
    let entry = |binding, visibility, ty| wgpu::BindGroupLayoutEntry { binding, visibility, ty, count: None };
    let uniform =
        |has_dynamic_offset| BindingType::Buffer { ty: Default::default(), has_dynamic_offset, min_binding_size: None };
    let sampler = BindingType::Sampler(wgpu::SamplerBindingType::Filtering);
    let texture = BindingType::Texture {
        sample_type: Default::default(),
        view_dimension: Default::default(),
        multisampled: false,
    };
    let globals = [entry(0, ShaderStages::VERTEX_FRAGMENT, uniform(false)), entry(1, ShaderStages::FRAGMENT, sampler)];
    [&globals[..], &[entry(0, ShaderStages::FRAGMENT, texture)], &[entry(0, ShaderStages::FRAGMENT, uniform(true))]]
        .map(|entries| device.create_bind_group_layout(&wgpu::BindGroupLayoutDescriptor { label: None, entries }))
}
