//! Tests of the crate through its public interface.

mod agreeing;
mod checking;
mod editing;
mod packages;
mod patching;
mod reading;

use proptest::test_runner::{Config, RngSeed};

use crate::{Content, Diagnostic, Sources};

const SCHEMA: &str = r#"{
    // Things that burn.
    "fires": Kind(Fire),
    "tuning": Single(Tuning),
    "texts": Kind(Text),
    "Tuning": Record(spread: Int(min: 1, default: 30)),
    "Heat": Enum(of: ["low", "high"]),
    "Glow": Record(radius: Number(default: 1), tint: Optional(Color)),
    "Fire": Record(
        // What a player reads.
        name: Text,
        heat: Heat(default: "low"),
        size: Number(min: 0, max: 10, default: 1),
        glow: Glow(default: (radius: 2)),
        leaves: Optional(Ref(to: "fires")),
        odds: Map(key: Ref(to: "fires"), of: Int, default: {}),
        effects: List(of: Effect, default: []),
        icon: Optional(Art),
        notes: Optional(Any),
    ),
    "Effect": Variants(by: "op", common: (when: Text(default: "lit")), cases: { "add": (amount: Number), "douse": () }),
}"#;

const FIRES: &str = r#"{
    // The smallest.
    "ember": (name: "Ember", size: 0.5), // stays
    "pitch": Fire(
        name: "Pitch",
        heat: high,
        leaves: Some("ember"),
        odds: { "ember": 3 },
        effects: [(op: "add", amount: 2), (op: "douse")]
    ),
    "spark": Derive("pitch", (name: "Spark")),
}
"#;

fn seeded(cases: u32) -> Config {
    Config { cases, rng_seed: RngSeed::Fixed(7), failure_persistence: None, ..Config::default() }
}

/// The game `g`, with `files` added to it or replacing its own. A mod gets a manifest if it has none.
fn sources(files: &[(&str, &str)]) -> Sources {
    let ids = files.iter().filter_map(|(path, _)| path.strip_prefix("mods/")?.split('/').next());
    let manifests: Vec<_> =
        ids.map(|id| (format!("mods/{id}/mod.ron"), format!(r#"(id: "{id}", version: "1.0.0", game: "g")"#))).collect();
    let mut all = vec![("content/g/schema.ron", SCHEMA), ("content/g/fires.ron", FIRES)];
    all.extend(manifests.iter().map(|(path, text)| (path.as_str(), text.as_str())));
    all.extend(files);
    Sources::from_files(&all, "g").unwrap()
}

fn clean(sources: &Sources) -> Content {
    let (content, faults) = Content::load(sources, &[]);
    assert!(faults.is_empty(), "{}", faults[0]);
    content
}

fn faults(files: &[(&str, &str)]) -> Vec<Diagnostic> {
    Content::load(&sources(files), &[]).1
}

/// The one fault that `files` have, as it is shown.
#[track_caller]
fn fault(files: &[(&str, &str)]) -> String {
    let found = faults(files);
    assert_eq!(found.len(), 1, "{:#?}", found.iter().map(ToString::to_string).collect::<Vec<_>>());
    found[0].to_string()
}

#[track_caller]
fn assert_mentions(text: &str, parts: &[&str]) {
    parts.iter().for_each(|part| assert!(text.contains(part), "no {part:?} in:\n{text}"));
}

#[track_caller]
fn ron(content: &Content, path: &str) -> String {
    content.at(path).map_or("absent".into(), crate::Node::to_ron)
}
