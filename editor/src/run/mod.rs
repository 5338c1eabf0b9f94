//! The panels that show and change the run.

pub mod console;
pub mod inspector;
pub mod profiler;
pub mod timeline;
mod tree;
