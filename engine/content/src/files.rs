//! Reads a package's files from a folder or a zip, within the limits.

use std::collections::{BTreeMap, BTreeSet, HashSet};
use std::fs::{self, File};
use std::io::{self, Read};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use crate::{Diagnostic, Place};

/// The largest file that a package may hold.
pub(crate) const MAX_FILE_BYTES: u64 = 16 << 20;
/// The most that one package may hold, unpacked.
pub(crate) const MAX_PACKAGE_BYTES: u64 = 256 << 20;
pub(crate) const MAX_PACKAGE_FILES: usize = 20_000;
pub(crate) const FOLDERS: [&str; 3] = ["scripts", "content", "tests"];
pub(crate) const BOM: &str = "\u{feff}";
const ENDINGS: [&str; 7] = ["luau", "lua", "ron", "svg", "png", "wav", "ogg"];

/// One file, read whole.
#[derive(Clone, Debug)]
pub struct SourceFile {
    /// The path as it is shown in messages.
    pub path: Arc<str>,
    /// Where it lies, if it is a file of its own on disk.
    pub disk: Option<PathBuf>,
    /// What it holds.
    pub bytes: Arc<[u8]>,
    /// Hash of `bytes`.
    pub hash: u64,
}

impl SourceFile {
    /// A file that holds `bytes`.
    pub fn new(path: &str, disk: Option<PathBuf>, bytes: &[u8]) -> Self {
        Self { path: path.into(), disk, bytes: bytes.into(), hash: xxhash_rust::xxh3::xxh3_64(bytes) }
    }

    /// The file as text, without a byte order mark.
    pub fn text(&self) -> Result<&str, Box<Diagnostic>> {
        self.utf8().ok_or_else(|| self.encoding_fault().shown_bare().into())
    }

    pub(crate) fn utf8(&self) -> Option<&str> {
        let text = str::from_utf8(&self.bytes).ok().filter(|_| self.wide_encoding().is_none())?;
        Some(text.strip_prefix(BOM).unwrap_or(text))
    }

    fn wide_encoding(&self) -> Option<&'static str> {
        match *self.bytes {
            [0xff, 0xfe, 0, 0, ..] | [0, 0, 0xfe, 0xff, ..] => Some("UTF-32"),
            [0xff, 0xfe, ..] | [0xfe, 0xff, ..] | [1..=255, 0, _, 0, ..] | [0, 1..=255, 0, _, ..] => Some("UTF-16"),
            _ => None,
        }
    }

    fn encoding_fault(&self) -> Diagnostic {
        let start = Place::file_start(&self.path, "");
        let fault = match (self.wide_encoding(), self.bytes.utf8_chunks().next()) {
            (None, Some(chunk)) => {
                let (valid, byte) = (chunk.valid(), chunk.invalid().first().unwrap_or(&0));
                Diagnostic::error(format!("byte 0x{byte:02X} is not UTF-8: the file may be saved as Latin-1 or ANSI"))
                    .at(start.moved(valid, valid.len(), valid.len()))
            }
            (wide, _) => Diagnostic::error(format!("this file is saved as {}", wide.unwrap_or("UTF-16"))).at(start),
        };
        fault.help("save it as UTF-8")
    }
}

fn is_hidden(name: &str) -> bool {
    name.starts_with(['.', '#', '~']) || name.ends_with('~') || name == "__MACOSX"
}

/// Whether a file of this name is read: it has a known ending and is no editor's swap, backup or hidden file.
pub fn is_source(name: &str) -> bool {
    let known = |(_, ending): (&str, &str)| ENDINGS.iter().any(|known| ending.eq_ignore_ascii_case(known));
    !is_hidden(name) && name.rsplit_once('.').is_some_and(known)
}

/// Whether `key` is a path that a package may hold.
pub(crate) fn is_key(key: &str) -> bool {
    let Some((folder, _)) = key.split_once('/') else { return key == "mod.ron" };
    let plain = key.split('/').all(|part| !part.is_empty() && !is_hidden(part));
    plain && FOLDERS.contains(&folder) && key.rsplit('/').next().is_some_and(is_source)
}

