//! Finding a device, and noticing when it is gone.

use std::sync::{
    Arc,
    atomic::{AtomicBool, Ordering},
};

use glam::UVec2;

/// The format of atlases and of pictures drawn off screen.
pub const FORMAT: wgpu::TextureFormat = wgpu::TextureFormat::Rgba8Unorm;

#[derive(Clone)]
pub struct Gpu {
    pub adapter: wgpu::Adapter,
    pub device: wgpu::Device,
    pub queue: wgpu::Queue,
    /// Whether it draws on the processor.
    pub is_software: bool,
    max_side: u32,
    lost: Arc<AtomicBool>,
}

impl Gpu {
    /// Tries the platform's own API and then OpenGL, or what `WGPU_BACKEND` names, first for a real GPU and then for a
    /// driver that draws in software. `attempt` gets the settings for each in turn, and whether software will do. If none
    /// works, the error lists what was tried.
    pub fn search<T>(
        mut attempt: impl FnMut(wgpu::InstanceDescriptor, bool) -> Result<T, String>,
    ) -> Result<T, String> {
        let native = wgpu::Backends::PRIMARY & wgpu::Instance::enabled_backend_features();
        let mut choices = wgpu::Backends::from_env().map_or(vec![native, wgpu::Backends::GL], |named| vec![named]);
        choices.retain(|backends| !backends.is_empty());
        let mut message = String::from("found no graphics device to draw with. Tried:");
        for takes_software in [false, true].into_iter().skip(usize::from(choices.len() == 1)) {
            for &backends in &choices {
                let settings = wgpu::InstanceDescriptor::new_without_display_handle_from_env();
                match attempt(wgpu::InstanceDescriptor { backends, ..settings }, takes_software) {
                    Ok(found) => return Ok(found),
                    Err(_) if !takes_software => {}
                    Err(error) => {
                        let names: Vec<&str> = backends.iter_names().map(|(name, _)| name).collect();
                        message += &format!("\n  {}: {error}", names.join(", "));
                    }
                }
            }
        }
        Err(message + "\nInstall a graphics driver. On Debian and Ubuntu, mesa-vulkan-drivers works with no GPU.")
    }

    pub fn open(
        instance: &wgpu::Instance,
        surface: Option<&wgpu::Surface>,
        takes_software: bool,
    ) -> Result<Self, String> {
        let options = wgpu::RequestAdapterOptions { compatible_surface: surface, ..Default::default() };
        let adapter = pollster::block_on(instance.request_adapter(&options)).map_err(|error| error.to_string())?;
        let is_software = adapter.get_info().device_type == wgpu::DeviceType::Cpu;
        if is_software && !takes_software {
            return Err("it draws in software".into());
        }
        let required_limits = wgpu::Limits::downlevel_webgl2_defaults().using_resolution(adapter.limits());
        let max_side = required_limits.max_texture_dimension_2d.min(8192);
        let memory_hints = wgpu::MemoryHints::MemoryUsage;
        let request =
            adapter.request_device(&wgpu::DeviceDescriptor { required_limits, memory_hints, ..Default::default() });
        let (device, queue) = pollster::block_on(request).map_err(|error| error.to_string())?;
        let gpu = Self { adapter, device, queue, is_software, max_side, lost: Arc::default() };
        gpu.watch();
        tracing::debug!("drawing with {}", gpu.adapter.get_info().name);
        Ok(gpu)
    }

    /// wgpu's own answer to an error is a panic. Ours is to treat the device as lost, so that it is replaced.
    fn watch(&self) {
        let lost = self.lost.clone();
        self.device.set_device_lost_callback(move |_, _| lost.store(true, Ordering::Relaxed));
        let lost = self.lost.clone();
        self.device.on_uncaptured_error(Arc::new(move |error| {
            if !lost.swap(true, Ordering::Relaxed) {
                tracing::warn!("the graphics device failed: {error}");
            }
        }));
    }

    pub fn is_lost(&self) -> bool {
        self.lost.load(Ordering::Relaxed)
    }

    /// The longest side that a texture or frame may have.
    pub fn max_side(&self) -> u32 {
        self.max_side
    }

    pub fn texture(&self, size: UVec2, format: wgpu::TextureFormat, usage: wgpu::TextureUsages) -> wgpu::Texture {
        self.device.create_texture(&wgpu::TextureDescriptor {
            label: None,
            size: wgpu::Extent3d { width: size.x, height: size.y, depth_or_array_layers: 1 },
            mip_level_count: 1,
            sample_count: 1,
            dimension: wgpu::TextureDimension::D2,
            format,
            usage,
            view_formats: &[],
        })
    }

    /// A group that holds one texture.
    pub fn bind(&self, layout: &wgpu::BindGroupLayout, view: &wgpu::TextureView) -> wgpu::BindGroup {
        let entries = &[wgpu::BindGroupEntry { binding: 0, resource: wgpu::BindingResource::TextureView(view) }];
        self.device.create_bind_group(&wgpu::BindGroupDescriptor { label: None, layout, entries })
    }

    pub fn buffer(&self, size: u64, usage: wgpu::BufferUsages) -> wgpu::Buffer {
        let usage = usage | wgpu::BufferUsages::COPY_DST;
        self.device.create_buffer(&wgpu::BufferDescriptor { label: None, size, usage, mapped_at_creation: false })
    }

    /// Waits until all that was submitted has been drawn.
    pub fn wait(&self) -> Result<(), String> {
        match self.device.poll(wgpu::PollType::wait_indefinitely()) {
            Ok(_) if self.is_lost() => Err("the graphics device failed".into()),
            Ok(_) => Ok(()),
            Err(error) => Err(error.to_string()),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_real_gpu_with_only_opengl_comes_before_a_software_driver() {
        let found = |is_gl_real: bool| {
            Gpu::search(|settings, takes_software| {
                let is_gl = settings.backends == wgpu::Backends::GL;
                if takes_software || (is_gl && is_gl_real) { Ok(is_gl) } else { Err(String::new()) }
            })
        };
        assert_eq!((found(true), found(false)), (Ok(true), Ok(false)));
    }
}
