//! Drawing with no window.

use glam::{UVec2, Vec2};

use super::{
    Renderer,
    gpu::{FORMAT, Gpu},
    vision::Vision,
};
use crate::draw::{bitmap::Bitmap, list::DrawList, rect::Rect};

const USAGE: wgpu::TextureUsages = wgpu::TextureUsages::RENDER_ATTACHMENT.union(wgpu::TextureUsages::COPY_SRC);

pub struct Offscreen {
    renderer: Renderer,
    target: wgpu::Texture,
}

impl Offscreen {
    pub fn open() -> Result<Self, String> {
        let gpu =
            Gpu::search(|settings, takes_software| Gpu::open(&wgpu::Instance::new(settings), None, takes_software))?;
        Ok(Self { target: gpu.texture(UVec2::ONE, FORMAT, USAGE), renderer: Renderer::new(gpu, FORMAT) })
    }

    pub fn gpu(&self) -> &Gpu {
        &self.renderer.gpu
    }

    /// Hands a frame to the GPU without waiting for it, and returns how many draws it took.
    pub fn submit(&mut self, list: &DrawList, size: UVec2, vision: Vision) -> Result<usize, String> {
        let max_side = self.gpu().max_side();
        if size.min_element() == 0 || size.max_element() > max_side {
            return Err(format!("a picture is 1 to {max_side} px a side, not {} x {}", size.x, size.y));
        }
        if (self.target.width(), self.target.height()) != size.into() {
            self.target = self.gpu().texture(size, FORMAT, USAGE);
        }
        self.renderer.begin(size, None);
        self.renderer.add(list, Rect::between(Vec2::ZERO, size.as_vec2()));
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

#[cfg(test)]
mod tests {
    use std::rc::Rc;

    use super::*;
    use crate::{
        Stage,
        draw::{
            art::Art,
            canvas::Canvas,
            color::Color,
            fonts::Fonts,
            list::{Figure, Outline, Sprite, Style, TextStyle},
            palette::Palette,
        },
    };

    const RED: Color = Color::hex(0xff0000ff);

    /// A square of art that no other `shade` shares pixels with.
    fn square(canvas: &mut Canvas, shade: u8, at: Vec2, side: f32) {
        let svg = "<svg xmlns='http://www.w3.org/2000/svg' viewBox='0 0 9 9'><path d='M0 0H9V9H0z' fill='#f00'/></svg>";
        let palette = Some(Rc::new(Palette::new(&[(RED, Color([0, shade, 0, 255]))])));
        let sprite = Sprite { width: Some(side), anchor: Vec2::ZERO, palette, ..Sprite::default() };
        let (art, look) = (Rc::new(Art::svg(1, svg.as_bytes().into(), &Fonts::new(&[], &[]))), canvas.add_look(sprite));
        canvas.add_sprite(&art, at, look);
    }

    #[test]
    fn art_that_overflows_the_atlas_is_all_drawn_frame_after_frame() {
        let stage = Stage::headless((1280, 720), None);
        for first in [0, 100] {
            stage.begin_frame(0.0);
            // Each leaves a strip of itself showing at the window's foot.
            (0..60).for_each(|n| {
                square(&mut stage.shared.canvas.borrow_mut(), first + n, Vec2::new(n.into(), 715.0), 650.0)
            });
            let picture = stage.picture().unwrap();
            assert!((0..60).all(|n| picture.at(n.into(), 718) == [0, first + n, 0, 255]));
        }
    }

    #[test]
    fn a_lost_device_is_replaced() {
        let stage = Stage::headless((1280, 720), None);
        square(&mut stage.shared.canvas.borrow_mut(), 200, Vec2::ZERO, 50.0);
        let lose = |target: &Offscreen| {
            target.gpu().device.destroy();
            target.read()
        };
        assert!(stage.submit(lose).is_err());
        assert_eq!(stage.picture().unwrap().at(9, 9), [0, 200, 0, 255]);
    }

    #[test]
    fn the_shader_for_all_kinds_draws_the_same_in_one_draw() {
        let stage = Stage::headless((1280, 720), None);
        let canvas = &mut *stage.shared.canvas.borrow_mut();
        let style = Style { fill: Some(RED), stroke: Some(Color::WHITE), radius: 9.0, alpha: 0.5, ..Style::default() };
        canvas.list.points.extend([Vec2::ZERO, Vec2::new(90.0, 9.0), Vec2::new(9.0, 90.0)]);
        canvas.add_shape(Outline::Rect(Rect::new(5.0, 5.0, 200.0, 200.0)), style);
        square(canvas, 9, Vec2::ZERO, 30.0);
        canvas.add(Figure::Polygon(0..3, style));
        canvas.text(&stage.built_in_fonts(), b"text", Vec2::ONE, TextStyle::default());
        canvas.add_shape(Outline::Circle { center: Vec2::ZERO, radius: 50.0 }, style);
        canvas.add_shape(Outline::Arc { center: Vec2::splat(99.0), radius: 50.0, from: 1.0, to: 3.0 }, style);
        let mut target = Offscreen::open().unwrap();
        let [(_, parted), (draws, joined)] = [true, false].map(|parts_kinds| {
            target.renderer.batch.parts_kinds = parts_kinds;
            let draws = target.submit(&canvas.list, UVec2::new(1280, 720), Vision::Typical);
            (draws.unwrap(), target.read().unwrap())
        });
        assert_eq!(draws, 1);
        assert!(
            parted.pixels.as_flattened().iter().zip(joined.pixels.as_flattened()).all(|(a, b)| a.abs_diff(*b) <= 1)
        );
    }
}
