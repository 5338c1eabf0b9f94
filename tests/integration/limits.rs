//! Each limit, passed by far, in a process whose memory and processor time are capped. A kill by either cap, an abort
//! and a panic all give another status than the 1 of a fault found.

use std::io::Write;
use std::path::Path;

use serde_json::Value;

use crate::fuzzed::readers;
use crate::garden::RULES;
use crate::support::{Ran, Scratch};
use crate::timeline::forge;

/// 2 GiB of data, and 30 seconds.
const CAPS: &str = "ulimit -d 2097152 && ulimit -t 30 && exec \"$0\" \"$@\"";

fn capped(files: &Scratch, arguments: &[&str]) -> Ran {
    let arguments = [&["-c", CAPS, env!("CARGO_BIN_EXE_trellis")], arguments].concat();
    let ran = Ran(files.command_of(Path::new("sh"), &arguments).output().unwrap());
    assert!(!ran.text().contains("panicked"), "{}", ran.text());
    ran
}

#[track_caller]
fn refuses_file(path: &str, bytes: impl AsRef<[u8]>, limit: &str) {
    let files = Scratch::with_garden();
    files.write_mod("large", "garden", &[]);
    files.write(&format!("large/{path}"), bytes);
    capped(&files, &["check", "garden", "--mod", "large"]).exits(1).says(limit).says(path);
}

#[test]
fn content() {
    let numbers = |count: usize| format!("[{}]", "0,".repeat(count));
    refuses_file("content/plants.ron", " ".repeat(17 << 20), "16 MiB");
    refuses_file("content/plants.ron", "[".repeat(16 << 20), "128 levels");
    refuses_file("content/plants.ron", format!("{{ \"x\": {} }}", numbers(8_000_000)), "limit of 1000000 values");

    let files = Scratch::with_garden();
    files.write_mod("large", "garden", &[]);
    for file in 0..40 {
        let entries: String = (0..9).map(|entry| format!("\"{file}-{entry}\": {},", numbers(90_000))).collect();
        files.write(&format!("large/content/plants/{file}.ron"), format!("{{{entries}}}"));
    }
    capped(&files, &["check", "garden", "--mod", "large"]).exits(1).says("limit of 3000000 values");
}

#[test]
fn scripts_as_they_load() {
    refuses_file("scripts/main.luau", " ".repeat(17 << 20), "16 MiB");
    refuses_file("scripts/main.luau", format!("return {}", "{".repeat(8 << 20)), "main.luau:1");
    refuses_file("scripts/main.luau", format!("return 1{}", "+x".repeat(4 << 20)), "main.luau:1");
    refuses_file("scripts/main.luau", format!("return x{}", ".y".repeat(4 << 20)), "main.luau:1");
}

#[test]
fn scripts_as_they_run() {
    let long = "local long = string.rep('a', 1e7)";
    for (runaway, limit) in [
        ("while true do pcall(function() while true do end end) end".to_owned(), "over 2 seconds"),
        ("local all = {} while true do pcall(table.insert, all, buffer.create(1e7)) end".to_owned(), "over 512 MiB"),
        ("local all = 'a' while true do all ..= all end".to_owned(), "over 512 MiB"),
        ("for _ = 1, 1000001 do pcall(world.spawn) end".to_owned(), "1,000,000 entities"),
        ("for _ = 1, 200 do weather().deep = { weather().deep } end".to_owned(), "32"),
        (
            "local twice = {} for _ = 1, 28 do twice = { twice, twice } end weather().all = twice".to_owned(),
            "also stored",
        ),
        (format!("{long} string.find(long .. long, long .. 'b', 1, true)"), "too long to search"),
        (format!("{long} string.split(long .. long, long .. 'b')"), "too long to search"),
        (
            format!(
                "{long} local all = table.create(9e4, long .. 'b') table.sort(table.move(table.create(4e4, long), 1, 4e4, 9, all))"
            ),
            "over 2 seconds",
        ),
        ("table.move({}, 1, 2e9, 2)".to_owned(), "too many to move"),
    ] {
        let files = Scratch::with_garden();
        files.append(RULES, &format!("game.system('runaway', function() {runaway} end)\n"));
        capped(&files, &["sim", "garden", "--runs", "1", "--record", "."]).exits(1).says(limit);
    }
}

fn black_png(width: u32, height: u32) -> Vec<u8> {
    let mut bytes = Vec::new();
    let mut encoder = png::Encoder::new(&mut bytes, width, height);
    encoder.set_depth(png::BitDepth::One);
    encoder.write_header().unwrap().write_image_data(&vec![0; (width / 8 * height) as usize]).unwrap();
    bytes
}

