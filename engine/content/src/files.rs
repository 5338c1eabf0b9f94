//! Reads a package's files from a folder or a zip, within the limits.

use std::collections::{BTreeMap, HashSet};
use std::fs::{self, File, FileType};
use std::io::{self, Read, Seek};
use std::path::{Path, PathBuf};
use std::sync::{Arc, OnceLock};

use crate::names::{FOLDERS, folded, is_beside_the_point, is_hidden, is_key, key_of, remedy_if_unused};
use crate::{Diagnostic, Place};

/// The largest file that a package may hold.
pub(crate) const MAX_FILE_BYTES: u64 = 16 << 20;
/// The most that one package may hold, unpacked.
pub(crate) const MAX_PACKAGE_BYTES: u64 = 256 << 20;
pub(crate) const MAX_PACKAGE_FILES: usize = 20_000;
pub(crate) const BOM: &str = "\u{feff}";
/// With this much room, most files come in one read.
const USUAL_FILE_BYTES: usize = 16 << 10;
const MOST_WARNINGS: usize = 50;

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
    /// The bytes as text, and whether any of them were not valid.
    pub(crate) decoded: Arc<OnceLock<(String, bool)>>,
}

impl SourceFile {
    /// A file that holds `bytes`.
    pub fn new(path: &str, disk: Option<PathBuf>, bytes: &[u8]) -> Self {
        let hash = xxhash_rust::xxh3::xxh3_64(bytes);
        Self { path: path.into(), disk, bytes: bytes.into(), hash, decoded: Arc::default() }
    }

    /// The file as text. It is UTF-8, or whatever its byte order mark says.
    pub fn text(&self) -> Result<&str, Box<Diagnostic>> {
        self.utf8().ok_or_else(|| {
            let text = self.lossy_text();
            let at = text.find(['\0', char::REPLACEMENT_CHARACTER]).unwrap_or_default();
            let message = match text[at..].starts_with('\0') {
                true => "there is a NUL byte here: the file is damaged, or is UTF-16 with no byte order mark",
                false => "this is not UTF-8: the file may be saved as Latin-1 or ANSI",
            };
            let place = Place::file_start(&self.path, "").moved(text, at, at);
            Diagnostic::error(message).at(place).help("save it as UTF-8").shown_bare().into()
        })
    }

    fn decoded(&self) -> &(String, bool) {
        self.decoded.get_or_init(|| {
            let (text, _, is_invalid) = encoding_rs::UTF_8.decode(&self.bytes);
            let is_invalid = is_invalid || text.contains('\0');
            (text.into_owned(), is_invalid)
        })
    }

    pub(crate) fn utf8(&self) -> Option<&str> {
        let (text, is_invalid) = self.decoded();
        (!is_invalid).then_some(text)
    }

