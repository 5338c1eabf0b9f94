//! Many files as one: a mod's zip, and the pack in which a web page fetches a game.

use std::io::{self, Cursor, Read, Write};
use std::sync::Arc;

use flate2::Compression;
use flate2::read::{GzDecoder, GzEncoder};
use zip::write::SimpleFileOptions;

use crate::Root;

/// A zip of files by path, which are not compressed.
pub fn zip<'a>(files: impl IntoIterator<Item = (&'a str, &'a [u8])>) -> io::Result<Vec<u8>> {
    let mut archive = zip::ZipWriter::new(Cursor::new(Vec::new()));
    for (path, bytes) in files {
        archive.start_file(path, SimpleFileOptions::default().compression_method(zip::CompressionMethod::Stored))?;
        archive.write_all(bytes)?;
    }
    Ok(archive.finish()?.into_inner())
}

/// That zip, compressed as a whole. A game's many small files come to half of what they would each by itself.
pub fn pack<'a>(files: impl IntoIterator<Item = (&'a str, &'a [u8])>) -> io::Result<Vec<u8>> {
    let mut packed = Vec::new();
    GzEncoder::new(&zip(files)?[..], Compression::best()).read_to_end(&mut packed).map(|_| packed)
}

impl Root {
    /// Opens what [`pack`] made. Its files last as long as the program.
    pub fn from_pack(packed: &[u8]) -> io::Result<Self> {
        let read = |from: &mut dyn Read| {
            let mut bytes = Vec::new();
            from.read_to_end(&mut bytes).map(|_| bytes)
        };
        let mut archive = zip::ZipArchive::new(Cursor::new(read(&mut GzDecoder::new(packed))?))?;
        let count = archive.len();
        let file = |index| {
            let mut file = archive.by_index(index)?;
            Ok((file.name()?.into_owned(), &*read(&mut file)?.leak()))
        };
        (0..count).map(file).collect::<io::Result<_>>().map(|files| Self::Embedded(Arc::new(files)))
    }
}
