//! Plays clips through kira. It remembers what it was asked for, so that a device which goes and comes back carries on.

use std::{
    sync::{Arc, mpsc},
    time::Duration,
};

use kira::{
    AudioManager, AudioManagerSettings, Decibels, Tween,
    backend::Backend,
    clock::{ClockHandle, ClockSpeed},
    sound::{
        PlaybackState,
        static_sound::{StaticSoundData, StaticSoundHandle},
    },
    track::{TrackBuilder, TrackHandle},
};
use rustc_hash::{FxHashMap, FxHashSet};
use web_time::Instant;

use super::{clip::Clip, jobs, voice};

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
const MOST_RENDERING: usize = 8;

pub enum Request {
    Play(Arc<Clip>, Playing, Instant),
    /// The piece, and whether it goes on from where it was left.
    Music(Option<(Arc<Clip>, bool)>),
    Volume(Bus, f32),
    Rendered(u64, Option<Box<StaticSoundData>>),
    Close,
}

struct Device<B: Backend> {
    manager: AudioManager<B>,
    effects: TrackHandle,
    music: TrackHandle,
    /// It ticks for as long as the device takes sound.
    clock: ClockHandle,
    ticks_seen: Option<u64>,
    sounding: Vec<(u64, Instant, StaticSoundHandle)>,
    piece: Option<(u64, StaticSoundHandle)>,
}

impl<B: Backend<Settings: Default>> Device<B> {
    fn open() -> Option<Self> {
        let mut manager = AudioManager::new(AudioManagerSettings::default()).ok()?;
        // Each effect peaks below full scale, but many at once would not.
        let limiter = kira::effect::compressor::CompressorBuilder::new().threshold(-9.0).ratio(8.0);
        let limited = TrackBuilder::new().with_effect(limiter.attack_duration(Duration::from_millis(1)));
        let (effects, music) = (manager.add_sub_track(limited).ok()?, manager.add_sub_track(TrackBuilder::new()).ok()?);
        let mut clock = manager.add_clock(ClockSpeed::TicksPerSecond(1000.0)).ok()?;
        clock.start();
        Some(Self { manager, effects, music, clock, ticks_seen: None, sounding: Vec::new(), piece: None })
    }

    fn set_volumes(&mut self, [master, music, effects]: [f32; 3]) {
        self.manager.main_track().set_volume(decibels(master), Tween::default());
        self.music.set_volume(decibels(music), Tween::default());
        self.effects.set_volume(decibels(effects), Tween::default());
    }
}

pub struct Speaker<B: Backend> {
    device: Option<Device<B>>,
    replies: mpsc::Sender<Request>,
    volumes: [f32; 3],
    /// By the clip's hash, with when each was last wanted.
    rendered: FxHashMap<u64, (StaticSoundData, Instant)>,
    rendering: FxHashSet<u64>,
    /// Effects that will play if they are rendered in time.
    waiting: Vec<(Arc<Clip>, Playing, Instant)>,
    wanted_piece: Option<(Arc<Clip>, bool)>,
    /// The second at which each piece was left.
    left_at: FxHashMap<u64, f64>,
    noise: u32,
}

impl<B: Backend<Settings: Default>> Speaker<B> {
    /// What it renders comes back through `replies`, for `serve`.
    pub fn new(replies: mpsc::Sender<Request>) -> Self {
        let (rendered, rendering, waiting, wanted_piece, left_at) = Default::default();
        Self { device: None, replies, volumes: [1.0; 3], rendered, rendering, waiting, wanted_piece, left_at, noise: 1 }
    }

    /// Opens a device, unless the one that it has has played since the last call. Returns whether it has one.
    pub fn look_for_device(&mut self) -> bool {
        if let Some(device) = &mut self.device {
            let ticks = Some(device.clock.time().ticks);
            if std::mem::replace(&mut device.ticks_seen, ticks) != ticks {
                return true;
            }
            self.leave_piece();
            self.wanted_piece.iter_mut().for_each(|(_, resumes)| *resumes = true);
            self.device = None;
        }
        self.device = Device::open();
        self.device.iter_mut().for_each(|device| device.set_volumes(self.volumes));
        self.follow_music();
        self.device.is_some()
    }

    pub fn serve(&mut self, request: Request) {
        match request {
            Request::Play(clip, playing, asked) => self.play(clip, playing, asked),
            Request::Close => {}
            Request::Music(piece) => self.wanted_piece = piece,
            Request::Volume(bus, volume) => {
                self.volumes[bus as usize] = volume;
                self.device.iter_mut().for_each(|device| device.set_volumes(self.volumes));
            }
            Request::Rendered(hash, data) => {
                self.rendering.remove(&hash);
                let is_ready = data.is_some();
                data.into_iter().for_each(|data| self.keep(hash, *data));
                self.wanted_piece.take_if(|(clip, _)| clip.hash == hash && !is_ready);
                let waited: Vec<_> = self.waiting.extract_if(.., |(clip, ..)| clip.hash == hash).collect();
                waited
                    .into_iter()
                    .filter(|_| is_ready)
                    .for_each(|(clip, playing, asked)| self.play(clip, playing, asked));
            }
        }
        self.follow_music();
    }

