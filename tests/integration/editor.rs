//! The editor, used as a designer would use it, with no window.

mod content;
mod games;
mod rig;
mod run;
mod write_back;
