//! One Luau VM with a game's scripts loaded.

use std::cell::{Cell, RefCell};
use std::rc::{Rc, Weak};

use mlua::state::{GcIncParams, GcMode};
use mlua::{Function, Lua, MultiValue, Result, Table, Value};
use trellis_content::{Diagnostic, Place, Sources};

use super::compile::{Author, compile};
use super::fault::Fault;
use super::freeze::Freezer;
use super::globals;
use super::kernel::{Audience, Kernel};
use super::limits::Limits;
use super::loaded::Loaded;
use super::log::Log;
use super::modules::{HostModules, Modules};
use super::natives::Natives;
use super::phase::{Phase, Phases};
use crate::state::{Data, Snapshot};

/// The modules that a console line has without requiring them.
const CONSOLE_MODULES: [&str; 9] =
    ["world", "run", "rules", "content", "space", "statuses", "effects", "data", "random"];

/// What is loaded after the rules.
#[derive(Clone)]
pub(crate) enum Entry {
    /// Nothing. Events are then kept for nobody.
    RulesAlone,
    /// Each package's `app`.
    Screens,
    /// One file, by its package's index and its key there.
    Script(usize, String),
}

/// Something that a script declared: a rule, an event, a command, a wrapper and so on.
#[derive(Clone, Debug, serde::Serialize)]
pub struct Declaration {
    /// What it is.
    pub category: String,
    /// Its name; for a wrapper or a listener, the name of what it hooks.
    pub name: String,
    /// Its description.
    pub doc: String,
    /// The arguments of a command.
    pub signature: Option<String>,
    /// The package that declared it, or "engine".
    pub package: String,
    /// The script's path.
    pub file: String,
    /// The line in it.
    pub line: u32,
}

/// Takes the VM off the watchdog's list when it is dropped, which must be before the VM closes.
struct Watched(Rc<Limits>);

impl Drop for Watched {
    fn drop(&mut self) {
        self.0.retire();
    }
}

/// A VM under one set of rules. A reload builds another and moves the state across.
pub(crate) struct Vm {
    limits: Watched,
    lua: Lua,
    natives: Rc<Natives>,
    modules: Rc<Modules>,
    kernel: Kernel,
    /// The ticks and frames that it has run.
    age: Cell<u32>,
}

impl Vm {
    /// Runs the rules' entry points and freezes what they hold, then runs `entry`, then the content's checks.
    pub fn load(
        loaded: Loaded,
        entry: &Entry,
        host: HostModules,
        log: Rc<Log>,
    ) -> std::result::Result<Rc<Self>, Vec<Diagnostic>> {
        let sources = loaded.sources.clone();
        let built = Self::with_engine(loaded, host, log).and_then(|vm| vm.run_scripts(entry).map(|()| vm));
        let vm = built.map_err(|error| vec![Fault::new(&error, &sources).to_diagnostic(&sources)])?;
        let diagnostics = vm.diagnostics();
        if diagnostics.iter().any(Diagnostic::is_error) { Err(diagnostics) } else { Ok(vm) }
    }

    fn with_engine(loaded: Loaded, host: HostModules, log: Rc<Log>) -> Result<Rc<Self>> {
        let lua = Lua::new();
        // Nearly all that loading allocates stays alive, so collecting often meanwhile is wasted work.
        lua.gc_set_mode(GcMode::Incremental(GcIncParams::default().goal(1000)));
        crate::platform::stop_compiling_on_load(&lua);
        let (limits, phases) = (Watched(Rc::new(Limits::new(&lua)?)), Rc::new(Phases::new(loaded.is_guarded)));
        globals::prepare_library(&lua, &phases)?;
        let natives = Rc::new(Natives {
            limits: limits.0.clone(),
            phases: phases.clone(),
            freezer: Freezer::new(&lua)?,
            log,
            content: super::content::ContentTables::new(loaded.is_guarded),
            plane: Rc::default(),
            diagnostics: RefCell::new(loaded.warnings.to_vec()),
            rewinds: Cell::default(),
            loaded,
        });
        let (sources, native) = (natives.loaded.sources.clone(), natives.to_table(&lua, host.clone())?);
        let modules = Modules::new(sources, limits.0.clone(), phases.clone(), natives.freezer.clone(), host, native);
        modules.engine(&lua, "bounds")?;
        modules.engine(&lua, "standard")?;
        lua.sandbox(true)?;
        let entries: Table = lua.unpack(modules.engine(&lua, "kernel")?)?;
        phases.connect(&lua, entries.get("enter")?)?;
        let kernel = Kernel::new(&entries, limits.0.clone(), phases)?;
        let vm = Rc::new(Self { limits, lua, natives, modules, kernel, age: Cell::default() });
        vm.lua.set_app_data(Rc::downgrade(&vm));
        Ok(vm)
    }

