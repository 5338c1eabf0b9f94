//! `require`. A script reaches the engine's public modules and the scripts of the loaded packages, and nothing else.
//!
//! A module that the rules load is frozen, and the screens share it. The rules never get one that the screens loaded.

use std::cell::{OnceCell, RefCell};
use std::rc::Rc;
use std::sync::Arc;

use mlua::{Error, Function, Lua, Result, Table, Value};
use rustc_hash::FxHashMap;
use trellis_content::{Sources, nearest};

use super::compile::{Author, Backlog, compile};
use super::freeze::{Freezer, Reach};
use super::limits::Limits;
use super::phase::{Phase, Phases};
use super::resolve::resolve;
use super::{engine_modules, globals};

/// Public modules that are wholly the host's.
const BOUND: [&str; 3] = ["online", "replays", "saves"];
/// Those of the host's that draw, sound and read input, which the rules cannot have.
const PRESENTING: [&str; 4] = ["audio", "gfx", "input", "player"];

const MOST_LOADED_BYTES: usize = 1 << 20;

/// Builds the table of Rust functions for a module, such as "saves" or "gfx". Whoever makes a VM supplies it.
pub(crate) type HostModules = Rc<dyn Fn(&Lua, &str) -> Result<Table>>;

/// What each module returned, by name or path; `None` while it is still running.
#[derive(Default)]
struct Results(RefCell<FxHashMap<String, Option<Value>>>);

impl Results {
    fn has(&self, name: &str) -> bool {
        self.0.borrow().contains_key(name)
    }

    fn all(&self) -> Vec<Value> {
        self.0.borrow().values().flatten().cloned().collect()
    }

    fn once(&self, name: &str, load: impl FnOnce() -> Result<Value>) -> Result<Value> {
        let known = self.0.borrow().get(name).cloned();
        match known {
            Some(Some(value)) => return Ok(value),
            Some(None) => {
                let remedy = "move what both modules need into a third";
                return Err(Error::runtime(format!("require: {name} is required while it is still loading; {remedy}")));
            }
            None => self.0.borrow_mut().insert(name.to_owned(), None),
        };
        let result = load();
        match &result {
            Ok(value) => self.0.borrow_mut().insert(name.to_owned(), Some(value.clone())),
            Err(_) => self.0.borrow_mut().remove(name),
        };
        result
    }
}

/// What every script's environment is made from.
struct Globals {
    plain: Table,
    /// The metatable that makes an undeclared global an error.
    strict: Table,
    /// `guards.entry`, which gives an error its stack.
    entry: Function,
}

/// One VM's modules.
pub(super) struct Modules {
    sources: Arc<Sources>,
    limits: Rc<Limits>,
    phases: Rc<Phases>,
    freezer: Freezer,
    host: HostModules,
    engine: Results,
    rules: Results,
    others: Results,
    globals: OnceCell<Globals>,
    /// The globals that a package's plain `.lua` files share, by package and by whether they are the rules'.
    lua_globals: RefCell<FxHashMap<(usize, bool), Table>>,
    pub backlog: Backlog,
}

impl Modules {
    pub fn new(
        sources: Arc<Sources>,
        limits: Rc<Limits>,
        phases: Rc<Phases>,
        freezer: Freezer,
        host: HostModules,
        native: Table,
    ) -> Rc<Self> {
        let (rules, others, globals, lua_globals, backlog) = Default::default();
        let engine = Results(RefCell::new([("native".to_owned(), Some(Value::Table(native)))].into_iter().collect()));
        Rc::new(Self { sources, limits, phases, freezer, host, engine, rules, others, globals, lua_globals, backlog })
    }

    /// One of the engine's own modules, public or not.
    pub fn engine(self: &Rc<Self>, lua: &Lua, name: &str) -> Result<Value> {
        self.engine.once(name, || {
            let Some((path, source)) = engine_modules::find(name) else {
                let module = (self.host)(lua, name)?;
                module.set_readonly(true);
                return Ok(Value::Table(module));
            };
            let own = self.clone();
            // The engine's modules require "@engine/..." for its types alone.
            let require = lua.create_function(move |lua, path: String| match path.starts_with('@') {
                true => Ok(Value::Nil),
                false => own.engine(lua, engine_modules::name_of(&path)),
            })?;
            let environment = lua.create_table_from([("require", require)])?;
            environment.set_metatable(Some(globals::locked(lua, globals::for_engine(lua)?, Value::Nil)?))?;
            environment.set_safeenv(true);
            compile(lua, &self.backlog, &format!("engine:{path}"), source, Author::Engine, environment)?.call(())
        })
    }

