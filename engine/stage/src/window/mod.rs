//! The window, and the system's loop that drives it.

mod app;
#[cfg(not(target_family = "wasm"))]
mod desktop;
mod events;
mod keyboard;
mod notices;
mod pace;
mod pads;
#[cfg(not(target_family = "wasm"))]
mod pump;
mod question;
mod screen;
mod view;

use trellis_core::Session;
use winit::{
    application::ApplicationHandler,
    event::WindowEvent,
    event_loop::{ActiveEventLoop, ControlFlow, EventLoop},
    window::WindowId,
};

pub use self::app::System;
use self::app::{App, IS_PAGE, event_loop};
#[cfg(not(target_family = "wasm"))]
pub use self::{desktop::Desktop, pump::Pump};
use crate::{Overlay, Stage};

/// Plays a session in a window until it quits or is closed. However it ends, the overlay and the session are then
/// dropped, which keeps their work. `stage` is the one that the session was given. In a page it returns at once.
pub fn play(
    session: Session,
    stage: Stage,
    overlay: Option<Box<dyn Overlay>>,
    system: Box<dyn System>,
) -> Result<(), String> {
    run(event_loop()?, Handler { app: Some(App::new(session, stage, overlay, system)), opened: Ok(()) })
}

#[cfg(not(target_family = "wasm"))]
fn run(events: EventLoop<()>, mut handler: Handler) -> Result<(), String> {
    events.run_app(&mut handler).map_err(|error| format!("lost the display: {error}"))?;
    handler.opened
}

#[cfg(target_family = "wasm")]
fn run(events: EventLoop<()>, handler: Handler) -> Result<(), String> {
    winit::platform::web::EventLoopExtWebSys::spawn_app(events, handler);
    Ok(())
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
        if self.app.as_mut().is_some_and(|app| !app.window_event(event)) {
            events.exit();
        }
    }

    fn about_to_wait(&mut self, events: &ActiveEventLoop) {
        match self.app.as_mut().and_then(App::turn) {
            Some(_) if IS_PAGE => {}
            Some(wake) => events.set_control_flow(ControlFlow::WaitUntil(wake)),
            None => events.exit(),
        }
    }

    fn exiting(&mut self, _: &ActiveEventLoop) {
        self.app.take().into_iter().for_each(|app| app.close(self.opened.as_ref().err().map(String::as_str)));
    }
}
