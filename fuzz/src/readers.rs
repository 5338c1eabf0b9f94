//! Hands raw bytes to each reader of untrusted files, past the checksums and compression that would stop a fuzzer at
//! the door. The integration tests replay `fuzz/corpus/` through this too.

use std::cell::RefCell;
use std::io::Write;
use std::rc::Rc;
use std::sync::{Arc, LazyLock};

use base64::Engine as _;
use flate2::Compression;
use serde_json::{Value, json};
use tempfile::TempDir;
use trellis_content::{Content, Diagnostic, Root, Sources};
use trellis_core::{Data, Extension, Loaded, Project, Replay, Session};

/// Parts the files within one input.
const DIVIDER: &[u8] = b"\n====\n";

macro_rules! garden {
    ($($path:literal)*) => {
        vec![$(($path.to_owned(), &include_bytes!(concat!("../../tests/fixtures/garden/", $path))[..])),*]
    };
}

/// The garden, with every other kind of state added.
static GARDEN: LazyLock<Root> = LazyLock::new(|| {
    let mut files = garden!("content/garden/game.ron" "content/garden/plants.ron" "content/garden/schema.ron");
    let main = concat!(include_str!("../../tests/fixtures/garden/scripts/garden/main.luau"), "require('./weeds')");
    files.push(("scripts/garden/main.luau".to_owned(), main.as_bytes()));
    files.push(("scripts/garden/weeds.luau".to_owned(), include_bytes!("weeds.luau")));
    Root::Embedded(Arc::new(files))
});

/// Stands in for the stage, for a game that draws nothing.
pub struct Blind;

impl Extension for Blind {
    fn module(&self, _: &mlua::Lua, _: &str, _: &Loaded) -> mlua::Result<Option<mlua::Table>> {
        Ok(None)
    }
}

thread_local! {
    static FOLDER: TempDir = TempDir::new().unwrap();
    static SESSION: RefCell<Session> = RefCell::new(Session::play(project(), Rc::new(Blind), Some("garden"), None).unwrap());
}

fn project() -> Project {
    let data = FOLDER.with(|folder| folder.path().to_owned());
    Project { root: GARDEN.clone(), fallback: GARDEN.clone(), mods: Vec::new(), data }
}

fn parts(mut input: &[u8]) -> impl Iterator<Item = &[u8]> {
    std::iter::from_fn(move || {
        let length = input.windows(DIVIDER.len()).position(|window| window == DIVIDER).unwrap_or(input.len());
        let part = (!input.is_empty()).then(|| &input[..length]);
        input = input.get(length + DIVIDER.len()..).unwrap_or_default();
        part
    })
}

/// The checksum that a stored file with this body must carry.
pub fn checksum(body: &Value) -> String {
    format!("{:016x}", xxhash_rust::xxh3::xxh3_64(body.to_string().as_bytes()))
}

fn seal(format: &str, body: &Value) -> String {
    let checksum = checksum(body);
    json!({ "trellis": format, "version": 1, "game": "garden", "checksum": checksum, "body": body }).to_string()
}

/// Bytes as a replay stores them.
pub fn pack(bytes: &[u8], compression: Compression) -> Value {
    let mut encoder = flate2::write::DeflateEncoder::new(Vec::new(), compression);
    encoder.write_all(bytes).unwrap();
    base64::prelude::BASE64_STANDARD.encode(encoder.finish().unwrap()).into()
}

fn check(sources: Result<Sources, Vec<Diagnostic>>) -> bool {
    let (content, faults) = sources.map_or_else(|faults| (Content::default(), faults), |own| Content::load(&own, &[]));
    assert!(faults.iter().all(|fault| !fault.to_string().is_empty()));
    let is_sound = !faults.iter().any(Diagnostic::is_error);
    if is_sound {
        drop((content.luau_types(), content.reference()));
        content.kinds.values().flat_map(|kind| kind.ids()).take(4).for_each(|id| drop(content.explain(id)));
    }
    is_sound
}

/// A schema, entries, a single record, a mod's manifest, and its patches of the entries and the schema.
fn content(input: &[u8]) -> bool {
    let paths = ["g/schema", "g/fires", "g/tuning"].map(|name| format!("content/{name}.ron"));
    let paths = [paths, ["mod", "content/fires", "content/schema"].map(|name| format!("mods/m/{name}.ron"))].concat();
    let texts: Vec<_> = parts(input).map(String::from_utf8_lossy).collect();
    let files: Vec<_> = paths.iter().zip(&texts).map(|(path, text)| (&**path, &**text)).collect();
    check(Sources::from_files(&files, "g"))
}

/// A mod's zip.
fn archive(input: &[u8]) -> bool {
    let path = project().data.join("mod.zip");
    std::fs::write(&path, input).unwrap();
    check(Project { mods: vec![path], ..project() }.sources("garden"))
}

/// A save's body. One that is refused must leave the live run alone, and one that loads is played on.
fn save(input: &[u8]) -> bool {
    let Ok(body) = serde_json::from_slice(input) else { return false };
    SESSION.with_borrow_mut(|session| {
        let folder = project().data.join("garden/saves");
        std::fs::create_dir_all(&folder)
            .and_then(|()| std::fs::write(folder.join("slot.json"), seal("save", &body)))
            .unwrap();
        session.dismiss_fault();
        session.start_run(1, &Data::Nil).unwrap();
        let before = session.hash();
        let is_loaded = session.eval("(require('@engine/saves').load('slot'))").unwrap() == "true";
        assert!(is_loaded || session.hash() == before);
        (0..3).for_each(|_| session.step());
        is_loaded && session.fault().is_none()
    })
}

/// A replay's body, the list of its texts, and the bytes of each epoch's opening world.
fn replay(input: &[u8]) -> bool {
    let mut parts = parts(input);
    let Some(Ok(Value::Object(mut body))) = parts.next().map(serde_json::from_slice) else { return false };
    body.insert("texts".to_owned(), pack(parts.next().unwrap_or_default(), Compression::none()));
    let epochs = body.get_mut("epochs").and_then(Value::as_array_mut).into_iter().flatten();
    for (epoch, world) in epochs.filter_map(Value::as_object_mut).zip(parts) {
        epoch.insert("world".to_owned(), pack(world, Compression::none()));
    }
    let path = project().data.join("run.replay.json");
    std::fs::write(&path, seal("replay", &body.into())).unwrap();
    Replay::read(&path).is_ok_and(|replay| trellis_core::verify(&replay, None).is_ok())
}

/// Returns whether the input was accepted. Whatever it is, this must not panic, hang or eat the memory.
pub fn read(reader: &str, input: &[u8]) -> bool {
    match reader {
        "content" => content(input),
        "archive" => archive(input),
        "save" => save(input),
        "replay" => replay(input),
        _ => panic!("there is no reader \"{reader}\"; choose from content, archive, save and replay"),
    }
}
