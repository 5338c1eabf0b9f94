//! Sound: recipes, their synthesis, and playing them.

pub mod clip;
mod jobs;
mod layer;
mod mix;
mod notes;
pub mod recipe;
pub mod recording;
mod room;
mod speaker;
mod voice;
pub mod worker;

use std::{
    collections::VecDeque,
    sync::{Arc, mpsc},
};

use trellis_core::Loaded;
use web_time::Instant;

pub use self::speaker::{Bus, Playing};
use self::{clip::Clip, speaker::Request};

/// Names kept for `player.heard`, in case nobody asks.
const MAX_HEARD: usize = 4096;

/// Takes the screens' requests. Without a speaker it only notes them.
#[derive(Default)]
pub struct Jukebox {
    speaker: Option<mpsc::Sender<Request>>,
    heard: VecDeque<String>,
    /// The piece that is playing, and its clip's hash.
    piece: Option<(String, u64)>,
    volumes: [Option<f32>; 3],
}

impl Jukebox {
    /// Opens the sound device, if there is one.
    pub fn connect(&mut self) {
        self.speaker.get_or_insert_with(worker::start);
        for bus in [Bus::Master, Bus::Music, Bus::Effects] {
            self.send(Request::Volume(bus, self.volumes[bus as usize].unwrap_or(1.0)));
        }
        self.piece = None;
    }

    pub fn play(&mut self, name: &str, clip: Arc<Clip>, playing: Playing) {
        self.hear(name);
        self.send(Request::Play(clip, playing, Instant::now()));
    }

    pub fn music(&mut self, piece: Option<(String, Arc<Clip>)>, resumes: bool) {
        let (name, clip) = piece.unzip();
        let piece = name.zip(clip.as_ref().map(|clip| clip.hash));
        if piece != self.piece {
            piece.iter().for_each(|(name, _)| self.hear(name));
            self.piece = piece;
            self.send(Request::Music(clip.map(|clip| (clip, resumes))));
        }
    }

    /// Follows an edit to the piece that is playing, or falls silent if it is gone.
    pub fn reload(&mut self, loaded: &Loaded) {
        if let Some((name, _)) = self.piece.clone() {
            self.music(Clip::find(loaded, &name, true).ok().map(|clip| (name, Arc::new(clip))), false);
        }
    }

    pub fn volume(&mut self, bus: Bus, volume: f32) {
        if self.volumes[bus as usize].replace(volume) != Some(volume) {
            self.send(Request::Volume(bus, volume));
        }
    }

    pub fn take_heard(&mut self) -> Vec<String> {
        self.heard.drain(..).collect()
    }

    fn hear(&mut self, name: &str) {
        if self.heard.len() == MAX_HEARD {
            self.heard.pop_front();
        }
        self.heard.push_back(name.to_owned());
    }

    fn send(&mut self, request: Request) {
        self.speaker.take_if(|speaker| speaker.send(request).is_err());
    }
}

impl Drop for Jukebox {
    fn drop(&mut self) {
        self.send(Request::Close);
    }
}
