//! A session in a window: events in, a frame, pixels out.

use std::{mem::swap, sync::Arc, time::Duration};

use trellis_core::{Loaded, Session};
use web_time::Instant;
use winit::{
    event::WindowEvent,
    event_loop::{ActiveEventLoop, EventLoop},
    keyboard::NamedKey,
};

use super::{
    events,
    keyboard::Keyboard,
    notices::{self, Pen},
    pace::Pace,
    pads::Pads,
    question::{self, Question},
    view::View,
};
use crate::{
    Bitmap, Overlay, Rect, Stage,
    draw::{
        canvas::{DESIGN_SIZE, logical_size},
        list::DrawList,
    },
    input::{Event, Phase, buttons::Device},
    render, sound,
};

/// A page runs a frame when the browser asks for one, and none while it is hidden. A desktop keeps its own time.
pub const IS_PAGE: bool = cfg!(target_family = "wasm");
/// A display that has not asked for a frame in this long is not showing the window, and the game goes on undrawn.
const UNSEEN: Duration = Duration::from_millis(100);
const MOST_PASTED_LETTERS: usize = 4096;
/// How often files and pads are looked at between frames.
const POLL: Duration = Duration::from_millis(15);
/// After a stall, the game does not try to catch up on more than this.
const MAX_DT: f64 = 0.3;

/// What surrounds a window: a desktop, or a web page.
pub trait System {
    /// Runs the session's errands between frames, and hands it the files that the player has chosen. Returning false
    /// closes the window.
    fn serve(&mut self, session: &mut Session) -> bool;

    /// Puts text on the clipboard.
    fn copy(&mut self, text: String);

    /// Asks for the clipboard's text, which `take_text` gives once it has come.
    fn paste(&mut self);

    /// Asks for text from a player who has only a touch screen to type on.
    fn prompt(&mut self) {}

    /// Text to be typed.
    fn take_text(&mut self) -> Option<String>;

    /// Whether the graphics device must be replaced, for a reason that it cannot report itself.
    fn has_lost_device(&mut self) -> bool {
        false
    }

    /// The window has gone, or never opened for this reason, and the session has been closed.
    fn closed(&mut self, _why: Option<&str>) {}
}

/// Whether an event tries the game again after a fault.
fn is_retry(event: &Event) -> bool {
    match event {
        Event::Down(button) => {
            matches!((button.device(), button.name()), (Device::Keyboard, "enter") | (Device::Pad(_), "start"))
        }
        Event::Finger(_, phase, _) => *phase == Phase::Landed,
        _ => false,
    }
}

