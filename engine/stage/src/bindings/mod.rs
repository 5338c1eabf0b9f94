//! The Luau modules `gfx`, `input`, `audio` and `player`. A binding converts, checks and delegates.

mod audio;
mod context;
mod gfx;
mod input;
mod options;
mod player;
mod raw;
mod records;

use std::rc::Rc;

use mlua::{Lua, Table};
use trellis_core::Loaded;

use self::context::Context;
use crate::Stage;

/// Builds `@engine/NAME`, if it is one of ours.
pub fn module(lua: &Lua, name: &str, stage: &Stage, loaded: &Loaded) -> mlua::Result<Option<Table>> {
    type Fill = fn(&Lua, &Table, &Rc<Context>) -> mlua::Result<()>;
    let (name, functions, fill): (_, &[(&str, raw::Body)], Fill) = match name {
        "gfx" => ("gfx", gfx::FUNCTIONS, |_, _, _| Ok(())),
        "input" => ("input", input::FUNCTIONS, input::fill),
        "audio" => ("audio", &[], audio::fill),
        "player" if stage.shared.is_windowed => {
            return Err(mlua::Error::runtime("@engine/player is for tests and shots, and cannot act in a window"));
        }
        "player" => ("player", &[], player::fill),
        _ => return Ok(None),
    };
    let known = lua.app_data_ref::<Rc<Context>>().map(|context| context.clone());
    let (module, context) = (lua.create_table()?, known.unwrap_or_else(|| Rc::new(Context::new(stage, loaded))));
    lua.set_app_data(context.clone());
    for (function, body) in functions {
        module.raw_set(*function, raw::function(lua, (name, function), &context, *body)?)?;
    }
    fill(lua, &module, &context)?;
    module.set_readonly(true);
    Ok(Some(module))
}
