//! Schemas, defaults and what is generated from them.

use super::*;

#[test]
fn defaults_and_ids_are_filled_in() {
    let content = clean(&sources(&[]));
    let ember = r#"(id: "ember", name: "Ember", heat: "low", size: 0.5, glow: (radius: 2), odds: (), effects: [])"#;
    assert_eq!(ron(&content, "fires/ember"), ember);
    assert_eq!(ron(&content, "fires/pitch/effects/1"), r#"(op: "add", when: "lit", amount: 2)"#);
    assert_eq!(ron(&content, "tuning"), "(spread: 30)");
    assert!(content.at("fires/ember/heat").unwrap().defaulted && !content.at("fires/ember/size").unwrap().defaulted);
    assert_eq!(content.kinds["fires"].ids().collect::<Vec<_>>(), ["ember", "pitch", "spark"]);
    assert_eq!(content.kinds["fires"].doc, "Things that burn.");
}

#[test]
fn every_fault_comes_in_one_pass_with_its_remedy() {
    let fires = r##"{
        "a": (nmae: "A"),
        "b": (name: "B", leaves: "embr"),
        "c": (name: "C", heat: "hihg"),
        "d": (name: "D", size: "3"),
        "e": (name: "E", effects: [(op: "add")]),
        "f": (name: "F", glow: (tint: "#12")),
        "g": (name: "G", icon: "flam"),
        "h": (name: "H", odds: { "a": 1.5 }),
    }"##;
    let found = faults(&[("content/g/fires/more.ron", fires), ("content/g/art/flame.svg", "<svg/>")]);
    let remedies =
        ["`name`?", "`ember`?", "`high`?", "no quotes", "add `amount:`", "#rrggbb", "`flame`?", "whole number"];
    assert_eq!(found.len(), remedies.len(), "{found:#?}");
    for ((fault, remedy), line) in found.iter().zip(remedies).zip(2..) {
        let source_line = fires.lines().nth(line - 1).unwrap().trim();
        assert_mentions(&fault.rendered, &[remedy, &format!("content/g/fires/more.ron:{line}:"), source_line]);
    }
}

#[test]
fn a_duplicate_id_shows_both_places() {
    let again = r#"{ "ember": (name: "Again") }"#;
    assert_mentions(&fault(&[("content/g/fires/b.ron", again)]), &["fires/b.ron:1:3", "fires.ron:3:5"]);
    assert_mentions(&fault(&[("mods/m/content/fires.ron", again)]), &["duplicate id", "Patch"]);
}

#[test]
fn schema_faults_are_located() {
    for (schema, part) in [
        (r#"{ "Log": Record(a: Nubmer) }"#, "`Number`?"),
        (r#"{ "Log": Ref(to: "fire") }"#, "`fires`?"),
        (r#"{ "Log": Int(mni: 1) }"#, "`min`?"),
        (r#"{ "Log": Int(min: 2, default: 1) }"#, "at least 2"),
        (r#"{ "Log": Optional(Log) }"#, "stands for itself"),
        (r#"{ "Fire": Text }"#, "declared twice"),
        (r#"{ "Fier": Extend(a: Int) }"#, "`Fire`?"),
        (r#"{ "wind": Single(Record(speed: Int)) }"#, "wind.ron"),
    ] {
        assert_mentions(&fault(&[("mods/m/content/schema.ron", schema)]), &[part, "mods/m/content/schema.ron:1:"]);
    }
    assert_mentions(&fault(&[("content/g/fire.ron", "{}")]), &["`fires`?"]);
}

#[test]
fn luau_types_make_variants_a_tagged_union() {
    let types = clean(&sources(&[])).luau_types();
    let effect = "export type EffectAdd = {\n\top: \"add\",\n\twhen: string,\n\tamount: number,\n}";
    assert_mentions(&types, &["export type Effect = EffectAdd | EffectDouse"]);
    let fire = "export type Fire = {\n\tid: string,\n\t--- What a player reads.\n\tname: string,";
    assert_mentions(&types, &[effect, fire, r#"fires = content.kind("fires") :: { [string]: Fire },"#]);
}

#[test]
fn the_reference_lists_fields() {
    let row = "| `size` | a number from 0 to 10 | `1` |";
    assert_mentions(&clean(&sources(&[])).reference(), &["Things that burn.", "### Fire", row]);
}