pub fn event_loop() -> Result<EventLoop<()>, String> {
    let mut events = EventLoop::builder();
    // Tests run off the main thread, and this system does not mind.
    #[cfg(target_os = "linux")]
    winit::platform::x11::EventLoopBuilderExtX11::with_any_thread(&mut events, true);
    events.build().map_err(no_display)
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

pub struct App {
    overlay: Option<Box<dyn Overlay>>,
    view: Option<View>,
    session: Session,
    stage: Stage,
    pads: Pads,
    notices: DrawList,
    /// The game's part of the window, in pixels.
    viewport: Rect,
    loaded: Loaded,
    reloads: u64,
    toast: f32,
    question: Question,
    is_focused: bool,
    last_input: Instant,
    last_frame: Instant,
    /// What the last frame cost.
    work: Duration,
    /// The monitor's frames a second, and when to ask again.
    refresh: (f64, Instant),
    keyboard: Keyboard,
    system: Box<dyn System>,
}

impl App {
    pub fn new(session: Session, stage: Stage, overlay: Option<Box<dyn Overlay>>, system: Box<dyn System>) -> Self {
        stage.shared.jukebox.borrow_mut().connect();
        let now = Instant::now();
        Self {
            overlay,
            view: None,
            pads: Pads::open(),
            notices: DrawList::default(),
            viewport: Rect::new(0.0, 0.0, 1280.0, 720.0),
            loaded: session.loaded(),
            reloads: session.reloads(),
            toast: 0.0,
            question: Question::default(),
            is_focused: true,
            last_input: now,
            last_frame: now,
            work: Duration::ZERO,
            refresh: (60.0, now),
            keyboard: Keyboard::default(),
            system,
            session,
            stage,
        }
    }

    /// All that draws must go while the display is still connected. `why` is why the window never opened.
    pub fn close(self, why: Option<&str>) {
        let Self { overlay, view, session, mut system, .. } = self;
        drop((overlay, view, session));
        system.closed(why);
    }

    fn frame(&mut self, view: &mut View) {
        let started = Instant::now();
        let dt = (started - std::mem::replace(&mut self.last_frame, started)).as_secs_f64().min(MAX_DT);
        if started >= self.refresh.1 {
            self.refresh = (view.refresh_rate(), started + Duration::from_secs(1));
        }
        if self.system.has_lost_device() {
            view.lose_screen();
        }
        if view.recover() {
            self.overlay.iter_mut().for_each(|overlay| overlay.forget_device());
        }
        // The tools would show all of the world, and could change it.
        self.overlay
            .iter_mut()
            .filter(|overlay| overlay.is_open() && self.session.is_online())
            .for_each(|overlay| overlay.toggle());
        let overlay = self.overlay.as_mut().filter(|overlay| overlay.is_open());
        let left = overlay.and_then(|overlay| overlay.update(&view.window, &mut self.session, &self.stage));
        let viewport = left.map_or(view.area(), |left| Rect::between(left.min().round(), left.max().round()));
        // A window of no size keeps the layout that it had.
        self.viewport = Some(viewport.intersect(view.area())).filter(|area| !area.is_empty()).unwrap_or(self.viewport);
        self.stage.shared.pixels.set(self.viewport.size().as_uvec2());
        self.stage.shared.pixels_a_point.set(view.window.scale_factor() as f32);
        self.run_game(dt);
        self.follow_typing(view);
        sound::worker::work();
        self.follow_reloads(view, dt);
        self.draw_notices(dt);
        view.apply(self.stage.shared.display.get(), self.session.title());
        let overlay = self.overlay.as_mut().filter(|overlay| overlay.is_open());
        view.show(&self.stage, [&self.stage.shared.shown.borrow().0, &self.notices], self.viewport, overlay);
        self.work = started.elapsed().saturating_sub(view.waited);
    }

    fn run_game(&mut self, dt: f64) {
        self.stage.begin_frame(dt);
        self.session.frame(dt);
        let (shown, to_pixels) = &mut *self.stage.shared.shown.borrow_mut();
        if !self.session.frame_failed() {
            swap(shown, &mut self.stage.shared.canvas.borrow_mut().list);
        }
        *to_pixels = render::fit(shown, self.viewport);
    }

    fn follow_typing(&mut self, view: &mut View) {
        let (shared, system) = (&self.stage.shared, &mut self.system);
        let (pointer, is_touching) = (shared.input.borrow().pointer, shared.input.borrow().is_touching);
        let at = shared.shown.borrow().1.transform_point2(pointer);
        if view.take_text(shared.wants_text.get(), at) && is_touching {
            system.prompt();
        }
        shared.copied.take().into_iter().for_each(|text| system.copy(text));
        if let Some(text) = system.take_text() {
            self.stage.push(Event::Text(text.chars().take(MOST_PASTED_LETTERS).collect()));
        }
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

    fn draw_notices(&mut self, dt: f64) {
        let mut canvas = self.stage.shared.canvas.borrow_mut();
        canvas.restart(logical_size(self.viewport.size().as_uvec2(), DESIGN_SIZE));
        let (fonts, asked) = (self.stage.built_in_fonts(), self.session.question());
        let pen = &mut Pen(&mut canvas, &fonts);
        notices::draw(pen, self.session.fault().as_ref(), self.session.refusal(), self.toast);
        self.question.seconds = if asked.is_some() { self.question.seconds + dt as f32 } else { 0.0 };
        asked.inspect(|(words, address)| question::draw(pen, words, address));
        swap(&mut self.notices, &mut canvas.list);
    }

    fn next_frame(&self, view: &View) -> Instant {
        let refresh = self.stage.shared.display.get().vsync.then_some(self.refresh.0);
        let pace =
            Pace { refresh, is_attended: self.is_focused && !view.is_hidden, since_input: self.last_input.elapsed() };
        self.last_frame + pace.interval(self.work).max(if view.is_ahead { UNSEEN } else { Duration::ZERO })
    }

    /// Offers an event to the overlay, and says whether it took it.
    fn offer(&mut self, event: &WindowEvent) -> bool {
        let (Some(overlay), Some(view)) = (&mut self.overlay, &self.view) else { return false };
        if let WindowEvent::KeyboardInput { event: key, is_synthetic: false, .. } = event
            && key.logical_key == NamedKey::F1
        {
            if key.state.is_pressed() && !key.repeat && !self.session.is_online() {
                overlay.toggle();
            }
            return true;
        }
        overlay.is_open() && overlay.event(&view.window, event)
    }

    fn send(&mut self, event: Event, is_taken: bool) {
        self.last_input = Instant::now();
        let is_taken = is_taken || self.session.question().is_some();
        if let Some(agrees) = self.question.hear(&event, self.stage.logical_size(), self.notices.size) {
            self.session.answer(agrees);
        }
        match event {
            _ if !is_taken && is_retry(&event) && self.session.fault().is_some() => {
                self.session.dismiss_fault();
            }
            Event::Point(_) if is_taken => self.stage.push(Event::Leave),
            Event::Down(_) | Event::Text(_) | Event::Wheel(_) | Event::Finger(_, Phase::Landed, _) if is_taken => {}
            event => self.stage.push(event),
        }
    }

    pub fn open(&mut self, events: &ActiveEventLoop) -> Result<(), String> {
        if self.view.is_none() {
            let view = View::open(events, self.session.title())?;
            view.set_icon(self.icon());
            (self.view, self.last_frame) = (Some(view), Instant::now());
        }
        Ok(())
    }

    /// Returns false if the window is to close.
    pub fn window_event(&mut self, event: WindowEvent) -> bool {
        let is_taken = self.offer(&event);
        for input in events::translate(&event, &mut self.keyboard, self.viewport, self.stage.logical_size()) {
            self.send(input, is_taken);
        }
        let Some(mut view) = self.view.take() else { return true };
        match event {
            WindowEvent::CloseRequested | WindowEvent::Destroyed => return false,
            WindowEvent::KeyboardInput { event: key, .. } if !is_taken && self.keyboard.is_paste(&key) => {
                self.system.paste()
            }
            WindowEvent::DroppedFile(path) if !is_taken => self.session.drop_file(path),
            WindowEvent::Focused(is_focused) => self.is_focused = is_focused,
            WindowEvent::Occluded(is_hidden) => (view.is_hidden, view.showing) = (is_hidden, None),
            WindowEvent::RedrawRequested if IS_PAGE => {
                view.is_ahead = false;
                self.frame(&mut view);
            }
            WindowEvent::RedrawRequested if view.is_ahead => view.is_ahead = false,
            WindowEvent::RedrawRequested | WindowEvent::Resized(_) => view.showing = None,
            _ => {}
        }
        self.view = Some(view);
        true
    }

    /// Does what is due once the events have been handled. Returns when to come back, unless the window is to close.
    pub fn turn(&mut self) -> Option<Instant> {
        let goes_on = self.system.serve(&mut self.session) && !self.session.wants_quit();
        let mut view = self.view.take().filter(|_| goes_on)?;
        for event in self.pads.events() {
            if self.is_focused || matches!(event, Event::Plug(..)) {
                self.send(event, false);
            }
        }
        if IS_PAGE {
            view.window.request_redraw();
        } else if Instant::now() >= self.next_frame(&view) || self.session.poll() {
            self.frame(&mut view);
        }
        let wake = self.next_frame(&view).min(Instant::now() + POLL);
        self.view = Some(view);
        Some(wake)
    }
}
