//! Renders every shipped recipe, and checks what the stage refuses in sound, art and actions.

use trellis_content::{Root, Sources};
use trellis_core::{Extension, Loaded};
use trellis_stage::{Samples, Stage, render_sound};

fn load(sources: Sources) -> Loaded {
    Loaded::new(sources, &[]).unwrap()
}

/// A game of these files, over the library's own schemas and instruments.
fn game(files: &[(&str, &str)]) -> Sources {
    let library = [
        ("content/lib/schema/sound.ron", include_str!("../../content/lib/schema/sound.ron")),
        ("content/lib/schema/actions.ron", include_str!("../../content/lib/schema/actions.ron")),
        ("content/lib/schema/texts.ron", include_str!("../../content/lib/schema/texts.ron")),
        ("content/lib/instruments.ron", include_str!("../../content/lib/instruments.ron")),
    ];
    Sources::from_files(&[&library, files].concat(), "g").unwrap()
}

/// Every shipped entry of a kind, rendered, with its game and id.
fn each_shipped(kind: &str, check: impl Fn(&str, &Samples)) {
    let root = Root::Disk(env!("CARGO_MANIFEST_DIR").into());
    let mut count = 0;
    for game in root.game_ids() {
        let loaded = load(Sources::load(&root, &root, &game, None::<&str>).unwrap());
        for id in loaded.content.kinds[kind].ids() {
            check(&format!("{game}: {id}"), &render_sound(&loaded, id, kind == "music").unwrap());
            count += 1;
        }
    }
    assert!(count > 0, "no {kind} are shipped");
}

fn seconds(sound: &Samples) -> f32 {
    sound.frames.len() as f32 / sound.rate as f32
}

fn peak(frames: &[[f32; 2]]) -> f32 {
    frames.as_flattened().iter().map(|sample| sample.abs()).fold(0.0, f32::max)
}

fn loudness(frames: &[[f32; 2]]) -> f32 {
    (frames.as_flattened().iter().map(|sample| sample * sample).sum::<f32>() / (2 * frames.len()) as f32).sqrt()
}

fn largest_step(frames: &[[f32; 2]]) -> f32 {
    frames.windows(2).flat_map(|pair| [0, 1].map(|side| (pair[1][side] - pair[0][side]).abs())).fold(0.0, f32::max)
}

fn assert_level(name: &str, sound: &Samples) {
    assert!(sound.frames.as_flattened().iter().all(|sample| sample.abs() < 1.0), "{name} clips");
    assert!(peak(&sound.frames) > 0.04, "{name} cannot be heard");
    assert!((0.003..0.35).contains(&loudness(&sound.frames)), "{name} is at {}", loudness(&sound.frames));
}

/// The step from the last sample to the first is no larger than those around it.
fn assert_seamless(name: &str, sound: &Samples) {
    let (start, end) = (&sound.frames[..200], &sound.frames[sound.frames.len() - 200..]);
    let seam = largest_step(&[end[199], start[0]]);
    assert!(seam <= 1.5 * largest_step(start).max(largest_step(end)) + 1e-4, "{name} jumps by {seam} as it loops");
}

/// The pitch, from the delay at which the sound best matches itself.
fn pitch(sound: &Samples, near_hz: f32) -> f32 {
    const PERIODS: f32 = 8.0;
    let (window, expected) = (&sound.frames[2000..], PERIODS * sound.rate as f32 / near_hz);
    let likeness = |lag: usize| window.iter().zip(&window[lag..]).take(4000).map(|(a, b)| a[0] * b[0]).sum::<f32>();
    let lags = (expected * 0.94) as usize..(expected * 1.06) as usize;
    PERIODS * sound.rate as f32 / lags.max_by(|a, b| likeness(*a).total_cmp(&likeness(*b))).unwrap() as f32
}

#[test]
fn shipped_effects_are_short_audible_and_end_in_silence() {
    each_shipped("sounds", |name, sound| {
        assert_level(name, sound);
        assert!((0.01..12.0).contains(&seconds(sound)), "{name} lasts {} s", seconds(sound));
        assert!(peak(&[sound.frames[0], sound.frames[sound.frames.len() - 1]]) < 1e-3, "{name} clicks");
    });
}

#[test]
fn shipped_music_is_long_audible_and_loops_without_a_seam() {
    each_shipped("music", |name, sound| {
        assert_level(name, sound);
        assert!((4.0..=180.0).contains(&seconds(sound)), "{name} lasts {} s", seconds(sound));
        assert_seamless(name, sound);
    });
}

