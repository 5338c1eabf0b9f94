//! A session on a scratch copy of the fixture game, with no window.

use std::ops::{Deref, DerefMut};
use std::path::Path;
use std::rc::Rc;
use std::time::{Duration, Instant};

use trellis_core::{Data, Fault, Session};

use crate::fuzzed::readers::Blind;
use crate::support::{Scratch, project_at};

pub const RULES: &str = "scripts/garden/main.luau";
pub const PLANTS: &str = "content/garden/plants.ron";

pub fn open(files: &Scratch) -> Result<Session, Fault> {
    open_at(&files.path(""))
}

pub fn open_at(folder: &Path) -> Result<Session, Fault> {
    Session::play(project_at(folder), Rc::new(Blind), Some("garden"), None)
}

pub struct Garden {
    session: Session,
    pub files: Scratch,
}

impl Garden {
    /// A run with one fern, the entity 1, that has grown for ten ticks.
    pub fn new() -> Self {
        Self::on(Scratch::with_garden())
    }

    pub fn on(files: Scratch) -> Self {
        let mut garden = Self { session: open(&files).unwrap(), files };
        garden.start_run(1, &Data::Nil).unwrap();
        garden.lua("run.send('plant', { id = 'fern' })");
        garden.ticks(10);
        garden
    }

    /// Ends the process, as it were, and starts another on the same files.
    pub fn restart(self) -> Self {
        drop(self.session);
        Self { session: open(&self.files).unwrap(), files: self.files }
    }

    #[track_caller]
    pub fn lua(&mut self, line: &str) -> String {
        self.eval(line).unwrap()
    }

    pub fn ticks(&mut self, ticks: u32) {
        (0..ticks).for_each(|_| self.frame(0.1));
    }

    pub fn height(&self) -> f64 {
        self.state().unwrap().get("components").get("Plant").items()[0].get("height").as_f64().unwrap()
    }

    /// Lets the watcher work until something holds.
    #[track_caller]
    pub fn until(&mut self, holds: impl Fn(&Session) -> bool) {
        let started = Instant::now();
        while !holds(self) {
            assert!(started.elapsed() < Duration::from_secs(60), "it never held; the refusal is {:?}", self.refusal());
            std::thread::sleep(Duration::from_millis(2));
            self.poll();
        }
    }

    /// Makes a change to the files, and waits for the one reload that it should give.
    #[track_caller]
    pub fn change(&mut self, change: impl FnOnce(&Scratch)) {
        let before = self.reloads();
        change(&self.files);
        self.until(|session| session.reloads() > before);
        assert_eq!(self.reloads(), before + 1);
    }

    /// Makes a change that should be refused, and returns the reasons.
    #[track_caller]
    pub fn refused(&mut self, change: impl FnOnce(&Scratch)) -> String {
        let before = self.reloads();
        change(&self.files);
        self.reload();
        assert_eq!(self.reloads(), before, "it was taken in");
        self.refusal().iter().map(ToString::to_string).collect()
    }
}

impl Deref for Garden {
    type Target = Session;

    fn deref(&self) -> &Session {
        &self.session
    }
}

impl DerefMut for Garden {
    fn deref_mut(&mut self) -> &mut Session {
        &mut self.session
    }
}
