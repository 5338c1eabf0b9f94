//! What outlives a run: the profile, saves, replays, preferences and what is installed. All of it is read as untrusted,
//! and reached through [`crate::platform::Storage`].

mod belongings;
mod envelope;
pub(crate) mod exchange;
mod forks;
mod profile;
mod project;
mod replay;
mod save;
pub(crate) mod shelf;
mod slots;
mod store;

pub(crate) use belongings::{LANGUAGE, Player};
pub(crate) use envelope::Format;
pub use exchange::Export;
pub(crate) use profile::Profile;
pub use project::Project;
pub(crate) use project::{Installed, LAUNCHER};
pub use replay::Replay;
pub(crate) use save::Save;
pub(crate) use slots::Slot;
