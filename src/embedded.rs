//! The copies of `scripts/` and `content/` inside the binary.

use std::sync::Arc;

use trellis_content::Root;

/// Each file by its path, such as `scripts/lib/text.luau`.
pub static FILES: &[(&str, &[u8])] = include!(concat!(env!("OUT_DIR"), "/embedded.rs"));

pub fn root() -> Root {
    Root::Embedded(Arc::new(FILES.iter().map(|(path, bytes)| ((*path).to_owned(), *bytes)).collect()))
}
