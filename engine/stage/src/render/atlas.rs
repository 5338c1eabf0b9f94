//! Keeps rasterised art and glyphs on the GPU, within fixed bounds.
//!
//! Small images share one texture, so that they batch. Large ones, and any that a full atlas turns away, get a
//! texture each. What has not been drawn lately makes room.

use cosmic_text::fontdb;
use etagere::{AllocId, AtlasAllocator};
use glam::{IVec2, UVec2, Vec2};
use rustc_hash::FxHashMap;

use super::gpu::{FORMAT, Gpu};
use crate::draw::{bitmap::Bitmap, rect::Rect};

const SHARED_SIDE: u32 = 4096;
/// An image with more pixels than this gets a texture of its own.
const LARGE_PIXELS: u32 = 768 * 768;
/// Textures of their own are dropped, unless this frame shows them, once they hold more pixels than this.
const KEPT_PIXELS: u32 = 12 << 20;
/// No more are made past this many pixels.
const MAX_PIXELS: u32 = 96 << 20;
/// Frames after which an unused image is the first to go.
const STALE_FRAMES: u64 = 120;

/// Names a texture; the default is the shared one.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Page(u64);

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Key {
    Art { file: u64, palette: u64, size: UVec2 },
    Cell { file: u64, corners: [UVec2; 2], size: UVec2 },
    Glyph(GlyphKey),
    Veil(u64),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct GlyphKey {
    pub fonts: u64,
    pub font: fontdb::ID,
    pub id: u16,
    /// The pixels to an em, as the bits of an `f32`.
    pub size_bits: u32,
    /// The quarters of a pixel that it is moved to the right.
    pub quarter: u8,
    pub outline: bool,
}

/// Where an image is.
#[derive(Clone, Copy, Debug)]
pub struct Slot {
    pub page: Page,
    /// In texels.
    pub area: Rect,
    /// From a glyph's origin to its image's top left corner.
    pub offset: Vec2,
}

struct Entry {
    /// Nothing for an image with no pixels, such as a space.
    slot: Option<Slot>,
    allocation: Option<AllocId>,
    used: u64,
}

struct Texture {
    texture: wgpu::Texture,
    binding: wgpu::BindGroup,
}

pub struct Atlas {
    gpu: Gpu,
    layout: wgpu::BindGroupLayout,
    textures: FxHashMap<Page, Texture>,
    allocator: AtlasAllocator,
    entries: FxHashMap<Key, Entry>,
    /// Images that are seldom the same two frames running.
    fleeting: Vec<Key>,
    frame: u64,
    /// The last frame in which all that could go was evicted.
    swept: u64,
    pages_made: u64,
    own_pixels: u32,
    /// Rises whenever a texture's pixels change.
    pub uploads: u64,
}

impl Atlas {
    pub fn new(gpu: &Gpu, layout: wgpu::BindGroupLayout) -> Self {
        let side = SHARED_SIDE.min(gpu.max_side());
        let mut atlas = Self {
            gpu: gpu.clone(),
            layout,
            textures: FxHashMap::default(),
            allocator: AtlasAllocator::new(etagere::size2(side as i32, side as i32)),
            entries: FxHashMap::default(),
            fleeting: Vec::new(),
            frame: 1,
            swept: 0,
            pages_made: 0,
            own_pixels: 0,
            uploads: 0,
        };
        atlas.add_page(UVec2::splat(side));
        atlas
    }

    /// The longest side that an image may have.
    pub fn max_side(&self) -> u32 {
        self.gpu.max_side()
    }

    pub fn binding(&self, page: Page) -> Option<&wgpu::BindGroup> {
        self.textures.get(&page).map(|texture| &texture.binding)
    }

    /// Ends a frame's claim on its images. Call it once the frame has been submitted.
    pub fn next_frame(&mut self) {
        let frame = self.frame;
        for key in std::mem::take(&mut self.fleeting) {
            match self.entries.get(&key) {
                Some(entry) if entry.used == frame => self.fleeting.push(key),
                _ => self.remove(key),
            }
        }
        if self.own_pixels > KEPT_PIXELS {
            self.evict(|entry| entry.allocation.is_none() && entry.used < frame);
        }
        self.frame += 1;
    }

    /// An image's slot, if it is here.
    pub fn find(&mut self, key: Key) -> Option<Option<Slot>> {
        let entry = self.entries.get_mut(&key)?;
        entry.used = self.frame;
        Some(entry.slot)
    }

    /// An image's slot, made from its pixels and offset if it is not here yet.
    pub fn slot(&mut self, key: Key, make: impl FnOnce() -> Option<(Bitmap, IVec2)>) -> Option<Slot> {
        if let Some(slot) = self.find(key) {
            return slot;
        }
        let image = make().filter(|(bitmap, _)| !bitmap.pixels.is_empty());
        let stored = image.and_then(|(bitmap, offset)| self.store(bitmap, offset));
        let (slot, allocation) = (stored.map(|(slot, _)| slot), stored.and_then(|(_, allocation)| allocation));
        self.entries.insert(key, Entry { slot, allocation, used: self.frame });
        if matches!(key, Key::Veil(_)) {
            self.fleeting.push(key);
        }
        slot
    }

    fn store(&mut self, bitmap: Bitmap, offset: IVec2) -> Option<(Slot, Option<AllocId>)> {
        let size = UVec2::new(bitmap.width, bitmap.height);
        let allocation = if size.element_product() <= LARGE_PIXELS { self.allocate(size) } else { None };
        let (page, corner) = if let Some(allocation) = allocation {
            let corner = IVec2::new(allocation.rectangle.min.x, allocation.rectangle.min.y).as_uvec2();
            self.upload(Page::default(), corner, &bitmap);
            (Page::default(), corner)
        } else if size.max_element() <= self.max_side() && self.own_pixels + size.element_product() <= MAX_PIXELS {
            let page = self.add_page(size);
            self.own_pixels += size.element_product();
            self.upload(page, UVec2::ZERO, &bitmap);
            (page, UVec2::ZERO)
        } else {
            return None;
        };
        let area = Rect::between(corner.as_vec2(), (corner + size).as_vec2());
        Some((Slot { page, area, offset: offset.as_vec2() }, allocation.map(|found| found.id)))
    }

    fn allocate(&mut self, size: UVec2) -> Option<etagere::Allocation> {
        let (size, frame) = (etagere::size2(size.x as i32, size.y as i32), self.frame);
        for age in [STALE_FRAMES, 0] {
            let allocation = self.allocator.allocate(size);
            if allocation.is_some() || self.swept == frame {
                return allocation;
            }
            self.evict(|entry| entry.used + age < frame);
        }
        self.swept = frame;
        self.allocator.allocate(size)
    }

    fn evict(&mut self, goes: impl Fn(&Entry) -> bool) {
        let keys: Vec<Key> = self.entries.iter().filter(|(_, entry)| goes(entry)).map(|(key, _)| *key).collect();
        for key in keys {
            self.remove(key);
        }
    }

    fn remove(&mut self, key: Key) {
        match self.entries.remove(&key) {
            Some(Entry { allocation: Some(allocation), .. }) => self.allocator.deallocate(allocation),
            Some(Entry { slot: Some(slot), .. }) => {
                self.textures.remove(&slot.page);
                self.own_pixels -= slot.area.size().as_uvec2().element_product();
            }
            _ => {}
        }
    }

    fn add_page(&mut self, size: UVec2) -> Page {
        let texture =
            self.gpu.texture(size, FORMAT, wgpu::TextureUsages::TEXTURE_BINDING | wgpu::TextureUsages::COPY_DST);
        let binding = self.gpu.bind(&self.layout, &texture.create_view(&Default::default()));
        let page = Page(self.pages_made);
        self.pages_made += 1;
        self.textures.insert(page, Texture { texture, binding });
        page
    }

    fn upload(&mut self, page: Page, corner: UVec2, bitmap: &Bitmap) {
        self.uploads += 1;
        let origin = wgpu::Origin3d { x: corner.x, y: corner.y, z: 0 };
        self.gpu.queue.write_texture(
            wgpu::TexelCopyTextureInfo { origin, ..self.textures[&page].texture.as_image_copy() },
            bytemuck::cast_slice(&bitmap.pixels),
            wgpu::TexelCopyBufferLayout { offset: 0, bytes_per_row: Some(bitmap.width * 4), rows_per_image: None },
            wgpu::Extent3d { width: bitmap.width, height: bitmap.height, depth_or_array_layers: 1 },
        );
    }
}
