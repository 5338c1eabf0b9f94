//! Two players who share a run by swapping its commands. `docs/online.md` has the protocol and its limits.
//!
//! A [`Meeting`] lasts as long as a player is in a room. Each run in it is a `Round`, played in lockstep over a `Wire`.

mod identity;
mod invitation;
mod meeting;
mod message;
mod round;
mod ticket;
mod timing;
mod wire;

pub(crate) use invitation::Invitation;
pub use invitation::Venue;
pub(crate) use meeting::{Meeting, Stage};
pub(crate) use round::{Ending, Table};
pub(crate) use ticket::interrupted;
pub(crate) use wire::Pipe;
