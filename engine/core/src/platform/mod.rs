//! The one edge at which the core meets the system: files, clocks, threads, sockets and the watcher. `desktop` and `web`
//! offer the same things, and nothing outside this folder knows which it has.

mod clock;
#[cfg(not(target_family = "wasm"))]
mod desktop;
mod frames;
mod storage;
#[cfg(target_family = "wasm")]
pub mod web;

pub(crate) use clock::{Instant, ThreadClock, seconds_since_1970, timestamp, unique_number};
#[cfg(not(target_family = "wasm"))]
pub use desktop::Relay;
#[cfg(not(target_family = "wasm"))]
pub(crate) use desktop::*;
pub(crate) use frames::{CODE_LETTERS, Frame, Notice, is_code};
pub(crate) use storage::{MAX_FILE_BYTES, Memory, Storage, read_capped};
#[cfg(target_family = "wasm")]
pub(crate) use web::*;
