//! Plays clips through kira, on a thread of its own: neither a slow device nor synthesis holds up a frame.

use std::{
    sync::{Arc, mpsc},
    thread,
    time::{Duration, Instant},
};

use kira::{
    AudioManager, AudioManagerSettings, Decibels, DefaultBackend, Tween,
    backend::Backend,
    sound::{
        PlaybackState,
        static_sound::{StaticSoundData, StaticSoundHandle},
    },
    track::{TrackBuilder, TrackHandle},
};
use rustc_hash::FxHashMap;

use super::{clip::Clip, voice};

#[derive(Clone, Copy, Debug)]
pub enum Bus {
    Master,
    Music,
    Effects,
}

/// How an effect is played this once.
#[derive(Clone, Copy, Debug)]
pub struct Playing {
    pub volume: f32,
    pub pitch: f32,
    pub pan: f32,
}

impl Default for Playing {
    fn default() -> Self {
        Self { volume: 1.0, pitch: 1.0, pan: 0.0 }
    }
}

const CROSSFADE: Duration = Duration::from_millis(900);
/// One effect starts no more often than this, and sounds no more than this many times at once.
const CROWD_GAP: Duration = Duration::from_millis(45);
const CROWD_SIZE: usize = 4;
/// An effect that had to wait longer than this no longer matches the picture.
const LATE: Duration = Duration::from_millis(400);
/// Rendered frames that are kept for playing again: 48 MiB.
const KEPT_FRAMES: usize = 6 << 20;

pub enum Request {
    Play(Arc<Clip>, Playing, Instant),
    Music(Option<Arc<Clip>>),
    Volume(Bus, f32),
    /// A piece has been rendered.
    Rendered(u64, Option<Box<StaticSoundData>>),
    Close,
}

/// Starts the sound thread. With no device it ends at once, and what is sent to it is lost unheard.
pub fn start() -> mpsc::Sender<Request> {
    let (sender, requests) = mpsc::channel();
    let replies = sender.clone();
    spawn(move || match Speaker::<DefaultBackend>::open(replies) {
        Ok(mut speaker) => {
            requests.iter().take_while(|request| !matches!(request, Request::Close)).for_each(|r| speaker.serve(r));
        }
        Err(error) => tracing::info!("playing in silence: {error}"),
    });
    sender
}

fn spawn(work: impl FnOnce() + Send + 'static) {
    if let Err(error) = thread::Builder::new().name("sound".into()).spawn(work) {
        tracing::warn!("cannot start a thread for sound: {error}");
    }
}

struct Speaker<B: Backend> {
    manager: AudioManager<B>,
    effects: TrackHandle,
    music: TrackHandle,
    replies: mpsc::Sender<Request>,
    /// By the clip's hash, with when each was last wanted.
    rendered: FxHashMap<u64, (StaticSoundData, Instant)>,
    sounding: Vec<(u64, Instant, StaticSoundHandle)>,
    wanted_piece: Option<Arc<Clip>>,
    piece: Option<(u64, StaticSoundHandle)>,
    is_rendering: bool,
    noise: u32,
}

impl<B: Backend<Settings: Default>> Speaker<B> {
    fn open(replies: mpsc::Sender<Request>) -> Result<Self, String> {
        let mut manager =
            AudioManager::new(AudioManagerSettings::default()).map_err(|_| "no sound device would open")?;
        // Each effect peaks below full scale, but many at once would not.
        let limiter = kira::effect::compressor::CompressorBuilder::new().threshold(-9.0).ratio(8.0);
        let limited = TrackBuilder::new().with_effect(limiter.attack_duration(Duration::from_millis(1)));
        Ok(Self {
            effects: manager.add_sub_track(limited).map_err(|error| error.to_string())?,
            music: manager.add_sub_track(TrackBuilder::new()).map_err(|error| error.to_string())?,
            manager,
            replies,
            rendered: FxHashMap::default(),
            sounding: Vec::new(),
            wanted_piece: None,
            piece: None,
            is_rendering: false,
            noise: 1,
        })
    }

    fn serve(&mut self, request: Request) {
        match request {
            Request::Play(clip, playing, asked) if asked.elapsed() < LATE => self.play(&clip, playing, asked),
            Request::Play(..) | Request::Close => {}
            Request::Music(clip) => self.wanted_piece = clip,
            Request::Volume(Bus::Master, volume) => {
                self.manager.main_track().set_volume(decibels(volume), Tween::default())
            }
            Request::Volume(Bus::Music, volume) => self.music.set_volume(decibels(volume), Tween::default()),
            Request::Volume(Bus::Effects, volume) => self.effects.set_volume(decibels(volume), Tween::default()),
            Request::Rendered(hash, data) => {
                self.is_rendering = false;
                match data {
                    Some(data) => self.keep(hash, *data),
                    None => self.wanted_piece = self.wanted_piece.take().filter(|clip| clip.hash != hash),
                }
            }
        }
        self.follow_music();
    }

