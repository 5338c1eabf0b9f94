//! What pushes a run along. Each driver owns its own state and its own checks.
//!
//! `live`, `online`, `editing`, `viewer`, `bot` and `peer` are the small ones. `session` (a window), `test`,
//! `simulation`, `verifier` and `debugger` are built from those, and know nothing of one another.

mod bot;
pub(crate) mod debugger;
mod editing;
mod live;
mod online;
pub(crate) mod peer;
pub(crate) mod session;
pub mod simulation;
pub mod test;
pub(crate) mod verifier;
mod viewer;
