//! One oscillator of a recipe, with its envelope and filters. `docs/sound.md` describes each field.

use serde::Deserialize;

#[derive(Clone, Copy, Debug, PartialEq, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Wave {
    Sine,
    Triangle,
    Square,
    Saw,
    Noise,
    Pluck,
}

#[derive(Clone, Copy, Debug, Deserialize)]
pub struct Vibrato {
    pub hz: f32,
    pub semitones: f32,
}

#[derive(Clone, Copy, Debug, Deserialize)]
pub struct Modulator {
    pub ratio: f32,
    pub depth: f32,
    pub decay: f32,
}

#[derive(Clone, Debug, Deserialize)]
pub struct Layer {
    pub wave: Wave,
    pub hz: Option<f32>,
    pub ratio: f32,
    pub slide: f32,
    pub slide_seconds: Option<f32>,
    pub volume: f32,
    pub delay: f32,
    pub attack: f32,
    pub decay: f32,
    pub sustain: f32,
    pub hold: Option<f32>,
    pub release: f32,
    pub detune: f32,
    pub vibrato: Option<Vibrato>,
    pub fm: Option<Modulator>,
    pub lowpass: Option<f32>,
    pub lowpass_to: Option<f32>,
    pub resonance: f32,
    pub highpass: Option<f32>,
}