    fn public(self: &Rc<Self>, lua: &Lua, name: &str) -> Result<Value> {
        let names = || engine_modules::public_names().chain(BOUND).chain(PRESENTING);
        if !names().any(|own| own == name) {
            let all = || names().collect::<Vec<_>>().join(", ");
            let remedy = nearest(name, names())
                .map_or_else(|| format!("choose from {}", all()), |close| format!("did you mean \"{close}\"?"));
            return Err(Error::runtime(format!("require: the engine has no module \"{name}\"; {remedy}")));
        }
        if PRESENTING.contains(&name) && self.phases.current().is_rules() {
            let remedy = "use it from scripts/app.luau, and send the rules what they need in a command";
            return Err(Error::runtime(format!("require: rules cannot use \"@engine/{name}\"; {remedy}")));
        }
        // Acting as the player needs screens to act on, and a driver's script is loaded in place of them.
        if name == "player" && self.phases.current() == Phase::LoadingDriver {
            self.phases.during(Phase::LoadingScreens, || self.entries(lua, "app"))?;
        }
        self.engine(lua, name)
    }

    /// Runs every package's `scripts/ENTRY.luau` or `.lua`, in load order.
    pub fn entries(self: &Rc<Self>, lua: &Lua, entry: &str) -> Result<()> {
        for (index, package) in self.sources.packages.iter().enumerate() {
            let keys = [format!("scripts/{entry}.luau"), format!("scripts/{entry}.lua")];
            if let Some(key) = keys.iter().find(|key| package.files.contains_key(*key)) {
                self.file(lua, index, key, entry)?;
            }
        }
        Ok(())
    }

    /// Runs a package's file, once. As in Lua 5.1, it gets the name that it was required by.
    pub fn file(self: &Rc<Self>, lua: &Lua, package: usize, key: &str, name: &str) -> Result<Value> {
        let id = format!("{} ({package})", self.sources.packages[package].files[key].path);
        let run = |author| self.run(lua, package, key, name, author);
        match self.phases.current() {
            Phase::LoadingRules => self.rules.once(&id, || run(Author::Rules)),
            // One that is first required during a step must come out the same whenever that is.
            phase if phase.is_rules() => self.rules.once(&id, || {
                let module = self.phases.during(Phase::Constant, || run(Author::Rules))?;
                self.freeze(lua, Reach::Closures, std::slice::from_ref(&module), &[]).map(|()| module)
            }),
            _ if self.rules.has(&id) && !self.others.has(&id) => self.rules.once(&id, || run(Author::Rules)),
            _ => self.others.once(&id, || run(if key.starts_with("tests/") { Author::Test } else { Author::Screens })),
        }
    }

    fn run(self: &Rc<Self>, lua: &Lua, package: usize, key: &str, name: &str, author: Author) -> Result<Value> {
        let file = &self.sources.packages[package].files[key];
        let refuse = |line: u32, message: &str| Error::runtime(format!("{}:{line}: {message}", file.path));
        let source = file.text().map_err(|fault| {
            let message = [Some(&*fault.message), fault.help.as_deref()].into_iter().flatten().collect::<Vec<_>>();
            refuse(fault.place.as_ref().map_or(1, |place| place.line), &message.join("; "))
        })?;
        if source.trim().is_empty() {
            return Err(refuse(1, "this file is empty; write the script, or delete the file"));
        }
        let environment = self.environment(lua, package, key, author)?;
        // On a phone, compiling a whole game can take longer than a call is allowed.
        let chunk = self.limits.excuse(|| compile(lua, &self.backlog, &file.path, source, author, environment))?;
        self.globals(lua)?.entry.call::<Function>(chunk)?.call(name)
    }

