//! What the bindings share: a table of functions that reach the game, and the checking of their arguments.

use std::cell::OnceCell;
use std::rc::{Rc, Weak};

use mlua::{Error, FromLuaMulti, IntoLuaMulti, Lua, Result, Table, Value};

use super::game::Game;
use crate::state::{Data, Snapshot};
use crate::vm::Phases;

/// A game's scripts load before the game exists, so its bindings hold this, which is filled in afterwards.
pub(crate) type GameSlot = Rc<OnceCell<Weak<Game>>>;

/// One module's table, under construction.
pub(crate) struct Module<'a> {
    lua: &'a Lua,
    name: String,
    game: GameSlot,
    table: Table,
}

impl<'a> Module<'a> {
    pub fn new(lua: &'a Lua, name: &str, game: &GameSlot) -> Result<Self> {
        Ok(Self { lua, name: name.to_owned(), game: game.clone(), table: lua.create_table()? })
    }

    /// Adds a function. Rules and bots may not call it, since a replay would not repeat what it returns or does.
    pub fn add<A: FromLuaMulti, R: IntoLuaMulti>(
        &self,
        name: &str,
        body: impl Fn(&Game, A) -> Result<R> + 'static,
    ) -> Result<()> {
        let (slot, full_name) = (self.game.clone(), format!("{}.{name}", self.name));
        let function = self.lua.create_function(move |lua, args| {
            let is_allowed = lua.app_data_ref::<Rc<Phases>>().is_some_and(|phases| phases.current().drives_run());
            match slot.get().and_then(Weak::upgrade).filter(|_| is_allowed) {
                Some(game) => body(&game, args),
                None => Err(Error::runtime(format!(
                    "{full_name} is for screens and tests, once they are running; rules cannot call it"
                ))),
            }
        })?;
        self.table.raw_set(name, function)
    }

    /// Adds a function whose work grows with the world or waits for the disk, and so is not counted as the script's.
    pub fn add_slow<A: FromLuaMulti, R: IntoLuaMulti>(
        &self,
        name: &str,
        body: impl Fn(&Game, A) -> Result<R> + 'static,
    ) -> Result<()> {
        self.add(name, move |game, args| game.run().vm().limits().with_watchdog_paused(|| body(game, args)))
    }

    pub fn finish(self) -> Table {
        self.table
    }
}

/// The form in which scripts get a success, with any detail, or a reason.
pub(super) fn verdict(result: std::result::Result<Option<String>, String>) -> (bool, Option<String>) {
    result.map_or_else(|reason| (false, Some(reason)), |detail| (true, detail))
}

/// Checks a name that a script gives to a stored file.
pub(super) fn file_name(name: &str) -> Result<&str> {
    let plain = name.bytes().all(|byte| byte.is_ascii_alphanumeric() || b"-_".contains(&byte));
    if plain && (1..=64).contains(&name.len()) {
        return Ok(name);
    }
    Err(Error::runtime(format!("\"{name}\" cannot name a stored file; use 1 to 64 letters, digits, \"-\" and \"_\"")))
}

/// A command's arguments. Nil stands for none.
pub(crate) fn arguments(lua: &Lua, args: Value) -> Result<Snapshot> {
    if args.is_nil() { Ok(Snapshot::from_data(&Data::List(Vec::new()))) } else { Snapshot::of(lua, args, "args") }
}
