//! What the screens keep across reloads: the frame, the input, the sound and the GPU.

use std::{
    cell::{Cell, RefCell},
    path::PathBuf,
    rc::Rc,
    sync::Arc,
};

use glam::{Affine2, UVec2, Vec2};
use trellis_core::Loaded;

use crate::{
    draw::{
        bitmap::Bitmap,
        canvas::{Canvas, DESIGN_SIZE, logical_size},
        fonts::Fonts,
        list::{DrawList, Mark},
        reading,
    },
    input::{Event, Input},
    library::Library,
    render::{offscreen::Offscreen, vision::Vision},
    sound::{Jukebox, Playing, clip::Clip},
};

/// What the player has asked of the window.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Display {
    pub fullscreen: bool,
    pub vsync: bool,
    pub vision: Vision,
    /// In the desktop's points.
    pub size: Option<UVec2>,
    /// The logical area that always fits.
    pub least_size: Vec2,
}

impl Default for Display {
    fn default() -> Self {
        Self { fullscreen: false, vsync: true, vision: Vision::Typical, size: None, least_size: DESIGN_SIZE }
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
    /// The last frame that was drawn to its end in the window, and the map from its units to the window's pixels.
    pub shown: RefCell<(DrawList, Affine2)>,
    pub draw_calls: Cell<usize>,
    pub library: Library,
    pub pixels_a_point: Cell<f32>,
    /// Whether this frame has asked for typed text, and so an input method may take the keys.
    pub wants_text: Cell<bool>,
    /// What a script has asked to put on the clipboard.
    pub copied: RefCell<Option<String>>,
    /// The place of the pad that a test is holding.
    pub test_pad: Cell<usize>,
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
            canvas: Canvas::new(logical_size(pixels, DESIGN_SIZE)).into(),
            input: RefCell::default(),
            jukebox: RefCell::default(),
            has_drawn: Cell::default(),
            shown: RefCell::default(),
            draw_calls: Cell::default(),
            library: Library::default(),
            pixels_a_point: Cell::new(1.0),
            wants_text: Cell::default(),
            copied: RefCell::default(),
            test_pad: Cell::default(),
            offscreen: RefCell::default(),
            picture: RefCell::default(),
        };
        Self { shared: Rc::new(shared) }
    }

    /// Takes in waiting input and empties the frame. Call it before each `Session::frame` that `play` does not run.
    pub fn begin_frame(&self, dt: f64) {
        self.shared.input.borrow_mut().begin_frame(dt);
        self.shared.canvas.borrow_mut().restart(self.logical_size());
        self.shared.wants_text.set(false);
        self.shared.picture.take();
        self.shared.has_drawn.set(true);
    }

    /// Where entities were drawn in the window's last frame, in its pixels, from first drawn to last.
    pub fn marks(&self) -> Vec<Mark> {
        let (list, to_pixels) = &*self.shared.shown.borrow();
        list.marks.iter().map(|mark| Mark { area: mark.area.transformed(to_pixels), ..*mark }).collect()
    }

    /// The texts and labels of the window's last frame from bottom to top, in its pixels.
    pub fn captions(&self) -> Vec<serde_json::Value> {
        let (list, to_pixels) = &*self.shared.shown.borrow();
        let describe = |caption: reading::Caption| {
            let (area, size) = (caption.area.transformed(to_pixels), caption.size * to_pixels.x_axis.x);
            serde_json::json!({ "text": caption.text, "x": area.x, "y": area.y, "width": area.width, "height": area.height, "size": size })
        };
        reading::captions(list).into_iter().map(describe).collect()
    }

    /// How many draws the last rendered frame took.
    pub fn draw_calls(&self) -> usize {
        self.shared.draw_calls.get()
    }

    /// Art by name, at most `side` pixels each way.
    pub fn rasterize(&self, loaded: &Loaded, name: &str, side: u32) -> Option<Bitmap> {
        let art = self.shared.library.art(loaded, name)?;
        let size = art.size().ok()?;
        art.rasterize((size * side.min(4096) as f32 / size.max_element()).round().max(Vec2::ONE).as_uvec2(), None)
    }

    /// Plays an effect or recording once, or changes to a piece of music.
    pub fn preview_sound(&self, loaded: &Loaded, name: &str) -> Result<(), String> {
        let (clip, mut jukebox) = (Arc::new(Clip::find(loaded, name, false)?), self.shared.jukebox.borrow_mut());
        if clip.loops() {
            jukebox.music(Some((name.to_owned(), clip)), false);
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
        let draws = target.submit(&canvas.borrow().list, pixels.get(), display.get().vision);
        let result = draws.map(|draws| draw_calls.set(draws)).and_then(|()| after(&target));
        offscreen.replace(Some(target));
        result
    }

    pub(crate) fn push(&self, event: Event) {
        self.shared.input.borrow_mut().push(event);
    }

    pub(crate) fn logical_size(&self) -> Vec2 {
        logical_size(self.shared.pixels.get(), self.shared.display.get().least_size)
    }

    pub(crate) fn built_in_fonts(&self) -> Rc<Fonts> {
        self.shared.library.fonts(None, &[])
    }
}
