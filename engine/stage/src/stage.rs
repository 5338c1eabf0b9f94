//! What the screens keep across reloads: the frame, the input, the sound and the GPU.

use std::{
    cell::{Cell, RefCell},
    path::PathBuf,
    rc::Rc,
    sync::Arc,
};

use glam::{UVec2, Vec2};
use rustc_hash::FxHashMap;
use trellis_content::SourceFile;
use trellis_core::Loaded;

use crate::{
    draw::{
        art::Art,
        bitmap::Bitmap,
        canvas::{Canvas, logical_size},
        list::Mark,
    },
    input::{Event, Input},
    render::{offscreen::Offscreen, vision::Vision},
    sound::{Jukebox, Playing, clip::Clip},
};

/// Past this many files, those that no VM uses are forgotten.
const MAX_KNOWN_ART: usize = 4096;

/// What the player has asked of the window.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Display {
    pub fullscreen: bool,
    pub vsync: bool,
    pub vision: Vision,
    pub size: Option<UVec2>,
}

impl Default for Display {
    fn default() -> Self {
        Self { fullscreen: false, vsync: true, vision: Vision::Typical, size: None }
    }
}

/// Has `player.shot` time the frames that follow it.
pub(crate) struct Stopwatch {
    pub frames: usize,
    /// Each shot's name, and the median milliseconds of its frames.
    pub shots: Vec<(String, f64)>,
}

/// Gives a session its screens. Clones share one stage.
#[derive(Clone)]
pub struct Stage {
    pub(crate) shared: Rc<Shared>,
}

pub(crate) struct Shared {
    pub is_windowed: bool,
    pub pictures: Option<PathBuf>,
    pub stopwatch: RefCell<Option<Stopwatch>>,
    pub first_pixels: UVec2,
    /// The size of the game's part of the window.
    pub pixels: Cell<UVec2>,
    pub display: Cell<Display>,
    pub canvas: RefCell<Canvas>,
    pub input: RefCell<Input>,
    pub jukebox: RefCell<Jukebox>,
    pub has_drawn: Cell<bool>,
    pub marks: RefCell<Vec<Mark>>,
    pub draw_calls: Cell<usize>,
    /// By the file's hash, so that a reload parses only what changed.
    arts: RefCell<FxHashMap<u64, Rc<Art>>>,
    offscreen: RefCell<Option<Offscreen>>,
    /// This frame's pixels, once they have been asked for.
    picture: RefCell<Option<Rc<Bitmap>>>,
}

impl Stage {
    /// A stage of `size` pixels with no window and no sound. `player.shot` saves into `pictures`, if it is given.
    pub fn headless(size: (u32, u32), pictures: Option<PathBuf>) -> Self {
        Self::new(size.into(), pictures, false)
    }

    /// A stage to hand to [`play`](crate::play), which opens the window and the sound device.
    pub fn windowed() -> Self {
        Self::new(UVec2::new(1280, 720), None, true)
    }

    fn new(pixels: UVec2, pictures: Option<PathBuf>, is_windowed: bool) -> Self {
        let shared = Shared {
            is_windowed,
            pictures,
            stopwatch: RefCell::default(),
            first_pixels: pixels,
            pixels: pixels.into(),
            display: Cell::default(),
            canvas: Canvas::new(logical_size(pixels)).into(),
            input: RefCell::default(),
            jukebox: RefCell::default(),
            has_drawn: Cell::default(),
            marks: RefCell::default(),
            draw_calls: Cell::default(),
            arts: RefCell::default(),
            offscreen: RefCell::default(),
            picture: RefCell::default(),
        };
        Self { shared: Rc::new(shared) }
    }

    /// Takes in waiting input and empties the frame. Call it before each `Session::frame` that `play` does not run.
    pub fn begin_frame(&self, dt: f64) {
        self.shared.input.borrow_mut().begin_frame(dt);
        self.shared.canvas.borrow_mut().restart(logical_size(self.shared.pixels.get()));
        self.shared.picture.take();
        self.shared.has_drawn.set(true);
    }

    /// Where entities were drawn in the window's last frame, in its pixels, from first drawn to last.
    pub fn marks(&self) -> Vec<Mark> {
        self.shared.marks.borrow().clone()
    }

    /// How many draws the last rendered frame took.
    pub fn draw_calls(&self) -> usize {
        self.shared.draw_calls.get()
    }

    /// Art by name, at most `side` pixels each way.
    pub fn rasterize(&self, loaded: &Loaded, name: &str, side: u32) -> Option<Bitmap> {
        let art = self.art(loaded.sources.art(name)?);
        let size = art.size().ok()?;
        art.rasterize((size * side.min(4096) as f32 / size.max_element()).round().max(Vec2::ONE).as_uvec2(), None)
    }

    /// Plays an effect or recording once, or changes to a piece of music.
    pub fn preview_sound(&self, loaded: &Loaded, name: &str) -> Result<(), String> {
        let (clip, mut jukebox) = (Arc::new(Clip::find(loaded, name, false)?), self.shared.jukebox.borrow_mut());
        if clip.loops() {
            jukebox.music(Some((name.to_owned(), clip)));
        } else {
            jukebox.play(name, clip, Playing::default());
        }
        Ok(())
    }

    /// The pixels of the frame that was last recorded, drawn off screen.
    pub fn picture(&self) -> Result<Rc<Bitmap>, String> {
        let kept = self.shared.picture.take();
        let picture = kept.map_or_else(|| self.submit(Offscreen::read).map(Rc::new), Ok)?;
        Ok(self.shared.picture.borrow_mut().insert(picture).clone())
    }

    /// Hands the recorded frame to the GPU, which is started on first use, and then calls `after`.
    pub(crate) fn submit<T>(&self, after: impl FnOnce(&Offscreen) -> Result<T, String>) -> Result<T, String> {
        let Shared { offscreen, canvas, pixels, display, draw_calls, .. } = &*self.shared;
        let mut target = offscreen.take().filter(|target| !target.gpu().is_lost()).map_or_else(Offscreen::open, Ok)?;
        let Canvas { list, typesetter, .. } = &mut *canvas.borrow_mut();
        let draws = target.submit(list, pixels.get(), display.get().vision, typesetter);
        let result = draws.map(|draws| draw_calls.set(draws)).and_then(|()| after(&target));
        offscreen.replace(Some(target));
        result
    }

    pub(crate) fn push(&self, event: Event) {
        self.shared.input.borrow_mut().push(event);
    }

    pub(crate) fn art(&self, file: &SourceFile) -> Rc<Art> {
        let mut arts = self.shared.arts.borrow_mut();
        if arts.len() > MAX_KNOWN_ART {
            arts.retain(|_, art| Rc::strong_count(art) > 1);
        }
        // The ending decides only for bytes that are no other format, and so which fault a broken file has.
        let is_vector = file.path.to_lowercase().ends_with(".svg") && image::guess_format(&file.bytes).is_err();
        let hash = file.hash ^ u64::from(is_vector);
        let bytes =
            || is_vector.then(|| file.text().ok()).flatten().map_or(file.bytes.clone(), |text| text.as_bytes().into());
        arts.entry(hash).or_insert_with(|| Rc::new(Art::new(hash, is_vector, bytes()))).clone()
    }
}
