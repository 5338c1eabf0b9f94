//! Whole files, read within a limit and written so that a kill or a full disk never leaves half of one.

use std::fs::{self, File};
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use trellis_content::ModSource;

use crate::platform::read_capped;

pub(crate) fn read_file(path: &Path) -> io::Result<Vec<u8>> {
    if !fs::metadata(path)?.is_file() {
        return Err(io::Error::other("it is not a file"));
    }
    read_capped(File::open(path)?)
}

/// Writes aside, syncs and renames, so that the file is whole, old or new, whenever the process dies.
pub(crate) fn write_file(path: &Path, bytes: &[u8]) -> io::Result<()> {
    let folder = path.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."));
    fs::create_dir_all(folder)?;
    let aside = path.with_added_extension("part");
    let written = File::create(&aside).and_then(|mut file| file.write_all(bytes).and_then(|()| file.sync_all()));
    written.and_then(|()| fs::rename(&aside, path)).inspect_err(|_| drop(fs::remove_file(&aside)))?;
    // Not every system can sync a folder; there the rename is as durable as it gets.
    File::open(folder).and_then(|folder| folder.sync_all()).ok();
    Ok(())
}

/// Moves a file, if there is one, to the first free name with a number in it: `run.json` becomes `run-2.json`.
pub(crate) fn keep_aside(path: &Path) -> io::Result<Option<PathBuf>> {
    if !path.is_file() {
        return Ok(None);
    }
    let name = path.file_name().unwrap_or_default().to_string_lossy();
    let (stem, endings) = name.split_at(name.find('.').unwrap_or(name.len()));
    let mut numbered = (2..).map(|number| path.with_file_name(format!("{stem}-{number}{endings}")));
    numbered.find(|free| !free.exists()).map(|free| fs::rename(path, &free).map(|()| free)).transpose()
}

/// `TRELLIS_DATA_DIR`, or the platform's data folder.
pub(crate) fn data_folder() -> PathBuf {
    let platform = || directories::ProjectDirs::from("", "", "trellis").map(|folders| folders.data_dir().to_owned());
    let chosen = std::env::var_os("TRELLIS_DATA_DIR").filter(|folder| !folder.is_empty()).map(PathBuf::from);
    chosen.or_else(platform).unwrap_or_else(|| "trellis-data".into())
}

/// All that a folder holds, sorted.
pub(crate) fn paths_in(folder: &Path) -> Vec<PathBuf> {
    let mut paths: Vec<_> = fs::read_dir(folder).into_iter().flatten().flatten().map(|entry| entry.path()).collect();
    paths.sort();
    paths
}

pub(crate) fn mod_at(path: &Path) -> ModSource {
    path.into()
}

/// Writes a mod's files into a folder that is not there yet, whole or not at all, and returns its path.
pub(crate) fn write_mod(parent: &Path, id: &str, files: &[(String, String)]) -> io::Result<PathBuf> {
    let (folder, aside) = (parent.join(id), parent.join(format!(".{id}.saving")));
    if folder.exists() {
        return Err(io::ErrorKind::AlreadyExists.into());
    }
    let written = files.iter().try_for_each(|(key, text)| write_file(&aside.join(key), text.as_bytes()));
    written.and_then(|()| fs::rename(&aside, &folder)).inspect_err(|_| drop(fs::remove_dir_all(&aside)))?;
    Ok(folder)
}
