//! The Luau sandbox under one set of rules: what a script can reach, how it is found and compiled, what it may do now,
//! and how it is stopped. Nothing here knows of runs.

mod compile;
mod content;
mod engine_modules;
mod fault;
mod freeze;
mod globals;
mod iteration;
mod kernel;
mod limits;
mod loaded;
mod log;
mod modules;
mod natives;
mod phase;
mod plane;
mod probe;
mod resolve;
mod rewrite;
mod sampler;
mod sandbox;
mod undeclared;

pub use fault::Fault;
pub(crate) use kernel::{Audience, Award, Mentions, ProfileFindings};
pub use loaded::Loaded;
pub(crate) use loaded::{Rules, same_files};
pub(crate) use log::Log;
pub use log::LogLine;
pub(crate) use phase::{Phase, Phases};
pub(crate) use probe::{Probe, attach, hear_lines};
pub use sampler::Sampler;
pub use sandbox::{Declaration, with_sprites};
pub(crate) use sandbox::{Entry, Vm};
pub use undeclared::undeclared_names;
