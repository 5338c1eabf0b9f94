//! Edits that are not yet saved, with their history. Each must pass the schemas. It then plays at once, or if the game's
//! own checks refuse it, waits for the edits that will make it whole.

mod saving;

use std::collections::BTreeMap;

use trellis_content::{Address, Change, Content, Diagnostic, Sources};
use trellis_core::{Loaded, Session};

type Texts = BTreeMap<String, String>;

/// One undoable edit.
struct Step {
    /// Each change, with the value that it found there, so that it can be made again on newer files.
    changes: Vec<(Address, Change, Option<String>)>,
    /// Each file's text before and after. A file that the edit made had none.
    files: BTreeMap<String, (Option<String>, String)>,
}

pub struct Drafts {
    /// The files on disk that the drafts were made from.
    base: Sources,
    /// The digest of the files on disk when they were last looked at, whether or not they became `base`.
    seen: u64,
    /// The text of each file that differs from `base`.
    texts: Texts,
    /// Why the game does not play the drafts, and how many steps were done when it last did.
    waiting: Option<String>,
    playing: usize,
    /// The newest content that passes the schemas, drafts included.
    pub loaded: Loaded,
    pub version: u64,
    done: Vec<Step>,
    undone: Vec<Step>,
    /// How many of the steps, done and then undone, are in `base`; `None` once some of those are forgotten.
    saved: Option<usize>,
    /// Where unsaved edits go if the game closes.
    rescue_folder: std::path::PathBuf,
    /// Something that the designer should know.
    pub notice: Option<String>,
}

fn with_texts(base: &Sources, texts: &Texts) -> Sources {
    let mut sources = base.clone();
    for (path, text) in texts {
        sources.overlay(path, text.as_bytes());
    }
    sources
}

/// The text of each file in which some content differs from `base`.
fn texts_of(loaded: &Loaded, base: &Sources) -> Texts {
    let packages = loaded.sources.packages.iter().zip(&base.packages);
    let files = packages.flat_map(|(new, old)| new.files.iter().map(|(key, file)| (file, old.files.get(key))));
    let changed = files.filter(|(file, old)| old.is_none_or(|old| old.hash != file.hash));
    changed.map(|(file, _)| (file.path.to_string(), String::from_utf8_lossy(&file.bytes).into())).collect()
}

fn summary(faults: Vec<Diagnostic>) -> String {
    let line = |fault: &Diagnostic| match &fault.help {
        Some(help) if !help.contains('\n') => format!("{}: {help}", fault.message),
        _ => fault.message.clone(),
    };
    let mut lines: Vec<_> = faults.iter().filter(|fault| fault.is_error()).map(line).collect();
    lines.dedup();
    let more = lines.len().checked_sub(4).map(|more| format!("and {} more", more + 1));
    lines.into_iter().take(3).chain(more).collect::<Vec<_>>().join("\n")
}

/// Makes `changes` in turn. Only the last result has to be valid.
fn make(from: &Loaded, changes: &[(Address, Change)]) -> Result<(Step, Loaded), String> {
    let mut step = Step { changes: Vec::new(), files: BTreeMap::new() };
    let (mut sources, mut between) = (Sources::clone(&from.sources), None);
    for (index, (at, change)) in changes.iter().enumerate() {
        let content = between.as_ref().unwrap_or(&*from.content);
        for (path, text) in content.edit(&sources, at, change).map_err(|fault| summary(vec![*fault]))? {
            let before = from.sources.file(&path).map(|file| String::from_utf8_lossy(&file.bytes).into_owned());
            sources.overlay(&path, text.as_bytes());
            step.files.insert(path, (before, text));
        }
        step.changes.push((at.clone(), change.clone(), from.content.written(at)));
        if index + 1 < changes.len() {
            between = Some(Content::load(&sources, &[]).0);
        }
    }
    Ok((step, Loaded::new(sources, &[]).map_err(summary)?))
}

impl Drafts {
    pub fn new(session: &Session) -> Self {
        // Not the files on disk: those may be newer than what plays, and would then seem to have been edited here.
        let base = Sources::clone(&session.loaded().sources);
        Self {
            seen: base.digest(),
            texts: Texts::new(),
            loaded: session.loaded(),
            waiting: None,
            playing: 0,
            version: 0,
            done: Vec::new(),
            undone: Vec::new(),
            saved: Some(0),
            rescue_folder: session.project().data.join(&base.game().id),
            notice: None,
            base,
        }
    }

    pub fn game(&self) -> &str {
        &self.base.game().id
    }

    /// The files with unsaved edits.
    pub fn unsaved(&self) -> Vec<&str> {
        self.texts.keys().map(String::as_str).collect()
    }

    pub fn can_undo(&self) -> bool {
        !self.done.is_empty()
    }

    pub fn can_redo(&self) -> bool {
        !self.undone.is_empty()
    }

    pub fn waiting(&self) -> Option<&str> {
        self.waiting.as_deref()
    }

    /// The values that the waiting edits have changed.
    pub fn waiting_values(&self) -> Vec<Address> {
        let steps = self.done.get(self.playing..).filter(|_| self.waiting.is_some()).unwrap_or_default();
        steps.iter().flat_map(|step| &step.changes).map(|(at, ..)| at.clone()).collect()
    }

    /// Takes `loaded`, which is `base` with other text in some files, as the drafts, and offers it to the game.
    fn play(&mut self, session: &mut Session, base: Sources, loaded: Loaded) {
        self.texts = texts_of(&loaded, &base);
        (self.base, self.loaded) = (base, loaded);
        self.version += 1;
        self.waiting = session.set_drafts(self.texts.clone()).err().map(summary);
        self.playing = if self.waiting.is_some() { self.playing.min(self.done.len()) } else { self.done.len() };
    }