    fn freeze(&self, lua: &Lua, reach: Reach, modules: &[Value], content: &[Value]) -> Result<()> {
        let engine = if reach == Reach::Everything { self.engine.all() } else { Vec::new() };
        if self.phases.is_guarded() { self.freezer.freeze(lua, reach, modules, &engine, content) } else { Ok(()) }
    }

    /// Freezes all that the rules' modules hold. `content` is frozen already, and too large to search for nothing.
    pub fn freeze_rules(&self, lua: &Lua, content: &[Value]) -> Result<()> {
        let mut modules = self.rules.all();
        modules.extend(self.lua_globals.borrow().values().cloned().map(Value::Table));
        self.freeze(lua, Reach::Everything, &modules, content)
    }

    fn globals(self: &Rc<Self>, lua: &Lua) -> Result<&Globals> {
        if let Some(known) = self.globals.get() {
            return Ok(known);
        }
        let guards: Table = lua.unpack(self.engine(lua, "guards")?)?;
        let plain = globals::for_scripts(lua, &guards, &lua.unpack(self.engine(lua, "standard")?)?)?;
        let made = Globals { strict: globals::strict(lua, &plain)?, plain, entry: guards.get("entry")? };
        Ok(self.globals.get_or_init(|| made))
    }

    /// The globals of one file, with its own `require` and `loadstring`.
    pub fn environment(self: &Rc<Self>, lua: &Lua, package: usize, key: &str, author: Author) -> Result<Table> {
        let (own, from) = (self.clone(), key.to_owned());
        let require = lua.create_function(move |lua, name: String| {
            if let Some(name) = name.strip_prefix("@engine/") {
                return own.public(lua, name);
            }
            match resolve(&own.sources, (package, &from), &name, own.phases.is_guarded()) {
                Ok((package, key)) => own.file(lua, package, &key, &name),
                // As in Lua, `require("table")` gives the standard library.
                Err(error) => own.globals(lua)?.plain.raw_get::<Table>(name).map(Value::Table).map_err(|_| error),
            }
        })?;
        let (own, from) = (self.clone(), key.to_owned());
        let loadstring =
            lua.create_function(move |lua, (source, _, _, globals): (String, Value, Value, Option<Table>)| {
                if source.len() > MOST_LOADED_BYTES {
                    return Err(Error::runtime("loadstring: this text is over 1 MiB, which is the limit"));
                }
                let environment = match globals {
                    Some(globals) => globals::confined(lua, &globals)?,
                    None => own.environment(lua, package, &from, author)?,
                };
                let chunk = compile(lua, &own.backlog, "loadstring", &source, author, environment);
                Ok(chunk.map_or_else(|error| (None, Some(error.to_string())), |chunk| (Some(chunk), None)))
            })?;
        let environment = lua.create_table_from([("require", require), ("loadstring", loadstring.clone())])?;
        if key.ends_with(".luau") {
            environment.set_metatable(Some(self.globals(lua)?.strict.clone()))?;
            environment.set_safeenv(true);
        } else {
            let shared = self.lua_globals(lua, package, author == Author::Rules)?;
            environment.raw_set("load", loadstring)?;
            environment.set_metatable(Some(globals::locked(lua, &shared, &shared)?))?;
        }
        Ok(environment)
    }

    /// The screens' `.lua` files start from a copy of the rules' globals, so what they set never reaches the rules.
    fn lua_globals(self: &Rc<Self>, lua: &Lua, package: usize, is_rules: bool) -> Result<Table> {
        let known = |is_rules| self.lua_globals.borrow().get(&(package, is_rules)).cloned();
        if let Some(shared) = known(is_rules) {
            return Ok(shared);
        }
        let (shared, model) = (lua.create_table()?, known(true).unwrap_or(self.globals(lua)?.plain.clone()));
        model.for_each(|name: Value, value: Value| shared.raw_set(name, value))?;
        globals::add_plain_lua(lua, &shared, &lua.unpack(self.engine(lua, "standard")?)?)?;
        shared.raw_set("_G", &shared)?;
        self.lua_globals.borrow_mut().insert((package, is_rules), shared.clone());
        Ok(shared)
    }
}
