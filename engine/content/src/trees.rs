//! The trees of files. They are kept between loads, as a reload changes few of them.

use std::sync::{Arc, LazyLock, Mutex, PoisonError};

use rustc_hash::FxHashMap;

use crate::syntax::Expr;
use crate::{Diagnostic, Place, SourceFile, parser};

/// Bytes of source whose trees are kept.
const CACHE_BYTES: usize = 2 << 20;

#[derive(Default)]
struct Cache {
    trees: FxHashMap<(u64, Place), Arc<Expr>>,
    bytes: usize,
}

/// Parses a file that must have no fault.
pub(crate) fn parse_file(file: &SourceFile, package: &str) -> Result<Arc<Expr>, Vec<Diagnostic>> {
    let (tree, faults) = parse_file_with_faults(file, package);
    tree.filter(|_| faults.is_empty()).ok_or(faults)
}

/// Parses a file, or finds its tree from an earlier load. A field that is written twice still leaves a tree, so that
/// the file's other faults are found in the same pass.
pub(crate) fn parse_file_with_faults(file: &SourceFile, package: &str) -> (Option<Arc<Expr>>, Vec<Diagnostic>) {
    static CACHE: LazyLock<Mutex<Cache>> = LazyLock::new(Mutex::default);
    let cache = || CACHE.lock().unwrap_or_else(PoisonError::into_inner);
    let key = (file.hash, Place::file_start(&file.path, package));
    if let Some(tree) = cache().trees.get(&key) {
        return (Some(tree.clone()), Vec::new());
    }
    let (tree, faults) = match file.text().map_err(|fault| vec![*fault]).and_then(|text| read(text, &key.1)) {
        Ok((tree, faults)) => (Arc::new(tree), faults),
        Err(faults) => return (None, faults),
    };
    let mut cache = cache();
    if cache.bytes + file.bytes.len() > CACHE_BYTES {
        *cache = Cache::default();
    }
    if file.bytes.len() <= CACHE_BYTES && faults.is_empty() {
        cache.bytes += file.bytes.len();
        cache.trees.insert(key, tree.clone());
    }
    (Some(tree), faults)
}

/// Parses `text`, whose file starts at `origin`.
pub(crate) fn parse(text: &str, origin: &Place) -> Result<Expr, Vec<Diagnostic>> {
    read(text, origin).and_then(|(tree, faults)| if faults.is_empty() { Ok(tree) } else { Err(faults) })
}

fn read(text: &str, origin: &Place) -> Result<(Expr, Vec<Diagnostic>), Vec<Diagnostic>> {
    parser::parse(text, origin).map_err(|fault| vec![*fault])
}
