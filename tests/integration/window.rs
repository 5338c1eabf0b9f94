//! Drives the real window on a virtual display. A test learns what happened from the log, where its probe mod prints.

use std::io::{BufRead, BufReader};
use std::process::{Child, Command, Stdio};
use std::sync::mpsc::{Receiver, channel};
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::thread::sleep;
use std::time::{Duration, Instant};

use crate::support::Scratch;

const PATIENCE: Duration = Duration::from_secs(120);

/// Prints each change of screen once it has slid into place, and answers F12 once all earlier input has been handled.
const PROBE: &str = r#"
local app, input = require("@engine/app"), require("@engine/input")
local rules, screens = require("@engine/rules"), require("@lib/screens")
local probe = app.state("probe", { screen = "", age = 0, asked = 0 })
rules.wrap("app.frame", function(inner, dt)
	inner(dt)
	local state, screen = probe(), screens.top() or ""
	state.age = if screen == state.screen then state.age + math.min(dt, 0.05) else 0
	state.screen = screen
	state.asked += if input.pressed("probe") then 1 else 0
	if state.asked > 0 and state.age > 0.4 then
		state.asked = 0
		print(`on screen {screen}.`)
	end
end)
"#;

struct Killed(Child);

impl Drop for Killed {
    fn drop(&mut self) {
        self.0.kill().and_then(|()| self.0.wait()).ok();
    }
}

/// A virtual display of 1280x720.
pub struct Display {
    _server: Killed,
    pub name: String,
}

impl Display {
    pub fn start() -> Self {
        // A reset, when the last client leaves, would drop a client that is just arriving.
        let mut server = Command::new("Xvfb");
        server.args(["-displayfd", "1", "-screen", "0", "1280x720x24", "-nolisten", "tcp", "-noreset"]);
        let server = server.stdout(Stdio::piped()).stderr(Stdio::null()).spawn();
        let mut server = Killed(server.expect("this test needs Xvfb, xdotool and xprop; `./dev test` installs them"));
        let number = BufReader::new(server.0.stdout.take().unwrap()).lines().next().unwrap().unwrap();
        Self { _server: server, name: format!(":{number}") }
    }

    /// What a program printed, if it succeeded.
    pub fn run(&self, program: &str, arguments: &[&str]) -> Option<String> {
        let output = Command::new(program).args(arguments).env("DISPLAY", &self.name).output().unwrap();
        output.status.success().then(|| String::from_utf8_lossy(&output.stdout).into_owned())
    }
}

pub struct Window {
    program: Killed,
    pub display: Display,
    /// X11's number for the window.
    pub id: String,
    lines: Receiver<String>,
    /// Every line read from the log so far, and how many of them `expect` has passed.
    pub log: Vec<String>,
    passed: usize,
    /// The root that the game is played from, a copy that the test may edit.
    pub files: Scratch,
    /// Software rendering takes every core, so windows take turns.
    _turn: MutexGuard<'static, ()>,
}

impl Window {
    /// Plays a game with `--seed 1` in a 1280x720 window. `rules` is the `main.luau` of a mod, for printing events.
    pub fn open(game: &str, rules: &str) -> Self {
        static TURN: Mutex<()> = Mutex::new(());
        let (turn, files) = (TURN.lock().unwrap_or_else(PoisonError::into_inner), Scratch::new());
        for folder in ["scripts", "content"].iter().flat_map(|top| [format!("{top}/lib"), format!("{top}/{game}")]) {
            files.copy(&crate::support::repository().join(&folder), &folder);
        }
        let action = r#"{ "probe": (keys: ["f12"]) }"#;
        files.write_mod(
            "probe",
            game,
            &[("scripts/main.luau", rules), ("scripts/app.luau", PROBE), ("content/actions.ron", action)],
        );
        let (display, mut play) = (Display::start(), files.command(&["play", game, "--seed", "1", "--mod", "probe"]));
        // An empty configuration leaves ALSA no device, so that tests make no noise.
        play.env("DISPLAY", &display.name).env("ALSA_CONFIG_PATH", "/dev/null");
        let mut program = Killed(play.stderr(Stdio::piped()).spawn().unwrap());
        let (log, (sender, lines)) = (BufReader::new(program.0.stderr.take().unwrap()), channel());
        std::thread::spawn(move || log.lines().map_while(Result::ok).try_for_each(|line| sender.send(line)));
        let mut window =
            Self { program, display, id: String::new(), lines, log: Vec::new(), passed: 0, files, _turn: turn };
        window.focus();
        window.screen();
        window
    }

