//! Taking in edits, from disk and from the editor's drafts. A refused edit leaves the last good version playing.

use std::collections::BTreeMap;
use std::rc::Rc;

use trellis_content::{Diagnostic, Sources};

use crate::bindings::Game;
use crate::platform::Instant;
use crate::player::Profile;
use crate::run::{Timeline, prepare_reload};
use crate::state::hex;
use crate::vm::{Loaded, LogLine, Vm, same_files};

/// Makes unchanged files share the old ones' memory, as each epoch keeps its sources. Returns whether any file is gone.
fn share_unchanged(new: &mut Sources, old: &Sources) -> bool {
    let mut any_gone = false;
    for before in &old.packages {
        let mut after = new.packages.iter_mut().find(|package| package.manifest.id == before.manifest.id);
        for (key, file) in before.files.iter() {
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

fn log_all<'a>(game: &Game, diagnostics: impl Iterator<Item = &'a Diagnostic>) {
    for diagnostic in diagnostics {
        let place = diagnostic.place.as_ref().map(|place| (place.file.to_string(), place.line));
        game.log().add(LogLine { text: diagnostic.to_string(), place, is_error: diagnostic.is_error() });
    }
}

/// Moves the run, the profile and the views under new rules. On an error, nothing has changed.
fn reload(game: &Game, loaded: Loaded) -> Result<(), Vec<Diagnostic>> {
    let (old, reload) = (game.run().vm(), prepare_reload(game.run(), loaded)?);
    let new = reload.vm.clone();
    let refuse = |error| new.refusal(&error);
    let findings = Profile::carry(&old, &new).map_err(refuse)?;
    let obstacles = [reload.obstacles.clone(), Profile::obstacles(&old, &new, &findings).map_err(refuse)?].concat();
    if !obstacles.is_empty() {
        let help = "put it back, or declare game.rename or game.migration, or make this edit between runs";
        let refusal = |obstacle| Diagnostic::error(format!("this edit would orphan live state: {obstacle}")).help(help);
        return Err(obstacles.into_iter().map(|obstacle| refusal(obstacle).shown_in(new.sources())).collect());
    }
    reload.commit(game.run())?;
    game.player().profile().announce(&new, findings).unwrap_or_else(|error| log_all(game, refuse(error).iter()));
    Ok(())
}

/// The versions of one game's files, and what became of the last edit.
pub(super) struct Edits {
    /// The newest rules that loaded. The run has older ones while its timeline is wound back past a reload.
    latest: Loaded,
    /// The files as they were last read, before the editor's drafts.
    on_disk: Sources,
    drafts: BTreeMap<String, String>,
    refusal: Vec<Diagnostic>,
    /// How many edits have been taken in.
    count: u64,
    /// The VM that the last reload replaced. Freeing it takes a while, so that waits for the next frame.
    retired: Option<Rc<Vm>>,
}

impl Edits {
    pub fn new(loaded: &Loaded) -> Self {
        let (drafts, refusal, count, retired) = Default::default();
        Self { latest: loaded.clone(), on_disk: (*loaded.sources).clone(), drafts, refusal, count, retired }
    }

    pub fn latest(&self) -> &Loaded {
        &self.latest
    }

    pub fn on_disk(&self) -> &Sources {
        &self.on_disk
    }

    pub fn refusal(&self) -> &[Diagnostic] {
        &self.refusal
    }

    pub fn count(&self) -> u64 {
        self.count
    }

    pub fn free_retired(&mut self) {
        self.retired = None;
    }

    /// Takes in files that have just been read. Before the last look, what may be an editor half way through saving is
    /// left alone, and false returned.
    pub fn take_in(
        &mut self,
        game: &Game,
        read: impl FnOnce() -> Result<Sources, Vec<Diagnostic>>,
        is_last_look: bool,
    ) -> bool {
        let (started, mut read) = (Instant::now(), read());
        let any_gone = read.as_mut().is_ok_and(|sources| share_unchanged(sources, &self.on_disk));
        if any_gone && !is_last_look {
            return false;
        }
        let wanted = read.as_ref().map(|sources| with_drafts(sources, &self.drafts)).map_err(Vec::clone);
        let outcome = wanted.and_then(|wanted| self.play_with(game, wanted, started));
        if outcome.is_err() && !is_last_look {
            return false;
        }
        self.show(game, outcome);
        if let Ok(sources) = read {
            self.on_disk = sources;
        }
        true
    }

    /// Plays with these texts in place of the files at their paths. If they are refused, the drafts stay as they were.
    pub fn set_drafts(&mut self, game: &Game, drafts: BTreeMap<String, String>) -> Result<(), Vec<Diagnostic>> {
        self.play_with(game, with_drafts(&self.on_disk, &drafts), Instant::now())?;
        self.drafts = drafts;
        Ok(())
    }

    pub fn set_language(&mut self, game: &Game, tag: &str) {
        let outcome = self.switch_to(game, self.latest.in_language(tag), Instant::now());
        self.show(game, outcome);
    }

    /// Brings a run that was wound back past a reload under the newest rules again.
    pub fn return_to_latest(&mut self, game: &Game) {
        let latest = std::mem::replace(&mut self.latest, game.run().vm().loaded().clone());
        let outcome = self.switch_to(game, latest, Instant::now());
        self.show(game, outcome);
    }

    fn play_with(&mut self, game: &Game, wanted: Sources, started: Instant) -> Result<(), Vec<Diagnostic>> {
        if same_files(&wanted, &self.latest.sources, |_| true) {
            return Ok(());
        }
        self.switch_to(game, self.latest.updated(wanted)?, started)
    }

    fn switch_to(&mut self, game: &Game, loaded: Loaded, started: Instant) -> Result<(), Vec<Diagnostic>> {
        let old = game.run().vm();
        reload(game, loaded.clone())?;
        let hash = game.run().timeline(Timeline::recorded_hash).ok().flatten();
        let state = hash.map(|hash| format!(", state {}", hex(hash))).unwrap_or_default();
        game.log().info(format!("reloaded in {} ms{state}", started.elapsed().as_millis()));
        let (known, warnings) = (old.diagnostics(), game.run().vm().diagnostics());
        log_all(game, warnings.iter().filter(|new| known.iter().all(|old| old.message != new.message)));
        (self.latest, self.retired) = (loaded, Some(old));
        self.refusal.clear();
        self.count += 1;
        Ok(())
    }

    fn show(&mut self, game: &Game, outcome: Result<(), Vec<Diagnostic>>) {
        let mut refusal = outcome.err().unwrap_or_default();
        refusal.retain(Diagnostic::is_error);
        if !refusal.iter().map(|new| &new.rendered).eq(self.refusal.iter().map(|old| &old.rendered)) {
            log_all(game, refusal.iter());
        }
        self.refusal = refusal;
    }
}