/// What to do with a file at `key` that is not read but was surely meant to be.
fn misplacement(key: &str) -> Option<&'static str> {
    let is_text = |name: &str| [".ron", ".lua", ".luau"].iter().any(|ending| name.ends_with(ending));
    match key.split('/').next()? {
        _ if key.split('/').any(is_hidden) || key == "mod.ron" => None,
        _ if key.strip_suffix(".txt").is_some_and(is_text) => Some("take `.txt` off the end of its name"),
        "art" | "audio" => Some("move the folder into content/"),
        top if top == key && key.ends_with(".ron") => Some("move it into content/"),
        top if top == key && is_text(key) => Some("move it into scripts/"),
        _ => None,
    }
}

/// Gathers one package's files and the faults met on the way.
#[derive(Default)]
pub(crate) struct Reader {
    pub files: BTreeMap<String, SourceFile>,
    pub faults: Vec<Diagnostic>,
    pub warnings: Vec<Diagnostic>,
    bytes: u64,
    is_full: bool,
    folders_seen: HashSet<PathBuf>,
}

impl Reader {
    fn fault(&mut self, shown: &str, message: impl std::fmt::Display, help: &str) {
        self.faults.push(Diagnostic::error(format!("{shown}: {message}")).help(help).shown_bare());
    }

    fn note_unread(&mut self, key: &str, shown: &str) {
        let warning = |help| Diagnostic::warning(format!("{shown} is not read")).help(help);
        self.warnings.extend(misplacement(key).map(warning));
    }

    fn unreadable(&mut self, shown: &str, error: impl std::fmt::Display) {
        self.fault(shown, format!("cannot be read: {error}"), "check that it exists, is whole and may be read");
    }

    /// Reads one file. A declared size is never trusted: reading stops at the limit.
    pub fn add(&mut self, key: &str, shown: &str, disk: Option<PathBuf>, source: io::Result<impl Read>) {
        if !self.is_full {
            let mut bytes = Vec::new();
            let read = source.and_then(|source| source.take(MAX_FILE_BYTES + 1).read_to_end(&mut bytes));
            self.admit(key, shown, read.map(|_| SourceFile::new(shown, disk, &bytes)));
        }
    }

    /// Takes a file that has been read, if it keeps to the limits.
    pub fn admit(&mut self, key: &str, shown: &str, read: io::Result<SourceFile>) {
        if self.is_full {
            return;
        }
        let size = read.as_ref().map_or(0, |file| file.bytes.len() as u64);
        self.bytes += size;
        self.is_full = self.bytes > MAX_PACKAGE_BYTES || self.files.len() >= MAX_PACKAGE_FILES;
        if self.is_full {
            let limit = format!("{} MiB or {MAX_PACKAGE_FILES} files", MAX_PACKAGE_BYTES >> 20);
            self.fault(shown, format!("the package unpacks past the limit of {limit}"), "make the package smaller");
        } else if let Err(error) = &read {
            self.unreadable(shown, error);
        } else if size > MAX_FILE_BYTES {
            let message = format!("is larger than the limit of {} MiB for one file", MAX_FILE_BYTES >> 20);
            self.fault(shown, message, "split it, or make it smaller");
        } else if let (Some((stem, ending)), Ok(file)) = (key.rsplit_once('.'), read) {
            self.files.insert(format!("{stem}.{}", ending.to_lowercase()), file);
        }
    }

    /// Reads the file or folder at `path`, if there is one. Links may lead anywhere inside `bounds`.
    pub fn add_path(&mut self, path: &Path, key: &str, shown: &str, bounds: &Path) {
        let Ok(mut metadata) = fs::symlink_metadata(path) else { return };
        if !metadata.is_file() {
            let Ok((target, found)) = fs::canonicalize(path).and_then(|target| Ok((target, fs::metadata(path)?)))
            else {
                return;
            };
            metadata = found;
            if (metadata.is_dir() || is_key(key)) && !target.starts_with(bounds) {
                return self.fault(shown, "is a link that leads out of its package", "put a copy there instead");
            }
            if metadata.is_dir() && self.folders_seen.insert(target) {
                self.add_folder(path, key, shown, bounds);
            }
        }
        if metadata.is_file() && is_key(key) {
            self.add(key, shown, Some(path.to_owned()), File::open(path));
        } else if metadata.is_file() {
            self.note_unread(key, shown);
        }
    }

