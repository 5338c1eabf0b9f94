//! The Rust half of the modules that screens call. A binding converts, checks and delegates. It never asks which
//! driver is running: it hands the run's orders to whichever [`Driver`] the [`Game`] has.

mod app;
mod game;
mod import;
mod launcher;
mod loader;
mod module;
mod online;
mod pace;
mod preview;
mod replays;
mod rules_alone;
mod run;
mod saves;

pub use game::Errand;
pub(crate) use game::{Advance, Driver, Game, Request};
pub use loader::{Extension, Inspection, inspect};
pub(crate) use loader::{GameSetup, open_game};
pub(crate) use module::{Module, arguments};
pub(crate) use rules_alone::{check_replay, run_from_start, run_of_rules};
