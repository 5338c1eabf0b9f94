//! The shader's variants, and what is bound to them.

use glam::UVec2;
use rustc_hash::FxHashMap;

use super::{
    gpu::Gpu,
    instance::{Instance, Kind},
    vision::Vision,
};

pub struct Pipelines {
    gpu: Gpu,
    format: wgpu::TextureFormat,
    module: wgpu::ShaderModule,
    layout: wgpu::PipelineLayout,
    pub texture_layout: wgpu::BindGroupLayout,
    pub binding: wgpu::BindGroup,
    globals: wgpu::Buffer,
    /// By the one kind that each draws, if it is specialised, and whether it corrects colours.
    compiled: FxHashMap<(Option<Kind>, bool), wgpu::RenderPipeline>,
}

impl Pipelines {
    pub fn new(gpu: &Gpu, format: wgpu::TextureFormat) -> Self {
        let device = &gpu.device;
        let [globals_layout, texture_layout] = layouts(device);
        let bind_group_layouts = &[Some(&globals_layout), Some(&texture_layout)];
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
        let binding =
            device.create_bind_group(&wgpu::BindGroupDescriptor { label: None, layout: &globals_layout, entries });
        let module = device.create_shader_module(wgpu::include_wgsl!("shader.wgsl"));
        Self {
            gpu: gpu.clone(),
            format,
            module,
            layout,
            texture_layout,
            binding,
            globals,
            compiled: FxHashMap::default(),
        }
    }

    pub fn set_globals(&self, size: UVec2, vision: Vision) {
        let view = [2.0 / size.x as f32, -2.0 / size.y as f32, 0.0, 0.0];
        let [red, green, blue] = vision.correction().to_cols_array_2d().map(|[x, y, z]| [x, y, z, 0.0]);
        self.gpu.queue.write_buffer(&self.globals, 0, bytemuck::cast_slice(&[view, red, green, blue]));
    }

    /// The pipeline for one kind of quad, or for all.
    pub fn get(&mut self, only: Option<Kind>, vision: Vision) -> &wgpu::RenderPipeline {
        let key = (only, vision != Vision::Typical);
        if !self.compiled.contains_key(&key) {
            self.compiled.insert(key, self.compile(key));
        }
        &self.compiled[&key]
    }

    fn compile(&self, (only, corrects): (Option<Kind>, bool)) -> wgpu::RenderPipeline {
        let constants = &[("ONLY", only.map_or(-1.0, |kind| f64::from(kind as u8))), ("CORRECTS", f64::from(corrects))];
        let options = || wgpu::PipelineCompilationOptions { constants, ..Default::default() };
        let buffers = &[Some(wgpu::VertexBufferLayout {
            array_stride: size_of::<Instance>() as u64,
            step_mode: wgpu::VertexStepMode::Instance,
            attributes: &Instance::ATTRIBUTES,
        })];
        let (module, blend) = (&self.module, Some(wgpu::BlendState::PREMULTIPLIED_ALPHA_BLENDING));
        let targets =
            &[Some(wgpu::ColorTargetState { format: self.format, blend, write_mask: wgpu::ColorWrites::ALL })];
        self.gpu.device.create_render_pipeline(&wgpu::RenderPipelineDescriptor {
            label: None,
            layout: Some(&self.layout),
            vertex: wgpu::VertexState { module, entry_point: None, compilation_options: options(), buffers },
            primitive: wgpu::PrimitiveState { topology: wgpu::PrimitiveTopology::TriangleStrip, ..Default::default() },
            depth_stencil: None,
            multisample: Default::default(),
            fragment: Some(wgpu::FragmentState { module, entry_point: None, compilation_options: options(), targets }),
            multiview_mask: None,
            cache: None,
        })
    }
}

/// The layouts of the shader's two groups.
fn layouts(device: &wgpu::Device) -> [wgpu::BindGroupLayout; 2] {
    use wgpu::{BindingType, ShaderStages};
    let entry = |binding, visibility, ty| wgpu::BindGroupLayoutEntry { binding, visibility, ty, count: None };
    let uniform = BindingType::Buffer { ty: Default::default(), has_dynamic_offset: false, min_binding_size: None };
    let sampler = BindingType::Sampler(wgpu::SamplerBindingType::Filtering);
    let texture = BindingType::Texture {
        sample_type: Default::default(),
        view_dimension: Default::default(),
        multisampled: false,
    };
    let globals = [entry(0, ShaderStages::VERTEX_FRAGMENT, uniform), entry(1, ShaderStages::FRAGMENT, sampler)];
    [&globals[..], &[entry(0, ShaderStages::FRAGMENT, texture)]]
        .map(|entries| device.create_bind_group_layout(&wgpu::BindGroupLayoutDescriptor { label: None, entries }))
}
