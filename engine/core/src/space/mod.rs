//! Bulk work on bodies. Results depend neither on the number of threads nor on the instruction set: each lane of a
//! vector works for one body, with the operations that IEEE 754 defines exactly and no fused multiply-add.

mod body;
mod hardware;
mod index;
mod motion;
mod queries;
mod sense;
mod separate;
mod sight;
mod sweep;
#[cfg(test)]
mod tests;

pub(crate) use body::Body;
pub(crate) use index::Index;
pub(crate) use queries::{Filter, in_sight};
pub(crate) use separate::Separation;
pub(crate) use sight::Look;
pub(crate) use sweep::Sweeper;

/// What every "within r" forgives.
const SLACK: f64 = 0.000_001;

/// Plain comparisons compile to single instructions, unlike `f64::min` and `f64::max`.
fn least(a: f64, b: f64) -> f64 {
    if b < a { b } else { a }
}

fn most(a: f64, b: f64) -> f64 {
    if b > a { b } else { a }
}
