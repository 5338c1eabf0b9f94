//! Packages, RON content and schemas.
//!
//! [`Sources`] is every file of one game and its mods, read once. [`Content`] is their RON, patched and checked
//! against the schemas. The goals, in order: no input panics or hangs; every fault has a place and a remedy; all faults
//! come in one pass; every value remembers who set it.

mod bundle;
mod check;
mod content;
mod cosmetic;
mod cursor;
mod describe;
mod diagnostic;
mod edit;
mod entries;
mod files;
mod links;
mod luau;
mod manifest;
mod names;
mod node;
mod order;
mod pack;
mod package_files;
mod parser;
mod patch;
mod root;
mod roster;
mod schema;
mod schema_file;
mod slips;
mod sources;
mod syntax;
#[cfg(test)]
mod tests;
mod trees;
mod verbs;
mod words;

pub use bundle::{Bundle, Texts};
pub use check::SOUND_KINDS;
pub use content::{Content, Kind, Override};
pub use cursor::{Cursor, Expected};
pub use diagnostic::{Diagnostic, Place, Severity, nearest};
pub use edit::{Change, RENAMES};
pub use files::SourceFile;
pub use links::{Address, Link};
pub use manifest::{Dependency, Manifest};
pub use names::{Asset, folded, is_beside_the_point, is_source};
pub use node::{Node, Value, quote};
pub use pack::zip;
pub use package_files::PackageFiles;
pub use parser::MAX_DEPTH;
pub use root::Root;
pub use schema::{Case, Field, Grid, KindType, Schema, Shape, Type};
pub use sources::{ModSource, Package, Sources, read_manifest};
pub use words::{ENGLISH, PSEUDO, all_words, check_words, pseudo, translate};