    fn run_scripts(&self, entry: &Entry) -> Result<()> {
        let (lua, modules, kernel) = (&self.lua, &self.modules, &self.kernel);
        kernel.during(Phase::LoadingRules, || modules.entries(lua, "main"))?;
        kernel.during(Phase::Engine, || modules.freeze_rules(lua, &self.natives.content.built()))?;
        match entry {
            Entry::RulesAlone => {}
            Entry::Screens => kernel.during(Phase::LoadingScreens, || modules.entries(lua, "app"))?,
            Entry::Script(package, key) => self.run_file(Phase::LoadingDriver, *package, key)?,
        }
        kernel.settle_renames()?;
        kernel.set_audience(if matches!(entry, Entry::RulesAlone) { Audience::Nobody } else { Audience::Screens })?;
        kernel.check_content()?;
        lua.gc_set_mode(GcMode::Incremental(GcIncParams::default().goal(200)));
        Ok(())
    }

    /// Runs a package's file, unless it has run before.
    pub fn run_file(&self, phase: Phase, package: usize, key: &str) -> Result<()> {
        self.kernel.during(phase, || self.modules.file(&self.lua, package, key, key).map(drop))
    }

    /// Compiles an expression or a statement. `require` works in it as in the game's `main.luau`.
    pub fn compile_line(&self, source: &str) -> Result<Function> {
        let environment = self.modules.environment(&self.lua, 1, "scripts/console.lua", Author::Screens)?;
        for name in CONSOLE_MODULES {
            environment.raw_set(name, self.modules.engine(&self.lua, name)?)?;
        }
        let backlog = &self.modules.backlog;
        let compile =
            |source: &str| compile(&self.lua, backlog, "console", source, Author::Screens, environment.clone());
        compile(&format!("return {source}")).or_else(|_| compile(source))
    }

    /// The VM that a binding or a hook is running in.
    pub fn of(lua: &Lua) -> Option<Rc<Self>> {
        lua.app_data_ref::<Weak<Self>>()?.upgrade()
    }

    /// Works out an expression among some variables, which like the world are read-only meanwhile.
    pub fn evaluate(&self, expression: &str, variables: Vec<(String, Value)>) -> Result<MultiValue> {
        let (names, values): (Vec<_>, Vec<_>) = variables.into_iter().unzip();
        let declared = String::from_iter(names.iter().map(|name| format!(", {name}")));
        let chunk = self.compile_line(&format!("function(_{declared}) return ({expression}\n) end"))?;
        let ((lock, unlock), locked) = (self.natives.freezer.lock_and_unlock(&self.lua)?, self.lua.create_table()?);
        // Only the expression is under the limits, so that one which exceeds them still leaves all as it was.
        self.natives.phases.during(Phase::Query, || {
            let (function, values) = (chunk.call::<Function>(())?, MultiValue::from_vec(values));
            let result = lock
                .call::<()>((&locked, values.clone()))
                .and_then(|()| self.limits().call(|| function.call((Value::Nil, values))));
            unlock.call::<()>(&locked).and(result)
        })
    }

    pub fn lua(&self) -> &Lua {
        &self.lua
    }

    pub fn kernel(&self) -> &Kernel {
        &self.kernel
    }

    pub fn limits(&self) -> &Limits {
        &self.limits.0
    }

    pub fn phase(&self) -> Phase {
        self.natives.phases.current()
    }

    pub fn loaded(&self) -> &Loaded {
        &self.natives.loaded
    }

    pub fn sources(&self) -> &Sources {
        &self.natives.loaded.sources
    }

    /// How often the rules have gone back to a checkpoint.
    pub fn rewinds(&self) -> u64 {
        self.natives.rewinds.get()
    }

    /// The attached world.
    pub fn capture(&self) -> Result<Snapshot> {
        self.kernel.state().map(|world| world.0)
    }