    fn add_folder(&mut self, path: &Path, key: &str, shown: &str, bounds: &Path) {
        let mut names: Vec<_> = match fs::read_dir(path) {
            Ok(entries) => entries.flatten().map(|entry| entry.file_name()).collect(),
            Err(error) => return self.unreadable(shown, error),
        };
        names.sort();
        for name in names {
            let text = name.to_string_lossy();
            if !is_hidden(&text) {
                self.add_path(&path.join(&name), &format!("{key}/{text}"), &format!("{shown}/{text}"), bounds);
            }
        }
    }

    /// Reads a mod, which is a folder or a zip; or only its manifest.
    pub fn add_mod(&mut self, path: &Path, shown: &str, only_manifest: bool) {
        match fs::canonicalize(path) {
            Err(error) => self.fault(shown, format!("no mod is here: {error}"), "give a mod's folder or its zip"),
            Ok(real) if real.is_dir() => {
                let parts = ["mod.ron"].iter().chain(FOLDERS.iter().filter(|_| !only_manifest));
                parts.for_each(|part| self.add_path(&real.join(part), part, &format!("{shown}/{part}"), &real));
                let names = fs::read_dir(&real).into_iter().flatten().flatten().map(|entry| entry.file_name());
                for name in names.filter_map(|name| name.into_string().ok()).collect::<BTreeSet<_>>() {
                    self.note_unread(&name, &format!("{shown}/{name}"));
                }
            }
            Ok(real) if real.ends_with("mod.ron") => {
                self.fault(shown, "is only the mod's manifest", "give the folder that holds it");
            }
            Ok(real) if real.is_file() => match File::open(real).map_err(Into::into).and_then(zip::ZipArchive::new) {
                Ok(archive) => self.add_zip(archive, shown, only_manifest),
                Err(error) => {
                    self.fault(shown, format!("is not a readable zip: {error}"), "give a mod's folder or zip")
                }
            },
            Ok(_) => self.fault(shown, "is neither a folder nor a zip", "give a mod's folder or its zip"),
        }
    }

    /// Nothing is written to disk, so a zip can reach nothing; one that tries is refused all the same.
    fn add_zip(&mut self, mut archive: zip::ZipArchive<File>, shown: &str, only_manifest: bool) {
        if archive.len() > MAX_PACKAGE_FILES {
            return self.fault(shown, format!("holds more than the limit of {MAX_PACKAGE_FILES} files"), "remove some");
        }
        let mut names = Vec::new();
        for index in 0..archive.len() {
            let (name, is_link) = match archive.by_index_raw(index) {
                Ok(file) => (String::from_utf8_lossy(file.name_raw()).replace('\\', "/"), file.is_symlink()),
                Err(error) => return self.unreadable(shown, error),
            };
            if is_link || name.starts_with('/') || name.contains(":/") || name.split('/').any(|part| part == "..") {
                let message = format!("`{name}` is a link or a path that leads out of the zip");
                return self.fault(shown, message, "zip the mod's folder again, with plain files only");
            }
            names.push(name.trim_start_matches("./").to_owned());
        }
        // People zip either the folder or what it holds.
        let tops = names.iter().filter_map(|name| name.strip_suffix("mod.ron"));
        let top = tops.filter(|top| top.is_empty() || top.ends_with('/')).min_by_key(|top| top.len()).unwrap_or("");
        for (index, key) in names.iter().enumerate().filter_map(|(index, name)| Some((index, name.strip_prefix(top)?)))
        {
            let shown = format!("{shown}/{key}");
            if !is_key(key) {
                self.note_unread(key, &shown);
            } else if !only_manifest || key == "mod.ron" {
                self.add(key, &shown, None, archive.by_index(index).map_err(io::Error::other));
            }
        }
    }
}
