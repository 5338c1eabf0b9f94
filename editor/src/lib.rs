//! The designer's tools of Trellis.
//!
//! They know only schemas and plain data, so they serve every game and mod. A [`Workbench`] draws them into any egui
//! `Ui`; an [`Editor`] puts one around the game in its window. The goals, in order: nobody's work is overwritten or
//! lost; the game only ever runs valid content; an edit shows at once.

mod content;
mod desk;
mod drafts;
mod previews;
mod run;
mod source;
mod style;
mod window;
mod workbench;

pub use window::Editor;
pub use workbench::Workbench;
