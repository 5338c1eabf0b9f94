//! How the core reaches the stage.

use mlua::{Lua, Table};
use trellis_content::Diagnostic;
use trellis_core::{Extension, Loaded};

use crate::{Stage, bindings, check};

impl Extension for Stage {
    fn module(&self, lua: &Lua, name: &str, loaded: &Loaded) -> mlua::Result<Option<Table>> {
        bindings::module(lua, name, self, loaded)
    }

    fn check(&self, loaded: &Loaded) -> Vec<Diagnostic> {
        check::check(&self.shared.library, loaded)
    }

    fn reset(&self) {
        let shared = &self.shared;
        shared.pixels.set(shared.first_pixels);
        shared.display.take();
        shared.input.take();
        shared.copied.take();
        shared.test_pad.take();
        shared.jukebox.take();
        self.begin_frame(0.0);
        shared.has_drawn.set(false);
    }
}
