//! The files inside the binary: the games, the starters, the benchmarks' mods and the licences.

use std::path::Path;
use std::sync::Arc;

use trellis_content::Root;

use crate::commands::{Outcome, write};

/// Each file by its path, such as `scripts/lib/text.luau`.
static FILES: &[(&str, &[u8])] = include!(concat!(env!("OUT_DIR"), "/embedded.rs"));

pub fn root() -> Root {
    Root::Embedded(Arc::new(FILES.iter().map(|(path, bytes)| ((*path).to_owned(), *bytes)).collect()))
}

/// The files whose paths start with `prefix`, by the rest of their paths.
pub fn under(prefix: &str) -> impl Iterator<Item = (&'static str, &'static [u8])> {
    FILES.iter().filter_map(move |(path, bytes)| Some((path.strip_prefix(prefix)?, *bytes)))
}

pub fn unpack(prefix: &str, folder: &Path) -> Outcome {
    under(prefix).try_for_each(|(path, bytes)| write(&folder.join(path), bytes))
}
