//! The one edge at which the core meets the system: files, clocks, threads and the watcher. A build for another kind
//! of platform replaces this folder and nothing else.

mod clock;
mod files;
mod storage;
mod threads;
mod watcher;

pub(crate) use clock::{Instant, ThreadClock, timestamp, unique_number};
pub(crate) use files::{MAX_FILE_BYTES, data_folder, keep_aside, paths_in, read_capped, read_file, write_file};
pub(crate) use storage::{Folder, Memory, Storage};
pub(crate) use threads::{repeat, share_out};
pub(crate) use watcher::Watcher;
