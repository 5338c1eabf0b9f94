//! Tells when the files have changed and gone quiet. It does not say which: a reload reads everything and compares.

use std::path::{Path, PathBuf};
use std::sync::mpsc::{Receiver, channel};
use std::time::{Duration, Instant};

use notify::event::{Flag, ModifyKind};
use notify::{Config, Event, EventKind, EventKindMask, RecommendedWatcher, RecursiveMode, Watcher as _};
use trellis_content::is_source;

use super::files::paths_in;

const QUIET: Duration = Duration::from_millis(12);
/// How long to wait for an editor that has moved a file away, or left it broken, to finish saving.
const SECOND_LOOK: Duration = Duration::from_millis(250);
/// How long to wait for a file that has been written to be closed, where the system reports that.
const UNTIL_CLOSED: Duration = Duration::from_secs(2);

pub(crate) struct Watcher {
    watcher: RecommendedWatcher,
    mods_folder: PathBuf,
    /// The mods' folder and the other paths that were named. Each may be deleted and made again.
    named: Vec<PathBuf>,
    /// Those, and where the links in the mods' folder lead.
    roots: Vec<PathBuf>,
    events: Receiver<(Instant, Event)>,
    open: Vec<PathBuf>,
    /// When to look, and whether that is the second look at the same change.
    due: Option<(Instant, bool)>,
}

fn matters(event: &Event) -> bool {
    // A folder that has gone can no longer be told from a file, except by its want of an ending.
    let may_hold_sources = |path: &PathBuf| {
        let name = path.file_name().unwrap_or_default().to_string_lossy();
        is_source(&name) || path.extension().is_none_or(|ending| ending.eq_ignore_ascii_case("zip")) || path.is_dir()
    };
    event.need_rescan() || event.paths.iter().any(may_hold_sources)
}

impl Watcher {
    /// Watches the folder of installed mods, which is made if need be, and some other folders and zips.
    pub fn new(mods_folder: &Path, others: &[PathBuf]) -> notify::Result<Self> {
        let (sender, events) = channel();
        let pass_on = move |event: notify::Result<Event>| {
            // After an error, any change may have gone unreported.
            let event = event.unwrap_or_else(|why| {
                tracing::warn!("some edits may not load live: {why}");
                Event::new(EventKind::Other).set_flag(Flag::Rescan)
            });
            if matters(&event) {
                sender.send((Instant::now(), event)).ok();
            }
        };
        // Only writes are asked for, since a reload opens every file.
        let writes = Config::default().with_event_kinds(EventKindMask::CORE | EventKindMask::ACCESS_CLOSE);
        let watcher = RecommendedWatcher::new(pass_on, writes)?;
        // Without it a mod cannot be copied in, but all else works.
        std::fs::create_dir_all(mods_folder).ok();
        let mods_folder = mods_folder.canonicalize().unwrap_or_else(|_| mods_folder.to_owned());
        let named = others.iter().chain([&mods_folder]).filter_map(|path| path.canonicalize().ok()).collect();
        let mut own = Self { watcher, mods_folder, named, roots: Vec::new(), events, open: Vec::new(), due: None };
        own.watch_roots().map(|()| own)
    }

    /// Watches each root, and the folder around it, which is what sees a root come back.
    fn watch_roots(&mut self) -> notify::Result<()> {
        let links = paths_in(&self.mods_folder).into_iter().filter(|path| path.is_symlink());
        self.roots = self.named.iter().cloned().chain(links.filter_map(|link| link.canonicalize().ok())).collect();
        let is_watched = |folder: &Path| self.roots.iter().any(|root| folder.starts_with(root));
        for folder in self.roots.iter().filter_map(|root| root.parent()).filter(|folder| !is_watched(folder)) {
            // It may be one that the player cannot read.
            self.watcher.watch(folder, RecursiveMode::NonRecursive).ok();
        }
        let mut folders = self.roots.iter().filter(|root| root.is_dir());
        folders.try_for_each(|folder| self.watcher.watch(folder, RecursiveMode::Recursive))
    }

    /// If it is time to look at the files, whether this is the last look.
    pub fn take_due(&mut self) -> Option<bool> {
        while let Ok((at, event)) = self.events.try_recv() {
            let is_inside = |path: &PathBuf| self.roots.iter().any(|root| path.starts_with(root));
            if !event.need_rescan() && !event.paths.iter().any(is_inside) {
                continue;
            }
            let is_root = |path: &PathBuf| self.roots.contains(path) || path.parent() == Some(&self.mods_folder);
            let is_arrival = matches!(event.kind, EventKind::Create(_) | EventKind::Modify(ModifyKind::Name(_)));
            if is_arrival && event.paths.iter().any(is_root) {
                self.watch_roots().unwrap_or_else(|why| tracing::warn!("some edits will not load live: {why}"));
            }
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
