//! The faults in art, actions and sound that a schema cannot see.

use trellis_content::{Diagnostic, Place, SourceFile, Sources};
use trellis_core::Loaded;

use crate::{
    Stage,
    draw::art::Flaw,
    input::Action,
    sound::{clip, recipe::Recipe, recording::Recording},
};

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
    for file in sources.art_names().into_iter().filter_map(|name| sources.art(name)) {
        faults.extend(stage.art(file).size().err().map(|flaw| in_file(sources, file, flaw)));
    }
    for file in sources.audio_names().into_iter().filter_map(|name| sources.audio(name)) {
        faults.extend(Recording::open(file.bytes.clone()).err().map(|message| in_file(sources, file, &message.into())));
    }
    faults.into_iter().map(|fault| fault.shown_in(sources)).collect()
}

fn in_file(sources: &Sources, file: &SourceFile, flaw: &Flaw) -> Diagnostic {
    let place = sources.place(&file.path, flaw.line).unwrap_or_else(|| Place::file_start(&file.path, ""));
    Diagnostic::error(&flaw.message).at(place)
}
