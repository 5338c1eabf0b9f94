//! A window whose frames run outside the system's event loop, so that a debugger which stops in the middle of one can go
//! on answering the system.

use std::{
    cell::RefCell,
    time::{Duration, Instant},
};

use trellis_core::Session;
use winit::{
    application::ApplicationHandler,
    event::{ElementState, KeyEvent, WindowEvent},
    event_loop::{ActiveEventLoop, EventLoop},
    platform::pump_events::EventLoopExtPumpEvents,
    window::WindowId,
};

use super::app::{App, System, event_loop};
use crate::{Overlay, Stage};

/// The system's events, taken when they are asked for.
pub struct Pump {
    events: RefCell<EventLoop<()>>,
    waiting: RefCell<Vec<WindowEvent>>,
}

/// Opens the app's window, if it is given one, and gathers events.
struct Gatherer<'a> {
    app: Option<&'a mut App>,
    opened: Result<(), String>,
    waiting: &'a mut Vec<WindowEvent>,
}

impl ApplicationHandler for Gatherer<'_> {
    fn resumed(&mut self, events: &ActiveEventLoop) {
        self.opened = self.app.iter_mut().try_for_each(|app| app.open(events));
    }

    fn window_event(&mut self, _: &ActiveEventLoop, _: WindowId, event: WindowEvent) {
        self.waiting.push(event);
    }
}

impl Pump {
    /// Connects to the display.
    pub fn new() -> Result<Self, String> {
        Ok(Self { events: event_loop()?.into(), waiting: RefCell::default() })
    }

    fn gather(&self, app: Option<&mut App>, patience: Duration) -> Result<(), String> {
        let mut gatherer = Gatherer { app, opened: Ok(()), waiting: &mut self.waiting.borrow_mut() };
        self.events.borrow_mut().pump_app_events(Some(patience), &mut gatherer);
        gatherer.opened
    }

    /// Answers the system while a frame is stopped. Presses meanwhile are dropped. Returns false if the window is to close.
    pub fn idle(&self) -> bool {
        self.gather(None, Duration::ZERO).ok();
        let mut waiting = self.waiting.borrow_mut();
        waiting.retain(|event| {
            !matches!(
                event,
                WindowEvent::MouseInput { state: ElementState::Pressed, .. }
                    | WindowEvent::KeyboardInput { event: KeyEvent { state: ElementState::Pressed, .. }, .. }
                    | WindowEvent::CursorMoved { .. }
                    | WindowEvent::MouseWheel { .. }
            )
        });
        !waiting.contains(&WindowEvent::CloseRequested)
    }

    /// As [`play`](crate::play), for as long as `go_on` says so between frames.
    pub fn play(
        &self,
        session: Session,
        stage: Stage,
        overlay: Option<Box<dyn Overlay>>,
        system: Box<dyn System>,
        go_on: impl Fn() -> bool,
    ) -> Result<(), String> {
        let (mut app, mut wake) = (App::new(session, stage, overlay, system), Some(Instant::now()));
        while let Some(at) = wake.filter(|_| go_on()) {
            self.gather(Some(&mut app), at.saturating_duration_since(Instant::now()))?;
            let is_open = self.waiting.take().into_iter().all(|event| app.window_event(event));
            wake = is_open.then(|| app.turn()).flatten();
        }
        app.close(None);
        Ok(())
    }
}
