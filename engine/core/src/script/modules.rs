//! `require`. A script reaches the engine's public modules and the scripts of the loaded packages, and nothing else.

use std::cell::{Cell, OnceCell, RefCell};

use mlua::{Error, Lua, Result, Table, Value};
use rustc_hash::FxHashMap;
use trellis_content::{Sources, nearest};

use super::compile::{Backlog, compile};
use super::globals;
use crate::{Machine, bindings};

macro_rules! sources {
    ($($name:literal)*) => { &[$(($name, include_str!(concat!("../../luau/", $name, ".luau")))),*] };
}

const PUBLIC: &[(&str, &str)] = sources!(
    "app" "bots" "commands" "content" "data" "effects" "events" "game" "grid" "hex" "profile" "projectiles" "random"
    "rules" "run" "space" "statuses" "test" "timers" "world"
);
const PRIVATE: &[(&str, &str)] = sources!(
    "adoption" "arguments" "bodies" "bounds" "casting" "chain" "declared" "guards" "hooks" "kernel" "live" "piloting" "profiler"
    "registry" "shapes" "sheets" "stepping" "vocabulary"
);
/// Public modules written wholly in Rust.
const BOUND: [&str; 2] = ["replays", "saves"];
/// Public modules that an [`Extension`](crate::Extension) supplies.
const PRESENTING: [&str; 4] = ["audio", "gfx", "input", "player"];

#[derive(Default)]
pub(crate) struct Modules {
    /// By name or path; `None` while the module is running.
    loaded: RefCell<FxHashMap<String, Option<Value>>>,
    globals: OnceCell<(Table, Table)>,
    /// The globals that each package's plain `.lua` files share.
    lua_globals: RefCell<FxHashMap<usize, Table>>,
    /// Whether the rules have all been loaded.
    pub past_rules: Cell<bool>,
    pub backlog: Backlog,
}

/// The key of the file that `name` stands for, when `from` requires it.
fn resolve(sources: &Sources, from: (usize, &str), name: &str) -> Result<(usize, String)> {
    let (package, path) = if let Some(aliased) = name.strip_prefix('@') {
        let (alias, rest) = aliased.split_once('/').unwrap_or((aliased, "main"));
        let ids = || sources.packages.iter().map(|package| package.manifest.id.as_str());
        let package = ids().position(|id| id == alias).ok_or_else(|| {
            let loaded = ids().collect::<Vec<_>>().join(", ");
            Error::runtime(format!("require: no game or mod \"{alias}\" is loaded; choose from engine, {loaded}"))
        })?;
        (package, format!("scripts/{rest}"))
    } else if name.starts_with("./") || name.starts_with("../") {
        (from.0, format!("{}/../{name}", from.1))
    } else {
        (from.0, format!("scripts/{}", name.replace('.', "/")))
    };
    let mut parts = Vec::new();
    for part in path.split('/').filter(|part| *part != ".") {
        if part != ".." {
            parts.push(part);
        } else if parts.pop().is_none() || parts.is_empty() {
            let remedy = "name another package as \"@its-id/module\"";
            return Err(Error::runtime(format!("require: \"{name}\" is outside this package's scripts; {remedy}")));
        }
    }
    let (stem, files) = (parts.join("/"), &sources.packages[package].files);
    let mut keys = [".luau", ".lua", "/init.luau", "/init.lua"].map(|ending| format!("{stem}{ending}")).into_iter();
    keys.find(|key| files.contains_key(key)).map(|key| (package, key)).ok_or_else(|| {
        let remedy = match nearest(&format!("{stem}.luau"), files.keys().map(String::as_str)) {
            _ if name.ends_with(".luau") || name.ends_with(".lua") => "leave out the file's ending".to_owned(),
            _ if ["engine/", "lib/"].iter().any(|id| name.starts_with(id)) => format!("did you mean \"@{name}\"?"),
            Some(key) => format!("the nearest is {}", files[key].path),
            None => "a script can require only the engine and the scripts of loaded games and mods".to_owned(),
        };
        Error::runtime(format!("require: there is no module \"{name}\"; {remedy}"))
    })
}

impl Modules {
    fn once(&self, name: &str, load: impl FnOnce() -> Result<Value>) -> Result<Value> {
        let known = self.loaded.borrow().get(name).cloned();
        match known {
            Some(Some(value)) => return Ok(value),
            Some(None) => {
                let remedy = "move what both modules need into a third";
                return Err(Error::runtime(format!("require: {name} is required while it is still loading; {remedy}")));
            }
            None => self.loaded.borrow_mut().insert(name.to_owned(), None),
        };
        let result = load();
        match &result {
            Ok(value) => self.loaded.borrow_mut().insert(name.to_owned(), Some(value.clone())),
            Err(_) => self.loaded.borrow_mut().remove(name),
        };
        result
    }

