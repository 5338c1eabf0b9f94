//! One Luau VM under one set of rules.

mod audit;
mod frames;
mod handover;
mod pilot;
mod playback;
mod profile;
mod stepping;
mod test_viewer;

use std::cell::{Cell, OnceCell, RefCell};
use std::rc::{Rc, Weak};

use mlua::state::{GcIncParams, GcMode};
use mlua::{FromLuaMulti, Function, IntoLuaMulti, Lua, Result, Table, Value};
use trellis_content::{Diagnostic, Sources};

use crate::bindings::{ContentTables, Plane};
use crate::host::{Extension, Host, Mode};
use crate::script::limits::Limits;
use crate::script::{globals, modules::Modules};
use crate::snapshot::Snapshot;
use crate::stored::Storage;
use crate::{Data, Fault, Loaded};
pub(crate) use pilot::Ending;
pub(crate) use test_viewer::SetAside;

/// A handle to a loaded game. It is cheap to clone, and stays on its thread.
#[derive(Clone)]
pub struct Machine(Rc<Inner>);

pub(crate) struct Inner {
    // First, so that the watchdog lets go of the VM before it closes.
    limits: Limits,
    lua: Lua,
    host: Rc<Host>,
    loaded: Loaded,
    modules: Modules,
    /// The kernel's table, and its `tick`, which is called too often to look up.
    kernel: OnceCell<(Table, Function)>,
    content: ContentTables,
    plane: RefCell<Plane>,
    /// The ticks and frames that it has run.
    age: Cell<u32>,
    diagnostics: RefCell<Vec<Diagnostic>>,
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

impl Machine {
    /// Loads a game with no storage, and its screens too if there is an extension to draw them.
    pub fn inspect(loaded: Loaded, extension: Option<Rc<dyn Extension>>) -> std::result::Result<Self, Vec<Diagnostic>> {
        let mode = if extension.is_some() { Mode::Play } else { Mode::Bare };
        Self::build(Host::new(mode, Storage::in_memory(), extension, None), loaded, None)
    }

    /// Runs the rules' entry points, then a test file or else the screens', then the content checks.
    pub(crate) fn build(
        host: Rc<Host>,
        loaded: Loaded,
        test: Option<(usize, &str)>,
    ) -> std::result::Result<Self, Vec<Diagnostic>> {
        let (lua, sources) = (Lua::new(), loaded.sources.clone());
        let explain = |error| vec![Fault::new(&error, &sources).to_diagnostic(&sources)];
        let machine = Self(Rc::new(Inner {
            limits: Limits::new(&lua, host.mode == Mode::Test).map_err(explain)?,
            diagnostics: RefCell::new(loaded.warnings.to_vec()),
            lua,
            host,
            loaded,
            modules: Modules::default(),
            kernel: OnceCell::new(),
            content: ContentTables::default(),
            plane: RefCell::default(),
            age: Cell::default(),
        }));
        machine.lua().set_app_data(Rc::downgrade(&machine.0));
        machine.load(test.map(|(package, key)| (package, key.to_owned()))).map_err(explain)?;
        if let (Some(extension), Mode::Play) = (&machine.host().extension, machine.host().mode) {
            extension.check(&machine.0.loaded).into_iter().for_each(|diagnostic| machine.report(diagnostic));
        }
        let diagnostics = machine.warnings();
        if diagnostics.iter().any(Diagnostic::is_error) { Err(diagnostics) } else { Ok(machine) }
    }

    fn load(&self, test: Option<(usize, String)>) -> Result<()> {
        let (lua, mode) = (self.lua(), self.host().mode);
        // Nearly all that loading allocates stays alive, so collecting often meanwhile is wasted work.
        let collect_at = |percent| lua.gc_set_mode(GcMode::Incremental(GcIncParams::default().goal(percent)));
        collect_at(1000);
        lua.enable_jit(false);
        globals::prepare_library(lua)?;
        self.engine_module("bounds")?;
        lua.sandbox(true)?;
        let kernel: Table = lua.unpack(self.engine_module("kernel")?)?;
        let tick = kernel.get("tick")?;
        self.0.kernel.get_or_init(|| (kernel, tick));
        let scripts = lua.create_function(move |lua, ()| {
            let machine = Self::of(lua);
            let modules = machine.modules();
            modules.entries(&machine, "main")?;
            modules.past_rules.set(true);
            match &test {
                Some((package, key)) => modules.file(&machine, *package, key, key).map(drop),
                None if mode == Mode::Bare => Ok(()),
                None => modules.entries(&machine, "app"),
            }
        })?;
        self.call::<()>("load", scripts)?;
        self.call::<()>("seal", mode == Mode::Test)?;
        self.call::<()>("listen", mode != Mode::Bare)?;
        self.call::<()>("check_content", ())?;
        collect_at(200);
        Ok(())
    }

