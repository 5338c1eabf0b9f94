//! What outlives a reload: every machine that runs one game in one sitting shares a host.

use std::cell::{Cell, RefCell};
use std::collections::VecDeque;
use std::hash::{BuildHasher, RandomState};
use std::path::PathBuf;
use std::rc::Rc;

use trellis_content::Diagnostic;

use crate::machine::SetAside;
use crate::stored::{ProfileFile, Storage};
use crate::timeline::Timeline;
use crate::{Fault, Loaded, Project};

const LOG_LENGTH: usize = 500;

/// Supplies the modules that draw, sound and read input.
pub trait Extension {
    /// Builds `@engine/NAME` when a machine first requires it.
    fn module(&self, lua: &mlua::Lua, name: &str) -> mlua::Result<Option<mlua::Table>>;

    /// Reports faults in the files and content that the extension uses.
    fn check(&self, _loaded: &Loaded) -> Vec<Diagnostic> {
        Vec::new()
    }

    /// Forgets everything, before each test case and at `test.restart`.
    fn reset(&self) {}
}

/// Something printed by a script, or by the engine about one.
#[derive(Clone, Debug)]
pub struct LogLine {
    /// The message.
    pub text: String,
    /// The file and line that it is about.
    pub place: Option<(String, u32)>,
    /// Whether it reports a fault.
    pub is_error: bool,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Mode {
    Play,
    Test,
    /// Bots or a verifier: no screens, no profile.
    Bare,
    /// The replay viewer.
    Watch,
}

/// What a screen has asked the session to do after the frame.
pub(crate) enum Request {
    Quit,
    Launch(String),
    Watch(Box<Timeline>),
    Seek(u64),
}

pub(crate) struct Host {
    pub mode: Mode,
    pub storage: Storage,
    pub extension: Option<Rc<dyn Extension>>,
    pub project: Option<Project>,
    pub timeline: RefCell<Option<Timeline>>,
    pub profile: RefCell<ProfileFile>,
    /// When set, the seed of the next run; later ones count up from it.
    pub next_seed: Cell<Option<u64>>,
    /// Whether the timeline keeps snapshots to seek by, and hashes to verify by.
    pub seekable: Cell<bool>,
    pub hashing: Cell<bool>,
    /// Under test, the hash at which the engine last left the world; `None` while the checks are off.
    pub audited: Cell<Option<u64>>,
    /// Under test, what the replay viewer has set aside.
    pub set_aside: RefCell<Option<SetAside>>,
    pub drawing: Cell<bool>,
    pub imagining: Cell<bool>,
    pub speed: Cell<f64>,
    /// The editor's factor on time.
    pub time_scale: Cell<f64>,
    /// Ticks that the clock has earned and that have not run.
    pub owed: Cell<f64>,
    pub generation: Cell<u64>,
    /// The last step that failed, even if a screen caught the error, with the timeline that leads to it.
    pub failure: RefCell<Option<(Fault, Timeline)>>,
    /// The file that `--record` named.
    pub record: RefCell<Option<PathBuf>>,
    pub request: RefCell<Option<Request>>,
    pub notices: RefCell<Vec<String>>,
    pub dropped: RefCell<Vec<PathBuf>>,
    pub log: RefCell<VecDeque<LogLine>>,
}

impl Host {
    pub fn new(
        mode: Mode,
        storage: Storage,
        extension: Option<Rc<dyn Extension>>,
        project: Option<Project>,
    ) -> Rc<Self> {
        Rc::new(Self {
            mode,
            storage,
            extension,
            project,
            timeline: RefCell::default(),
            profile: RefCell::default(),
            next_seed: Cell::new((mode == Mode::Test).then_some(1)),
            seekable: Cell::new(mode != Mode::Bare),
            hashing: Cell::new(true),
            audited: Cell::default(),
            set_aside: RefCell::default(),
            drawing: Cell::default(),
            imagining: Cell::default(),
            speed: Cell::new(1.0),
            time_scale: Cell::new(1.0),
            owed: Cell::default(),
            generation: Cell::default(),
            failure: RefCell::default(),
            record: RefCell::default(),
            request: RefCell::default(),
            notices: RefCell::default(),
            dropped: RefCell::default(),
            log: RefCell::default(),
        })
    }

    pub fn bare() -> Rc<Self> {
        Self::new(Mode::Bare, Storage::in_memory(), None, None)
    }

    pub fn fresh_seed(&self) -> u64 {
        match self.next_seed.get() {
            Some(seed) => {
                self.next_seed.set(Some(seed.wrapping_add(1)));
                seed
            }
            None => unique_number() % 1_000_000_000,
        }
    }

    pub fn world_was_replaced(&self) {
        self.generation.set(self.generation.get() + 1);
    }

    /// Tells the player something, once however often it is said before they look.
    pub fn notify(&self, notice: String) {
        let mut notices = self.notices.borrow_mut();
        if !notices.contains(&notice) {
            self.log(LogLine { text: notice.clone(), place: None, is_error: true });
            notices.push(notice);
        }
    }

    pub fn log(&self, line: LogLine) {
        if line.is_error {
            tracing::warn!("{}", line.text);
        } else {
            tracing::info!("{}", line.text);
        }
        let mut log = self.log.borrow_mut();
        if log.len() == LOG_LENGTH {
            log.pop_front();
        }
        log.push_back(line);
    }
}

pub(crate) fn unique_number() -> u64 {
    RandomState::new().hash_one(std::time::SystemTime::now())
}
