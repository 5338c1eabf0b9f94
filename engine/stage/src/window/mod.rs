//! The window's loop: events in, a frame of the session, pixels out.

mod devices;
mod notices;
mod pace;
mod screen;
mod view;

use std::{
    mem::swap,
    sync::{
        Arc,
        atomic::{AtomicBool, Ordering::Relaxed},
    },
    time::{Duration, Instant},
};

use trellis_core::{Loaded, Session};
use winit::{
    application::ApplicationHandler,
    event::WindowEvent,
    event_loop::{ActiveEventLoop, ControlFlow, EventLoop},
    keyboard::NamedKey,
    window::WindowId,
};

use self::{devices::Pads, pace::Pace, view::View};
use crate::{
    Bitmap, Mark, Overlay, Rect, Stage,
    draw::{canvas::logical_size, list::DrawList},
    input::{
        Event,
        buttons::{Buttons, Device},
    },
    render,
};

/// How often files and pads are looked at between frames.
const POLL: Duration = Duration::from_millis(15);
/// After a stall, the game does not try to catch up on more than this.
const MAX_DT: f64 = 0.3;

/// Plays a session in a window until it quits, the window is closed or `stop` is set. However it ends, the overlay and
/// the session are then dropped, which keeps their work. `stage` is the one that the session was given.
pub fn play(
    session: Session,
    stage: Stage,
    overlay: Option<Box<dyn Overlay>>,
    stop: &'static AtomicBool,
) -> Result<(), String> {
    let mut events = EventLoop::builder();
    // Tests run off the main thread, and this system does not mind.
    #[cfg(target_os = "linux")]
    winit::platform::x11::EventLoopBuilderExtX11::with_any_thread(&mut events, true);
    let events = events.build().map_err(no_display)?;
    stage.shared.jukebox.borrow_mut().connect();
    let now = Instant::now();
    let app = App {
        overlay,
        view: None,
        pads: Pads::open(),
        shown: DrawList::default(),
        notices: DrawList::default(),
        viewport: Rect::new(0.0, 0.0, 1280.0, 720.0),
        loaded: session.loaded(),
        reloads: session.reloads(),
        toast: 0.0,
        is_focused: true,
        last_input: now,
        last_frame: now,
        work: Duration::ZERO,
        refresh: 60.0,
        stop,
        session,
        stage,
    };
    let mut handler = Handler { app: Some(app), opened: Ok(()) };
    events.run_app(&mut handler).map_err(|error| format!("lost the display: {error}"))?;
    handler.opened
}

/// Holds the app only until the loop is about to end. On macOS, Cmd+Q ends the process without `run_app` returning.
struct Handler {
    app: Option<App>,
    opened: Result<(), String>,
}

impl ApplicationHandler for Handler {
    fn resumed(&mut self, events: &ActiveEventLoop) {
        self.opened = self.app.iter_mut().try_for_each(|app| app.open(events));
    }

    fn window_event(&mut self, events: &ActiveEventLoop, _: WindowId, event: WindowEvent) {
        if let Some(app) = &mut self.app {
            app.window_event(events, event);
        }
    }

    fn about_to_wait(&mut self, events: &ActiveEventLoop) {
        self.app.iter_mut().for_each(|app| app.about_to_wait(events));
    }

    fn exiting(&mut self, _: &ActiveEventLoop) {
        // All that draws must go while the display is still connected.
        self.app = None;
    }
}

/// Whether a button tries the game again after a fault.
fn is_retry(button: Buttons) -> bool {
    [Device::Keyboard.button("enter"), Device::Pad.button("start")].contains(&Ok(button))
}

fn no_display(error: winit::error::EventLoopError) -> String {
    let tried =
        [("Wayland", "WAYLAND_DISPLAY"), ("X11", "DISPLAY")].map(|(system, variable)| match std::env::var(variable) {
            Ok(value) => format!("\n  {system}: {variable} is {value:?}"),
            Err(_) => format!("\n  {system}: {variable} is not set"),
        });
    let tried =
        if cfg!(any(windows, target_os = "macos")) { String::new() } else { format!(" Tried:{}", tried.concat()) };
    // winit starts its message with a place in its own source.
    let reason = error.to_string();
    let reason =
        reason.split_once(".rs:").and_then(|(_, rest)| rest.split_once(": ")).map_or(&*reason, |(_, rest)| rest);
    format!(
        "found no display to open a window on ({reason}).{tried}\nThe commands check, test, sim and shots need none."
    )
}

struct App {
    overlay: Option<Box<dyn Overlay>>,
    view: Option<View>,
    session: Session,
    stage: Stage,
    pads: Pads,
    /// The last frame that was drawn to its end.
    shown: DrawList,
    notices: DrawList,
    /// The game's part of the window, in pixels.
    viewport: Rect,
    loaded: Loaded,
    reloads: u64,
    toast: f32,
    is_focused: bool,
    last_input: Instant,
    last_frame: Instant,
    /// What the last frame cost.
    work: Duration,
    refresh: f64,
    stop: &'static AtomicBool,
}

impl App {
    fn frame(&mut self, view: &mut View) {
        let started = Instant::now();
        let dt = (started - std::mem::replace(&mut self.last_frame, started)).as_secs_f64().min(MAX_DT);
        if view.recover() {
            self.overlay.iter_mut().for_each(|overlay| overlay.forget_device());
        }
        let overlay = self.overlay.as_mut().filter(|overlay| overlay.is_open());
        let left = overlay.and_then(|overlay| overlay.update(&view.window, &mut self.session, &self.stage));
        let viewport = left.map_or(view.area(), |left| Rect::between(left.min().round(), left.max().round()));
        // A window of no size keeps the layout that it had.
        self.viewport = Some(viewport.intersect(view.area())).filter(|area| !area.is_empty()).unwrap_or(self.viewport);
        self.stage.shared.pixels.set(self.viewport.size().as_uvec2());
        self.run_game(dt);
        self.follow_reloads(view, dt);
        self.draw_notices();
        view.apply(self.stage.shared.display.get(), self.session.title());
        let overlay = self.overlay.as_mut().filter(|overlay| overlay.is_open());
        view.show(&self.stage, [&self.shown, &self.notices], self.viewport, overlay);
        self.work = started.elapsed().saturating_sub(view.waited);
    }

