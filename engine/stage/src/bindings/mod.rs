//! The Luau modules `gfx`, `input`, `audio` and `player`. A binding converts, checks and delegates.

mod audio;
mod context;
mod gfx;
mod input;
mod options;
mod player;
mod raw;

use std::rc::Rc;

use mlua::{Lua, Table};
use trellis_core::Loaded;

use self::context::Context;
use crate::Stage;

/// Builds `@engine/NAME`, if it is one of ours.
pub fn module(lua: &Lua, name: &str, stage: &Stage, loaded: &Loaded) -> mlua::Result<Option<Table>> {
    type Fill = fn(&Lua, &Table, &Rc<Context>) -> mlua::Result<()>;
    let (functions, fill): (&[(&str, raw::Body)], Fill) = match name {
        "gfx" => (gfx::FUNCTIONS, |_, _, _| Ok(())),
        "input" => (input::FUNCTIONS, input::fill),
        "audio" => (&[], audio::fill),
        "player" if stage.shared.is_windowed => {
            return Err(mlua::Error::runtime("@engine/player is for tests and shots, and cannot act in a window"));
        }
        "player" => (&[], player::fill),
        _ => return Ok(None),
    };
    let (module, context) = (lua.create_table()?, Rc::new(Context::new(stage, loaded)));
    for (function, body) in functions {
        module.raw_set(*function, raw::function(lua, format!("{name}.{function}"), &context, *body)?)?;
    }
    fill(lua, &module, &context)?;
    module.set_readonly(true);
    Ok(Some(module))
}