    /// The screens' state, for `Kernel::adopt_views`.
    pub fn capture_views(&self) -> Result<Snapshot> {
        let named =
            |error: mlua::Error| mlua::Error::runtime(self.fault(&error).message.replacen("view.states", "view", 1));
        Snapshot::of(&self.lua, self.kernel.views()?, "view").map_err(named)
    }

    /// Does some work with the run's events kept for another audience.
    pub fn with_audience<R>(&self, audience: Audience, work: impl FnOnce() -> Result<R>) -> Result<R> {
        let usual = self.kernel.set_audience(audience)?;
        let result = work();
        // After an error the call may be out of time, and this must happen all the same.
        self.limits().with_watchdog_paused(|| self.kernel.set_audience(usual)).and(result)
    }

    /// Does some work with a throwaway world attached in place of the real one.
    pub fn with_copy<R>(&self, world: impl mlua::IntoLua, work: impl FnOnce() -> Result<R>) -> Result<R> {
        let real = self.kernel.attached()?;
        let result = self.kernel.attach_copy(world).and_then(|()| work());
        self.limits().with_watchdog_paused(|| self.kernel.reattach(&real)).and(result)
    }

    /// Traces an error to the script that caused it.
    pub fn fault(&self, error: &mlua::Error) -> Fault {
        Fault::new(error, self.sources())
    }

    /// An error as the reason that these rules are refused.
    pub fn refusal(&self, error: &mlua::Error) -> Vec<Diagnostic> {
        vec![self.fault(error).to_diagnostic(self.sources())]
    }

    /// What loading and the checks have found.
    pub fn diagnostics(&self) -> Vec<Diagnostic> {
        self.natives.diagnostics.borrow().clone()
    }

    /// Adds to those.
    pub fn report(&self, diagnostic: Diagnostic) {
        self.natives.report(diagnostic);
    }

    /// Where a table from content, or its field, was written, and its path for `Content::at`.
    pub fn locate(&self, entry: &Value, field: &Value) -> Result<Option<(Place, String)>> {
        self.natives.content.locate(&self.loaded().content, entry, field)
    }

    /// Reads one of the declarations in `Kernel::declarations`.
    pub fn declaration(&self, data: &Data) -> Declaration {
        let text = |field| data.get(field).as_str().map(str::to_owned);
        let file = text("file").unwrap_or_default();
        Declaration {
            category: text("category").unwrap_or_default(),
            name: text("name").unwrap_or_default(),
            doc: text("doc").unwrap_or_default(),
            signature: text("signature"),
            package: self.loaded().package_of(&file).to_owned(),
            line: data.get("line").as_f64().unwrap_or_default() as u32,
            file,
        }
    }

    /// Counts a tick or a frame. A VM that lives long enough to gain by it gets its machine code, bit by bit.
    pub fn warm_up(&self) -> Result<()> {
        let age = self.age.replace(self.age.get().wrapping_add(1));
        if age == 15 {
            self.end_loading_allowance();
        }
        if age % 16 == 15 { self.modules.backlog.compile_one(&self.lua).map(drop) } else { Ok(()) }
    }

    /// Makes all the machine code at once, for a benchmark.
    pub fn finish_warming_up(&self) -> Result<()> {
        self.end_loading_allowance();
        self.modules.backlog.compile_all(&self.lua)
    }

    /// Starts a collection. The last one was during the load, and would let the heap grow tenfold before the next.
    fn end_loading_allowance(&self) {
        self.lua.gc_restart();
    }
}

/// Gives `draw` the position of each body that has a sprite, with the index of its art among the names. `lua` is the
/// state that a binding was called with.
pub fn with_sprites(lua: &Lua, draw: impl FnOnce(&mut dyn Iterator<Item = (f64, f64, usize)>, &[String])) {
    let Some(vm) = lua.app_data_ref::<Weak<Vm>>().and_then(|vm| vm.upgrade()) else { return };
    let (count, names) = vm.kernel.sprites().unwrap_or_default();
    let mut plane = vm.natives.plane.borrow_mut();
    let drawn = plane.bodies(count).iter().filter(|body| (1..=names.len()).contains(&body.sprite.into()));
    draw(&mut drawn.map(|body| (body.x, body.y, usize::from(body.sprite) - 1)), &names);
}