    /// Hands the drafts over again, as the run may have moved on, or the game have been left and opened anew.
    pub fn resume(&mut self, session: &mut Session) {
        if !self.texts.is_empty() {
            self.play(session, self.base.clone(), self.loaded.clone());
        }
    }

    fn check_playing(&self) -> Result<(), String> {
        self.check_current()?;
        self.waiting
            .as_ref()
            .map_or(Ok(()), |_| Err("Nothing is saved while edits are waiting. Finish them, or undo them.".into()))
    }

    fn check_current(&self) -> Result<(), String> {
        let message = "A file on disk has a fault, which the console shows. Fix it, and editing goes on.";
        if self.seen == self.base.digest() { Ok(()) } else { Err(message.into()) }
    }

    /// Makes changes as one step, unless the schemas refuse the result.
    pub fn apply(&mut self, session: &mut Session, changes: &[(Address, Change)]) -> Result<(), String> {
        if session.disk_sources().bundled {
            return Err("A replay cannot be edited.".into());
        }
        self.check_current()?;
        let (step, loaded) = make(&self.loaded, changes)?;
        if loaded.sources.digest() != self.loaded.sources.digest() {
            self.saved = self.saved.filter(|&saved| saved <= self.done.len());
            self.done.push(step);
            self.undone.clear();
            self.play(session, self.base.clone(), loaded);
        }
        Ok(())
    }

    /// Takes back the last step, or with `forward` makes the last undone one again.
    pub fn travel(&mut self, session: &mut Session, forward: bool) -> Result<(), String> {
        self.check_current()?;
        let Some(step) = (if forward { &self.undone } else { &self.done }).last() else { return Ok(()) };
        let mut texts = self.texts.clone();
        for (path, (before, after)) in &step.files {
            let is_single = step.changes.iter().any(|(at, ..)| at.id.is_empty());
            let emptied = || self.base.file(path).map(|_| if is_single { "Patch()\n" } else { "{}\n" }.to_owned());
            match if forward { Some(after.clone()) } else { before.clone().or_else(emptied) } {
                Some(text) => texts.insert(path.clone(), text),
                None => texts.remove(path),
            };
        }
        let loaded = Loaded::new(with_texts(&self.base, &texts), &[]).map_err(summary)?;
        // The live run goes back to an old id by way of the opposite rename.
        if let ([(at, Change::Rename(id), _)], false) = (&step.changes[..], forward)
            && let Ok((_, back)) = make(&self.loaded, &[(Address::new(&at.kind, id), Change::Rename(at.id.clone()))])
        {
            session.set_drafts(texts_of(&back, &self.base)).ok();
        }
        let (from, to) = if forward { (&mut self.undone, &mut self.done) } else { (&mut self.done, &mut self.undone) };
        to.extend(from.pop());
        self.play(session, self.base.clone(), loaded);
        Ok(())
    }

    /// Takes in what has changed on disk. While the files there have a fault, the drafts wait as they are.
    pub fn follow_disk(&mut self, session: &mut Session) {
        let disk = session.disk_sources();
        if std::mem::replace(&mut self.seen, disk.digest()) == self.seen {
            return;
        }
        let hash = |sources: &Sources, path: &str| sources.file(path).map(|file| file.hash);
        let mut touched =
            self.done.iter().chain(&self.undone).flat_map(|step| step.files.keys()).chain(self.texts.keys());
        let is_crossed = touched.any(|path| hash(disk, path) != hash(&self.base, path));
        let disk = disk.clone();
        let followed = if is_crossed {
            self.redo_on(session, disk)
        } else {
            Loaded::new(with_texts(&disk, &self.texts), &[]).map_err(summary).map(|new| self.play(session, disk, new))
        };
        if let Some(why) = followed.err().filter(|_| !self.texts.is_empty()) {
            self.notice = Some(format!("The unsaved edits wait until the files on disk load. {why}"));
        }
    }

    /// Makes the unsaved steps again on files that someone else has changed. Where both changed a value, theirs stays.
    fn redo_on(&mut self, session: &mut Session, disk: Sources) -> Result<(), String> {
        let mut loaded = Loaded::new(disk.clone(), &[]).map_err(summary)?;
        let unsaved = self.saved.and_then(|saved| self.done.get(saved..));
        let (mut done, mut dropped) = (Vec::new(), Vec::new());
        for step in unsaved.unwrap_or_default() {
            let is_as_found = step.changes.iter().all(|(at, _, found)| loaded.content.written(at) == *found);
            let changes: Vec<_> = step.changes.iter().map(|(at, change, _)| (at.clone(), change.clone())).collect();
            match is_as_found.then(|| make(&loaded, &changes)) {
                Some(Ok((step, next))) => {
                    done.push(step);
                    loaded = next;
                }
                _ => dropped.extend(changes.first().map(|(at, _)| at.to_string())),
            }
        }
        let is_beyond_redoing = unsaved.is_none() && !self.texts.is_empty();
        let rescued = if is_beyond_redoing { self.rescue() } else { None };
        (self.done, self.undone, self.saved) = (done, Vec::new(), Some(0));
        self.play(session, disk, loaded);
        let gave_way = format!("Changed on disk meanwhile, so the file's value stands: {}", dropped.join(", "));
        self.notice = rescued.or((!dropped.is_empty()).then_some(gave_way));
        Ok(())
    }
}
