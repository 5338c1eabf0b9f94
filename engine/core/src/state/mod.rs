//! Plain data outside Lua, its canonical bytes, and the way between those and a VM's tables.

mod capture;
mod data;
mod encoding;
mod key;
mod reader;
mod snapshot;

pub use data::{Data, Difference};
pub(crate) use key::Key;
pub(crate) use snapshot::{Snapshot, deflate, hex, inflate};
