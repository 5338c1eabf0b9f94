//! The core of Trellis: a run is plain data, changed only by commands and fixed ticks.
//!
//! Goals, in order: the same rules, seed and commands give the same world; no script, save or replay can hang or crash
//! the engine or lose what the player has; an edit shows at once; Lua runs fast.
//!
//! A [`Machine`] is one Luau VM under one set of rules. A reload builds another and moves the state across. What
//! outlives machines (the timeline, the profile, storage) is in their shared host. A [`Session`] drives them for a
//! window; [`testing`], [`simulation`] and [`replay`] drive them without one. Most of the script API is Luau, in `luau/`.

mod bindings;
mod data;
mod fault;
mod host;
mod loaded;
mod machine;
mod project;
pub mod replay;
mod script;
mod session;
pub mod simulation;
mod snapshot;
mod space;
mod stored;
pub mod testing;
mod timeline;

pub use data::{Data, Difference};
pub use fault::Fault;
pub use host::{Extension, LogLine};
pub use loaded::Loaded;
pub use machine::{Declaration, Machine};
pub use project::Project;
pub use script::sampler::Sampler;
pub use session::{Comparison, Divergence, EpochMark, Part, Sample, Session, Stat, TimelineView, Usage};
pub use timeline::Cause;