    /// One of the engine's own modules, public or not.
    pub fn engine(&self, machine: &Machine, name: &str) -> Result<Value> {
        let (lua, chunk) = (machine.lua(), format!("engine:{name}"));
        self.once(&chunk, || {
            let Some((_, source)) = PUBLIC.iter().chain(PRIVATE).find(|(own, _)| *own == name) else {
                let module = match &machine.host().extension {
                    Some(extension) if PRESENTING.contains(&name) => extension.module(lua, name)?,
                    _ => bindings::module(machine, name)?,
                };
                let module =
                    module.ok_or_else(|| Error::runtime(format!("\"@engine/{name}\" needs something to draw on")))?;
                module.set_readonly(true);
                return Ok(Value::Table(module));
            };
            // The engine's modules require "@engine/..." for its types alone.
            let require = lua.create_function(|lua, name: String| match name.strip_prefix("./") {
                Some(name) => Machine::of(lua).engine_module(name),
                None => Ok(Value::Nil),
            })?;
            let environment = lua.create_table_from([("require", require)])?;
            environment.set_metatable(Some(globals::locked(lua, globals::for_engine(lua)?, Value::Nil)?))?;
            environment.set_safeenv(true);
            compile(machine, &chunk, source, environment)?.call(())
        })
    }

    fn public(&self, machine: &Machine, name: &str) -> Result<Value> {
        let names = || PUBLIC.iter().map(|(name, _)| *name).chain(BOUND).chain(PRESENTING);
        if !names().any(|own| own == name) {
            let all = || names().collect::<Vec<_>>().join(", ");
            let remedy = nearest(name, names())
                .map_or_else(|| format!("choose from {}", all()), |n| format!("did you mean \"{n}\"?"));
            return Err(Error::runtime(format!("require: the engine has no module \"{name}\"; {remedy}")));
        }
        if PRESENTING.contains(&name) && !self.past_rules.get() {
            let remedy = "require screens from scripts/app.luau, not from scripts/main.luau";
            return Err(Error::runtime(format!("require: rules cannot use \"@engine/{name}\"; {remedy}")));
        }
        if name == "player" {
            self.entries(machine, "app")?;
        }
        self.engine(machine, name)
    }

    /// Runs every package's `scripts/ENTRY.luau` or `.lua`, in load order.
    pub fn entries(&self, machine: &Machine, entry: &str) -> Result<()> {
        for (index, package) in machine.sources().packages.iter().enumerate() {
            let keys = [format!("scripts/{entry}.luau"), format!("scripts/{entry}.lua")];
            if let Some(key) = keys.iter().find(|key| package.files.contains_key(*key)) {
                self.file(machine, index, key, entry)?;
            }
        }
        Ok(())
    }

    /// Runs a package's file, once. As in Lua 5.1, it gets the name that it was required by.
    pub fn file(&self, machine: &Machine, package: usize, key: &str, name: &str) -> Result<Value> {
        let file = &machine.sources().packages[package].files[key];
        self.once(&format!("{} ({package})", file.path), || {
            let refuse = |line: u32, message: &str| Error::runtime(format!("{}:{line}: {message}", file.path));
            let source = file.text().map_err(|fault| {
                let message = [Some(&*fault.message), fault.help.as_deref()].into_iter().flatten().collect::<Vec<_>>();
                refuse(fault.place.as_ref().map_or(1, |place| place.line), &message.join("; "))
            })?;
            if source.trim().is_empty() {
                return Err(refuse(1, "this file is empty; write the script, or delete the file"));
            }
            let environment = self.environment(machine, package, key)?;
            compile(machine, &file.path, source, environment)?.call(name)
        })
    }

    /// The globals of one file, with its own `require`.
    pub fn environment(&self, machine: &Machine, package: usize, key: &str) -> Result<Table> {
        let (lua, from) = (machine.lua(), key.to_owned());
        let require = lua.create_function(move |lua, name: String| {
            let machine = Machine::of(lua);
            if let Some(name) = name.strip_prefix("@engine/") {
                return machine.modules().public(&machine, name);
            }
            let (package, key) = resolve(machine.sources(), (package, &from), &name)?;
            machine.modules().file(&machine, package, &key, &name)
        })?;
        if self.globals.get().is_none() {
            let plain = globals::for_scripts(lua, &lua.unpack(self.engine(machine, "guards")?)?)?;
            let strict = globals::strict(lua, &plain)?;
            self.globals.get_or_init(|| (plain, strict));
        }
        let (plain, strict) = self.globals.get().ok_or_else(|| Error::runtime("the globals are missing"))?;
        let environment = lua.create_table_from([("require", require)])?;
        if key.ends_with(".luau") {
            environment.set_metatable(Some(strict.clone()))?;
            environment.set_safeenv(true);
        } else {
            let shared = self.lua_globals(lua, plain, package)?;
            environment.set_metatable(Some(globals::locked(lua, &shared, &shared)?))?;
        }
        Ok(environment)
    }

    fn lua_globals(&self, lua: &Lua, plain: &Table, package: usize) -> Result<Table> {
        if let Some(shared) = self.lua_globals.borrow().get(&package) {
            return Ok(shared.clone());
        }
        let shared = lua.create_table()?;
        plain.for_each(|name: Value, value: Value| shared.raw_set(name, value))?;
        shared.raw_set("_G", &shared)?;
        self.lua_globals.borrow_mut().insert(package, shared.clone());
        Ok(shared)
    }
}
