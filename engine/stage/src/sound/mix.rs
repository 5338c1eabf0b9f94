//! Renders a whole recipe.

use kira::Frame;
use rustc_hash::FxHashMap;

use super::{
    jobs::pause,
    notes::{A4, Note},
    recipe::{MAX_EFFECT_SECONDS, Recipe, Track},
    room::Room,
    voice::{self, RATE},
};

/// The peak of a recipe whose volume is 1: a little headroom for resampling.
const FULL: f32 = 0.95;
/// An effect ends once it stays this far below its peak.
const SILENCE: f32 = 0.001;
/// The frames that are worked on between two pauses.
const STRETCH: usize = 4096;
const FADE_FRAMES: usize = 160;

pub async fn render(recipe: &Recipe) -> Vec<Frame> {
    let mut room = Room::new(recipe.echo, recipe.reverb);
    let seconds =
        if recipe.loops { recipe.seconds() } else { (recipe.seconds() + room.tail()).min(MAX_EFFECT_SECONDS) };
    let mut out = vec![Frame::ZERO; (seconds * RATE).round() as usize + usize::from(!recipe.loops)];
    for layer in &recipe.layers {
        voice::play(layer, 440.0, None, &mut out).await;
    }
    for track in &recipe.tracks {
        add_track(recipe, track, &mut out).await;
    }
    if recipe.loops {
        // The room hears the end of the loop first, so that its start carries what still rings.
        let lead = (room.tail() * RATE) as usize;
        for index in 0..lead.min(lead * out.len()) {
            room.pass(out[(out.len() - lead % out.len() + index) % out.len()]);
            if index % STRETCH == 0 {
                pause().await;
            }
        }
    }
    let mut peak = 1e-6;
    for stretch in out.chunks_mut(STRETCH) {
        stretch.iter_mut().for_each(|frame| *frame = room.pass(*frame));
        peak = stretch.iter().map(level).fold(peak, f32::max);
        pause().await;
    }
    if !recipe.loops {
        end(&mut out, peak);
    }
    out.iter_mut().for_each(|frame| *frame *= FULL * recipe.volume / peak);
    out
}

fn level(frame: &Frame) -> f32 {
    frame.left.abs().max(frame.right.abs())
}

/// Cuts an effect's silent tail and fades what is left to nothing.
fn end(out: &mut Vec<Frame>, peak: f32) {
    out.truncate(out.iter().rposition(|frame| level(frame) > SILENCE * peak).unwrap_or(0) + FADE_FRAMES);
    for (index, frame) in out.iter_mut().rev().take(FADE_FRAMES).enumerate() {
        *frame *= index as f32 / FADE_FRAMES as f32;
    }
}

async fn add_track(recipe: &Recipe, track: &Track, out: &mut [Frame]) {
    let angle = (track.pan + 1.0) * std::f32::consts::FRAC_PI_4;
    let (right, left) = angle.sin_cos();
    // Music repeats itself, so each distinct note is synthesised once and added wherever it falls.
    let mut alike: FxHashMap<(i32, u64), Vec<Note>> = FxHashMap::default();
    for note in recipe.notes(track) {
        alike.entry((note.key, note.length.to_bits())).or_default().push(note);
    }
    for notes in alike.values() {
        let seconds = recipe.to_seconds(notes[0].length);
        let mut sound = vec![Frame::ZERO; (track.ringing(seconds) * RATE) as usize];
        let hz = 440.0 * ((notes[0].key + track.transpose - A4) as f32 / 12.0).exp2();
        for layer in &track.layers {
            voice::play(layer, hz, Some(seconds), &mut sound).await;
        }
        for note in notes {
            let (start, gain) = ((recipe.to_seconds(note.start) * RATE) as usize, track.volume * note.strength);
            add(&sound, Frame::new(left, right) * gain, start, recipe.loops, out);
            pause().await;
        }
    }
}

/// Adds a sound from `start`. What passes the end comes round to the beginning if it `loops`.
fn add(mut sound: &[Frame], gains: Frame, mut start: usize, loops: bool, out: &mut [Frame]) {
    while !sound.is_empty() && start < out.len() {
        let (now, later) = sound.split_at(sound.len().min(out.len() - start));
        for (mixed, frame) in out[start..].iter_mut().zip(now) {
            *mixed += Frame::new(frame.left * gains.left, frame.right * gains.right);
        }
        (sound, start) = (later, if loops { 0 } else { out.len() });
    }
}
