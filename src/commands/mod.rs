//! Carries out each command.

mod bench;
mod check;
mod dap;
mod describe;
mod export;
mod lsp;
mod online;
mod output;
mod play;
mod sim;
mod starter;
mod test;
mod unpack;

use std::io::Write;
use std::num::NonZeroUsize;
use std::path::{Path, PathBuf};
use std::rc::Rc;
use std::sync::Mutex;

use clap::CommandFactory;
use trellis_content::{Diagnostic, Root, nearest};
use trellis_core::{Extension, Fault, Loaded, Project};
use trellis_stage::Stage;

use crate::arguments::{Arguments, Command, Starter};
use crate::embedded;
use crate::process::stop_on_signal;
pub use output::write;

pub enum Failure {
    /// Faults were found, and have been printed.
    Reported,
    Fault(String),
    Usage(String),
}

pub type Outcome<T = ()> = Result<T, Failure>;

impl From<Fault> for Failure {
    fn from(fault: Fault) -> Self {
        Self::Fault(fault.to_string())
    }
}

impl From<Vec<Diagnostic>> for Failure {
    fn from(diagnostics: Vec<Diagnostic>) -> Self {
        Fault::from(diagnostics).into()
    }
}

impl From<String> for Failure {
    fn from(message: String) -> Self {
        Self::Fault(message)
    }
}

pub fn run(arguments: Arguments) -> Outcome {
    let project = project(arguments.root, arguments.mods)?;
    match arguments.command {
        None => play::launcher(project),
        Some(Command::Play(play)) => play::game(project, &play, false),
        Some(Command::Edit(play)) => play::game(project, &play, true),
        Some(Command::Dap) => dap::serve(project),
        Some(Command::Lsp) => lsp::serve(project),
        Some(Command::Join(join)) => online::join(project, join),
        Some(Command::Relay { listen }) => online::relay(&listen),
        Some(Command::Replay { file, verify: false, .. }) => play::watch(project, &file),
        Some(Command::Replay { file, restore_every, json, .. }) => play::verify(&file, restore_every, json),
        Some(Command::Check { game, json }) => check::check(&project, game, json),
        Some(Command::Types { game, check }) => check::types(&project, &game, check),
        Some(Command::Test(test)) => test::test(&project, &test),
        Some(Command::Shots { game, folder, size, language }) => test::shots(&project, &game, folder, size, &language),
        Some(Command::Sim(sim)) => sim::sim(&project, &sim),
        Some(Command::New(Starter::Game { folder })) => starter::game(&project, &folder),
        Some(Command::New(Starter::Mod { game, folder })) => starter::add_on(&project, &game, &folder),
        Some(Command::Rules { game, json }) => describe::rules(&project, &game, json),
        Some(Command::Explain { game, id }) => describe::explain(&project, &game, &id),
        Some(Command::Reference { game }) => describe::reference(&project, game.as_deref()),
        Some(Command::Words { game, language }) => describe::words(&project, &game, &language),
        Some(Command::Unpack { game, folder }) => unpack::unpack(&project, &game, &folder),
        Some(Command::Export(export)) => export::export(&project, &export),
        Some(Command::Completions { shell }) => {
            let mut script = Vec::new();
            clap_complete::generate(shell, &mut Arguments::command(), "trellis", &mut script);
            print(String::from_utf8_lossy(&script));
            Ok(())
        }
        Some(Command::Bench { name, game, count, json }) => bench::bench(&project, name, game, count, json),
    }
}

fn project(root: Option<PathBuf>, mut mods: Vec<PathBuf>) -> Outcome<Project> {
    if mods.is_empty() && Path::new("mod.ron").is_file() {
        mods.push(".".into());
    }
    // A mod's folder has both as well, and `trellis test --mod .` is run from there.
    let is_root = |folder: &Path| {
        folder.join("scripts").is_dir() && folder.join("content").is_dir() && !folder.join("mod.ron").exists()
    };
    let root = match root {
        Some(root) if is_root(&root) => Root::Disk(root),
        Some(root) => {
            return Err(Failure::Usage(format!(
                "--root {} must be a folder that holds scripts/ and content/",
                root.display()
            )));
        }
        None if is_root(Path::new(".")) => Root::Disk(".".into()),
        None => embedded::root(),
    };
    Ok(Project { root, fallback: embedded::root(), mods, data: Project::default_data_folder() })
}

/// A mistyped game is wrong usage, not a fault in the game.
fn known<'a>(project: &Project, game: &'a str) -> Outcome<&'a str> {
    let ids = [project.root.game_ids(), project.fallback.game_ids()].concat();
    if ids.iter().any(|id| id == game) {
        return Ok(game);
    }
    let listed = || project.root.games().iter().map(|game| game.id.clone()).collect::<Vec<_>>().join(", ");
    let close = nearest(game, ids.iter().map(String::as_str));
    let remedy = close.map_or_else(|| format!("choose from {}", listed()), |id| format!("did you mean \"{id}\"?"));
    Err(Failure::Usage(format!("there is no game \"{game}\"; {remedy}")))
}

fn load(project: &Project, game: &str) -> Outcome<Loaded> {
    Ok(Loaded::new(project.sources(known(project, game)?)?, &[])?)
}

/// The game named; or those that the mods are for; or all of the root's.
fn chosen_games(project: &Project, game: Option<String>) -> Outcome<Vec<String>> {
    if let Some(game) = game {
        return known(project, &game).map(|game| vec![game.to_owned()]);
    }
    let manifests = project.mods.iter().map(trellis_content::read_manifest).collect::<Result<Vec<_>, _>>()?;
    let named = manifests.into_iter().find_map(|manifest| manifest.game.filter(|game| game != "*"));
    Ok(named.map_or_else(|| project.root.game_ids(), |game| vec![game]))
}

/// Prints to standard output. A reader that has stopped reading is no fault.
fn print(text: impl std::fmt::Display) {
    writeln!(std::io::stdout(), "{text}").ok();
}

/// Lets a game's screens load where nothing is drawn.
fn blind_stage() -> Rc<dyn Extension> {
    Rc::new(Stage::headless((1280, 720), None))
}

/// Does `work` for each item, on `jobs` threads that take the next as they come free.
fn spread<T>(items: impl Iterator<Item = T> + Send, jobs: Option<NonZeroUsize>, work: impl Fn(T) + Sync) {
    let jobs = jobs.or_else(|| std::thread::available_parallelism().ok()).map_or(1, NonZeroUsize::get);
    let queue = Mutex::new(items);
    let next = || queue.lock().ok()?.next();
    std::thread::scope(|scope| {
        // The main thread's size: scripts may nest calls as deeply here as in play.
        let worker = || {
            std::thread::Builder::new()
                .stack_size(8 << 20)
                .spawn_scoped(scope, || std::iter::from_fn(next).for_each(&work))
        };
        (1..jobs.min(256)).for_each(|_| drop(worker()));
        std::iter::from_fn(next).for_each(&work);
    });
}
