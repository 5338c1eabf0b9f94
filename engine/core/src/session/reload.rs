//! Taking in edits, from disk and from the editor's drafts. A refused edit leaves the last good version playing.

use std::collections::BTreeMap;
use std::time::Instant;

use trellis_content::{Diagnostic, Sources};

use super::Session;
use crate::loaded::same_files;
use crate::replay::hex;
use crate::{Loaded, LogLine};

/// Makes unchanged files share the old ones' memory, as each epoch keeps its sources. Returns whether any file is gone.
fn share_unchanged(new: &mut Sources, old: &Sources) -> bool {
    let mut any_gone = false;
    for before in &old.packages {
        let mut after = new.packages.iter_mut().find(|package| package.manifest.id == before.manifest.id);
        for (key, file) in &before.files {
            match after.as_mut().and_then(|package| package.files.get_mut(key)) {
                Some(same) if same.hash == file.hash && same.path == file.path => *same = file.clone(),
                Some(_) => {}
                None => any_gone = true,
            }
        }
    }
    any_gone
}

fn with_drafts(sources: &Sources, drafts: &BTreeMap<String, String>) -> Sources {
    let mut sources = sources.clone();
    for (path, text) in drafts {
        sources.overlay(path, text.as_bytes());
    }
    sources
}

impl Session {
    /// Takes in any edit that has been saved. Returns whether there is something new to show.
    pub fn poll(&mut self) -> bool {
        self.retired = None;
        let Some(is_last_look) = self.watcher.as_mut().and_then(|watcher| watcher.take_due()) else { return false };
        let settled = self.reload_from_disk(is_last_look);
        if let Some(watcher) = self.watcher.as_mut().filter(|_| !settled) {
            watcher.look_again();
        }
        settled
    }

    /// Reads the files now, whatever the watcher has seen, and takes in what has changed.
    pub fn reload(&mut self) {
        self.reload_from_disk(true);
    }

    /// Before the last look, what may be an editor half way through saving is left alone, and false returned.
    pub(super) fn reload_from_disk(&mut self, is_last_look: bool) -> bool {
        if self.scene.machine.is_watching() {
            return true;
        }
        let started = Instant::now();
        let mut read = self.project.played_sources(&self.scene.on_disk.game().id);
        let any_gone = read.as_mut().is_ok_and(|sources| share_unchanged(sources, &self.scene.on_disk));
        if any_gone && !is_last_look {
            return false;
        }
        let wanted = read.as_ref().map(|sources| with_drafts(sources, &self.scene.drafts)).map_err(Vec::clone);
        let settled = match wanted {
            Ok(wanted) if same_files(&wanted, &self.scene.latest.sources, |_| true) => {
                self.scene.refusal.clear();
                true
            }
            wanted => match self.try_to_take_up(wanted.and_then(|wanted| self.scene.latest.updated(wanted)), started) {
                Err(_) if !is_last_look => false,
                outcome => {
                    self.show(outcome);
                    true
                }
            },
        };
        if let Some(sources) = read.ok().filter(|_| settled) {
            self.scene.on_disk = sources;
        }
        settled
    }

    /// The game's files as last read from disk, without the drafts.
    pub fn disk_sources(&self) -> &Sources {
        &self.scene.on_disk
    }

    /// Plays with these texts in place of the files at their paths, at once. If they are refused, the drafts stay as
    /// they were.
    pub fn set_drafts(&mut self, drafts: BTreeMap<String, String>) -> Result<(), Vec<Diagnostic>> {
        if self.scene.machine.is_watching() {
            return Err(vec![Diagnostic::error("a replay cannot be edited").shown_in(&self.scene.on_disk)]);
        }
        let wanted = with_drafts(&self.scene.on_disk, &drafts);
        if !same_files(&wanted, &self.scene.latest.sources, |_| true) {
            self.try_to_take_up(self.scene.latest.updated(wanted), Instant::now())?;
        }
        self.scene.drafts = drafts;
        Ok(())
    }

    pub(super) fn take_up(&mut self, loaded: Result<Loaded, Vec<Diagnostic>>) {
        let outcome = self.try_to_take_up(loaded, Instant::now());
        self.show(outcome);
    }

    fn try_to_take_up(
        &mut self,
        loaded: Result<Loaded, Vec<Diagnostic>>,
        started: Instant,
    ) -> Result<(), Vec<Diagnostic>> {
        let machine = self.scene.machine.reload(loaded?)?;
        let hash = machine.with_timeline(|timeline| timeline.recorded_hash()).ok().flatten();
        let state = hash.map(|hash| format!(", state {}", hex(hash))).unwrap_or_default();
        let text = format!("reloaded in {} ms{state}", started.elapsed().as_millis());
        machine.host().log(LogLine { text, place: None, is_error: false });
        let known = self.scene.machine.warnings();
        self.log_all(machine.warnings().iter().filter(|new| known.iter().all(|old| old.message != new.message)));
        (self.scene.latest, self.scene.fault) = (machine.loaded(), None);
        self.retired = Some(std::mem::replace(&mut self.scene.machine, machine));
        self.scene.refusal.clear();
        self.reloads += 1;
        Ok(())
    }

    fn show(&mut self, outcome: Result<(), Vec<Diagnostic>>) {
        let Err(mut refusal) = outcome else { return };
        refusal.retain(Diagnostic::is_error);
        if !refusal.iter().map(|new| &new.rendered).eq(self.scene.refusal.iter().map(|old| &old.rendered)) {
            self.log_all(refusal.iter());
        }
        self.scene.refusal = refusal;
    }

    fn log_all<'a>(&self, diagnostics: impl Iterator<Item = &'a Diagnostic>) {
        for diagnostic in diagnostics {
            let place = diagnostic.place.as_ref().map(|place| (place.file.to_string(), place.line));
            self.host().log(LogLine { text: diagnostic.to_string(), place, is_error: diagnostic.is_error() });
        }
    }
}