#[test]
fn images() {
    let svg = |body: String| format!("<svg xmlns='http://www.w3.org/2000/svg' viewBox='0 0 9 9'>{body}</svg>");
    let doubling = |element: &str, link: fn(usize) -> String| {
        let level = |level: usize| format!("<{element} id='n{level}'>{0}{0}</{element}>", link(level + 1));
        (0..14).map(level).collect::<String>() + &link(0)
    };
    let (path, square) = ("content/art/large.svg", "<rect width='9' height='9'/>");
    refuses_file(path, svg(square.repeat(500_000)), "20,000");
    refuses_file(path, svg("<g opacity='0.9'>".repeat(900) + square + &"</g>".repeat(900)), "32 deep");
    refuses_file(
        path,
        svg(doubling("g", |level| format!("<use href='#n{level}'/><rect width='9' height='9'/>"))),
        "20,000",
    );
    refuses_file(
        path,
        svg(doubling("mask", |level| format!("<rect width='9' height='9' mask='url(#n{level})'/>"))),
        "20,000",
    );
    refuses_file(
        path,
        svg("<filter id='f'><feMorphology radius='999'/></filter><rect width='9' height='9' filter='url(#f)'/>"
            .to_owned()),
        "feMorphology",
    );

    refuses_file("content/art/large.png", black_png(60_000, 1), "8192 px");
    let (files, largest) = (Scratch::with_garden(), black_png(8192, 8192));
    files.write_mod("large", "garden", &[]);
    (0..200).for_each(|index| files.write(&format!("large/content/art/{index}.png"), &largest));
    capped(&files, &["check", "garden", "--mod", "large"]).exits(1).says("268 million pixels");
}

#[test]
fn sounds() {
    let wav = |rate: u32, samples: u32| {
        let format = [16, 0x0001_0001, rate, rate, 0x0008_0001].map(u32::to_le_bytes).concat();
        let (size, data) = ((samples + 36).to_le_bytes(), vec![128; samples as usize]);
        [b"RIFF", &size[..], b"WAVEfmt ", &format, b"data", &samples.to_le_bytes(), &data].concat()
    };
    refuses_file("content/audio/large.wav", wav(8000, 15_000_000), "14,400,000");
    refuses_file("content/audio/large.wav", wav(0, 2), "sample rate");
    let repeats = format!("{}c4{}", "(".repeat(12), ")*99".repeat(12));
    let piece = format!("{{ \"m\": (tempo: 60, tracks: [(instrument: \"keys\", notes: \"{repeats}\")]) }}");
    let files = Scratch::with_garden();
    files.write_mod("large", "garden", &[("content/music.ron", &piece)]);
    capped(&files, &["check", "garden", "--mod", "large"]).exits(1).says("10000 notes").says("music.ron:1");
}

#[test]
fn zips() {
    for (count, size, limit) in [(1, 300 << 20, "16 MiB"), (20, 15 << 20, "256 MiB"), (20_001, 0, "20000 files")] {
        let files = Scratch::with_garden();
        let mut zip = zip::ZipWriter::new(std::fs::File::create(files.path("large.zip")).unwrap());
        let options = zip::write::SimpleFileOptions::default().compression_level(Some(1));
        zip.start_file("mod.ron", options).unwrap();
        zip.write_all(b"(id: \"large\", version: \"1.0.0\", game: \"garden\")").unwrap();
        for index in 0..count {
            zip.start_file(format!("scripts/{index}.lua"), options).unwrap();
            zip.write_all(&vec![b' '; size]).unwrap();
        }
        zip.finish().unwrap();
        capped(&files, &["check", "garden", "--mod", "large.zip"]).exits(1).says(limit).says("large.zip");
    }
}

/// Saves and profiles are read by the same code as a replay's file and its worlds.
#[test]
fn stored_files() {
    let files = Scratch::with_garden();
    files.run(&["sim", "garden", "--runs", "1", "--record", "."]).exits(0);
    let replay = files.read("garden-1.replay.json");
    let pack = |bytes: &[u8]| readers::pack(bytes, flate2::Compression::fast());
    let with_world =
        |world: Value| forge(&replay, |body| (body["start"], body["epochs"][0]["world"]) = (Value::Null, world));
    let empty_lists = [&[7, 0x80, 0x80, 0x80, 0x10][..], &[7, 0].repeat(1 << 25)].concat();
    for (file, limit) in [
        (" ".repeat(257 << 20), "256 MiB"),
        (format!("[{}0]", "0,".repeat(60_000_000)), "8,000,000 values"),
        (format!("[{}0]", "{\"a\":0},".repeat(3_900_000)), "1,000,000 records"),
        ("[".repeat(1 << 20), "recursion limit"),
        (forge(&replay, |body| body["ticks"] = 100_000_001.into()), "100,000,000 ticks"),
        (forge(&replay, |body| body["texts"] = pack(&vec![b' '; 300 << 20])), "256 MiB"),
        (
            forge(&replay, |body| body["texts"] = pack(format!("[{}\"\"]", "\"\",".repeat(80_000_000)).as_bytes())),
            "8,000,000",
        ),
        (with_world(pack(&empty_lists)), "memory"),
    ] {
        files.write("large.json", file);
        capped(&files, &["replay", "large.json", "--verify"]).exits(1).says(limit);
    }
}
