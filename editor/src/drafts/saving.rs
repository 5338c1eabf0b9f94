//! Writes drafts to their own files, or as a mod.

use std::fs;
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use trellis_content::{Content, Manifest, quote};
use trellis_core::{Project, Session};

use super::Drafts;

/// Writes beside the file and renames, so that a full disk or a kill leaves the old one whole.
fn replace_file(path: &Path, bytes: &[u8]) -> io::Result<()> {
    let path = path.canonicalize().unwrap_or_else(|_| path.into());
    let aside = path.with_file_name(format!(".{}.saving", path.file_name().unwrap_or_default().to_string_lossy()));
    let write = || {
        let mut file = fs::File::create(&aside)?;
        file.write_all(bytes)?;
        fs::metadata(&path).iter().try_for_each(|old| file.set_permissions(old.permissions()))?;
        file.sync_all()?;
        fs::rename(&aside, &path)
    };
    write().inspect_err(|_| drop(fs::remove_file(&aside)))
}

impl Drafts {
    /// Where the draft of `path` belongs, if the file there is still the one that it was made from.
    fn destination(&self, path: &str) -> Result<PathBuf, String> {
        let disk = self.loaded.sources.file(path).and_then(|file| file.disk.clone());
        let disk = disk.ok_or_else(|| format!("{path} is built in or zipped. Save as a mod instead."))?;
        if fs::read(&disk).ok().as_deref() != self.base.file(path).map(|file| &*file.bytes) {
            return Err(format!("{path} has changed on disk and has not loaded yet, so nothing was saved."));
        }
        if fs::metadata(&disk).is_ok_and(|file| file.permissions().readonly()) {
            return Err(format!("{path} is read-only, so nothing was saved."));
        }
        Ok(disk)
    }

    /// Writes each draft over its file, after taking in whatever else has changed there.
    pub fn save(&mut self, session: &mut Session) -> Result<(), String> {
        session.reload();
        self.follow_disk(session);
        self.check_playing()?;
        let destinations = self.texts.keys().map(|path| self.destination(path)).collect::<Result<Vec<_>, _>>()?;
        for ((path, text), disk) in self.texts.iter().zip(destinations) {
            replace_file(&disk, text.as_bytes()).map_err(|error| format!("{path} could not be saved: {error}."))?;
            self.base.overlay(path, text.as_bytes());
        }
        self.saved = Some(self.done.len());
        session.reload();
        self.seen = self.base.digest();
        self.play(session, self.base.clone(), self.loaded.clone());
        Ok(())
    }

    /// Writes the unsaved edits as a mod of patches, in a folder that is not there yet.
    fn write_mod(&self, parent: &Path, id: &str) -> io::Result<PathBuf> {
        let others: Vec<_> = self.base.mods().iter().map(|other| quote(&other.manifest.id)).collect();
        let after = if others.is_empty() {
            String::new()
        } else {
            format!("    optional_dependencies: [{}],\n", others.join(", "))
        };
        let manifest = format!(
            "(\n    id: {},\n    version: \"1.0.0\",\n    game: {},\n{after})\n",
            quote(id),
            quote(self.game())
        );
        let patches = self.loaded.content.as_patches(&Content::load(&self.base, &[]).0, &self.base);
        Project::write_mod(
            parent,
            id,
            &[("mod.ron".to_owned(), manifest)].into_iter().chain(patches).collect::<Vec<_>>(),
        )
    }

    /// Moves the unsaved edits into a new installed mod, which then plays in their place.
    pub fn save_as_mod(&mut self, session: &mut Session, id: &str) -> Result<(), String> {
        let mods = session.project().data.join("mods");
        if !Manifest::is_valid_id(id) {
            return Err("A mod's name has only letters, digits, - and _.".into());
        }
        if mods.join(id).exists() || self.base.package(id).is_some() {
            return Err(format!("There is a mod called {id} already. Choose another name."));
        }
        self.check_playing()?;
        let folder = self.write_mod(&mods, id).map_err(|error| format!("The mod could not be saved: {error}."))?;
        // Dropping the drafts first keeps them from being applied twice. A run that needs them refuses, and then they
        // are dropped once the mod is in.
        session.set_drafts(Default::default()).ok();
        (self.texts, self.done, self.undone, self.saved) = (Default::default(), Vec::new(), Vec::new(), Some(0));
        session.reload();
        self.follow_disk(session);
        session.hand_over(&folder);
        self.notice = Some(format!("Saved and turned on: {}", folder.display()));
        Ok(())
    }

    /// Keeps edits that are about to be lost as a mod that is not installed, and says where.
    pub(super) fn rescue(&self) -> Option<String> {
        let numbers = (1..).take_while(|_| !self.texts.is_empty());
        let mut attempts =
            numbers.map(|number| self.write_mod(&self.rescue_folder, &format!("unsaved-edits-{number}")));
        let is_taken = |error: &io::Error| error.kind() == io::ErrorKind::AlreadyExists;
        Some(match attempts.find(|attempt| !attempt.as_ref().is_err_and(is_taken))? {
            Ok(folder) => format!("The unsaved edits were kept as a mod in {}", folder.display()),
            Err(error) => format!("The unsaved edits could not be kept in {}: {error}", self.rescue_folder.display()),
        })
    }
}

impl Drop for Drafts {
    fn drop(&mut self) {
        self.rescue().inspect(|outcome| tracing::warn!("{outcome}"));
    }
}
