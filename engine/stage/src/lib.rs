//! Drawing, sound, input and the window of Trellis.
//!
//! A [`Stage`] gives a session the modules `gfx`, `input`, `audio` and `player`. Scripts record each frame
//! as a list, which [`play`] shows in a window and `player.shot` renders off screen. The goals, in order: nothing that
//! a script draws or a device does costs the run; a frame that nobody sees costs no GPU work; a call is cheap.

mod bench;
mod bindings;
mod check;
mod draw;
mod extension;
mod input;
mod library;
mod overlay;
mod render;
mod shader;
mod sound;
mod stage;
mod window;

pub use bench::time_frame;
pub use draw::{bitmap::Bitmap, list::Mark, rect::Rect};
pub use overlay::{Overlay, Target};
pub use sound::clip::{Samples, render_sound};
pub use stage::Stage;
#[cfg(not(target_family = "wasm"))]
pub use window::{Desktop, Pump};
pub use window::{System, play};

/// Says that there is no `what` of this name, and offers the nearest or lists the choices.
fn unknown<'a>(what: &str, name: &str, known: impl IntoIterator<Item = &'a str>) -> String {
    let help = trellis_content::Diagnostic::error("").suggest(name, known).help;
    format!("there is no {what} `{name}`; {}", help.unwrap_or_default())
}
