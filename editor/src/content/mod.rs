//! The panels that show and change content.

mod blank;
pub mod browser;
mod cells;
pub mod entry;
mod form;
pub mod graph;
pub mod index;
mod inputs;
pub mod map;
pub mod table;

pub use form::history;
