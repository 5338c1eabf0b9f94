//! The faults in art, actions and sound that a schema cannot see.

use trellis_content::{Diagnostic, Place, SourceFile, Sources};
use trellis_core::Loaded;

use crate::{
    Stage,
    draw::flaw::Flaw,
    input::Action,
    sound::{clip, recipe::Recipe, recording::Recording},
};

/// Checking an image means decoding it, and a small file can hold a slow one. These bound the time for them all.
const MOST_PIXELS: f32 = (1 << 28) as f32;
const MOST_FLAWED_IMAGES: usize = 10;

pub fn check(stage: &Stage, loaded: &Loaded) -> Vec<Diagnostic> {
    let Loaded { sources, content, .. } = loaded;
    let entries = |kind| content.kinds.get(kind).into_iter().flat_map(|kind| &kind.entries).map(|(_, node)| node);
    let mut faults: Vec<Diagnostic> = entries("actions").flat_map(|node| Action::read(node).1).collect();
    for (kind, loops) in clip::KINDS {
        for node in entries(kind) {
            match Recipe::read(node, loops, content) {
                Ok(recipe) => faults.extend(recipe.uneven_tracks(node)),
                Err(fault) => faults.push(*fault),
            }
        }
    }
    faults.extend(art_faults(stage, sources));
    for file in sources.audio_names().into_iter().filter_map(|name| sources.audio(name)) {
        faults.extend(
            Recording::open(file.bytes.clone())
                .and_then(Recording::check)
                .err()
                .map(|message| in_file(sources, file, &message.into())),
        );
    }
    faults.into_iter().map(|fault| fault.shown_in(sources)).collect()
}

fn art_faults(stage: &Stage, sources: &Sources) -> Vec<Diagnostic> {
    let (mut faults, mut pixels) = (Vec::new(), 0.0);
    for file in sources.art_names().into_iter().filter_map(|name| sources.art(name)) {
        let art = stage.art(file);
        match art.size() {
            Ok(size) => pixels += if art.is_vector() { 0.0 } else { size.element_product() },
            Err(flaw) => faults.push(in_file(sources, file, flaw)),
        }
        if pixels > MOST_PIXELS {
            let message =
                "with this one, the pictures hold more than the limit of 268 million pixels; make them smaller";
            faults.push(in_file(sources, file, &message.to_owned().into()));
        }
        if pixels > MOST_PIXELS || faults.len() >= MOST_FLAWED_IMAGES {
            break;
        }
    }
    faults
}

fn in_file(sources: &Sources, file: &SourceFile, flaw: &Flaw) -> Diagnostic {
    let place = sources.place(&file.path, flaw.line).unwrap_or_else(|| Place::file_start(&file.path, ""));
    Diagnostic::error(&flaw.message).at(place)
}
