//! The parts of `app` that reach storage and the session.

use mlua::Result;

use super::game::Request;
use super::module::{Module, file_name};
use crate::player::LANGUAGE;
use crate::state::Data;

pub(super) fn fill(module: &Module) -> Result<()> {
    module.add("recall", |game, name: String| Ok(game.player().recall(file_name(&name)?)))?;
    module.add_slow("remember", |game, (name, value): (String, Data)| {
        file_name(&name).map(|name| game.player().remember(name, &value))
    })?;
    module.add("notices", |game, ()| Ok(game.player().store().take_notices()))?;
    module.add("set_language", |game, tag: String| {
        game.player().remember(LANGUAGE, &tag.as_str().into());
        game.request(Request::Language(tag));
        Ok(())
    })?;
    module.add("quit", |game, ()| {
        game.request(Request::Quit);
        Ok(())
    })
}
