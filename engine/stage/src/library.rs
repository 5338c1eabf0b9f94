//! Art, fonts and shaders made from packages' files. They are kept by hash, so that a reload reads only what changed.

use std::{cell::RefCell, hash::BuildHasher, rc::Rc};

use rustc_hash::{FxBuildHasher, FxHashMap};
use trellis_content::{Asset, Diagnostic, Node, SourceFile, Sources, folded};
use trellis_core::Loaded;

use crate::{
    draw::{
        animation::{self, Animations},
        art::Art,
        flaw::Flaw,
        fonts::Fonts,
    },
    shader::Shader,
};

/// Past this many of a kind, those that nothing uses are forgotten.
const MAX_ARTS: usize = 4096;
const MAX_SHADERS: usize = 256;
const MAX_FONT_SETS: usize = 8;

type Shelf<T> = RefCell<FxHashMap<u64, Rc<T>>>;

#[derive(Default)]
pub struct Library {
    arts: Shelf<Art>,
    fonts: Shelf<Fonts>,
    shaders: Shelf<Shader>,
}

fn keep<T, E>(shelf: &Shelf<T>, most: usize, key: u64, make: impl FnOnce() -> Result<T, E>) -> Result<Rc<T>, E> {
    if let Some(known) = shelf.borrow().get(&key) {
        return Ok(known.clone());
    }
    let (made, mut shelf) = (Rc::new(make()?), shelf.borrow_mut());
    if shelf.len() >= most {
        shelf.retain(|_, kept| Rc::strong_count(kept) > 1);
    }
    Ok(shelf.entry(key).or_insert(made).clone())
}

impl Library {
    /// The built-in fonts, with those of any sources.
    pub fn fonts(&self, sources: Option<&Sources>, fallbacks: &[String]) -> Rc<Fonts> {
        let files: Vec<_> = sources.into_iter().flat_map(|sources| sources.assets(Asset::Font)).collect();
        let make = || Ok::<_, std::convert::Infallible>(Fonts::new(&files, fallbacks));
        let Ok(fonts) = keep(&self.fonts, MAX_FONT_SETS, Fonts::key_of(&files, fallbacks), make);
        fonts
    }

    pub fn art(&self, loaded: &Loaded, name: &str) -> Option<Rc<Art>> {
        let file = loaded.sources.art(name)?;
        // The ending decides only for bytes that are no other format, and so which fault a broken file has.
        let is_vector = file.path.to_lowercase().ends_with(".svg") && image::guess_format(&file.bytes).is_err();
        let text = is_vector.then(|| file.text().ok()).flatten();
        let has_words = text.is_some_and(|text| text.contains("text"));
        let fonts = || self.fonts(has_words.then_some(&loaded.sources), &[]);
        let is_nearest = !is_vector && filter_of(loaded, name).is_some_and(|filter| filter.as_str() == Some("nearest"));
        let hash = FxBuildHasher.hash_one((file.hash, is_vector, is_nearest, has_words.then(|| fonts().key)));
        let make = || match is_vector {
            true => Art::svg(hash, text.map_or(file.bytes.clone(), |text| text.as_bytes().into()), &fonts()),
            false => Art::raster(hash, file.bytes.clone(), is_nearest),
        };
        keep(&self.arts, MAX_ARTS, hash, || Ok::<_, ()>(make())).ok()
    }

    pub fn shader(&self, file: &SourceFile) -> Result<Rc<Shader>, Flaw> {
        let text =
            || file.text().map_err(|fault| Flaw { message: fault.message, line: fault.place.map_or(1, |at| at.line) });
        keep(&self.shaders, MAX_SHADERS, file.hash, || Shader::new(file.hash, text()?))
    }
}

/// Whether a key of `art_filters` covers a picture: it is its name, a folder of it with `/*`, or `*`.
pub fn covers(pattern: &str, name: &str) -> bool {
    let (pattern, name) = (folded(pattern), folded(name));
    pattern.strip_suffix('*').map_or(pattern == name, |start| name.starts_with(start))
}

/// The narrowest entry that covers a picture.
fn filter_of<'a>(loaded: &'a Loaded, name: &str) -> Option<&'a Node> {
    let covering = loaded.content.kinds.get("art_filters")?.entries.iter().filter(|(pattern, _)| covers(pattern, name));
    covering.max_by_key(|(pattern, _)| (!pattern.ends_with('*'), pattern.len())).map(|(_, filter)| filter)
}

/// A picture's animations: those that Aseprite exported, and over them those that content declares.
pub fn animations(loaded: &Loaded, name: &str, art: &Art) -> Result<Animations, Box<Diagnostic>> {
    let (sources, mut all) = (&loaded.sources, Animations::new());
    let Ok(size) = art.size() else { return Ok(all) };
    if let Some(file) = sources.asset(Asset::Frames, name) {
        all = animation::exported(file.text()?, size).map_err(|flaw| flaw.in_file(sources, file))?;
    }
    let sheets = loaded.content.kinds.get("sprite_sheets").into_iter().flat_map(|kind| &kind.entries);
    for (_, sheet) in sheets.filter(|(id, _)| folded(id) == folded(name)) {
        all.extend(animation::declared(sheet, size)?);
    }
    Ok(all)
}
