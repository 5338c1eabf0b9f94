//! Shows frames in the window. Whatever goes wrong here, the run goes on.

use std::{
    sync::Arc,
    time::{Duration, Instant},
};

use glam::{UVec2, Vec2};
use winit::{
    dpi::{LogicalSize, PhysicalSize},
    event_loop::{ActiveEventLoop, OwnedDisplayHandle},
    window::{Fullscreen, Icon, Window},
};

use super::screen::Screen;
use crate::{
    Bitmap, Overlay, Stage, Target,
    draw::{list::DrawList, rect::Rect},
    stage::Display,
};

/// The time in each frame for rasterising art that can make do with another size.
const PATIENCE: Duration = Duration::from_millis(6);
const REOPEN_EVERY: Duration = Duration::from_secs(1);

pub struct View {
    /// None from when the device or surface is lost until a new one is found.
    screen: Option<Screen>,
    pub window: Arc<Window>,
    connection: OwnedDisplayHandle,
    opened: Instant,
    applied: Display,
    title: String,
    /// The fingerprint of what the window shows, so that a still picture is not drawn again.
    pub showing: Option<u64>,
    /// How long the last frame waited for the monitor.
    pub waited: Duration,
    pub is_hidden: bool,
}

/// 1280 by 720, or as much of that shape as the screen has room for.
fn first_size(room: Option<LogicalSize<f64>>) -> LogicalSize<f64> {
    let scale = room.map(|room| (room.width / 1280.0).min(room.height / 720.0)).filter(|scale| *scale > 0.0);
    let scale = scale.unwrap_or(1.0).min(1.0);
    LogicalSize::new(1280.0 * scale, 720.0 * scale)
}

impl View {
    pub fn open(events: &ActiveEventLoop, title: String) -> Result<Self, String> {
        let monitor = events.primary_monitor().or_else(|| events.available_monitors().next());
        let room = monitor.map(|monitor| monitor.size().to_logical::<f64>(monitor.scale_factor()));
        let attributes = Window::default_attributes().with_title(&title).with_inner_size(first_size(room));
        // This is Wayland's app id and X11's class, by which a desktop finds the icon and groups the windows.
        #[cfg(target_os = "linux")]
        let attributes =
            winit::platform::wayland::WindowAttributesExtWayland::with_name(attributes, "trellis", "trellis");
        let window = events.create_window(attributes.with_min_inner_size(LogicalSize::new(160, 90)));
        let window = Arc::new(window.map_err(|error| format!("cannot open a window: {error}"))?);
        let connection = events.owned_display_handle();
        Ok(Self {
            screen: Some(Screen::open(&window, &connection)?),
            window,
            connection,
            opened: Instant::now(),
            applied: Display::default(),
            title,
            showing: None,
            waited: Duration::ZERO,
            is_hidden: false,
        })
    }

    /// The window's pixels, or as many as the device can draw.
    pub fn area(&self) -> Rect {
        let PhysicalSize { width, height } = self.window.inner_size();
        let max_side = self.screen.as_ref().map_or(u32::MAX, |screen| screen.renderer.gpu.max_side());
        Rect::between(Vec2::ZERO, UVec2::new(width, height).min(UVec2::splat(max_side)).as_vec2())
    }

    /// Passes on what has changed, and only that, so that the player's own resizing stands.
    pub fn apply(&mut self, display: Display, title: String) {
        let before = std::mem::replace(&mut self.applied, display);
        if display.fullscreen != before.fullscreen {
            self.window.set_fullscreen(display.fullscreen.then_some(Fullscreen::Borderless(None)));
        }
        if let Some(size) =
            display.size.filter(|_| !display.fullscreen && (display.size != before.size || before.fullscreen))
        {
            // The size that was granted is read back each frame.
            let _granted = self.window.request_inner_size(PhysicalSize::new(size.x, size.y));
        }
        if display != before {
            self.showing = None;
        }
        if title != self.title {
            self.window.set_title(&title);
            self.title = title;
        }
    }

    pub fn set_icon(&self, icon: Option<Bitmap>) {
        let to_icon = |icon: Bitmap| Icon::from_rgba(icon.to_straight_rgba(), icon.width, icon.height).ok();
        self.window.set_window_icon(icon.and_then(to_icon));
    }

    /// Replaces a lost screen. Returns true when the old device has just gone.
    pub fn recover(&mut self) -> bool {
        if self.screen.as_ref().is_some_and(Screen::is_lost) {
            tracing::warn!("lost the graphics device or the window's surface; the game goes on while another is found");
            (self.screen, self.showing) = (None, None);
            return true;
        }
        if self.screen.is_none() && self.opened.elapsed() > REOPEN_EVERY {
            self.screen =
                Screen::open(&self.window, &self.connection).inspect_err(|error| tracing::debug!("{error}")).ok();
            self.opened = Instant::now();
        }
        false
    }

    pub fn show(
        &mut self,
        stage: &Stage,
        lists: [&DrawList; 2],
        viewport: Rect,
        overlay: Option<&mut Box<dyn Overlay>>,
    ) {
        let size = self.area().size().as_uvec2();
        self.waited = Duration::ZERO;
        let Some(screen) = self.screen.as_mut().filter(|_| !self.is_hidden && size.min_element() > 0) else { return };
        screen.renderer.begin(size, Some(PATIENCE));
        for list in lists {
            screen.renderer.add(list, viewport, &mut stage.shared.canvas.borrow_mut().typesetter);
        }
        let fingerprint = overlay.is_none().then(|| screen.renderer.fingerprint());
        if fingerprint.is_some() && fingerprint == self.showing {
            return;
        }
        let (gpu, asked) = (screen.renderer.gpu.clone(), Instant::now());
        let Some(frame) = screen.acquire(size, self.applied.vsync) else {
            // Uploads wait for a submission, and would pile up.
            gpu.queue.submit([]);
            return;
        };
        self.waited = asked.elapsed();
        let (view, format) = (frame.texture.create_view(&Default::default()), frame.texture.format());
        let mut encoder = gpu.device.create_command_encoder(&Default::default());
        stage.shared.draw_calls.set(screen.renderer.encode(&mut encoder, &view, self.applied.vision));
        if let Some(overlay) = overlay {
            let (device, queue, size) = (&gpu.device, &gpu.queue, size.into());
            overlay.paint(Target { device, queue, encoder: &mut encoder, view: &view, format, size });
        }
        gpu.queue.submit([encoder.finish()]);
        self.window.pre_present_notify();
        let presenting = Instant::now();
        gpu.queue.present(frame);
        if gpu.is_software {
            // Its drawing is this processor's work too, and the pace must count it.
            screen.is_lost |= gpu.wait().is_err();
        } else {
            self.waited += presenting.elapsed();
        }
        self.showing = fingerprint;
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_first_window_fits_the_screen() {
        assert_eq!(first_size(Some(LogicalSize::new(640.0, 480.0))), LogicalSize::new(640.0, 360.0));
        assert_eq!(first_size(Some(LogicalSize::new(2560.0, 1440.0))), first_size(None));
    }
}
