//! Many files as one: a mod's zip, and the pack in which a web page fetches a game.

use std::io::{self, Cursor, Read, Write};
use std::sync::Arc;

use zip::write::SimpleFileOptions;

use crate::Root;

/// A zip of files by path. They are not compressed, as a web server does that far better for the whole.
pub fn zip<'a>(files: impl IntoIterator<Item = (&'a str, &'a [u8])>) -> io::Result<Vec<u8>> {
    let mut archive = zip::ZipWriter::new(Cursor::new(Vec::new()));
    for (path, bytes) in files {
        archive.start_file(path, SimpleFileOptions::default().compression_method(zip::CompressionMethod::Stored))?;
        archive.write_all(bytes)?;
    }
    Ok(archive.finish()?.into_inner())
}

impl Root {
    /// Opens what [`zip`] made. Its files last as long as the program.
    pub fn from_pack(packed: &[u8]) -> io::Result<Self> {
        let mut archive = zip::ZipArchive::new(Cursor::new(packed))?;
        let count = archive.len();
        let file = |index| {
            let (mut file, mut bytes) = (archive.by_index(index)?, Vec::new());
            file.read_to_end(&mut bytes)?;
            Ok((file.name()?.into_owned(), &*bytes.leak()))
        };
        (0..count).map(file).collect::<io::Result<_>>().map(|files| Self::Embedded(Arc::new(files)))
    }
}
