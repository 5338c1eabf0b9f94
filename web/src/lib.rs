//! Trellis in a web page: the functions that `site/main.js` and the browser tests call.

mod page;
mod runtime;

use std::cell::RefCell;
use std::path::PathBuf;
use std::rc::Rc;

use trellis_content::Root;
use trellis_core::{Project, Replay, Session, Venue, web};
use trellis_stage::{Overlay, Stage};
use wasm_bindgen::prelude::wasm_bindgen;

thread_local!(static STAGE: RefCell<Option<Stage>> = RefCell::default());

/// The games in a pack. The mods that were exported with them are zips in it, which join the stored files.
fn open(pack: &[u8], stored: &[page::File]) -> Result<Project, String> {
    let root = Root::from_pack(pack).map_err(|error| format!("The game's files are damaged: {error}."))?;
    let Root::Embedded(files) = &root else { return Err("The game's files are missing.".into()) };
    let mods: Vec<_> = files.iter().filter(|(path, _)| path.starts_with("mods/")).collect();
    let stored = stored.iter().map(|file| (file.path(), file.bytes(), file.written()));
    web::mount(stored.chain(mods.iter().map(|(path, bytes)| (path.clone(), bytes.to_vec(), 0.0))), page::store);
    let mods = mods.iter().map(|(path, _)| PathBuf::from(path)).collect();
    Ok(Project { fallback: root.clone(), root, mods, data: Project::default_data_folder() })
}

/// Plays a game, or with none the launcher, in a canvas that it adds to the page.
#[wasm_bindgen]
pub fn play(game: Option<String>, pack: &[u8], stored: Vec<page::File>, site: page::Site) -> Result<(), String> {
    let stage = Stage::windowed();
    let session = Session::play(open(pack, &stored)?, Rc::new(stage.clone()), game.as_deref(), None);
    let mut session = session.map_err(|fault| fault.to_string())?;
    session.set_venue(Venue { relay: site.relay(), page: site.address() });
    if let Some(Err(why)) = site.invitation().map(|link| session.join(&link, true)) {
        page::tell(&why);
    }
    STAGE.set(Some(stage.clone()));
    trellis_stage::play(session, stage, overlay(site.hasEditor()), Box::new(page::Page))
}

#[cfg(feature = "editor")]
fn overlay(_: bool) -> Option<Box<dyn Overlay>> {
    Some(Box::new(trellis_editor::Editor::new(true)))
}

/// In the small module, F1 only has the page fetch the large one.
#[cfg(not(feature = "editor"))]
fn overlay(has_editor: bool) -> Option<Box<dyn Overlay>> {
    struct Door;
    impl Overlay for Door {
        fn toggle(&mut self) {
            page::openEditor();
        }
    }
    has_editor.then(|| Box::new(Door) as _)
}

/// The texts and labels on screen from bottom to top, as JSON, with their boxes and sizes in the canvas's pixels.
#[wasm_bindgen]
pub fn captions() -> String {
    serde_json::json!(STAGE.with_borrow(|stage| stage.as_ref().map(Stage::captions).unwrap_or_default())).to_string()
}

/// As `trellis replay --verify --json`.
#[wasm_bindgen]
pub fn verify(replay: &[u8]) -> Result<String, String> {
    let verified = trellis_core::verify(&Replay::from_bytes(replay)?, None).map_err(|fault| fault.to_string())?;
    Ok(serde_json::json!(verified).to_string())
}

/// As `trellis bench screens`: each screen that the game's `shots` reach, with the milliseconds of its rules and Lua.
#[cfg(feature = "editor")]
#[wasm_bindgen]
pub fn time_screens(game: &str, pack: &[u8]) -> Result<String, String> {
    let (stage, project) = (Stage::headless((1280, 720), None), open(pack, &[])?);
    let loaded = project.sources(game).and_then(|sources| trellis_core::Loaded::new(sources, &[]));
    let loaded = loaded.map_err(|faults| trellis_core::Fault::from(faults).to_string())?;
    let runner = trellis_core::testing::Runner { loaded, extension: Rc::new(stage.clone()), project: None };
    let shots = stage.time_shots(21, || runner.shots().map(drop)).map_err(|fault| fault.to_string())?;
    Ok(serde_json::json!(shots).to_string())
}
