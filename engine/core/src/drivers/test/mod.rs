//! Runs Luau tests and shots scripts, with storage in memory. The rest of the core knows nothing of tests.

mod friend;
mod harness;
mod runner;

pub use harness::{frame, time_frames};
pub use runner::{Case, Runner, Script, discover};
