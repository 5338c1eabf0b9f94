//! Shows frames in the window. Whatever goes wrong here, the run goes on.

use std::{sync::Arc, time::Duration};

use glam::{UVec2, Vec2};
use web_time::Instant;
use winit::{
    dpi::{LogicalSize, PhysicalPosition, PhysicalSize},
    event_loop::{ActiveEventLoop, OwnedDisplayHandle},
    monitor::MonitorHandle,
    window::{Fullscreen, Icon, Window},
};

use super::screen::Screen;
use crate::{
    Bitmap, Overlay, Stage, Target,
    draw::{canvas::DESIGN_SIZE, list::DrawList, rect::Rect},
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
    /// Whether the last frame has been handed over, and the display has not yet asked for another. On Wayland, drawing
    /// before it does waits for as long as the window is hidden, and the whole game would wait too.
    pub is_ahead: bool,
    takes_text: bool,
}

/// A monitor's size in the desktop's points, which every size of the window is given in.
fn room_on(monitor: Option<MonitorHandle>) -> Option<Vec2> {
    let room = monitor.map(|monitor| monitor.size().to_logical::<f32>(monitor.scale_factor()))?;
    Some(Vec2::new(room.width, room.height)).filter(|room| room.min_element() > 0.0)
}

/// A size, or as much of its shape as there is room for.
fn fitted(size: Vec2, room: Option<Vec2>) -> LogicalSize<f32> {
    let size = size * room.map_or(1.0, |room| (room / size).min_element().min(1.0));
    LogicalSize::new(size.x, size.y)
}

impl View {
    pub fn open(events: &ActiveEventLoop, title: String) -> Result<Self, String> {
        let monitor = events.primary_monitor().or_else(|| events.available_monitors().next());
        let attributes =
            Window::default_attributes().with_title(&title).with_inner_size(fitted(DESIGN_SIZE, room_on(monitor)));
        // The page's style sheet gives the canvas its size.
        #[cfg(target_family = "wasm")]
        let attributes = winit::platform::web::WindowAttributesExtWebSys::with_append(attributes, true);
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
            is_ahead: false,
            takes_text: false,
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
            let _granted =
                self.window.request_inner_size(fitted(size.as_vec2(), room_on(self.window.current_monitor())));
        }
        if display != before {
            self.showing = None;
        }
        if title != self.title {
            self.window.set_title(&title);
            self.title = title;
        }
    }

    /// Lets an input method take the keys, or gives them back. Its window opens near `at`, in pixels. Returns whether
    /// typing has just begun.
    pub fn take_text(&mut self, takes_text: bool, at: Vec2) -> bool {
        let is_changed = std::mem::replace(&mut self.takes_text, takes_text) != takes_text;
        if is_changed {
            self.window.set_ime_allowed(takes_text);
            self.window.set_ime_cursor_area(PhysicalPosition::new(at.x, at.y), PhysicalSize::new(1, 24));
        }
        is_changed && takes_text
    }

    /// The monitor's frames a second. Wayland names a window's monitor only once it has been shown there.
    pub fn refresh_rate(&self) -> f64 {
        let own = self.window.current_monitor().and_then(|monitor| monitor.refresh_rate_millihertz());
        let fastest = || self.window.available_monitors().filter_map(|monitor| monitor.refresh_rate_millihertz()).max();
        own.or_else(fastest).filter(|rate| *rate > 0).map_or(60.0, |rate| f64::from(rate) / 1000.0)
    }

    pub fn lose_screen(&mut self) {
        self.screen.iter_mut().for_each(|screen| screen.is_lost = true);
    }

    pub fn set_icon(&self, icon: Option<Bitmap>) {
        let to_icon = |icon: Bitmap| Icon::from_rgba(icon.to_straight_rgba(), icon.width, icon.height).ok();
        self.window.set_window_icon(icon.and_then(to_icon));
    }

    /// Replaces a lost screen. Returns true when the old device has just gone.
    pub fn recover(&mut self) -> bool {
        if self.screen.as_ref().is_some_and(Screen::is_lost) {
            tracing::warn!("lost the graphics device or the window's surface; the game goes on while another is found");
            (self.screen, self.showing, self.is_ahead) = (None, None, false);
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
        let can_show = !self.is_hidden && !self.is_ahead && size.min_element() > 0;
        let Some(screen) = self.screen.as_mut().filter(|_| can_show) else { return };
        screen.renderer.begin(size, Some(PATIENCE));
        for list in lists {
            screen.renderer.add(list, viewport);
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
        self.window.request_redraw();
        self.is_ahead = self.applied.vsync;
        if gpu.is_software && cfg!(not(target_family = "wasm")) {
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
        assert_eq!(fitted(DESIGN_SIZE, Some(Vec2::new(640.0, 480.0))), LogicalSize::new(640.0, 360.0));
        assert_eq!(fitted(DESIGN_SIZE, Some(Vec2::new(2560.0, 1440.0))), fitted(DESIGN_SIZE, None));
    }
}