    /// The text, with any byte that is not valid replaced.
    pub(crate) fn lossy_text(&self) -> &str {
        &self.decoded().0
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

    fn warn_if_unused(&mut self, key: &str, shown: &str) {
        let warning = |help| Diagnostic::warning(format!("{shown} is not read")).help(help);
        self.warnings.extend(remedy_if_unused(key).map(warning).filter(|_| self.warnings.len() < MOST_WARNINGS));
    }

    fn unreadable(&mut self, shown: &str, error: impl std::fmt::Display) {
        self.fault(shown, format!("cannot be read: {error}"), "check that it exists, is whole and may be read");
    }

    /// Reads one file. A declared size is never trusted: reading stops at the limit.
    pub fn add(&mut self, key: &str, shown: &str, disk: Option<PathBuf>, source: io::Result<impl Read>) {
        if !self.is_full {
            let mut bytes = Vec::with_capacity(USUAL_FILE_BYTES);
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
        if let Ok(metadata) = fs::symlink_metadata(path) {
            self.add_entry(path, metadata.file_type(), key, shown, bounds);
        }
    }

    fn add_entry(&mut self, path: &Path, mut kind: FileType, key: &str, shown: &str, bounds: &Path) {
        let key = &key_of(key);
        if !kind.is_file() {
            let Ok((target, found)) = fs::canonicalize(path).and_then(|target| Ok((target, fs::metadata(path)?)))
            else {
                return;
            };
            kind = found.file_type();
            if (kind.is_dir() || is_key(key)) && !target.starts_with(bounds) {
                return self.fault(shown, "is a link that leads out of its package", "put a copy there instead");
            }
            if kind.is_dir() && self.folders_seen.insert(target) {
                self.add_folder(path, key, shown, bounds);
            }
        }
        if kind.is_file() {
            self.warn_if_unused(key, shown);
        }
        if kind.is_file() && is_key(key) {
            self.add(key, shown, Some(path.to_owned()), File::open(path));
        }
    }

    fn add_folder(&mut self, path: &Path, key: &str, shown: &str, bounds: &Path) {
        let mut names: Vec<_> = match fs::read_dir(path) {
            Ok(entries) => entries.flatten().filter_map(|own| Some((own.file_name(), own.file_type().ok()?))).collect(),
            Err(error) => return self.unreadable(shown, error),
        };
        names.sort_by(|a, b| a.0.cmp(&b.0));
        for (name, kind) in names {
            let text = name.to_string_lossy();
            if !is_hidden(&text) {
                self.add_entry(&path.join(&name), kind, &format!("{key}/{text}"), &format!("{shown}/{text}"), bounds);
            }
        }
    }

    /// Reads a mod, which is a folder or a zip; or only its manifest.
    pub fn add_mod(&mut self, path: &Path, shown: &str, only_manifest: bool) {
        match fs::canonicalize(path) {
            Err(error) => self.fault(shown, format!("no mod is here: {error}"), "give a mod's folder or its zip"),
            Ok(real) if real.is_dir() => self.add_mod_folder(&real, shown, only_manifest),
            Ok(real) if real.ends_with("mod.ron") => {
                self.fault(shown, "is only the mod's manifest", "give the folder that holds it");
            }
            Ok(real) if real.is_file() => match File::open(real) {
                Ok(file) => self.add_zip(file, shown, only_manifest),
                Err(error) => self.unreadable(shown, error),
            },
            Ok(_) => self.fault(shown, "is neither a folder nor a zip", "give a mod's folder or its zip"),
        }
    }

    /// Unzipping often leaves a mod inside one more folder, so the manifest is looked for there too.
    fn add_mod_folder(&mut self, folder: &Path, shown: &str, only_manifest: bool) {
        let has_manifest = |entries: &[(String, PathBuf)]| entries.iter().any(|(name, _)| key_of(name) == "mod.ron");
        let entries = entries_of(folder);
        let is_mod = has_manifest(&entries);
        let inner: Vec<_> = entries.iter().filter(|(_, path)| !is_mod && has_manifest(&entries_of(path))).collect();
        match inner[..] {
            [] => {}
            [(name, path)] => return self.add_mod(path, &format!("{shown}/{name}"), only_manifest),
            _ => return self.several_mods(shown, inner.iter().map(|(name, _)| name.as_str())),
        }
        for (name, path) in entries.iter().filter(|(name, _)| !only_manifest || key_of(name) == "mod.ron") {
            let shown = format!("{shown}/{name}");
            if !path.is_dir() || FOLDERS.contains(&folded(name).as_str()) {
                self.add_path(path, name, &shown, folder);
            } else if !is_beside_the_point(name) {
                let help =
                    "a mod's files go in content/, scripts/ and tests/; start any other folder's name with a dot";
                self.warnings.push(Diagnostic::warning(format!("{shown} is not read")).help(help));
            }
        }
    }

    fn several_mods<'a>(&mut self, shown: &str, names: impl Iterator<Item = &'a str>) {
        let names: Vec<_> = names.take(8).collect();
        let count = if names.len() == 2 { "two" } else { "several" };
        self.fault(
            shown,
            format!("holds {count} mods: {}", names.join(", ")),
            "take them out, and install each by itself",
        );
    }

    /// Nothing is written to disk, so a zip can reach nothing; one that tries is refused all the same.
    pub fn add_zip(&mut self, file: impl Read + Seek, shown: &str, only_manifest: bool) {
        let mut archive = match zip::ZipArchive::new(file) {
            Ok(archive) => archive,
            Err(why) => {
                return self.fault(shown, format!("is not a readable zip: {why}"), "give a mod's folder or zip");
            }
        };
        if archive.len() > MAX_PACKAGE_FILES {
            return self.fault(shown, format!("holds more than the limit of {MAX_PACKAGE_FILES} files"), "remove some");
        }
        let mut names = Vec::new();
        for index in 0..archive.len() {
            let (name, is_link) = match archive.by_index_raw(index) {
                // A Mac writes UTF-8 without saying so, and Windows the code page that the crate assumes.
                Ok(file) => {
                    let name = str::from_utf8(file.name_raw())
                        .map_or_else(|_| file.name().unwrap_or_default().into_owned(), str::to_owned);
                    (name.replace('\\', "/"), file.is_symlink())
                }
                Err(error) => return self.unreadable(shown, error),
            };
            if is_link || name.starts_with('/') || name.contains(":/") || name.split('/').any(|part| part == "..") {
                let message = format!("`{name}` is a link or a path that leads out of the zip");
                return self.fault(shown, message, "zip the mod's folder again, with plain files only");
            }
            names.push(name.trim_start_matches("./").to_owned());
        }
        // People zip either the folder or what it holds.
        let manifests = names.iter().filter(|name| !name.split('/').any(is_hidden));
        let manifests = manifests.filter(|name| name.rsplit('/').next().is_some_and(|last| key_of(last) == "mod.ron"));
        let mut tops: Vec<_> = manifests.map(|name| &name[..name.len() - "mod.ron".len()]).collect();
        tops.sort_by_key(|top| top.len());
        let top = tops.first().copied().unwrap_or_default();
        if tops.iter().any(|other| !other.starts_with(top)) {
            return self.several_mods(shown, tops.into_iter());
        }
        for (index, name) in names.iter().enumerate().filter(|(_, name)| !name.ends_with('/')) {
            let inside = name.strip_prefix(top).map_or_else(|| format!("../{name}"), str::to_owned);
            let (key, shown) = (key_of(&inside), format!("{shown}/{inside}"));
            self.warn_if_unused(key.trim_start_matches("../"), &shown);
            if is_key(&key) && (!only_manifest || key == "mod.ron") {
                self.add(&key, &shown, None, archive.by_index(index).map_err(io::Error::other));
            }
        }
    }
}

/// What a folder holds, apart from what is hidden, by name.
fn entries_of(folder: &Path) -> Vec<(String, PathBuf)> {
    let entries = fs::read_dir(folder).into_iter().flatten().flatten();
    let mut entries: Vec<_> =
        entries.map(|entry| (entry.file_name().to_string_lossy().into_owned(), entry.path())).collect();
    entries.retain(|(name, _)| !is_hidden(name));
    entries.sort();
    entries
}
