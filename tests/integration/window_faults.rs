//! What can go wrong with a window or a device, none of which may cost the run.

use std::cell::Cell;
use std::rc::Rc;

use trellis_core::{Data, Session};
use trellis_stage::{Overlay, Rect, Stage, Target};
use winit::event::WindowEvent;

use crate::support::{Ran, Scratch};
use crate::window::{Display, Window};

/// Prints the canvas's shape whenever it changes.
const MEASURE: &str = r#"
local gfx = require("@engine/gfx")
local last = app.state("measure", { shape = "" })
rules.wrap("app.frame", function(inner, dt)
	inner(dt)
	local width, height = gfx.size()
	local shape = if width > 3 * height then "wide" elseif width < height then "tall" else "usual"
	if shape ~= last().shape then
		last().shape = shape
		print(`the canvas is {shape}`)
	end
end)
"#;

#[test]
fn a_window_may_shrink_to_nothing_grow_huge_vanish_and_change_its_scale() {
    let mut window = Window::open("tower-merge", "-- No rules.");
    window.files.append("probe/scripts/app.luau", &format!("do {MEASURE} end"));
    window.expect("the canvas is usual");
    let screen = window.screen();
    for (size, shape) in
        [("1 300", "tall"), ("12000 100", "wide"), ("1 1", "usual"), ("12000 1", "wide"), ("640 360", "usual")]
    {
        window.command(&format!("windowsize {size}"));
        window.expect(&format!("the canvas is {shape}"));
        assert_eq!(window.screen(), screen);
    }
    window.command("windowunmap --sync");
    window.command("windowmap --sync");
    window.focus();
    assert_eq!(window.screen(), screen);

    // The scale is read from the root. With no desktop to announce the change, the window is told itself.
    let doubled = ["-f", "RESOURCE_MANAGER", "8s", "-set", "RESOURCE_MANAGER", "Xft.dpi: 192"];
    for owner in [&["-root"][..], &["-id", &window.id]] {
        window.display.run("xprop", &[owner, &doubled].concat()).unwrap();
    }
    window.wait_for_geometry("1280x720");
    assert_eq!(window.screen(), screen);
    assert!(
        window.log.iter().all(|line| !line.contains("error") || line.contains("XDG_RUNTIME_DIR")),
        "{:?}",
        window.log
    );
}

#[test]
fn with_no_driver_playing_says_what_was_tried() {
    let (files, display) = (Scratch::with_garden(), Display::start());
    let mut play = files.command(&["play", "garden"]);
    play.env("DISPLAY", &display.name).env("WGPU_BACKEND", "vulkan").env("VK_DRIVER_FILES", files.path("none.json"));
    Ran(play.output().unwrap()).exits(1).says("no graphics device").says("VULKAN").says("mesa-vulkan-drivers");
}

#[test]
fn with_no_sound_device_the_game_plays_in_silence() {
    let mut window = Window::open("sprouts", "-- No rules.");
    window.expect("playing in silence");
    assert!(window.is_running());
}

/// Destroys each of the first devices that it is given to paint with, and quits once the next has drawn some frames.
struct Wrecker {
    losses: Rc<Cell<u32>>,
    painted: u32,
}

impl Overlay for Wrecker {
    fn is_open(&self) -> bool {
        true
    }

    fn toggle(&mut self) {}

    fn event(&mut self, _: &winit::window::Window, _: &WindowEvent) -> bool {
        false
    }

    fn update(&mut self, _: &winit::window::Window, session: &mut Session, _: &Stage) -> Option<Rect> {
        assert_eq!((session.fault(), session.usage().entities), (None, 1));
        if self.painted > 5 {
            session.eval("require('@engine/app').quit()").unwrap();
        }
        None
    }

    fn paint(&mut self, target: Target<'_>) {
        self.painted += 1;
        if self.painted == 2 && self.losses.get() < 2 {
            target.device.destroy();
        }
    }

    fn forget_device(&mut self) {
        self.losses.set(self.losses.get() + 1);
        self.painted = 0;
    }
}

/// The other half of the next test, which gives it a display.
#[test]
#[ignore = "run as a child process"]
fn play_and_wreck() {
    let (files, stage, losses) = (Scratch::with_garden(), Stage::windowed(), Rc::<Cell<u32>>::default());
    let mut session = Session::play(files.project(), Rc::new(stage.clone()), Some("garden"), None).unwrap();
    session.start_run(1, &Data::Nil).unwrap();
    session.eval("run.send('plant', { id = 'fern' })").unwrap();
    static NEVER: std::sync::atomic::AtomicBool = std::sync::atomic::AtomicBool::new(false);
    trellis_stage::play(
        session,
        stage,
        Some(Box::new(Wrecker { losses: losses.clone(), painted: 0 })),
        Box::new(trellis_stage::Desktop::new(&NEVER)),
    )
    .unwrap();
    assert_eq!(losses.get(), 2);
}

#[test]
fn a_lost_device_is_replaced_with_its_surface_and_the_run_goes_on() {
    let (files, display) = (Scratch::new(), Display::start());
    let mut play = files.command_of(&std::env::current_exe().unwrap(), &["--ignored", "play_and_wreck"]);
    Ran(play.env("DISPLAY", &display.name).output().unwrap()).exits(0).says("1 passed");
}

#[test]
fn a_signal_closes_the_game_as_the_window_does() {
    for signal in ["INT", "TERM"] {
        let mut window = Window::open("sprouts", "require('@engine/app').on_close(function() print('closing') end)");
        window.stop_with(signal);
        window.expect("closing");
    }
}
