//! The core of Trellis: a run is plain data, changed only by commands and fixed ticks.
//!
//! Goals, in order: the same rules, seed and commands give the same world; no script, save or replay can hang or crash
//! the engine or lose what the player has; an edit shows at once; Lua runs fast.
//!
//! Each folder uses only those below it here. `docs/architecture.md` has the map and a glossary.
//!
//! - `drivers`: what pushes a run along, such as a window's [`Session`], a test, a bot or a verifier.
//! - `bindings`: the Rust half of the modules that screens call.
//! - `online`: two players who share a run.
//! - `player`: what outlives a run: the profile, saves, replays and preferences.
//! - `run`: a VM with its timeline.
//! - `vm`: the Luau sandbox. The ECS, rules and effects are Luau, in `luau/`.
//! - `state` and `space`: plain data with its hashes, and the bulk work on bodies.
//! - `platform`: files, clocks, threads, sockets and the watcher.

// Nothing here calls it, but it holds the Luau that mlua binds to.
use trellis_luau as _;

mod bindings;
mod drivers;
mod online;
mod platform;
mod player;
mod run;
mod space;
mod state;
mod vm;

pub use bindings::{Errand, Extension, Inspection, inspect};
pub use drivers::debugger::{Breakpoint, Client, Debugger, Frame, Halt, Reason, Resume, Variable};
pub use drivers::peer::{Played, Visit, visit};
pub use drivers::session::{Call, Comparison, Divergence, EpochMark, Part, Sample, Session, Stat, TimelineView, Usage};
pub use drivers::verifier::{Verified, verify};
pub use drivers::{simulation, test as testing};
pub use online::Venue;
#[cfg(not(target_family = "wasm"))]
pub use platform::Relay;
#[cfg(target_family = "wasm")]
pub use platform::web;
pub use player::{Export, Project, Replay};
pub use run::Cause;
pub use state::{Data, Difference};
pub use vm::{Declaration, Fault, Loaded, LogLine, Sampler, undeclared_names, with_sprites};
