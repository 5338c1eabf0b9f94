//! A window's surface and the device that draws on it.

use std::sync::Arc;

use glam::UVec2;
use wgpu::CurrentSurfaceTexture;
use winit::{event_loop::OwnedDisplayHandle, window::Window};

use crate::render::{Renderer, gpu::Gpu};

pub struct Screen {
    pub renderer: Renderer,
    surface: wgpu::Surface<'static>,
    settings: wgpu::SurfaceConfiguration,
    is_configured: bool,
    pub is_lost: bool,
}

impl Screen {
    pub fn open(window: &Arc<Window>, display: &OwnedDisplayHandle) -> Result<Self, String> {
        Gpu::search(|settings, takes_software| {
            let instance = wgpu::Instance::new(settings.with_display_handle(Box::new(display.clone())));
            let surface = instance.create_surface(window.clone()).inspect_err(|error| tracing::debug!("{error}"));
            let surface = surface.map_err(|_| "it has no driver that can draw in this window")?;
            let gpu = Gpu::open(&instance, Some(&surface), takes_software)?;
            let mut settings = surface.get_default_config(&gpu.adapter, 1, 1).ok_or("it cannot draw in this window")?;
            // Colours are blended as they are written, in sRGB, as SVG and browsers do.
            let plain = [wgpu::TextureFormat::Bgra8Unorm, wgpu::TextureFormat::Rgba8Unorm];
            let formats = surface.get_capabilities(&gpu.adapter).formats;
            settings.format = formats.into_iter().find(|format| plain.contains(format)).unwrap_or(settings.format);
            Ok(Self {
                renderer: Renderer::new(gpu, settings.format),
                surface,
                settings,
                is_configured: false,
                is_lost: false,
            })
        })
    }

    /// Whether it must be replaced.
    pub fn is_lost(&self) -> bool {
        self.is_lost || self.renderer.gpu.is_lost()
    }

    /// The texture to draw the next frame on, or none if this frame cannot be shown.
    pub fn acquire(&mut self, size: UVec2, vsync: bool) -> Option<wgpu::SurfaceTexture> {
        let mode = if vsync { wgpu::PresentMode::AutoVsync } else { wgpu::PresentMode::AutoNoVsync };
        let settings = &mut self.settings;
        if !self.is_configured || (settings.width, settings.height, settings.present_mode) != (size.x, size.y, mode) {
            (settings.width, settings.height, settings.present_mode) = (size.x, size.y, mode);
            self.surface.configure(&self.renderer.gpu.device, settings);
            self.is_configured = true;
        }
        if self.is_lost() {
            return None;
        }
        match self.surface.get_current_texture() {
            CurrentSurfaceTexture::Success(texture) => return Some(texture),
            CurrentSurfaceTexture::Suboptimal(texture) => {
                self.is_configured = false;
                return Some(texture);
            }
            CurrentSurfaceTexture::Outdated => self.is_configured = false,
            CurrentSurfaceTexture::Lost | CurrentSurfaceTexture::Validation => self.is_lost = true,
            CurrentSurfaceTexture::Timeout | CurrentSurfaceTexture::Occluded => {}
        }
        None
    }
}