    /// The machine that a binding is running in.
    ///
    /// # Panics
    /// If `lua` does not belong to a machine.
    pub fn of(lua: &Lua) -> Self {
        let inner = lua.app_data_ref::<Weak<Inner>>().and_then(|inner| inner.upgrade());
        Self(inner.expect("bindings run only inside a machine"))
    }

    /// The sources and content that it runs.
    pub fn loaded(&self) -> Loaded {
        self.0.loaded.clone()
    }

    /// The warnings that loading gave.
    pub fn warnings(&self) -> Vec<Diagnostic> {
        self.0.diagnostics.borrow().clone()
    }

    /// Whether it runs a test or a shots script.
    pub fn is_testing(&self) -> bool {
        self.host().mode == Mode::Test
    }

    /// Whether it is the replay viewer's.
    pub fn is_watching(&self) -> bool {
        self.host().mode == Mode::Watch || self.host().set_aside.borrow().is_some()
    }

    /// Everything that the scripts declared, in order.
    pub fn declarations(&self) -> Vec<Declaration> {
        let declarations: Data = self.call("declarations", ()).unwrap_or_default();
        declarations.items().iter().map(|declaration| self.declaration(declaration)).collect()
    }

    pub(crate) fn declaration(&self, data: &Data) -> Declaration {
        let text = |field| data.get(field).as_str().map(str::to_owned);
        let file = text("file").unwrap_or_default();
        Declaration {
            category: text("category").unwrap_or_default(),
            name: text("name").unwrap_or_default(),
            doc: text("doc").unwrap_or_default(),
            signature: text("signature"),
            package: self.sources().locate(&file).map_or("engine", |found| &found.0.manifest.id).to_owned(),
            line: data.get("line").as_f64().unwrap_or_default() as u32,
            file,
        }
    }

    /// Gives `draw` the position of each body that has a sprite, with the index of its art among the names.
    pub fn with_sprites<R>(&self, draw: impl FnOnce(&mut dyn Iterator<Item = (f64, f64, usize)>, &[String]) -> R) -> R {
        let (count, names): (usize, Vec<String>) = self.call("sprites", ()).unwrap_or_default();
        let mut plane = self.plane().borrow_mut();
        let drawn = plane.bodies(count).iter().filter(|body| (1..=names.len()).contains(&body.sprite.into()));
        draw(&mut drawn.map(|body| (body.x, body.y, usize::from(body.sprite) - 1)), &names)
    }

    /// Calls one of the functions of `luau/kernel.luau`, under the limits.
    pub(crate) fn call<R: FromLuaMulti>(&self, name: &str, args: impl IntoLuaMulti) -> Result<R> {
        self.call_function(&self.kernel()?.0.raw_get(name)?, args)
    }

    pub(crate) fn call_function<R: FromLuaMulti>(&self, function: &Function, args: impl IntoLuaMulti) -> Result<R> {
        self.limits().call(self.lua(), || function.call(args))
    }

    /// Counts a tick or a frame. A machine that lives long enough to gain by it gets its machine code, bit by bit.
    fn warm_up(&self) -> Result<()> {
        let age = self.0.age.replace(self.0.age.get().wrapping_add(1));
        if age % 16 == 15 { self.modules().backlog.compile_one(self.lua()).map(drop) } else { Ok(()) }
    }

    fn kernel(&self) -> Result<&(Table, Function)> {
        self.0.kernel.get().ok_or_else(|| mlua::Error::runtime("the engine is still loading"))
    }

    pub(crate) fn capture(&self) -> Result<Snapshot> {
        Snapshot::of_world(self.lua(), self.call("state", ())?)
    }

    pub(crate) fn fault(&self, error: &mlua::Error) -> Fault {
        Fault::new(error, self.sources())
    }

    pub(crate) fn report(&self, diagnostic: Diagnostic) {
        self.0.diagnostics.borrow_mut().push(diagnostic.shown_in(self.sources()));
    }

    pub(crate) fn engine_module(&self, name: &str) -> Result<Value> {
        self.modules().engine(self, name)
    }

    pub(crate) fn lua(&self) -> &Lua {
        &self.0.lua
    }

    pub(crate) fn host(&self) -> &Rc<Host> {
        &self.0.host
    }

    pub(crate) fn sources(&self) -> &Sources {
        &self.0.loaded.sources
    }

    pub(crate) fn tick_rate(&self) -> u32 {
        self.sources().game().tick_rate.max(1)
    }

    pub(crate) fn limits(&self) -> &Limits {
        &self.0.limits
    }

    pub(crate) fn modules(&self) -> &Modules {
        &self.0.modules
    }

    pub(crate) fn content_tables(&self) -> &ContentTables {
        &self.0.content
    }

    pub(crate) fn plane(&self) -> &RefCell<Plane> {
        &self.0.plane
    }
}
