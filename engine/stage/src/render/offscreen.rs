//! Drawing with no window.

use glam::{UVec2, Vec2};

use super::{
    Renderer,
    gpu::{FORMAT, Gpu},
    vision::Vision,
};
use crate::draw::{bitmap::Bitmap, list::DrawList, rect::Rect, text::Typesetter};

const USAGE: wgpu::TextureUsages = wgpu::TextureUsages::RENDER_ATTACHMENT.union(wgpu::TextureUsages::COPY_SRC);

pub struct Offscreen {
    renderer: Renderer,
    target: wgpu::Texture,
}

impl Offscreen {
    pub fn open() -> Result<Self, String> {
        let gpu = Gpu::search(|settings| Gpu::open(&wgpu::Instance::new(settings), None))?;
        Ok(Self { target: gpu.texture(UVec2::ONE, USAGE), renderer: Renderer::new(gpu, FORMAT) })
    }

    pub fn gpu(&self) -> &Gpu {
        &self.renderer.gpu
    }

    /// Hands a frame to the GPU without waiting for it, and returns how many draws it took.
    pub fn submit(
        &mut self,
        list: &DrawList,
        size: UVec2,
        vision: Vision,
        fonts: &mut Typesetter,
    ) -> Result<usize, String> {
        let max_side = self.gpu().max_side();
        if size.min_element() == 0 || size.max_element() > max_side {
            return Err(format!("a picture is 1 to {max_side} px a side, not {} x {}", size.x, size.y));
        }
        if (self.target.width(), self.target.height()) != size.into() {
            self.target = self.gpu().texture(size, USAGE);
        }
        self.renderer.begin(size, None);
        self.renderer.add(list, Rect::between(Vec2::ZERO, size.as_vec2()), fonts);
        let mut encoder = self.gpu().device.create_command_encoder(&Default::default());
        let draws = self.renderer.encode(&mut encoder, &self.target.create_view(&Default::default()), vision);
        self.gpu().queue.submit([encoder.finish()]);
        Ok(draws)
    }

    /// Waits for the frame last submitted, and returns its pixels.
    pub fn read(&self) -> Result<Bitmap, String> {
        let (gpu, width, height) = (self.gpu(), self.target.width(), self.target.height());
        let stride = (width * 4).next_multiple_of(wgpu::COPY_BYTES_PER_ROW_ALIGNMENT);
        let buffer = gpu.buffer(u64::from(stride) * u64::from(height), wgpu::BufferUsages::MAP_READ);
        let layout = wgpu::TexelCopyBufferLayout { offset: 0, bytes_per_row: Some(stride), rows_per_image: None };
        let mut encoder = gpu.device.create_command_encoder(&Default::default());
        let destination = wgpu::TexelCopyBufferInfo { buffer: &buffer, layout };
        encoder.copy_texture_to_buffer(self.target.as_image_copy(), destination, self.target.size());
        gpu.queue.submit([encoder.finish()]);
        buffer.map_async(wgpu::MapMode::Read, .., |_| {});
        gpu.wait()?;
        let bytes = buffer.get_mapped_range(..).map_err(|error| error.to_string())?;
        let rows = bytes.chunks(stride as usize).map(|row| bytemuck::cast_slice(&row[..width as usize * 4]));
        Ok(Bitmap { width, height, pixels: rows.collect::<Vec<&[[u8; 4]]>>().concat() })
    }
}
