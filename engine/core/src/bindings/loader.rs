//! Opens a game with its screens, and builds each of the VMs that it goes through.

use std::rc::Rc;

use mlua::{Error, Lua, Table};
use trellis_content::Diagnostic;

use super::game::{Driver, Game};
use super::module::{GameSlot, Module};
use super::{app, launcher, online, replays, run, saves};
use crate::platform::Storage;
use crate::player::{Player, Profile, Project};
use crate::run::{History, Loader, Run};
use crate::vm::{Declaration, Entry, Fault, Loaded, Log, Vm};

/// Supplies the modules that draw, sound and read input.
pub trait Extension {
    /// Builds `@engine/NAME` when a VM that has these rules first requires it.
    fn module(&self, lua: &Lua, name: &str, loaded: &Loaded) -> mlua::Result<Option<Table>>;

    /// Reports faults in the files and content that the extension uses.
    fn check(&self, _loaded: &Loaded) -> Vec<Diagnostic> {
        Vec::new()
    }

    /// Forgets everything, as a new process would.
    fn reset(&self) {}
}

/// Adds the functions of `@engine/test`, which only the driver of tests has.
type FillTest = Rc<dyn Fn(&Module) -> mlua::Result<()>>;

/// What a driver chooses of the game that it opens.
pub(crate) struct GameSetup {
    pub entry: Entry,
    pub extension: Rc<dyn Extension>,
    /// Whether the extension's files are checked at each load, and a fault in one refuses it.
    pub checks_assets: bool,
    pub fill_test: Option<FillTest>,
}

#[derive(Clone)]
struct WithScreens {
    setup: Rc<GameSetup>,
    game: GameSlot,
    log: Rc<Log>,
}

impl WithScreens {
    fn new(setup: GameSetup) -> Rc<Self> {
        Rc::new(Self { setup: Rc::new(setup), game: GameSlot::default(), log: Rc::default() })
    }

    fn module(&self, lua: &Lua, name: &str, loaded: &Loaded) -> mlua::Result<Table> {
        let module = Module::new(lua, name, &self.game)?;
        match (name, &self.setup.fill_test) {
            ("app", _) => app::fill(&module).and_then(|()| launcher::fill(&module))?,
            ("online", _) => online::fill(&module)?,
            ("profile", _) => run::fill_profile(&module)?,
            ("replays", _) => replays::fill(&module)?,
            ("run", _) => run::fill(&module)?,
            ("saves", _) => saves::fill(&module)?,
            ("test", Some(fill)) => fill(&module)?,
            ("test", None) => {
                return Err(Error::runtime("\"@engine/test\" works only under `trellis test` and `trellis shots`"));
            }
            _ => {
                let drawn = self.setup.extension.module(lua, name, loaded)?;
                return drawn.ok_or_else(|| Error::runtime(format!("\"@engine/{name}\" needs something to draw on")));
            }
        }
        Ok(module.finish())
    }
}

impl Loader for WithScreens {
    fn load(&self, loaded: Loaded, previous: Option<&Vm>) -> Result<Rc<Vm>, Vec<Diagnostic>> {
        let (own, rules) = (self.clone(), loaded.clone());
        let host = Rc::new(move |lua: &Lua, name: &str| own.module(lua, name, &rules));
        let vm = Vm::load(loaded, &self.setup.entry, host, self.log.clone())?;
        if self.setup.checks_assets {
            self.setup.extension.check(vm.loaded()).into_iter().for_each(|diagnostic| vm.report(diagnostic));
        }
        if vm.diagnostics().iter().any(Diagnostic::is_error) {
            return Err(vm.diagnostics());
        }
        if let Some(previous) = previous {
            let views = previous.capture_views().and_then(|views| vm.kernel().adopt_views(Some(views)));
            views.and_then(|()| Profile::carry(previous, &vm)).map_err(|error| vm.refusal(&error))?;
        }
        Ok(vm)
    }
}

/// Loads a game and its player's profile. There is no run until a screen or the driver starts one.
pub(crate) fn open_game(
    setup: GameSetup,
    loaded: Loaded,
    storage: Rc<dyn Storage>,
    driver: Rc<dyn Driver>,
    project: Option<Project>,
) -> Result<Rc<Game>, Fault> {
    let loader = WithScreens::new(setup);
    let run = Run::new(loader.clone(), loaded, History::Snapshots)?;
    let player = Player::open(storage, &run.vm(), loader.log.clone()).map_err(|error| run.vm().fault(&error))?;
    let game = Rc::new(Game::new(run, player, driver, project, loader.log.clone()));
    loader.game.get_or_init(|| Rc::downgrade(&game));
    Ok(game)
}

/// What loading a game finds, short of an error.
pub struct Inspection {
    /// The warnings.
    pub warnings: Vec<Diagnostic>,
    /// Everything that the scripts declared, in order.
    pub declarations: Vec<Declaration>,
}

/// Loads a game's rules and screens and runs every check, with no storage and no run.
pub fn inspect(loaded: Loaded, extension: Rc<dyn Extension>) -> Result<Inspection, Vec<Diagnostic>> {
    let setup = GameSetup { entry: Entry::Screens, extension, checks_assets: true, fill_test: None };
    let vm = WithScreens::new(setup).load(loaded, None)?;
    let declared = vm.kernel().declarations().map_err(|error| vm.refusal(&error))?;
    let declarations = declared.items().iter().map(|declaration| vm.declaration(declaration)).collect();
    Ok(Inspection { warnings: vm.diagnostics(), declarations })
}
