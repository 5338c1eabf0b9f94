//! Folders, zips, load order and bundles.

use std::fs;
use std::io::Write;
use std::path::{Path, PathBuf};

use super::*;
use crate::Asset;
use crate::Root;
use crate::files::MAX_FILE_BYTES;

const MOD: &str = r#"(id: "m", version: "1.0.0", game: "g")"#;

fn write(folder: &Path, files: &[(&str, &str)]) {
    for (path, text) in files {
        fs::create_dir_all(folder.join(path).parent().unwrap()).unwrap();
        fs::write(folder.join(path), text).unwrap();
    }
}

fn game_folder() -> tempfile::TempDir {
    let folder = tempfile::Builder::new().prefix("mes jeux é").tempdir().unwrap();
    write(folder.path(), &[("content/g/game.ron", r#"(id: "g", version: "1.2.0")"#), ("scripts/g/main.luau", "")]);
    folder
}

fn load(folder: &Path, mods: &[PathBuf]) -> Result<Sources, String> {
    let fallback = Root::Embedded(vec![("scripts/lib/text.luau".into(), &b""[..])].into());
    Sources::load(&Root::Disk(folder.into()), &fallback, "g", mods).map_err(|faults| faults[0].to_string())
}

fn load_zip(files: &[(&str, &[u8])]) -> Result<Sources, String> {
    let folder = game_folder();
    let path = folder.path().join("m.zip");
    let mut zip = zip::ZipWriter::new(fs::File::create(&path).unwrap());
    for (name, bytes) in files {
        zip.start_file(*name, zip::write::SimpleFileOptions::default()).unwrap();
        zip.write_all(bytes).unwrap();
    }
    zip.finish().unwrap();
    load(folder.path(), &[path])
}

/// The load order of mods given as ids and manifest fields, or the first fault.
fn order(mods: &[(&str, &str)]) -> String {
    let folder = game_folder();
    let path_of = |(index, (id, fields)): (usize, &(&str, &str))| {
        let path = folder.path().join(index.to_string());
        write(&path, &[("mod.ron", &format!(r#"(id: "{id}", version: "1.0.0", game: "*", {fields})"#))]);
        path
    };
    let ids = |sources: Sources| sources.mods().iter().map(|m| m.manifest.id.clone()).collect::<Vec<_>>().join(" ");
    load(folder.path(), &mods.iter().enumerate().map(path_of).collect::<Vec<_>>()).map_or_else(|fault| fault, ids)
}

#[test]
fn only_source_files_are_read() {
    let folder = game_folder();
    let litter = [".a.ron.swp", "a.ron~", ".#a.ron", "#a.ron#", "a.ron.bak", "4913", "._a.ron", ".git/a.ron"];
    litter.iter().for_each(|name| write(&folder.path().join("content/g"), &[(name, "junk")]));
    let sources = load(folder.path(), &[]).unwrap();
    assert_eq!(sources.packages[1].files.keys().collect::<Vec<_>>(), ["content/game.ron", "scripts/main.luau"]);
    assert!(sources.packages[0].files.contains_key("scripts/text.luau"), "the library comes from the fallback");
}

#[test]
fn files_that_lie_where_nothing_reads_them_get_a_warning() {
    let (folder, strays) = (
        game_folder(),
        [
            "main.luau",
            "fires.ron",
            "art/a.svg",
            "content/fires.ron.txt",
            "content/cave.tmx",
            "content/a.png",
            "scripts/a.ron",
        ],
    );
    let files: Vec<_> = strays.iter().map(|path| (*path, "")).chain([("mod.ron", MOD), ("README.txt", "")]).collect();
    write(&folder.path().join("m"), &files);
    let zipped = load_zip(&files.iter().map(|(path, text)| (*path, text.as_bytes())).collect::<Vec<_>>());
    for sources in [load(folder.path(), &[folder.path().join("m")]), zipped] {
        let found = Content::load(&sources.unwrap(), &[]).1;
        assert!(
            found.len() == strays.len() && found.iter().all(|fault| fault.message.ends_with("is not read")),
            "{found:?}"
        );
    }
    assert_mentions(
        &load(folder.path(), &[folder.path().join("m/mod.ron")]).unwrap_err(),
        &["the folder that holds it"],
    );
}

#[test]
fn a_mistyped_game_gets_a_suggestion() {
    let folder = game_folder();
    let root = Root::Disk(folder.path().into());
    assert_mentions(
        &Sources::load(&root, &root, "gg", None::<PathBuf>).unwrap_err()[0].rendered,
        &["did you mean `g`?"],
    );
}

#[cfg(unix)]
#[test]
fn links_stay_inside_their_package() {
    let folder = game_folder();
    let (path, link) = (folder.path().join("m"), std::os::unix::fs::symlink);
    write(&path, &[("mod.ron", MOD), ("scripts/main.luau", "")]);
    link(path.join("scripts"), path.join("scripts/again")).unwrap();
    assert_eq!(load(folder.path(), std::slice::from_ref(&path)).unwrap().mods()[0].files.len(), 2);
    link(folder.path().join("scripts/g/main.luau"), path.join("scripts/out.luau")).unwrap();
    assert_mentions(&load(folder.path(), &[path]).unwrap_err(), &["out.luau", "leads out"]);
}

#[test]
fn a_zip_loads_with_or_without_its_folder() {
    for top in ["", "m-1.0/"] {
        let (manifest, art) = (format!("{top}mod.ron"), format!("{top}content/art/a/b.PNG"));
        let sources = load_zip(&[(&manifest, MOD.as_bytes()), (&art, b"new")]).unwrap();
        assert_eq!(&*sources.art("a/b").unwrap().bytes, b"new");
    }
}

#[test]
fn names_match_whatever_their_case_and_form_and_one_folder_down() {
    let files = [("m/Mod.ron", MOD), ("m/Content/Art/E\u{301}pe\u{301}e.JPG", "new"), ("m/Scripts/Main.lua", "x = 1")];
    let folder = game_folder();
    write(&folder.path().join("unzipped"), &files);
    let zipped = load_zip(&files.map(|(path, text)| (path, text.as_bytes())));
    for sources in [load(folder.path(), &[folder.path().join("unzipped")]).unwrap(), zipped.unwrap()] {
        assert_eq!(&*sources.art("épée").unwrap().bytes, b"new");
        assert!(sources.mods()[0].files.contains_key("scripts/main.lua") && sources.mods()[0].warnings.is_empty());
    }
    assert_mentions(
        &load_zip(&[("a/mod.ron", MOD.as_bytes()), ("b/mod.ron", MOD.as_bytes())]).unwrap_err(),
        &["two mods"],
    );
}

#[test]
fn optional_dependencies_may_run_in_a_circle_and_a_pre_release_is_in_range() {
    let wants = |id| format!("optional_dependencies: [\"{id}\"]");
    assert_eq!(order(&[("a", &wants("c")), ("b", &wants("c")), ("c", &wants("b"))]), "b c a");
    let need = crate::Dependency { id: "a".into(), range: ">=1.0".into(), place: Default::default() };
    assert!(need.accepts("1.5.0-beta.2") && !need.accepts("0.9.0-beta"));
}

#[test]
fn a_zip_cannot_escape_or_swell() {
    let manifest = ("mod.ron", MOD.as_bytes());
    assert_mentions(&load_zip(&[manifest, ("../x.luau", b"")]).unwrap_err(), &["leads out"]);
    let big = vec![b' '; MAX_FILE_BYTES as usize + 1];
    assert_mentions(&load_zip(&[manifest, ("content/a.ron", &big)]).unwrap_err(), &["a.ron", "16 MiB"]);
    assert_mentions(&load_zip(&[("readme.txt", b"")]).unwrap_err(), &["no mod.ron"]);
}

#[test]
fn order_depends_only_on_ids_and_dependencies() {
    let mut mods =
        [("a", r#"dependencies: { "c": "^1", "g": ">=1.2" }"#), ("b", r#"optional_dependencies: ["z"]"#), ("c", "")];
    for _ in 0..3 {
        mods.rotate_left(1);
        assert_eq!(order(&mods), "b c a");
    }
}

#[test]
fn unmet_dependencies_print_the_chain() {
    let (needs_b, needs_c) = (("a", r#"dependencies: ["b"]"#), ("b", r#"dependencies: ["c"]"#));
    assert_mentions(&order(&[needs_b, needs_c]), &["a -> b -> c", "mod.ron:1:"]);
    assert_mentions(&order(&[needs_b, needs_c, ("c", r#"dependencies: ["b"]"#)]), &["cycle: b -> c -> b"]);
    assert_mentions(&order(&[("a", r#"dependencies: ["b >=2"]"#), ("b", "")]), &[">=2", "1.0.0"]);
    assert_mentions(&order(&[("a", r#"conflicts: ["b"]"#), ("b", "")]), &["conflicts"]);
    assert_mentions(&order(&[("a", ""), ("a", "")]), &["two packages"]);
    assert_mentions(&order(&[("a", "titel: \"A\"")]), &["`title`?"]);
}

#[test]
fn a_bundle_carries_the_rules_and_no_machine_path() {
    let folder = game_folder();
    write(folder.path(), &[("m/mod.ron", MOD), ("m/scripts/main.lua", "x = 1\r\n"), ("m/content/art/a.svg", "")]);
    let sources = load(folder.path(), &[folder.path().join("m")]).unwrap();
    let mut texts = crate::Texts::default();
    let json = serde_json::to_string(&sources.to_bundle(&mut texts)).unwrap();
    assert!(!json.contains("mes jeux"));
    let unpack = |json: &str, assets| Sources::from_bundle(&serde_json::from_str(json).unwrap(), &texts, assets).ok();
    assert_eq!(
        unpack(&json.replace("\\r", ""), None).unwrap().rules_digest(&Default::default()),
        sources.rules_digest(&Default::default())
    );
    assert_ne!(
        unpack(&json.replace("x = 1", "x = 2"), None).unwrap().rules_digest(&Default::default()),
        sources.rules_digest(&Default::default())
    );
    let with_art = unpack(&json, Some(&sources)).unwrap();
    assert_eq!(with_art.asset_names(Asset::Art), ["a"]);
    assert_eq!(with_art.art("a").unwrap().hash, sources.art("a").unwrap().hash);
    assert!(unpack(r#"{ "packages": [] }"#, None).is_none());
}

proptest::proptest! {
    #![proptest_config(seeded(200))]

    #[test]
    fn a_damaged_zip_loads_or_is_refused_by_name(at in 0..400usize, byte: u8) {
        let mut zip = zip::ZipWriter::new(std::io::Cursor::new(Vec::new()));
        zip.start_file("mod.ron", zip::write::SimpleFileOptions::default()).unwrap();
        zip.write_all(MOD.as_bytes()).unwrap();
        let (mut bytes, folder) = (zip.finish().unwrap().into_inner(), game_folder());
        let at = at % bytes.len();
        bytes[at] = byte;
        fs::write(folder.path().join("m.zip"), bytes).unwrap();
        match load(folder.path(), &[folder.path().join("m.zip")]) {
            Ok(sources) => assert_eq!(sources.mods()[0].manifest.id, "m"),
            Err(fault) => assert_mentions(&fault, &["m.zip"]),
        }
    }
}

#[test]
fn a_name_is_found_whose_last_letter_has_a_final_form() {
    let sources = crate::Sources::from_files(&[("content/game/art/ΟΔΟΣ.svg", "")], "game").unwrap();
    assert!(sources.art("ΟΔΟΣ").is_some());
}
