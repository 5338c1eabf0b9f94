//! What mods and overrides do to entries.

use super::*;
use crate::Override;

fn patched(patch: &str) -> Content {
    clean(&sources(&[("mods/m/content/fires.ron", patch)]))
}

#[test]
fn patches_reach_fields_keys_and_items() {
    for (patch, path, expected) in [
        ("size: 4", "size", "4"),
        ("leaves: None", "leaves", "absent"),
        ("heat: Remove", "heat", r#""low""#),
        (r##"glow: Patch(tint: "#fff")"##, "glow", r##"(radius: 2, tint: "#fff")"##),
        (r#"odds: Patch({ "ember": Remove, "pitch": 1 })"#, "odds", "(pitch: 1)"),
        ("effects: Patch({ 1: Patch(amount: 3) })", "effects/1/amount", "3"),
        (r#"effects: Patch({ 1: Patch(op: "douse") })"#, "effects/1", r#"(op: "douse", when: "lit")"#),
        (r#"effects: Append([(op: "add", amount: 9)])"#, "effects/3/amount", "9"),
        (r#"effects: Remove([(amount: 2.0, when: "lit", op: add)])"#, "effects/1/op", r#""douse""#),
    ] {
        let content = patched(&format!(r#"{{ "pitch": Patch({patch}) }}"#));
        assert_eq!(ron(&content, &format!("fires/pitch/{path}")), expected, "{patch}");
        assert_eq!(ron(&content, &format!("fires/spark/{path}")), expected, "a derived entry follows {patch}");
    }
}

#[test]
fn entries_can_be_replaced_derived_and_removed() {
    let content = patched(r#"{ "tar": Derive("pitch"), "pitch": Remove, "ember": Replace((name: "New")) }"#);
    assert_eq!(content.kinds["fires"].ids().collect::<Vec<_>>(), ["ember", "spark", "tar"]);
    assert_eq!([ron(&content, "fires/ember/size"), ron(&content, "fires/tar/name")], ["1", r#""Pitch""#]);
    let ring = r#"{ "a": Derive("b"), "b": Derive("a") }"#;
    assert_mentions(&faults(&[("content/g/fires/ring.ron", ring)])[0].rendered, &["cycle", "b -> a"]);
}

#[test]
fn a_mod_extends_types_and_adds_kinds() {
    let schema = r#"{ "Fire": Extend(smoke: Int(default: 7)), "Heat": Extend(of: ["white"]),
        "Effect": Extend(cases: { "pop": (loud: Bool) }), "logs": Kind(Int) }"#;
    let content = clean(&sources(&[
        ("mods/m/content/schema.ron", schema),
        ("mods/m/content/logs.ron", r#"{ "oak": 2 }"#),
        ("mods/m/content/tuning.ron", "Patch(spread: 5)"),
        ("mods/m/content/fires.ron", r#"{ "ember": Patch(heat: white, effects: Append([(op: pop, loud: true)])) }"#),
    ]));
    let paths = ["fires/pitch/smoke", "fires/ember/effects/1/loud", "logs/oak", "tuning/spread"];
    assert_eq!(paths.map(|path| ron(&content, path)), ["7", "true", "2", "5"]);
}

#[test]
fn two_mods_on_one_field_are_reported_with_the_winner() {
    let files = [
        ("mods/b/content/fires.ron", r#"{ "ember": Patch(size: 3) }"#),
        ("mods/a/content/fires.ron", r#"{ "ember": Patch(size: 2, heat: high) }"#),
    ];
    assert_mentions(
        &fault(&files),
        &["warning", "`b` wins", "mods/a/content/fires.ron:1", "mods/b/content/fires.ron:1"],
    );
    let story = Content::load(&sources(&files), &[]).0.explain("ember").unwrap();
    let row = |start: &str| story.lines().find(|line| line.trim().starts_with(start)).unwrap_or_default();
    assert_mentions(row("size = 3"), &["mods/b/content/fires.ron:1 (b)"]);
    assert_mentions(row("size was 2"), &["(a)"]);
    assert_mentions(row("size was 0.5"), &["content/g/fires.ron:3 (g)"]);
}

#[test]
fn likely_slips_in_a_mod_are_named() {
    let glowing = FIRES.replace("size: 0.5", r##"glow: (radius: 3, tint: "#fff")"##);
    let with = |path, text| [("content/g/fires.ron", &*glowing), ("content/g/tuning.ron", "(spread: 2)"), (path, text)];
    for (path, text, part) in [
        ("mods/m/content/fires.ron", r#"{ "ember": Patch(glow: (radius: 4)) }"#, "dropping `tint`"),
        ("mods/m/content/g/fires.ron", "{}", "straight under content/"),
        ("mods/m/content/tuning.ron", "(spread: 3)", "`Patch` before"),
        ("mods/m/scripts/init.luau", "", "does not run"),
    ] {
        assert_mentions(&fault(&with(path, text)), &[part, path]);
    }
    assert_eq!(faults(&with("mods/m/content/fires.ron", r#"{ "ember": Patch(glow: Replace((radius: 4))) }"#)), []);
}

#[test]
fn a_broken_reference_names_the_mod_that_removed_its_target() {
    let found = faults(&[("mods/m/content/fires.ron", r#"{ "ember": Remove }"#)]);
    assert_mentions(&found[0].rendered, &["removed from `fires` by `m`", "content/g/fires.ron:7", "mods/m/"]);
}

#[test]
fn overrides_set_values_by_path() {
    let load = |pairs: &[(&str, &str)]| {
        let overrides = pairs.iter().map(|&(path, ron)| Override { path: path.into(), ron: ron.into() });
        Content::load(&sources(&[]), &overrides.collect::<Vec<_>>())
    };
    let (content, found) = load(&[
        ("fires/pitch/effects/1/amount", "5"),
        ("fires/pitch/odds", "[]"),
        ("fires/spark/effects", "()"),
        ("fires/ash", r#"{ "id": "ember", "name": "Ash" }"#),
        ("tuning/spread", "2"),
    ]);
    let paths = ["fires/pitch/effects/1/amount", "fires/pitch/odds", "fires/spark/effects", "fires/ash/id", "tuning"];
    assert_eq!(
        (paths.map(|path| ron(&content, path)).join(" "), found),
        (r#"5 () [] "ash" (spread: 2)"#.into(), vec![])
    );
    for (path, part) in [("fire/x", "`fires`?"), ("fires/embr/size", "`ember`?"), ("fires/ember/sise", "`size`?")] {
        assert_mentions(&load(&[(path, "1")]).1[0].rendered, &[part, path]);
    }
}
