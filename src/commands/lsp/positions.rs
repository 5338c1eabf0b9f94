//! The protocol names a file by a URI, and a place by its line and its count of UTF-16 units.

use std::ops::Range;
use std::path::{Path, PathBuf};

use lsp_types::{Position, Uri};
use serde_json::{Value, json};
use trellis_content::{Place, Sources};
use trellis_core::Project;

pub fn real(path: &Path) -> PathBuf {
    // A file that has not been saved yet has only its folder on disk.
    let in_real_folder = || Some(path.parent()?.canonicalize().ok()?.join(path.file_name()?));
    path.canonicalize().ok().or_else(in_real_folder).unwrap_or_else(|| path.to_owned())
}

pub fn path_of(uri: &Uri) -> PathBuf {
    real(&url::Url::parse(uri.as_str()).ok().and_then(|url| url.to_file_path().ok()).unwrap_or_default())
}

pub fn uri_of(path: &Path) -> Option<String> {
    url::Url::from_file_path(real(path)).ok().map(String::from)
}

pub fn offset_of(text: &str, position: Position) -> usize {
    let start: usize = text.split_inclusive('\n').take(position.line as usize).map(str::len).sum();
    let mut units = 0;
    let is_there = |letter: char| {
        units += letter.len_utf16();
        units > position.character as usize || letter == '\n'
    };
    text[start..].find(is_there).map_or(text.len(), |at| start + at)
}

pub fn range_of(text: &str, span: Range<usize>) -> Value {
    let position = |offset| {
        let before = &text[..text.floor_char_boundary(offset)];
        Position::new(
            before.matches('\n').count() as u32,
            before.rsplit('\n').next().unwrap_or_default().encode_utf16().count() as u32,
        )
    };
    json!({ "start": position(span.start), "end": position(span.end) })
}

/// A place in a file on disk. One that is built into the program or zipped has none.
pub fn location(sources: &Sources, place: &Place) -> Option<Value> {
    let file = sources.file(&place.file)?;
    Some(
        json!({ "uri": uri_of(file.disk.as_ref()?)?, "range": range_of(file.text().unwrap_or_default(), place.start..place.end) }),
    )
}

/// The same, or for such a file, the place in a copy that is there to be read.
pub fn location_or_copy(sources: &Sources, place: &Place) -> Option<Value> {
    location(sources, place).or_else(|| {
        let (package, key, file) = sources.locate(&place.file)?;
        let copy = Project::default_data_folder().join("copies").join(&package.manifest.id).join(key);
        crate::commands::write(&copy, &file.bytes).ok()?;
        Some(json!({ "uri": uri_of(&copy)?, "range": range_of(file.text().unwrap_or_default(), place.start..place.end) }))
    })
}
