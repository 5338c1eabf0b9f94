//! The faults in art, fonts, shaders, actions and sound that a schema cannot see.

use std::collections::BTreeMap;

use trellis_content::{Asset, Diagnostic, Node, SourceFile, all_words};
use trellis_core::Loaded;

use crate::{
    draw::{
        flaw::Flaw,
        fonts::{ROLES, check_font},
    },
    input::Action,
    library::{self, Library},
    sound::{clip, recipe::Recipe, recording::Recording},
};

/// Checking an image means decoding it, and a small file can hold a slow one. These bound the time for them all.
const MOST_PIXELS: f32 = (1 << 28) as f32;
const MOST_FLAWED_IMAGES: usize = 10;
const MOST_LETTERS_NAMED: usize = 12;

pub fn check(library: &Library, loaded: &Loaded) -> Vec<Diagnostic> {
    let sources = &loaded.sources;
    let mut faults: Vec<Diagnostic> = entries(loaded, "actions").flat_map(|(_, node)| Action::read(node).1).collect();
    for (kind, loops) in clip::KINDS {
        for (_, node) in entries(loaded, kind) {
            match Recipe::read(node, loops, &loaded.content) {
                Ok(recipe) => faults.extend(recipe.uneven_tracks(node)),
                Err(fault) => faults.push(*fault),
            }
        }
    }
    let mut check_files = |kind, check: &dyn Fn(&SourceFile) -> Result<(), Flaw>| {
        faults.extend(sources.assets(kind).filter_map(|(_, file)| Some(check(file).err()?.in_file(sources, file))));
    };
    check_files(Asset::Audio, &|file| Ok(Recording::open(file.bytes.clone()).and_then(Recording::check)?));
    check_files(Asset::Font, &|file| Ok(check_font(&file.bytes)?));
    check_files(Asset::Shader, &|file| library.shader(file).map(drop));
    faults.extend(art_faults(library, loaded));
    faults.extend(sheet_faults(library, loaded));
    faults.extend(theme_faults(loaded));
    faults.extend(missing_letters(library, loaded));
    faults.into_iter().map(|fault| fault.shown_in(sources)).collect()
}

fn entries<'a>(loaded: &'a Loaded, kind: &str) -> impl Iterator<Item = &'a (String, Node)> {
    loaded.content.kinds.get(kind).into_iter().flat_map(|kind| &kind.entries)
}

fn art_faults(library: &Library, loaded: &Loaded) -> Vec<Diagnostic> {
    let (sources, mut faults, mut pixels, mut flawed) = (&loaded.sources, Vec::new(), 0.0, 0);
    for (name, file) in sources.assets(Asset::Art) {
        let Some(art) = library.art(loaded, name) else { continue };
        match art.size() {
            Ok(size) => pixels += if art.is_vector() { 0.0 } else { size.element_product() },
            Err(flaw) => {
                faults.push(flaw.in_file(sources, file));
                flawed += 1;
            }
        }
        faults.extend(art.warning().map(|flaw| flaw.as_warning(sources, file)));
        if pixels > MOST_PIXELS {
            let message =
                "with this one, the pictures hold more than the limit of 268 million pixels; make them smaller";
            faults.push(Flaw::from(message.to_owned()).in_file(sources, file));
        }
        if pixels > MOST_PIXELS || flawed >= MOST_FLAWED_IMAGES {
            break;
        }
    }
    faults
}

fn sheet_faults(library: &Library, loaded: &Loaded) -> Vec<Diagnostic> {
    let (sources, mut faults) = (&loaded.sources, Vec::new());
    let read = |name| library.art(loaded, name).map(|art| library::animations(loaded, name, &art).err());
    let pictures = || sources.asset_names(Asset::Art);
    for (name, file) in sources.assets(Asset::Frames) {
        let alone =
            || Flaw::from(format!("this is not read, as there is no picture `{name}`; name it as its sheet is named"));
        faults
            .extend(read(name).map_or_else(|| Some(alone().as_warning(sources, file)), |fault| fault.map(|own| *own)));
    }
    for (name, sheet) in entries(loaded, "sprite_sheets") {
        let alone = || {
            Diagnostic::error(format!("there is no picture art/{name}"))
                .at(sheet.place.clone())
                .suggest(name, pictures())
        };
        faults.extend(
            read(name).map_or_else(|| Some(alone()), |fault| fault.map(|own| *own)).filter(|new| !faults.contains(new)),
        );
    }
    for (pattern, filter) in entries(loaded, "art_filters").filter(|(_, filter)| *filter.place.package != *"lib") {
        if !pictures().iter().any(|name| library::covers(pattern, name)) {
            let help = r#"write a picture's name, a folder as "heroes/*", or "*" for all"#;
            faults
                .push(Diagnostic::warning(format!("`{pattern}` names no picture")).at(filter.place.clone()).help(help));
        }
    }
    faults
}

fn theme_faults(loaded: &Loaded) -> Vec<Diagnostic> {
    let named = entries(loaded, "themes").flat_map(|(_, theme)| {
        let roles = ROLES.iter().filter_map(|role| theme.at(["fonts", role]));
        roles.chain(theme.get("fallback_fonts").map_or(&[][..], Node::items))
    });
    let unknown = |node: &Node| {
        let name = node.as_str().filter(|name| loaded.sources.asset(Asset::Font, name).is_none())?;
        let fault = Diagnostic::error(format!("there is no font fonts/{name}")).at(node.place.clone());
        Some(fault.suggest(name, loaded.sources.asset_names(Asset::Font)))
    };
    named.filter_map(unknown).collect()
}

/// The letters that the shaper draws one as. It splits the Thai and the Lao vowel AM in two.
fn as_shaped(letter: char) -> Vec<char> {
    match letter {
        '\u{e33}' => vec!['\u{e4d}', '\u{e32}'],
        '\u{eb3}' => vec!['\u{ecd}', '\u{eb2}'],
        _ => vec![letter],
    }
}

/// One warning for each file whose words have letters that would be drawn as empty boxes.
fn missing_letters(library: &Library, loaded: &Loaded) -> Vec<Diagnostic> {
    let (fonts, mut known) = (library.fonts(Some(&loaded.sources), &[]), BTreeMap::new());
    // Joiners, selectors and marks of direction have no shape of their own.
    let is_drawn = |c: char| {
        !c.is_ascii() && !c.is_whitespace() && !matches!(c, '\u{200b}'..='\u{206f}' | '\u{fe00}'..='\u{fe0f}')
    };
    let translated = entries(loaded, "languages").filter_map(|(_, language)| language.get("words"));
    let translated = translated.flat_map(Node::fields).map(|(_, node)| node);
    let mut files = BTreeMap::<&str, (&Node, Vec<char>)>::new();
    for node in all_words(&loaded.written).into_iter().map(|(_, node)| node).chain(translated) {
        for letter in node.as_str().unwrap_or_default().chars().flat_map(as_shaped).filter(|letter| is_drawn(*letter)) {
            if !*known.entry(letter).or_insert_with(|| fonts.faces.have(letter)) {
                let (_, letters) = files.entry(&node.place.file).or_insert((node, Vec::new()));
                if letters.len() < MOST_LETTERS_NAMED && !letters.contains(&letter) {
                    letters.push(letter);
                }
            }
        }
    }
    let warn = |(first, letters): (&Node, Vec<char>)| {
        Diagnostic::warning(format!("no font has these letters of this file's texts: {}", String::from_iter(letters)))
            .at(first.place.clone())
            .help("put a TTF or OTF font that has them in content/fonts/")
    };
    files.into_values().map(warn).collect()
}
