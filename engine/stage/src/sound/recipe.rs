//! Recipes, read from the content kinds `sounds`, `music` and `instruments`. The schema holds their defaults and ranges.

use serde::Deserialize;
use trellis_content::{Content, Diagnostic, Node};

use super::{
    layer::Layer,
    notes::{Note, Score},
    voice,
};

pub const MAX_EFFECT_SECONDS: f32 = 20.0;
const MAX_PIECE_SECONDS: f32 = 180.0;
const MIN_PIECE_SECONDS: f32 = 0.1;
/// The seconds of all layers of all notes together, which bounds the time that rendering takes.
const MAX_VOICE_SECONDS: f32 = 20_000.0;

#[derive(Clone, Copy, Debug, Deserialize)]
pub struct Echo {
    pub seconds: f32,
    pub feedback: f32,
}

#[derive(Clone, Debug, Deserialize)]
pub struct Track {
    instrument: String,
    notes: String,
    step: f64,
    pub transpose: i32,
    pub volume: f32,
    pub pan: f32,
    /// Its instrument's.
    #[serde(skip)]
    pub layers: Vec<Layer>,
    #[serde(skip)]
    pub score: Score,
}

#[derive(Clone, Debug, Default, Deserialize)]
#[serde(default)]
pub struct Recipe {
    pub layers: Vec<Layer>,
    pub tracks: Vec<Track>,
    pub tempo: f32,
    pub volume: f32,
    pub vary: f32,
    pub echo: Option<Echo>,
    pub reverb: f32,
    #[serde(skip)]
    pub loops: bool,
    /// Of the longest track.
    #[serde(skip)]
    beats: f64,
}

fn fault(node: &Node, message: impl Into<String>) -> Box<Diagnostic> {
    Box::new(Diagnostic::error(message).at(node.place.clone()))
}

fn track_nodes(recipe: &Node) -> &[Node] {
    recipe.get("tracks").map_or(&[], Node::items)
}

impl Track {
    /// The seconds that a note sounds for when it is held this long.
    pub fn ringing(&self, held: f32) -> f32 {
        self.layers.iter().map(|layer| voice::seconds(layer, Some(held))).fold(0.0, f32::max)
    }
}

impl Recipe {
    pub fn read(node: &Node, loops: bool, content: &Content) -> Result<Self, Box<Diagnostic>> {
        let mut recipe = Self { loops, ..node.read()? };
        for (track, node) in recipe.tracks.iter_mut().zip(track_nodes(node)) {
            let layers = content.entry("instruments", &track.instrument).and_then(|own| own.get("layers"));
            track.layers = layers.map_or(Ok(Vec::new()), Node::read)?;
            let score = Score::parse(&track.notes, track.step);
            track.score = score.map_err(|message| fault(node.get("notes").unwrap_or(node), message))?;
            recipe.beats = recipe.beats.max(track.score.beats);
        }
        recipe.excess().map_or(Ok(recipe), |message| Err(fault(node, message)))
    }

    fn excess(&self) -> Option<String> {
        let (seconds, limit) = (self.seconds(), if self.loops { MAX_PIECE_SECONDS } else { MAX_EFFECT_SECONDS });
        let track_seconds = |track: &Track| {
            let once: f32 = track.score.notes.iter().map(|note| track.ringing(self.to_seconds(note.length))).sum();
            once * self.turns(track) as f32 * track.layers.len() as f32
        };
        if self.layers.is_empty() && self.tracks.is_empty() {
            Some("this sound has neither `layers` nor `tracks`".into())
        } else if seconds > limit {
            Some(format!("this lasts {seconds:.0} seconds, and the limit is {limit}"))
        } else if self.loops && seconds < MIN_PIECE_SECONDS {
            Some(format!("a piece must last at least {MIN_PIECE_SECONDS} seconds"))
        } else {
            let total = self.tracks.iter().map(track_seconds).sum::<f32>() + self.layers.len() as f32 * seconds;
            (total > MAX_VOICE_SECONDS).then(|| format!("its notes add up to more than {MAX_VOICE_SECONDS} seconds"))
        }
    }

    /// A warning for each track that is cut off where the piece loops. `node` is what the recipe was read from.
    pub fn uneven_tracks(&self, node: &Node) -> Vec<Diagnostic> {
        let is_uneven = |track: &Track| (f64::from(self.turns(track)) * track.score.beats - self.beats).abs() > 0.01;
        let uneven = self.tracks.iter().zip(track_nodes(node)).filter(|(track, _)| self.loops && is_uneven(track));
        let warn = |(track, node): (&Track, &Node)| {
            let (own, all) = (track.score.beats as f32, self.beats as f32);
            Diagnostic::warning(format!("this track's {own} beats do not divide the piece's {all}"))
                .at(node.get("notes").unwrap_or(node).place.clone())
                .help("count its bars, or fill it out with a rest such as `.:2`")
        };
        uneven.map(warn).collect()
    }

    pub fn to_seconds(&self, beats: f64) -> f32 {
        (beats * 60.0 / f64::from(self.tempo)) as f32
    }

    /// The loop of a piece, or an effect before its echo and reverb.
    pub fn seconds(&self) -> f32 {
        if self.loops {
            return self.to_seconds(self.beats);
        }
        let end =
            |track: &Track, note: &Note| self.to_seconds(note.start) + track.ringing(self.to_seconds(note.length));
        let notes = self.tracks.iter().flat_map(|track| track.score.notes.iter().map(move |note| end(track, note)));
        self.layers.iter().map(|layer| voice::seconds(layer, None)).chain(notes).fold(0.0, f32::max)
    }

    fn turns(&self, track: &Track) -> u32 {
        if self.loops { (self.beats / track.score.beats - 1e-6).ceil() as u32 } else { 1 }
    }

    /// A track's notes, repeated to fill a piece.
    pub fn notes(&self, track: &Track) -> Vec<Note> {
        let turn = |turn| {
            track
                .score
                .notes
                .iter()
                .map(move |note| Note { start: note.start + f64::from(turn) * track.score.beats, ..*note })
        };
        (0..self.turns(track)).flat_map(turn).filter(|note| note.start < self.beats - 1e-6).collect()
    }
}