    fn run_game(&mut self, dt: f64) {
        self.stage.begin_frame(dt);
        self.session.frame(dt);
        if !self.session.frame_failed() {
            swap(&mut self.shown, &mut self.stage.shared.canvas.borrow_mut().list);
        }
        let to_pixels = render::fit(&self.shown, self.viewport);
        let marks = self.shown.marks.iter().map(|mark| Mark { area: mark.area.transformed(&to_pixels), ..*mark });
        self.stage.shared.marks.replace(marks.collect());
    }

    fn follow_reloads(&mut self, view: &View, dt: f64) {
        let (loaded, reloads) = (self.session.loaded(), self.session.reloads());
        if !Arc::ptr_eq(&loaded.content, &self.loaded.content) || !Arc::ptr_eq(&loaded.sources, &self.loaded.sources) {
            self.stage.shared.jukebox.borrow_mut().reload(&loaded);
            view.set_icon(self.icon());
        }
        self.toast = if reloads > self.reloads { notices::TOAST_SECONDS } else { (self.toast - dt as f32).max(0.0) };
        (self.loaded, self.reloads) = (loaded, reloads);
    }

    fn icon(&self) -> Option<Bitmap> {
        self.stage.rasterize(&self.session.loaded(), "icon", 128)
    }

    fn draw_notices(&mut self) {
        let mut canvas = self.stage.shared.canvas.borrow_mut();
        canvas.restart(logical_size(self.viewport.size().as_uvec2()));
        notices::draw(&mut canvas, self.session.fault().as_ref(), self.session.refusal(), self.toast);
        swap(&mut self.notices, &mut canvas.list);
    }

    fn next_frame(&self, view: &View) -> Instant {
        let refresh = self.stage.shared.display.get().vsync.then_some(self.refresh);
        let pace =
            Pace { refresh, is_attended: self.is_focused && !view.is_hidden, since_input: self.last_input.elapsed() };
        self.last_frame + pace.interval(self.work)
    }

    /// Offers an event to the overlay, and says whether it took it.
    fn offer(&mut self, event: &WindowEvent) -> bool {
        let (Some(overlay), Some(view)) = (&mut self.overlay, &self.view) else { return false };
        if let WindowEvent::KeyboardInput { event: key, is_synthetic: false, .. } = event
            && key.logical_key == NamedKey::F1
        {
            if key.state.is_pressed() && !key.repeat {
                overlay.toggle();
            }
            return true;
        }
        overlay.is_open() && overlay.event(&view.window, event)
    }

    fn send(&mut self, event: Event, is_taken: bool) {
        self.last_input = Instant::now();
        match event {
            Event::Down(button) if !is_taken && is_retry(button) && self.session.fault().is_some() => {
                self.session.dismiss_fault();
            }
            Event::Point(_) if is_taken => self.stage.push(Event::Leave),
            Event::Down(_) | Event::Text(_) | Event::Wheel(_) if is_taken => {}
            event => self.stage.push(event),
        }
    }

    fn read_refresh_rate(&mut self) {
        let monitor = self.view.as_ref().and_then(|view| view.window.current_monitor());
        let millihertz = monitor.and_then(|monitor| monitor.refresh_rate_millihertz()).filter(|rate| *rate > 0);
        self.refresh = millihertz.map_or(60.0, |rate| f64::from(rate) / 1000.0);
    }

    fn open(&mut self, events: &ActiveEventLoop) -> Result<(), String> {
        if self.view.is_none() {
            let view = View::open(events, self.session.title())?;
            view.set_icon(self.icon());
            (self.view, self.last_frame) = (Some(view), Instant::now());
        }
        self.read_refresh_rate();
        Ok(())
    }

    fn window_event(&mut self, events: &ActiveEventLoop, event: WindowEvent) {
        let is_taken = self.offer(&event);
        for input in devices::translate(&event, self.viewport) {
            self.send(input, is_taken);
        }
        let Some(view) = &mut self.view else { return };
        match event {
            WindowEvent::CloseRequested | WindowEvent::Destroyed => {
                self.view = None;
                events.exit();
            }
            WindowEvent::DroppedFile(path) if !is_taken => self.session.drop_file(path),
            WindowEvent::Focused(is_focused) => self.is_focused = is_focused,
            WindowEvent::Occluded(is_hidden) => (view.is_hidden, view.showing) = (is_hidden, None),
            WindowEvent::RedrawRequested | WindowEvent::Resized(_) => view.showing = None,
            WindowEvent::ScaleFactorChanged { .. } | WindowEvent::Moved(_) => self.read_refresh_rate(),
            _ => {}
        }
    }

    fn about_to_wait(&mut self, events: &ActiveEventLoop) {
        let is_over = self.session.wants_quit() || self.stop.load(Relaxed);
        let Some(mut view) = self.view.take().filter(|_| !is_over) else { return events.exit() };
        for event in self.pads.events() {
            if self.is_focused {
                self.send(event, false);
            }
        }
        if Instant::now() >= self.next_frame(&view) || self.session.poll() {
            self.frame(&mut view);
        }
        events.set_control_flow(ControlFlow::WaitUntil(self.next_frame(&view).min(Instant::now() + POLL)));
        self.view = Some(view);
    }
}
