//! `trellis-player`: plays the one game that `trellis export` has put beside it. It holds no game, editor or tool.
#![cfg_attr(not(test), windows_subsystem = "windows")]

mod process;

use std::path::Path;
use std::process::ExitCode;
use std::rc::Rc;
use std::{fs, io};

use serde::Deserialize;
use trellis_content::Root;
use trellis_core::{Project, Session, Venue};
use trellis_stage::{Desktop, Stage};

/// What `standalone.json` holds.
#[derive(Deserialize)]
struct Standalone {
    game: String,
    mods: Vec<String>,
    /// Names the folder of its players' files, so that two exports of one game have two.
    id: String,
    relay: Option<String>,
}

fn copy_folder(from: &Path, to: &Path) -> io::Result<()> {
    fs::create_dir_all(to)?;
    for entry in from.read_dir()? {
        let entry = entry?;
        let (path, copy) = (entry.path(), to.join(entry.file_name()));
        if path.is_dir() {
            copy_folder(&path, &copy)?;
        } else {
            fs::copy(&path, &copy)?;
            // Which of two profiles is the newer is told by their times.
            let modified = entry.metadata().and_then(|file| file.modified());
            modified.and_then(|time| fs::File::options().write(true).open(&copy)?.set_modified(time)).ok();
        }
    }
    Ok(())
}

fn play() -> Result<(), String> {
    let program = std::env::current_exe().map_err(|error| format!("the program cannot find itself: {error}"))?;
    // In a macOS app, the files are in a folder of their own.
    let places = ["standalone.json", "../Resources/standalone.json"].map(|place| program.with_file_name(place));
    let found = places.iter().find_map(|path| Some((fs::read(path).ok()?, path.parent()?)));
    let (bytes, folder) =
        found.ok_or("there is no game beside this program; unpack its whole folder, and run it there")?;
    let own: Standalone = serde_json::from_slice(&bytes)
        .map_err(|error| format!("standalone.json is damaged ({error}); export the game again"))?;
    let exported = Project::default_data_folder().join("exported");
    let (data, shared) = (exported.join(format!("{}.{}", own.game, own.id)), exported.join(&own.game));
    // The first release kept the files of all a game's exports in one folder. Each now starts from a copy of it.
    if shared.is_dir() && !data.exists() {
        let aside = data.with_added_extension("part");
        let copied = copy_folder(&shared, &aside).and_then(|()| fs::rename(&aside, &data));
        copied.map_err(|error| format!("your saves in {} cannot be copied: {error}", shared.display()))?;
    }
    let (root, mods) = (Root::Disk(folder.join("game")), own.mods.iter().map(|id| folder.join("mods").join(id)));
    let (project, stage) = (Project { fallback: root.clone(), root, mods: mods.collect(), data }, Stage::windowed());
    let mut session =
        Session::play(project, Rc::new(stage.clone()), Some(&own.game), None).map_err(|fault| fault.to_string())?;
    session.set_venue(Venue { relay: own.relay, page: None });
    trellis_stage::play(session, stage, None, Box::new(Desktop::new(process::stop_on_signal())))
}

fn main() -> ExitCode {
    process::start();
    play().inspect_err(|why| process::report(why)).map_or(ExitCode::FAILURE, |()| ExitCode::SUCCESS)
}
