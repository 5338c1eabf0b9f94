//! The Luau sandbox: what a script can reach, how it is found and compiled, and how it is stopped.

pub(crate) mod clock;
pub(crate) mod compile;
pub(crate) mod globals;
pub(crate) mod limits;
pub(crate) mod modules;
pub(crate) mod sampler;
