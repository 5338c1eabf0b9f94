//! The door through which tools share the game's window.

use trellis_core::Session;
use winit::{event::WindowEvent, window::Window};

use crate::{Rect, Stage};

/// Tools drawn over the game, such as an editor. F1 opens and closes them; closed, they get no events and no frames.
pub trait Overlay {
    /// Whether it is showing.
    fn is_open(&self) -> bool {
        false
    }

    /// Opens it if it is closed, and closes it if it is open.
    fn toggle(&mut self);

    /// Sees each window event before the game does. Returning true keeps it from the game, though the game still
    /// learns that a key or button was let go.
    fn event(&mut self, _window: &Window, _event: &WindowEvent) -> bool {
        false
    }

    /// Runs before each of the game's frames. Returns the part of the window, in pixels, that is left to the game, or
    /// `None` for all of it.
    fn update(&mut self, _window: &Window, _session: &mut Session, _stage: &Stage) -> Option<Rect> {
        None
    }

    /// Paints over the game's frame. A frame that could not be shown has an `update` and no `paint`.
    fn paint(&mut self, _target: Target<'_>) {}

    /// The device was lost: drop all that was made with it. The next `paint` brings a new one.
    fn forget_device(&mut self) {}
}

/// What an [`Overlay`] paints with.
pub struct Target<'a> {
    /// The window's device.
    pub device: &'a wgpu::Device,
    /// Its queue.
    pub queue: &'a wgpu::Queue,
    /// Holds the game's pass already, and is submitted after `paint`.
    pub encoder: &'a mut wgpu::CommandEncoder,
    /// The frame: load it, do not clear it.
    pub view: &'a wgpu::TextureView,
    /// The view's format, which is not an sRGB one where there is a choice.
    pub format: wgpu::TextureFormat,
    /// The view's width and height in pixels.
    pub size: [u32; 2],
}
