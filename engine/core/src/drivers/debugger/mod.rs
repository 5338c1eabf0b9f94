//! The debugger. It stops scripts where they are, and goes backwards by playing a copy of the run again, so the run
//! itself is never changed by being debugged.

mod control;
mod halt;
mod past;
mod trail;

pub use control::{Breakpoint, Client, Debugger, Reason, Resume};
pub use halt::{Frame, Halt, Variable};
