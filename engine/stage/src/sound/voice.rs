//! Synthesises one layer: an oscillator, its filters and its envelope.

use std::f32::consts::{PI, TAU};

use kira::Frame;

use super::{
    jobs::pause,
    layer::{Layer, Wave},
};

/// Samples a second. Nothing in a recipe needs more, and a long piece stays small.
pub const RATE: f32 = 32_000.0;
/// Pitch, filters and the envelope are worked out once for this many samples.
const BLOCK: usize = 16;
const BLOCKS_A_PAUSE: usize = 256;
/// The shortest rise or fall that does not click, in seconds.
const SMOOTH: f32 = 0.001;

/// How long a layer sounds, delay included, for a note held this long, or for an effect.
pub fn seconds(layer: &Layer, note_seconds: Option<f32>) -> f32 {
    layer.delay + Envelope::new(layer, note_seconds).seconds()
}

/// Adds a layer to `out`, which starts when the note does.
pub async fn play(layer: &Layer, note_hz: f32, note_seconds: Option<f32>, out: &mut [Frame]) {
    let envelope = Envelope::new(layer, note_seconds);
    let hz = layer.hz.unwrap_or(note_hz) * layer.ratio;
    let spread = (layer.detune / 2400.0).exp2();
    let copies: &[(f32, Frame)] = if layer.detune > 0.0 {
        &[(spread, Frame::new(0.85, 0.35)), (spread.recip(), Frame::new(0.35, 0.85))]
    } else {
        &[(1.0, Frame::new(1.0, 1.0))]
    };
    let start = ((layer.delay * RATE) as usize).min(out.len());
    let end = (start + (envelope.seconds() * RATE) as usize).min(out.len());
    for &(factor, sides) in copies {
        let mut voice = Voice::new(layer, hz * factor, envelope);
        for (index, block) in out[start..end].chunks_mut(BLOCK).enumerate() {
            voice.block((index * BLOCK) as f32 / RATE, sides * layer.volume, block);
            if index % BLOCKS_A_PAUSE == 0 {
                pause().await;
            }
        }
    }
}

/// Falls from 1 to exactly 0 as `progress` goes from 0 to 1, fast at first as a struck thing does.
fn fall(progress: f32) -> f32 {
    const FLOOR: f32 = 0.011_109;
    (((-4.5 * progress).exp() - FLOOR) / (1.0 - FLOOR)).max(0.0)
}

#[derive(Clone, Copy)]
struct Envelope {
    attack: f32,
    decay: f32,
    sustain: f32,
    hold: f32,
    release: f32,
}

impl Envelope {
    fn new(layer: &Layer, note_seconds: Option<f32>) -> Self {
        let (attack, decay) = (layer.attack.max(SMOOTH), layer.decay.max(4.0 * SMOOTH));
        let hold = layer.hold.or(note_seconds).unwrap_or(attack + decay).max(SMOOTH);
        Self { attack, decay, sustain: layer.sustain, hold, release: layer.release.max(8.0 * SMOOTH) }
    }

    fn seconds(self) -> f32 {
        let released = self.hold + self.release;
        if self.sustain > 0.0 { released } else { released.min(self.attack + self.decay) }
    }

    fn level(self, time: f32) -> f32 {
        let held = time.min(self.hold);
        let level = if held < self.attack {
            held / self.attack
        } else {
            self.sustain + (1.0 - self.sustain) * fall((held - self.attack) / self.decay)
        };
        level * fall((time - held) / self.release)
    }
}

struct Voice<'a> {
    layer: &'a Layer,
    hz: f32,
    envelope: Envelope,
    /// In turns.
    phase: f32,
    modulator_phase: f32,
    noise: u32,
    string: PluckedString,
    lowpass: Filter,
    highpass: Filter,
}

impl<'a> Voice<'a> {
    fn new(layer: &'a Layer, hz: f32, envelope: Envelope) -> Self {
        let mut noise = hz.to_bits() | 1;
        let string =
            if layer.wave == Wave::Pluck { PluckedString::new(hz, &mut noise) } else { PluckedString::default() };
        let (lowpass, mut highpass) = (Filter::default(), Filter::default());
        highpass.tune(layer.highpass.unwrap_or(20.0), 0.0);
        Self { layer, hz, envelope, phase: 0.0, modulator_phase: 0.0, noise, string, lowpass, highpass }
    }