    fn play(&mut self, clip: Arc<Clip>, playing: Playing, asked: Instant) {
        if self.device.is_none() || asked.elapsed() > LATE {
            return;
        }
        let (Some(data), Some(device)) = (self.recall(&clip), &mut self.device) else {
            if self.rendering.contains(&clip.hash) && self.waiting.iter().all(|(other, ..)| other.hash != clip.hash) {
                self.waiting.push((clip, playing, asked));
            }
            return;
        };
        device.sounding.retain(|(.., handle)| handle.state() != PlaybackState::Stopped);
        let mut alike: Vec<_> = device.sounding.iter_mut().filter(|(hash, ..)| *hash == clip.hash).collect();
        if alike.last().is_some_and(|(_, started, _)| asked - *started < CROWD_GAP) {
            return;
        }
        alike.iter_mut().rev().skip(CROWD_SIZE - 1).for_each(|(.., handle)| handle.stop(Tween::default()));
        let pitch = playing.pitch * (clip.vary() * voice::white(&mut self.noise) / 12.0).exp2();
        let data = data.volume(decibels(playing.volume)).playback_rate(f64::from(pitch)).panning(playing.pan);
        if let Ok(handle) = device.effects.play(data) {
            device.sounding.push((clip.hash, asked, handle));
        }
    }

    /// Moves towards the piece that is wanted. The old one plays on while the new one is rendered.
    fn follow_music(&mut self) {
        let (Some(device), wanted) = (&self.device, self.wanted_piece.clone()) else { return };
        if wanted.as_ref().map(|(clip, _)| clip.hash) == device.piece.as_ref().map(|(hash, _)| *hash) {
            return;
        }
        let Some((clip, resumes)) = wanted else { return self.leave_piece() };
        let Some(data) = self.recall(&clip) else { return };
        self.leave_piece();
        let start = self.left_at.get(&clip.hash).copied().filter(|_| resumes).unwrap_or(0.0);
        let data = data.loop_region(..).start_position(start).fade_in_tween(crossfade());
        if let Some(device) = &mut self.device {
            device.piece = device.music.play(data).ok().map(|handle| (clip.hash, handle));
        }
    }

    fn leave_piece(&mut self) {
        if let Some((hash, mut handle)) = self.device.as_mut().and_then(|device| device.piece.take()) {
            self.left_at.insert(hash, handle.position());
            handle.stop(crossfade());
        }
    }

    /// A clip's sound. If it has not been rendered, that is begun.
    fn recall(&mut self, clip: &Arc<Clip>) -> Option<StaticSoundData> {
        if let Some((data, wanted)) = self.rendered.get_mut(&clip.hash) {
            *wanted = Instant::now();
            return Some(data.clone());
        }
        if self.rendering.len() < MOST_RENDERING && self.rendering.insert(clip.hash) {
            let (clip, replies) = (clip.clone(), self.replies.clone());
            jobs::spawn(async move {
                replies.send(Request::Rendered(clip.hash, clip.render().await.ok().map(Box::new))).ok();
            });
        }
        None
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

fn crossfade() -> Tween {
    Tween { duration: CROSSFADE, ..Tween::default() }
}

fn decibels(volume: f32) -> Decibels {
    Decibels((20.0 * volume.log10()).max(Decibels::SILENCE.0))
}

#[cfg(test)]
mod tests {
    use kira::backend::mock::MockBackend;

    use super::*;

    struct Rig(Speaker<MockBackend>, mpsc::Receiver<Request>);

    impl Rig {
        fn new() -> Self {
            let (replies, requests) = mpsc::channel();
            let mut speaker = Speaker::new(replies);
            assert!(speaker.look_for_device());
            Self(speaker, requests)
        }

        /// Serves a request, and then all the rendering that it starts.
        fn serve(&mut self, request: Request) {
            self.0.serve(request);
            while !self.0.rendering.is_empty() {
                self.0.serve(self.1.recv().unwrap());
            }
        }

        fn device(&mut self) -> &mut Device<MockBackend> {
            self.0.device.as_mut().unwrap()
        }

        fn piece(&mut self) -> Option<(u64, f64)> {
            self.device().piece.as_ref().map(|(hash, handle)| (*hash, handle.position()))
        }
    }

    #[test]
    fn a_crowd_of_one_effect_is_thinned() {
        let (mut rig, now) = (Rig::new(), Instant::now() + Duration::from_secs(3600));
        for hash in [1, 1, 2, 1] {
            rig.serve(Request::Play(Clip::tone(hash), Playing::default(), now));
        }
        assert_eq!(rig.device().sounding.len(), 2);
        rig.serve(Request::Play(Clip::tone(1), Playing::default(), now + CROWD_GAP));
        assert_eq!(rig.device().sounding.len(), 3);
    }

    #[test]
    fn the_old_piece_plays_until_the_last_one_asked_for_is_ready() {
        let mut rig = Rig::new();
        rig.serve(Request::Music(Some((Clip::tone(1), false))));
        rig.0.serve(Request::Music(Some((Clip::tone(2), false))));
        assert_eq!(rig.piece(), Some((1, 0.0)));
        rig.serve(Request::Music(Some((Clip::tone(3), false))));
        assert_eq!(rig.piece(), Some((3, 0.0)));
        rig.serve(Request::Music(None));
        assert_eq!(rig.piece(), None);
    }

    #[test]
    fn a_piece_resumes_only_when_asked_to() {
        for (resumes, start) in [(true, 0.5), (false, 0.0)] {
            let mut rig = Rig::new();
            rig.0.left_at.insert(1, 0.5);
            rig.serve(Request::Music(Some((Clip::tone(1), resumes))));
            assert_eq!(rig.piece(), Some((1, start)));
        }
    }

    #[test]
    fn a_device_that_takes_no_more_sound_is_replaced_and_the_music_goes_on() {
        let mut rig = Rig::new();
        rig.serve(Request::Music(Some((Clip::tone(1), false))));
        rig.0.look_for_device();
        assert!(rig.device().ticks_seen.is_some());
        rig.0.look_for_device();
        assert!(rig.device().ticks_seen.is_none() && rig.piece().is_some());
    }
}
