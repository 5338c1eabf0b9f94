//! Tells when the files have changed and gone quiet. It does not say which: a reload reads everything and compares.

use std::path::{Path, PathBuf};
use std::sync::mpsc::{Receiver, channel};
use std::time::{Duration, Instant};

use notify::event::{AccessKind, AccessMode, ModifyKind};
use notify::{Event, EventKind, RecommendedWatcher, RecursiveMode, Watcher as _};
use trellis_content::is_source;

const QUIET: Duration = Duration::from_millis(12);
/// How long to wait for an editor that has moved a file away, or left it broken, to finish saving.
const SECOND_LOOK: Duration = Duration::from_millis(250);
/// How long to wait for a file that has been written to be closed, where the system reports that.
const UNTIL_CLOSED: Duration = Duration::from_secs(2);

pub(crate) struct Watcher {
    _watcher: RecommendedWatcher,
    events: Receiver<(Instant, Event)>,
    open: Vec<PathBuf>,
    /// When to look, and whether that is the second look at the same change.
    due: Option<(Instant, bool)>,
}

fn matters(event: &Event) -> bool {
    let is_write =
        matches!(event.kind, EventKind::Access(AccessKind::Close(AccessMode::Write))) || !event.kind.is_access();
    // A folder that has gone can no longer be told from a file, except by its want of an ending.
    let may_hold_sources = |path: &PathBuf| {
        let name = path.file_name().unwrap_or_default().to_string_lossy();
        is_source(&name) || path.extension().is_none_or(|ending| ending.eq_ignore_ascii_case("zip")) || path.is_dir()
    };
    is_write && (event.need_rescan() || event.paths.iter().any(may_hold_sources))
}

impl Watcher {
    /// Watches the folder of installed mods, which is made if need be, and some other folders and zips.
    pub fn new(mods_folder: &Path, others: &[PathBuf]) -> notify::Result<Self> {
        let (sender, events) = channel();
        let mut watcher = notify::recommended_watcher(move |event: notify::Result<Event>| {
            event.into_iter().filter(matters).for_each(|event| drop(sender.send((Instant::now(), event))));
        })?;
        // Without it a mod cannot be copied in, but all else works.
        std::fs::create_dir_all(mods_folder).ok();
        for path in others.iter().map(PathBuf::as_path).chain([mods_folder]).filter_map(|path| path.canonicalize().ok())
        {
            match path.parent().filter(|_| path.is_file()) {
                Some(folder) => watcher.watch(folder, RecursiveMode::NonRecursive)?,
                None => watcher.watch(&path, RecursiveMode::Recursive)?,
            }
        }
        Ok(Self { _watcher: watcher, events, open: Vec::new(), due: None })
    }

    /// If it is time to look at the files, whether this is the last look.
    pub fn take_due(&mut self) -> Option<bool> {
        for (at, event) in self.events.try_iter() {
            self.open.retain(|path| !event.paths.contains(path));
            if cfg!(target_os = "linux") && matches!(event.kind, EventKind::Modify(ModifyKind::Data(_))) {
                self.open.extend(event.paths);
            }
            self.due = Some((at + if self.open.is_empty() { QUIET } else { UNTIL_CLOSED }, false));
        }
        let (_, is_last) = self.due.take_if(|(at, _)| *at <= Instant::now())?;
        self.open.clear();
        Some(is_last)
    }

    pub fn look_again(&mut self) {
        self.due = Some((Instant::now() + SECOND_LOOK, true));
    }
}