    fn play(&mut self, clip: &Clip, playing: Playing, asked: Instant) {
        self.sounding.retain(|(.., handle)| handle.state() != PlaybackState::Stopped);
        let mut alike: Vec<_> = self.sounding.iter_mut().filter(|(hash, ..)| *hash == clip.hash).collect();
        if alike.last().is_some_and(|(_, started, _)| asked - *started < CROWD_GAP) {
            return;
        }
        alike.iter_mut().rev().skip(CROWD_SIZE - 1).for_each(|(.., handle)| handle.stop(Tween::default()));
        let Some(data) = self.recall(clip.hash).or_else(|| clip.render().ok()) else { return };
        self.keep(clip.hash, data.clone());
        let pitch = playing.pitch * (clip.vary() * voice::white(&mut self.noise) / 12.0).exp2();
        let data = data.volume(decibels(playing.volume)).playback_rate(f64::from(pitch)).panning(playing.pan);
        if let Ok(handle) = self.effects.play(data) {
            self.sounding.push((clip.hash, asked, handle));
        }
    }

    /// Moves towards the piece that is wanted. The old one plays on while the new one is rendered.
    fn follow_music(&mut self) {
        let wanted = self.wanted_piece.as_ref().map(|clip| clip.hash);
        if wanted == self.piece.as_ref().map(|(hash, _)| *hash) {
            return;
        }
        let data = wanted.and_then(|hash| self.recall(hash));
        if let Some(clip) = self.wanted_piece.clone().filter(|_| data.is_none()) {
            if !std::mem::replace(&mut self.is_rendering, true) {
                let replies = self.replies.clone();
                spawn(move || drop(replies.send(Request::Rendered(clip.hash, clip.render().ok().map(Box::new)))));
            }
            return;
        }
        let fade = Tween { duration: CROSSFADE, ..Tween::default() };
        if let Some((_, mut handle)) = self.piece.take() {
            handle.stop(fade);
        }
        self.piece = wanted.zip(data.and_then(|data| self.music.play(data.loop_region(..).fade_in_tween(fade)).ok()));
    }

    fn recall(&mut self, hash: u64) -> Option<StaticSoundData> {
        let (data, wanted) = self.rendered.get_mut(&hash)?;
        *wanted = Instant::now();
        Some(data.clone())
    }

    fn keep(&mut self, hash: u64, data: StaticSoundData) {
        self.rendered.insert(hash, (data, Instant::now()));
        while self.rendered.values().map(|(data, _)| data.frames.len()).sum::<usize>() > KEPT_FRAMES {
            let others = self.rendered.iter().filter(|(other, _)| **other != hash);
            let Some((&oldest, _)) = others.min_by_key(|(_, (_, wanted))| *wanted) else { break };
            self.rendered.remove(&oldest);
        }
    }
}

fn decibels(volume: f32) -> Decibels {
    Decibels((20.0 * volume.log10()).max(Decibels::SILENCE.0))
}

#[cfg(test)]
mod tests {
    use kira::backend::mock::MockBackend;

    use super::*;

    fn speaker() -> (Speaker<MockBackend>, mpsc::Receiver<Request>) {
        let (replies, requests) = mpsc::channel();
        (Speaker::open(replies).unwrap(), requests)
    }

    #[test]
    fn a_crowd_of_one_effect_is_thinned() {
        let (mut speaker, now) = (speaker().0, Instant::now());
        for hash in [1, 1, 2, 1] {
            speaker.play(&Clip::tone(hash), Playing::default(), now);
        }
        assert_eq!(speaker.sounding.len(), 2);
        speaker.play(&Clip::tone(1), Playing::default(), now + CROWD_GAP);
        assert_eq!(speaker.sounding.len(), 3);
    }

    #[test]
    fn the_old_piece_plays_until_the_last_one_asked_for_is_ready() {
        let (mut speaker, requests) = speaker();
        let playing = |speaker: &Speaker<MockBackend>| speaker.piece.as_ref().map(|(hash, _)| *hash);
        speaker.serve(Request::Music(Some(Clip::tone(1))));
        speaker.serve(requests.recv().unwrap());
        speaker.serve(Request::Music(Some(Clip::tone(2))));
        speaker.serve(Request::Music(Some(Clip::tone(3))));
        speaker.serve(requests.recv().unwrap());
        assert_eq!(playing(&speaker), Some(1));
        speaker.serve(requests.recv().unwrap());
        assert_eq!(playing(&speaker), Some(3));
        speaker.serve(Request::Music(None));
        assert_eq!(playing(&speaker), None);
    }
}
