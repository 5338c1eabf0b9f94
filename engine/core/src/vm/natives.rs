//! The private table of Rust functions that the engine's own Luau calls. `luau/base/native.luau` describes each.

use std::cell::{Cell, RefCell};
use std::rc::Rc;

use mlua::{FromLuaMulti, Function, IntoLuaMulti, Lua, MultiValue, Result, Table, Value};
use trellis_content::{Diagnostic, ENGLISH, nearest};

use super::content::{ContentTables, find};
use super::freeze::{Freezer, Reach};
use super::limits::Limits;
use super::loaded::Loaded;
use super::log::{Log, LogLine};
use super::modules::HostModules;
use super::phase::{Phase, Phases};
use super::plane::{self, Plane};
use super::probe;
use crate::platform::Instant;
use crate::state::{Data, Snapshot};

/// What the native functions work on, and the VM reads back.
pub(super) struct Natives {
    pub loaded: Loaded,
    pub limits: Rc<Limits>,
    pub phases: Rc<Phases>,
    pub freezer: Freezer,
    pub log: Rc<Log>,
    pub content: ContentTables,
    pub plane: Rc<RefCell<Plane>>,
    /// What the content's checks have reported.
    pub diagnostics: RefCell<Vec<Diagnostic>>,
    /// How often the rules have gone back to a checkpoint.
    pub rewinds: Cell<u64>,
}

impl Natives {
    fn add<A: FromLuaMulti, R: IntoLuaMulti>(
        self: &Rc<Self>,
        lua: &Lua,
        table: &Table,
        name: &str,
        body: impl Fn(&Self, &Lua, A) -> Result<R> + 'static,
    ) -> Result<()> {
        let own = self.clone();
        table.raw_set(name, lua.create_function(move |lua, args| body(&own, lua, args))?)
    }

    pub fn report(&self, diagnostic: Diagnostic) {
        self.diagnostics.borrow_mut().push(diagnostic.shown_in(&self.loaded.sources));
    }

    fn print(&self, lua: &Lua, text: mlua::LuaString) -> Result<()> {
        let caller =
            lua.inspect_stack(2, |frame| Some((frame.source().short_src?.into_owned(), frame.current_line()? as u32)));
        self.log.add(LogLine { text: text.to_string_lossy(), place: caller.flatten(), is_error: false });
        Ok(())
    }

    fn constant(&self, lua: &Lua, (work, args): (Function, MultiValue)) -> Result<Value> {
        let result: Value = self.phases.during(Phase::Constant, || work.call(args))?;
        self.freezer.freeze(lua, Reach::Data, std::slice::from_ref(&result), &[], &[]).map(|()| result)
    }

    fn content_table(self: &Rc<Self>, lua: &Lua) -> Result<Table> {
        let table = lua.create_table()?;
        self.add(lua, &table, "kind", |own, lua, name: String| own.content.kind(lua, &own.loaded.content, &name))?;
        self.add(lua, &table, "kinds", |own, _, ()| Ok(own.loaded.content.kinds.keys().cloned().collect::<Vec<_>>()))?;
        self.add(lua, &table, "has", |own, _, (kind, id): (String, String)| Ok(own.loaded.has(&kind, &id)))?;
        self.add(lua, &table, "language", |own, _, path: Option<String>| {
            let is_translated = path.is_none_or(|path| own.loaded.translated.contains(&path));
            Ok(if is_translated { &own.loaded.language } else { ENGLISH }.to_owned())
        })?;
        self.add(lua, &table, "ids", |own, lua, name: String| {
            lua.create_sequence_from(find(&own.loaded.content, &name)?.ids())
        })?;
        self.add(lua, &table, "origin", |own, _, (entry, field): (Value, Value)| {
            Ok(own.content.locate(&own.loaded.content, &entry, &field)?.map(|(place, _)| {
                let line = Data::Number(place.line.into());
                Data::record([("file", (*place.file).into()), ("line", line), ("package", (*place.package).into())])
            }))
        })?;
        self.add(lua, &table, "report", |own, _, (is_error, entry, field, message): (bool, Value, Value, String)| {
            let diagnostic = if is_error { Diagnostic::error(message) } else { Diagnostic::warning(message) };
            own.report(match own.content.locate(&own.loaded.content, &entry, &field)? {
                Some((place, _)) => diagnostic.at(place),
                None => diagnostic,
            });
            Ok(())
        })?;
        Ok(table)
    }

    pub fn to_table(self: &Rc<Self>, lua: &Lua, host: HostModules) -> Result<Table> {
        let (table, started) = (lua.create_table()?, Instant::now());
        self.add(lua, &table, "nearest_name", |_, _, (name, candidates): (String, Vec<String>)| {
            Ok(nearest(&name, candidates.iter().map(String::as_str)).map(str::to_owned))
        })?;
        self.add(lua, &table, "package_of", |own, _, file: String| Ok(own.loaded.package_of(&file).to_owned()))?;
        self.add(lua, &table, "seed_words", |_, _, (seed, salt): (f64, String)| {
            let bits = xxhash_rust::xxh3::xxh3_128_with_seed(salt.as_bytes(), (seed + 0.0).to_bits()) | 1;
            Ok([0, 32, 64, 96].map(|shift| f64::from((bits >> shift) as u32)))
        })?;
        self.add(lua, &table, "pack", |_, lua, state| lua.create_buffer(Snapshot::of_world(lua, state)?.bytes()))?;
        self.add(lua, &table, "unpack", |_, _, packed: mlua::Buffer| Ok(Snapshot::from_bytes(packed.to_vec())))?;
        self.add(lua, &table, "clock", move |_, _, ()| Ok(started.elapsed().as_secs_f64()))?;
        self.add(lua, &table, "constant", Self::constant)?;
        self.add(lua, &table, "out_of_memory", |own, _, ()| {
            own.limits.out_of_memory();
            Ok(())
        })?;
        self.add(lua, &table, "exceeded_limit", |own, _, ()| Ok(own.limits.exceeded()))?;
        self.add(lua, &table, "exceed_limit", |own, _, message: String| Err::<(), _>(own.limits.exceed(&message)))?;
        self.add(lua, &table, "note_rewind", |own, _, ()| Ok(own.rewinds.replace(own.rewinds.get() + 1)))?;
        self.add(lua, &table, "log", Self::print)?;
        self.add(lua, &table, "bindings", move |_, lua, name: String| host(lua, &name))?;
        let (lock, unlock) = self.freezer.lock_and_unlock(lua)?;
        if probe::is_attached() {
            table.raw_set("on_error", probe::install(lua)?)?;
        }
        table.raw_set("lock", lock)?;
        table.raw_set("unlock", unlock)?;
        table.raw_set("frozen", &self.freezer.frozen)?;
        table.raw_set("engine_owned", &self.freezer.engine_owned)?;
        table.raw_set("tick_rate", self.loaded.tick_rate())?;
        table.raw_set("content", self.content_table(lua)?)?;
        table.raw_set("space", plane::module(lua, &self.plane, &self.limits)?)?;
        Ok(table)
    }
}
