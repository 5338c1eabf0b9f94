//! The panels that show and change the run.

pub mod console;
pub mod inspector;
pub mod profiler;
pub mod timeline;
pub mod trace;
mod tree;
