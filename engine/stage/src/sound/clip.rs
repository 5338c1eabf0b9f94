//! A sound by name: a recipe or a recording.

use std::{hash::BuildHasher, sync::Arc};

use kira::sound::static_sound::StaticSoundData;
use rustc_hash::FxBuildHasher;
use trellis_content::Asset;
use trellis_core::Loaded;

use super::{mix, recipe::Recipe, recording::Recording, voice::RATE};
use crate::unknown;

/// The kinds that hold recipes, and whether theirs loop.
pub const KINDS: [(&str, bool); 2] = [("sounds", false), ("music", true)];

pub struct Clip {
    /// Of all that decides how it sounds, so that an edited sound is a new clip.
    pub hash: u64,
    source: Source,
}

enum Source {
    Recipe(Recipe),
    Recording(Arc<[u8]>),
}

/// A sound as it is played.
#[derive(Clone, Debug)]
pub struct Samples {
    /// Frames a second.
    pub rate: u32,
    /// Left and right, from -1 to 1.
    pub frames: Vec<[f32; 2]>,
}

/// Renders the effect, piece or recording of this name, with no device. `is_music` settles a name that is both.
pub fn render_sound(loaded: &Loaded, name: &str, is_music: bool) -> Result<Samples, String> {
    let data = pollster::block_on(Clip::find(loaded, name, is_music)?.render())?;
    Ok(Samples { rate: data.sample_rate, frames: data.frames.iter().map(|frame| [frame.left, frame.right]).collect() })
}

impl Clip {
    /// `is_music` settles a name that is both an effect and a piece.
    pub fn find(loaded: &Loaded, name: &str, is_music: bool) -> Result<Self, String> {
        let entries =
            KINDS.iter().filter_map(|&(kind, loops)| Some((loaded.content.kinds.get(kind)?.get(name)?, loops)));
        let (sources, file) = (&loaded.sources, loaded.sources.asset(Asset::Audio, name));
        let rank = |id: &str| sources.packages.iter().position(|package| package.manifest.id == id);
        let recorded_by = file.and_then(|file| rank(&sources.locate(&file.path)?.0.manifest.id));
        // A recording replaces a recipe of its name, unless a later package wrote the recipe.
        let entries = entries.filter(|(node, _)| recorded_by.is_none() || rank(&node.place.package) > recorded_by);
        if let Some((node, loops)) = entries.max_by_key(|(_, loops)| *loops == is_music) {
            let recipe = Recipe::read(node, loops, &loaded.content).map_err(|fault| fault.to_string())?;
            return Ok(Self { hash: FxBuildHasher.hash_one(format!("{recipe:?}")), source: Source::Recipe(recipe) });
        }
        let file = file.ok_or_else(|| unknown("sound", name, loaded.content.sound_names(&loaded.sources)))?;
        Ok(Self { hash: file.hash, source: Source::Recording(file.bytes.clone()) })
    }

    pub fn loops(&self) -> bool {
        matches!(&self.source, Source::Recipe(recipe) if recipe.loops)
    }

    /// The semitones by which each playing may be off.
    pub fn vary(&self) -> f32 {
        match &self.source {
            Source::Recipe(recipe) => recipe.vary,
            Source::Recording(_) => 0.0,
        }
    }

    pub async fn render(&self) -> Result<StaticSoundData, String> {
        match &self.source {
            Source::Recipe(recipe) => {
                let frames = mix::render(recipe).await.into();
                Ok(StaticSoundData { sample_rate: RATE as u32, frames, settings: Default::default(), slice: None })
            }
            Source::Recording(bytes) => {
                Recording::open(bytes.clone())?.decode().await.inspect_err(|error| tracing::warn!("{error}"))
            }
        }
    }
}

#[cfg(test)]
impl Clip {
    /// A steady tone, for the speaker's tests.
    pub fn tone(hash: u64) -> Arc<Self> {
        let header = [16, 0x0001_0001, 8000, 16000, 0x0010_0002].map(u32::to_le_bytes).concat();
        let data = [0, 16].repeat(8000);
        let wav = [b"RIFF", &16036u32.to_le_bytes()[..], b"WAVEfmt ", &header, b"data", &16000u32.to_le_bytes(), &data];
        Arc::new(Self { hash, source: Source::Recording(wav.concat().into()) })
    }
}
