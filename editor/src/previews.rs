//! Pictures of art, made when they are first seen.

use std::collections::HashMap;

use egui::{Color32, ColorImage, Rect, TextureHandle, TextureOptions, Ui, pos2};
use trellis_core::Loaded;
use trellis_stage::Stage;

const MOST_KEPT: usize = 600;
/// A long list fills in over several frames, so that the game keeps its pace.
const MOST_IN_A_FRAME: u32 = 6;

#[derive(Default)]
pub struct Previews {
    /// By the file's hash and the side in pixels; `None` for a file that cannot be drawn.
    textures: HashMap<(u64, u32), Option<TextureHandle>>,
    made: u32,
}

impl Previews {
    pub fn begin_frame(&mut self) {
        self.made = 0;
        if self.textures.len() > MOST_KEPT {
            self.textures.clear();
        }
    }

    pub fn paint(&mut self, ui: &Ui, stage: &Stage, loaded: &Loaded, name: &str, area: Rect) {
        let Some(file) = loaded.sources.art(name).filter(|_| ui.is_rect_visible(area)) else { return };
        let key = (file.hash, (area.width() * ui.pixels_per_point()).ceil() as u32);
        if !self.textures.contains_key(&key) && self.made < MOST_IN_A_FRAME {
            self.made += 1;
            let texture = stage.rasterize(loaded, name, key.1).map(|bitmap| {
                let size = [bitmap.width as usize, bitmap.height as usize];
                let image = ColorImage::from_rgba_premultiplied(size, bitmap.pixels.as_flattened());
                ui.ctx().load_texture(name, image, TextureOptions::LINEAR)
            });
            self.textures.insert(key, texture);
        }
        if let Some(Some(texture)) = self.textures.get(&key) {
            let size = texture.resolution_vec2() * area.width() / texture.resolution_vec2().max_elem();
            let whole = Rect::from_min_max(pos2(0.0, 0.0), pos2(1.0, 1.0));
            ui.painter().image(texture.id(), Rect::from_center_size(area.center(), size), whole, Color32::WHITE);
        }
    }
}
