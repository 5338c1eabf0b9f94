//! Writing a command's results without overwriting anybody's work, or leaving half of them behind.

use std::fs;
use std::path::Path;

use super::{Failure, Outcome};

fn unwritable(path: &Path) -> impl Fn(std::io::Error) -> Failure {
    move |error| format!("{} cannot be written: {error}", path.display()).into()
}

pub fn write(path: &Path, bytes: impl AsRef<[u8]>) -> Outcome {
    path.parent().map_or(Ok(()), fs::create_dir_all).and_then(|()| fs::write(path, bytes)).map_err(unwritable(path))
}

/// Refuses to replace a file, unless it is empty or has `mark` near its start, as the command's own output does.
pub fn expect_own(path: &Path, mark: &str, remedy: &str) -> Outcome {
    let old = if path.is_file() { fs::read(path).map_err(unwritable(path))? } else { Vec::new() };
    if old.is_empty() || String::from_utf8_lossy(&old[..old.len().min(1024)]).contains(mark) {
        return Ok(());
    }
    Err(format!("{} was not written by this command, so it is left as it is; {remedy}", path.display()).into())
}

/// Has `fill` make a new folder. One that holds anything is refused, and a failure leaves nothing behind.
pub fn new_folder(folder: &Path, fill: impl FnOnce(&Path) -> Outcome) -> Outcome {
    if folder.is_file() || folder.read_dir().is_ok_and(|mut entries| entries.next().is_some()) {
        return Err(format!("{} is not empty; name a new folder", folder.display()).into());
    }
    // The work is done beside the folder, so that even a kill leaves the next try free.
    let whole = std::path::absolute(folder).map_err(unwritable(folder))?;
    let parent = whole.parent().unwrap_or(&whole);
    let aside =
        fs::create_dir_all(parent).and_then(|()| tempfile::Builder::new().prefix(".trellis").tempdir_in(parent));
    let aside = aside.map_err(unwritable(folder))?;
    fill(aside.path())?;
    let move_in = || {
        fs::create_dir_all(folder)?;
        aside
            .path()
            .read_dir()?
            .try_for_each(|entry| entry.and_then(|entry| fs::rename(entry.path(), folder.join(entry.file_name()))))
    };
    move_in().map_err(unwritable(folder))
}