#[test]
fn pitched_instruments_are_in_tune() {
    for instrument in "keys harp guitar marimba music_box flute lead horn strings pad bass".split(' ') {
        let recipe = format!(r#"{{ "s": (tracks: [(instrument: "{instrument}", notes: "a3:2")]) }}"#);
        let hz = pitch(&render_sound(&load(game(&[("content/g/sounds.ron", &recipe)])), "s", false).unwrap(), 220.0);
        assert!((hz - 220.0).abs() < 2.0, "{instrument} plays {hz} Hz");
    }
}

#[test]
fn a_note_and_its_room_ring_on_past_the_loop() {
    let recipe =
        r#"{ "m": (tempo: 120, reverb: 1, echo: (seconds: 0.3), tracks: [(instrument: "pad", notes: ".:3 c4")]) }"#;
    let piece = render_sound(&load(game(&[("content/g/music.ron", recipe)])), "m", true).unwrap();
    assert_eq!(seconds(&piece), 2.0);
    assert!(loudness(&piece.frames[..400]) > 0.03);
    assert_seamless("m", &piece);
}

#[test]
fn the_most_extreme_layer_stays_in_range() {
    for wave in ["sine", "triangle", "square", "saw", "noise", "pluck"] {
        for pitch in ["hz: 16000, ratio: 64, slide: 96", "hz: 10, ratio: 0.01, slide: -96"] {
            let layer = format!(
                r#"(wave: "{wave}", {pitch}, attack: 0, decay: 0, sustain: 1, hold: 0.2, release: 0, detune: 100, volume: 4,
                fm: (ratio: 64, depth: 32), vibrato: (hz: 200, semitones: 24), lowpass: 20000, lowpass_to: 20, resonance: 1)"#
            );
            let recipe = format!(r#"{{ "s": (volume: 1, layers: [{layer}]) }}"#);
            let sound = render_sound(&load(game(&[("content/g/sounds.ron", &recipe)])), "s", false).unwrap();
            assert!(sound.frames.as_flattened().iter().all(|sample| sample.abs() < 1.0), "{wave}, {pitch}");
        }
    }
}

fn wav(rate: u32, samples: &[i16]) -> Vec<u8> {
    let size = 2 * samples.len() as u32;
    let format = [16, 0x0001_0001, rate, 2 * rate, 0x0010_0002].map(u32::to_le_bytes).concat();
    let data: Vec<u8> = samples.iter().flat_map(|sample| sample.to_le_bytes()).collect();
    [b"RIFF", &(36 + size).to_le_bytes()[..], b"WAVEfmt ", &format, b"data", &size.to_le_bytes(), &data].concat()
}

fn with_recording(bytes: &[u8]) -> Loaded {
    let mut sources = game(&[("content/g/audio/hit.wav", "")]);
    assert!(sources.overlay("content/g/audio/hit.wav", bytes));
    load(sources)
}

fn faults(loaded: &Loaded) -> String {
    Stage::headless((1280, 720), None).check(loaded).iter().map(ToString::to_string).collect()
}

#[test]
fn a_wav_plays_by_its_path_and_a_damaged_one_is_named() {
    let loaded = with_recording(&wav(8000, &[0, 16384, -16384]));
    let sound = render_sound(&loaded, "hit", false).unwrap();
    assert_eq!((sound.rate, sound.frames, faults(&loaded)), (8000, vec![[0.0; 2], [0.5; 2], [-0.5; 2]], String::new()));
    for damaged in [&b"not a sound"[..], &wav(8000, &[]), &wav(0, &[1, 2]), &wav(8000, &[1, 2])[..30]] {
        assert!(faults(&with_recording(damaged)).contains("content/g/audio/hit.wav"));
    }
}

/// Half a second of a tone at half scale, in the left channel only.
#[test]
fn each_format_is_told_by_its_content_and_decoded_whole_and_in_stereo() {
    for ending in ["ogg", "mp3", "flac"] {
        let bytes = std::fs::read(crate::support::repository().join(format!("tests/fixtures/tone.{ending}"))).unwrap();
        let sound = render_sound(&with_recording(&bytes), "hit", false).unwrap();
        let peak = |side: usize| sound.frames.iter().map(|frame| frame[side].abs()).fold(0.0, f32::max);
        assert_eq!((sound.rate, sound.frames.len()), (8000, 4000), "{ending}");
        assert!((peak(0) - 0.5).abs() < 0.05 && peak(1) < 0.02, "{ending}: {} and {}", peak(0), peak(1));
    }
}

#[test]
fn faults_in_notes_actions_and_art_have_a_place() {
    let track = |notes: &str| format!("(instrument: \"keys\",\nnotes: \"{notes}\")");
    let piece = |tracks: &[&str]| {
        format!(
            "{{ \"m\": (tempo: 60, tracks: [{}]) }}",
            tracks.iter().map(|notes| track(notes)).collect::<Vec<_>>().join(",")
        )
    };
    for (file, text, line, expected) in [
        ("music.ron", piece(&["c4 h4"]), 2, "cannot read the note `h4`"),
        ("music.ron", piece(&["c4:4", "c4:3"]), 3, "3 beats do not divide the piece's 4"),
        ("music.ron", piece(&["c4:200"]), 1, "the limit is 180"),
        ("sounds.ron", "{\n\"s\": () }".into(), 2, "neither `layers` nor `tracks`"),
        ("actions.ron", "{ \"go\": (\nkeys: [\"spcae\"]) }".into(), 2, "did you mean `space`"),
        ("art/a.svg", "<svg>\n<g</svg>".into(), 2, "not an SVG"),
        ("art/a.svg", "<svg xmlns='http://www.w3.org/2000/svg' width='9000' height='9'/>".into(), 1, "8192 px"),
        ("art/a.png", "plain text".into(), 1, "not a PNG"),
    ] {
        let found = faults(&load(game(&[(&format!("content/g/{file}"), &text)])));
        assert!(found.contains(expected) && found.contains(&format!("content/g/{file}:{line}:")), "{found}");
    }
}
