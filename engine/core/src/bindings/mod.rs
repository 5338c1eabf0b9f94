//! The Rust half of the script API. A binding converts, checks and delegates.

mod app;
mod content;
mod replays;
mod run;
mod saves;
mod space;
mod test;

use std::time::Instant;

pub(crate) use content::ContentTables;
use mlua::{Error, FromLuaMulti, IntoLuaMulti, Result, Table, Value};
pub(crate) use space::Plane;
pub(crate) use test::restart;

use crate::snapshot::Snapshot;
use crate::{LogLine, Machine};

/// A table of functions under construction.
struct Bindings<'a> {
    machine: &'a Machine,
    name: &'static str,
    table: Table,
}

impl<'a> Bindings<'a> {
    fn new(machine: &'a Machine, name: &'static str) -> Result<Self> {
        Ok(Self { machine, name, table: machine.lua().create_table()? })
    }

    fn add<A: FromLuaMulti, R: IntoLuaMulti>(
        &self,
        name: &str,
        call: impl Fn(&Machine, A) -> Result<R> + 'static,
    ) -> Result<()> {
        self.table.raw_set(name, self.machine.lua().create_function(move |lua, args| call(&Machine::of(lua), args))?)
    }

    /// Adds a function that rules and bots may not call, since a replay would not repeat what it returns or does.
    fn for_screens<A: FromLuaMulti, R: IntoLuaMulti>(
        &self,
        name: &'static str,
        call: impl Fn(&Machine, A) -> Result<R> + 'static,
    ) -> Result<()> {
        let module = self.name;
        self.add(name, move |machine, args| match machine.call("is_in_run", ())? {
            true => Err(Error::runtime(format!(
                "{module}.{name} is for screens, once they are running; rules cannot call it"
            ))),
            false => call(machine, args),
        })
    }
}

/// The form in which scripts get a success or a reason.
fn verdict<T>(
    result: std::result::Result<T, String>,
    detail: impl FnOnce(T) -> Option<String>,
) -> (bool, Option<String>) {
    result.map_or_else(|reason| (false, Some(reason)), |value| (true, detail(value)))
}

/// A name that a script gives to a stored file.
fn file_name(name: &str) -> Result<&str> {
    let plain = name.bytes().all(|byte| byte.is_ascii_alphanumeric() || b"-_".contains(&byte));
    if plain && (1..=64).contains(&name.len()) {
        return Ok(name);
    }
    Err(Error::runtime(format!("\"{name}\" cannot name a stored file; use 1 to 64 letters, digits, \"-\" and \"_\"")))
}

pub(crate) fn module(machine: &Machine, name: &str) -> Result<Option<Table>> {
    match name {
        "native" => native(machine).map(Some),
        "replays" => replays::module(machine).map(Some),
        "saves" => saves::module(machine).map(Some),
        _ => Ok(None),
    }
}

/// The private table that `luau/native.luau` describes.
fn native(machine: &Machine) -> Result<Table> {
    let native = Bindings::new(machine, "native")?;
    let started = Instant::now();
    native.add("nearest_name", |_, (name, candidates): (String, Vec<String>)| {
        Ok(trellis_content::nearest(&name, candidates.iter().map(String::as_str)).map(str::to_owned))
    })?;
    native.add("seed_words", |_, (seed, salt): (f64, String)| {
        let bits = xxhash_rust::xxh3::xxh3_128_with_seed(salt.as_bytes(), (seed + 0.0).to_bits()) | 1;
        Ok([0, 32, 64, 96].map(|shift| f64::from((bits >> shift) as u32)))
    })?;
    native.add("pack", |machine, state: Value| {
        machine.lua().create_buffer(Snapshot::of_world(machine.lua(), state)?.bytes())
    })?;
    native.add("unpack", |_, packed: mlua::Buffer| Ok(Snapshot::from_bytes(packed.to_vec())))?;
    native.add("clock", move |_, ()| Ok(started.elapsed().as_secs_f64()))?;
    native.add("out_of_memory", |machine, ()| {
        machine.limits().out_of_memory(machine.lua());
        Ok(())
    })?;
    native.add("passed_limit", |machine, ()| Ok(machine.limits().passed()))?;
    native
        .add("pass_limit", |machine, message: String| Err::<(), _>(machine.limits().pass(machine.lua(), &message)))?;
    native.add("note_rewind", |machine, ()| {
        machine.host().world_was_replaced();
        Ok(())
    })?;
    native.add("log", log)?;
    native.table.raw_set("tick_rate", machine.tick_rate())?;
    native.table.raw_set("content", content::module(machine)?)?;
    native.table.raw_set("space", space::module(machine)?)?;
    native.table.raw_set("app", app::module(machine)?)?;
    native.table.raw_set("profile", run::profile_module(machine)?)?;
    native.table.raw_set("run", run::module(machine)?)?;
    native.table.raw_set("test", test::module(machine)?)?;
    Ok(native.table)
}

fn log(machine: &Machine, text: mlua::LuaString) -> Result<()> {
    let caller = machine
        .lua()
        .inspect_stack(2, |frame| Some((frame.source().short_src?.into_owned(), frame.current_line()? as u32)));
    machine.host().log(LogLine { text: text.to_string_lossy(), place: caller.flatten(), is_error: false });
    Ok(())
}
