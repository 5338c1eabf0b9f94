//! Recording a frame. Nothing here touches the GPU, so screens run at full speed with no window.

pub mod animation;
pub mod art;
pub mod bitmap;
pub mod canvas;
pub mod color;
pub mod flaw;
pub mod fonts;
pub mod letter;
pub mod list;
pub mod palette;
pub mod reading;
pub mod rect;
mod svg;
pub mod text;
mod word_breaks;
