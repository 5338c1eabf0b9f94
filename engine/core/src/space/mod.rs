//! Bulk work on bodies. Results never depend on the number of threads.

mod body;
mod index;
mod queries;
mod sweeps;

pub(crate) use body::Body;
pub(crate) use index::Index;
pub(crate) use queries::{Filter, in_sight};
pub(crate) use sweeps::{Look, Separation, advance};

/// What every "within r" forgives.
const SLACK: f64 = 0.000_001;
