//! The page around the game. `site/bridge.js` is the other side of each function here.

use std::path::Path;

use trellis_content::{ModSource, read_manifest};
use trellis_core::{Errand, Session, web};
use trellis_stage::System;
use wasm_bindgen::prelude::wasm_bindgen;

#[wasm_bindgen]
extern "C" {
    /// A file with its path or name, and when it was written.
    pub type File;
    #[wasm_bindgen(method, getter)]
    pub fn path(this: &File) -> String;
    #[wasm_bindgen(method, getter)]
    pub fn bytes(this: &File) -> Vec<u8>;
    #[wasm_bindgen(method, getter)]
    pub fn written(this: &File) -> f64;

    /// What the site and the page's address say.
    pub type Site;
    #[wasm_bindgen(method, getter)]
    pub fn hasEditor(this: &Site) -> bool;
    #[wasm_bindgen(method, getter)]
    pub fn relay(this: &Site) -> Option<String>;
    #[wasm_bindgen(method, getter)]
    pub fn address(this: &Site) -> Option<String>;
    #[wasm_bindgen(method, getter)]
    pub fn invitation(this: &Site) -> Option<String>;
}

#[wasm_bindgen(js_namespace = trellisPage)]
extern "C" {
    pub fn log(line: &str);
    pub fn crashed(why: &str);
    pub fn openEditor();
    fn keep(path: &str, bytes: Option<Vec<u8>>, written: f64);
    pub fn tell(message: &str);
    fn browse();
    fn download(name: &str, bytes: &[u8]);
    fn launch(game: &str);
    fn copy(text: &str);
    fn paste();
    fn prompt();
    fn takeText() -> Option<String>;
    fn takeFile() -> Option<File>;
    fn takeLostDevice() -> bool;
    fn isLeaving() -> bool;
    fn closed(why: Option<&str>);
}

pub fn store(path: &str, bytes: Option<&[u8]>, written: f64) {
    keep(path, bytes.map(<[u8]>::to_vec), written);
}

pub struct Page;

/// Installs a mod in place of any with its id. One that the running game refuses is taken out again.
fn install(session: &mut Session, name: &str, zip: &[u8]) -> Result<String, String> {
    let first_line = |fault: &trellis_content::Diagnostic| match &fault.place {
        Some(place) => format!("{name} was not installed. {place}: {}", fault.message),
        None => format!("{name} was not installed. {}", fault.message),
    };
    let manifest = read_manifest(ModSource::Zip(name.into(), zip.into())).map_err(|faults| first_line(&faults[0]))?;
    let path = session.project().data.join("mods").join(format!("{}.zip", manifest.id));
    let before = web::replace_file(&path, Some(zip));
    session.reload();
    if let Some(why) = session.refusal().iter().find(|fault| fault.is_error()).map(first_line) {
        web::replace_file(&path, before.as_deref());
        session.reload();
        return Err(why);
    }
    let is_on = session.loaded().sources.package(&manifest.id).is_some();
    Ok(format!("{} is installed{}.", manifest.title, if is_on { " and on" } else { "" }))
}

impl System for Page {
    fn serve(&mut self, session: &mut Session) -> bool {
        match session.take_errand() {
            Some(Errand::Browse) => browse(),
            Some(Errand::Deliver(file)) => download(&file.name, &file.bytes),
            Some(Errand::Launch(game)) => launch(&game),
            None => {}
        }
        if let Some(file) = takeFile() {
            let (name, bytes) = (file.path(), file.bytes());
            if Path::new(&name).extension().is_some_and(|ending| ending.eq_ignore_ascii_case("json")) {
                session.offer_file(&name, &bytes);
            } else {
                let (Ok(outcome) | Err(outcome)) = install(session, &name, &bytes);
                tell(&outcome);
            }
        }
        !isLeaving()
    }

    fn copy(&mut self, text: String) {
        copy(&text);
    }

    fn paste(&mut self) {
        paste();
    }

    fn prompt(&mut self) {
        prompt();
    }

    fn take_text(&mut self) -> Option<String> {
        takeText()
    }

    fn has_lost_device(&mut self) -> bool {
        takeLostDevice()
    }

    fn closed(&mut self, why: Option<&str>) {
        closed(why);
    }
}