    /// Waits until xdotool succeeds and prints `words`, and returns what it printed.
    fn until_xdotool(&mut self, arguments: &[&str], words: &str) -> String {
        let started = Instant::now();
        loop {
            if let Some(output) = self.display.run("xdotool", arguments).filter(|output| output.contains(words)) {
                return output;
            }
            self.log.extend(self.lines.try_iter());
            let log = self.log.join("\n");
            assert!(self.is_running() && started.elapsed() < PATIENCE, "{arguments:?} never gave {words:?}:\n{log}");
            sleep(Duration::from_millis(100));
        }
    }

    pub fn focus(&mut self) {
        self.id = self.until_xdotool(&["search", "--onlyvisible", "--name", "."], "").trim().to_owned();
        self.until_xdotool(&["windowfocus", "--sync", &self.id.clone()], "");
    }

    pub fn wait_for_geometry(&mut self, size: &str) {
        self.until_xdotool(&["getwindowgeometry", &self.id.clone()], size);
    }

    /// Sends one of xdotool's commands for a window, such as "windowsize 9 9".
    pub fn command(&mut self, command: &str) {
        let mut words: Vec<_> = command.split(' ').collect();
        words.insert(1 + usize::from(command.contains("--sync")), &self.id);
        assert!(self.xdotool(&words), "xdotool {command} failed");
    }

    fn xdotool(&self, arguments: &[&str]) -> bool {
        self.display.run("xdotool", arguments).is_some()
    }

    /// Sends xdotool's commands, and waits until the game has handled them.
    pub fn send(&mut self, commands: &str) {
        assert!(self.xdotool(&commands.split(' ').collect::<Vec<_>>()), "xdotool {commands} failed");
        self.screen();
    }

    /// Waits until all input so far has been handled and the top screen has arrived, and returns its name.
    pub fn screen(&mut self) -> String {
        self.log.extend(self.lines.try_iter());
        let from = self.log.len();
        assert!(self.xdotool(&["key", "F12"]));
        let line = self.wait_for("on screen ", from);
        self.log.remove(line).trim_start_matches("on screen ").trim_end_matches('.').to_owned()
    }

    /// Presses keys in turn, by X11's names, such as "space Right n".
    pub fn keys(&mut self, keys: &str) {
        keys.split(' ').for_each(|key| self.send(&format!("key {key}")));
    }

    pub fn click(&mut self, (x, y): (u32, u32)) {
        self.send(&format!("mousemove {x} {y}"));
        self.send("mousedown 1");
        self.send("mouseup 1");
    }

    pub fn drag(&mut self, from: (u32, u32), to: (u32, u32)) {
        self.send(&format!("mousemove {} {}", from.0, from.1));
        self.send("mousedown 1");
        self.send(&format!("mousemove {} {}", from.0.midpoint(to.0), from.1.midpoint(to.1)));
        self.send(&format!("mousemove {} {}", to.0, to.1));
        self.send("mouseup 1");
    }

    #[track_caller]
    fn wait_for(&mut self, words: &str, from: usize) -> usize {
        let deadline = Instant::now() + PATIENCE;
        loop {
            if let Some(found) = self.log[from..].iter().position(|line| line.contains(words)) {
                return from + found;
            }
            match self.lines.recv_timeout(deadline.saturating_duration_since(Instant::now())) {
                Ok(line) => self.log.push(line),
                Err(_) => panic!("the log never said {words:?}:\n{}", self.log.join("\n")),
            }
        }
    }

    /// Returns the next line that holds `words`, after the one that the last call returned.
    #[track_caller]
    pub fn expect(&mut self, words: &str) -> String {
        self.passed = self.wait_for(words, self.passed) + 1;
        self.log[self.passed - 1].clone()
    }

    /// Saves an edit, and returns the log's line for its reload.
    #[track_caller]
    pub fn edit(&mut self, path: &str, from: &str, to: &str) -> String {
        self.files.edit(path, from, to);
        self.expect("reloaded")
    }

    /// Sends a signal such as "INT", and waits for the program to end well.
    pub fn stop_with(&mut self, signal: &str) {
        Command::new("sh").args(["-c", &format!("kill -{signal} {}", self.program.0.id())]).status().unwrap();
        assert!(self.program.0.wait().unwrap().success());
    }

    pub fn is_running(&mut self) -> bool {
        self.program.0.try_wait().unwrap().is_none()
    }
}