    fn block(&mut self, time: f32, sides: Frame, out: &mut [Frame]) {
        let layer = self.layer;
        let step = self.pitch(time).min(0.45 * RATE) / RATE;
        let (ratio, depth) = layer.fm.map_or((0.0, 0.0), |fm| (fm.ratio, fm.depth / TAU * fall(time / fm.decay)));
        if let Some(from) = layer.lowpass {
            let progress = (time / (self.envelope.attack + self.envelope.decay)).min(1.0);
            self.lowpass.tune(from * (layer.lowpass_to.unwrap_or(from) / from).powf(progress), layer.resonance);
        }
        let (from, to) = (self.envelope.level(time), self.envelope.level(time + BLOCK as f32 / RATE));
        for (index, frame) in out.iter_mut().enumerate() {
            let bend = if depth > 0.0 { depth * (TAU * self.modulator_phase).sin() } else { 0.0 };
            let mut sample = self.oscillate(wrap(self.phase + bend), step);
            self.phase = wrap(self.phase + step);
            self.modulator_phase = wrap(self.modulator_phase + step * ratio);
            if layer.lowpass.is_some() {
                sample = self.lowpass.pass(sample).0;
            }
            if layer.highpass.is_some() {
                sample = self.highpass.pass(sample).1;
            }
            *frame += sides * (sample * (from + (to - from) * index as f32 / BLOCK as f32));
        }
    }

    fn pitch(&self, time: f32) -> f32 {
        let slid = self.layer.slide * (time / self.layer.slide_seconds.unwrap_or(self.envelope.seconds())).min(1.0);
        let wobble = self.layer.vibrato.map_or(0.0, |vibrato| vibrato.semitones * (TAU * vibrato.hz * time).sin());
        self.hz * ((slid + wobble) / 12.0).exp2()
    }

    fn oscillate(&mut self, phase: f32, step: f32) -> f32 {
        match self.layer.wave {
            Wave::Sine => (TAU * phase).sin(),
            Wave::Triangle => 4.0 * (wrap(phase + 0.75) - 0.5).abs() - 1.0,
            Wave::Saw => saw(phase, step),
            Wave::Square => saw(wrap(phase + 0.5), step) - saw(phase, step),
            Wave::Noise => white(&mut self.noise),
            Wave::Pluck => self.string.next(),
        }
    }
}

/// The fractional part, for a phase that is above -16 turns.
fn wrap(phase: f32) -> f32 {
    phase - ((phase + 16.0) as i32 - 16) as f32
}

/// A saw with its jump rounded off, so that high notes do not alias.
fn saw(phase: f32, step: f32) -> f32 {
    let rounding = if phase < step {
        -(1.0 - phase / step).powi(2)
    } else if phase > 1.0 - step {
        (1.0 + (phase - 1.0) / step).powi(2)
    } else {
        0.0
    };
    2.0 * phase - 1.0 - rounding
}

/// The next of a stream of numbers from -1 to 1.
pub fn white(state: &mut u32) -> f32 {
    *state = state.wrapping_mul(1_664_525).wrapping_add(1_013_904_223);
    *state as i32 as f32 / i32::MAX as f32
}

/// Karplus and Strong's string: a burst that circles a delay line and dulls with each turn.
#[derive(Default)]
struct PluckedString {
    line: Vec<f32>,
    at: usize,
    last: f32,
    /// An all-pass filter makes up the fraction of a sample that keeps the string in tune.
    tuning: f32,
    tuned: f32,
}

impl PluckedString {
    fn new(hz: f32, noise: &mut u32) -> Self {
        let period = (RATE / hz).clamp(3.0, RATE / 10.0) - 0.5;
        let length = (period - 0.2) as usize;
        let fraction = period - length as f32;
        // A ramp gives the burst a steady body under the noise, so that all notes are about as loud.
        let burst = (0..length).map(|index| 0.35 * white(noise) + 1.2 * (index as f32 + 0.5) / length as f32 - 0.6);
        let mut line: Vec<f32> = burst.collect();
        let mean = line.iter().sum::<f32>() / length as f32;
        line.iter_mut().for_each(|sample| *sample -= mean);
        Self { line, tuning: (1.0 - fraction) / (1.0 + fraction), ..Self::default() }
    }

    fn next(&mut self) -> f32 {
        let sample = self.line[self.at];
        let dulled = 0.5 * (sample + self.last);
        self.line[self.at] = self.tuning * dulled + self.tuned;
        self.tuned = dulled - self.tuning * self.line[self.at];
        (self.last, self.at) = (sample, (self.at + 1) % self.line.len());
        sample
    }
}

/// A state-variable filter, which stays stable while its cutoff moves.
#[derive(Default)]
struct Filter {
    gain: f32,
    damping: f32,
    scale: f32,
    band: f32,
    low: f32,
}

impl Filter {
    fn tune(&mut self, hz: f32, resonance: f32) {
        self.gain = (PI * (hz / RATE).min(0.45)).tan();
        self.damping = 1.4 - 1.3 * resonance;
        self.scale = (1.0 + self.gain * (self.gain + self.damping)).recip();
    }

    /// Returns what lies below the cutoff and what lies above it.
    fn pass(&mut self, sample: f32) -> (f32, f32) {
        let band = self.scale * (self.band + self.gain * (sample - self.low));
        let low = self.low + self.gain * band;
        (self.band, self.low) = (2.0 * band - self.band, 2.0 * low - self.low);
        (low, sample - self.damping * band - low)
    }
}
