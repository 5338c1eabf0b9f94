//! Pixels in memory, and the files that hold them.

use std::io::Cursor;

use image::{DynamicImage, ImageDecoder, ImageReader};

use super::rect::Rect;

/// The longest side that an image may have.
pub const MAX_SIDE: u32 = 8192;

/// An image in memory.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Bitmap {
    /// Pixels across.
    pub width: u32,
    /// Pixels down.
    pub height: u32,
    /// Premultiplied red, green, blue and alpha, row by row.
    pub pixels: Vec<[u8; 4]>,
}

impl Bitmap {
    pub(crate) fn from_fn(width: u32, height: u32, pixel: impl Fn(u32, u32) -> [u8; 4]) -> Self {
        let mut pixels = Vec::with_capacity(width as usize * height as usize);
        for y in 0..height {
            pixels.extend((0..width).map(|x| pixel(x, y)));
        }
        Self { width, height, pixels }
    }

    /// Decodes a PNG, JPEG, WebP or GIF, whatever its file is called. Of an animation it takes the first frame.
    pub(crate) fn decode(bytes: &[u8]) -> Result<Self, String> {
        let unreadable = |error| format!("this is not a PNG, JPEG, WebP or GIF that can be read: {error}");
        let format = image::guess_format(bytes).map_err(unreadable)?;
        let mut decoder = ImageReader::with_format(Cursor::new(bytes), format).into_decoder().map_err(unreadable)?;
        let (width, height) = decoder.dimensions();
        if width.max(height) > MAX_SIDE {
            return Err(format!("this image is {width} x {height}, and the limit is {MAX_SIDE} px a side"));
        }
        let orientation = decoder.orientation().map_err(unreadable)?;
        let mut image = DynamicImage::from_decoder(decoder).map_err(unreadable)?;
        image.apply_orientation(orientation);
        let image = image.into_rgba8();
        let pixels = image.pixels().map(|pixel| premultiply(pixel.0)).collect();
        Ok(Self { width: image.width(), height: image.height(), pixels })
    }

    /// Encodes an opaque image.
    pub(crate) fn to_png(&self) -> Result<Vec<u8>, png::EncodingError> {
        let mut bytes = Vec::new();
        let mut encoder = png::Encoder::new(&mut bytes, self.width, self.height);
        encoder.set_color(png::ColorType::Rgb);
        let samples: Vec<u8> = self.pixels.iter().flat_map(|&[red, green, blue, _]| [red, green, blue]).collect();
        let mut writer = encoder.write_header()?;
        writer.write_image_data(&samples)?;
        writer.finish()?;
        Ok(bytes)
    }

    /// The bytes with alpha not multiplied in.
    pub(crate) fn to_straight_rgba(&self) -> Vec<u8> {
        let straighten = |&[red, green, blue, alpha]: &[u8; 4]| {
            let [red, green, blue] =
                [red, green, blue].map(|channel| (u16::from(channel) * 255 / u16::from(alpha.max(1))) as u8);
            [red, green, blue, alpha]
        };
        self.pixels.iter().flat_map(straighten).collect()
    }

    /// The pixel nearest to a place, which may lie outside.
    pub(crate) fn at(&self, x: u32, y: u32) -> [u8; 4] {
        self.pixels[y.min(self.height - 1) as usize * self.width as usize + x.min(self.width - 1) as usize]
    }

    /// Halved until it is no larger than `size`.
    pub(crate) fn halved_to(mut self, size: glam::UVec2) -> Self {
        while self.width > size.x.max(1) || self.height > size.y.max(1) {
            self = self.halved();
        }
        self
    }

    /// Half the size, each pixel the mean of four.
    fn halved(&self) -> Self {
        Self::from_fn(self.width.div_ceil(2), self.height.div_ceil(2), |x, y| {
            let four = [(0, 0), (1, 0), (0, 1), (1, 1)].map(|(right, down)| self.at(2 * x + right, 2 * y + down));
            std::array::from_fn(|channel| (four.iter().map(|pixel| u16::from(pixel[channel])).sum::<u16>() / 4) as u8)
        })
    }

    /// The pixels that an area touches.
    pub(crate) fn cut(&self, area: Rect) -> Self {
        let (min, max) = (area.min().as_uvec2(), area.max().ceil().as_uvec2());
        Self::from_fn(max.x - min.x, max.y - min.y, |x, y| self.at(min.x + x, min.y + y))
    }
}

fn premultiply([color @ .., alpha]: [u8; 4]) -> [u8; 4] {
    let [red, green, blue] = color.map(|channel| ((u16::from(channel) * u16::from(alpha) + 127) / 255) as u8);
    [red, green, blue, alpha]
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn png_round_trips() {
        let bitmap = Bitmap::from_fn(3, 2, |x, y| [x as u8, y as u8, 7, 255]);
        assert_eq!(Bitmap::decode(&bitmap.to_png().unwrap()), Ok(bitmap));
    }

    #[test]
    fn each_format_is_told_by_its_content() {
        use image::ImageFormat::{Gif, Jpeg, Png, WebP};
        for format in [Png, Jpeg, WebP, Gif] {
            let mut file = Cursor::new(Vec::new());
            image::RgbImage::from_pixel(8, 4, image::Rgb([255; 3])).write_to(&mut file, format).unwrap();
            assert_eq!(Bitmap::decode(file.get_ref()), Ok(Bitmap::from_fn(8, 4, |_, _| [255; 4])), "{format:?}");
        }
    }

    #[test]
    fn oversized_png_names_the_limit() {
        let wide = Bitmap::from_fn(MAX_SIDE + 1, 1, |_, _| [0, 0, 0, 255]).to_png().unwrap();
        assert!(Bitmap::decode(&wide).unwrap_err().contains("8192 px"));
    }

    #[test]
    fn png_cut_anywhere_in_its_pixels_is_an_error() {
        let bytes = Bitmap::from_fn(9, 9, |x, y| [(x * y) as u8, 0, 0, 255]).to_png().unwrap();
        for length in 0..bytes.len() - 30 {
            assert!(Bitmap::decode(&bytes[..length]).is_err(), "{length}");
        }
    }
}
