//! What a window drives: the launcher, a game or a replay, with hot reload and recovery from script errors.

mod compare;
mod edits;
mod future;
mod online;
mod scene;
mod sitting;
mod tools;
mod trace;

pub use compare::{Comparison, Divergence};
pub use sitting::Session;
pub use tools::{EpochMark, Part, Sample, Stat, TimelineView, Usage};
pub use trace::Call;
