//! Files as people save them.

use proptest::prelude::*;

use super::*;

fn with_fires(bytes: &[u8]) -> (Content, Vec<Diagnostic>) {
    let mut sources = sources(&[]);
    assert!(sources.overlay("content/g/fires.ron", bytes));
    Content::load(&sources, &[])
}

#[test]
fn harmless_differences_give_the_same_content() {
    let expected = clean(&sources(&[])).kinds["fires"].entries.clone();
    for text in [
        format!("\u{feff}{FIRES}"),
        FIRES.replace('\n', "\r\n"),
        FIRES.trim_end().into(),
        FIRES.replace("0.5", ".5"),
        FIRES.replace("amount: 2", "amount: 2.").replace(": 3", ": 3u8").replace("0.5", "5.e-1f32"),
        FIRES.replace("    ", "\t"),
        FIRES.replace("amount: 2", "amount: 2.0").replace(": 3", ": 3.0"),
        FIRES.replace(r#"Some("ember")"#, "ember"),
        format!("#![enable(implicit_some)]\n/* a /* nested */ “note” */ {FIRES}"),
    ] {
        let (content, faults) = with_fires(text.as_bytes());
        assert_eq!((&faults[..], &content.kinds["fires"].entries), (&[][..], &expected), "{text}");
    }
}

#[test]
fn slips_are_named_and_cause_nothing_more() {
    for (from, to, cause, line) in [
        ("0.5", "0,5", "decimal comma", 3),
        ("\"Ember\"", "“Ember”", "curly quote", 3),
        ("\"Spark\"", "'Spark'", "double quotes", 11),
        ("\"Ember\"", "\"Ember", "no closing quote", 3),
        ("0.5", "−1", "typographic", 3),
        ("0.5", "1 200", "thousands", 3),
        ("size:", "\"size\":", "takes no quotes", 3),
        ("\"Ember\"", "a.b", "bare word", 3),
        ("0.5", "50%", "percent", 3),
        ("0.5", "inf", "finite", 3),
        ("0.5", "1e999", "finite", 3),
        ("size: ", "size:\u{a0}", "no-break space", 3),
        ("size:", "size =", "`=`", 3),
        ("    // The", "<<<<<<< HEAD\n//", "merge conflict", 2),
        ("// The", "-- The", "comment", 2),
        ("\"Pitch\",", "\"Pitch\"", "comma", 6),
        ("\"douse\")]", "\"douse\")", "still open", 9),
        ("heat: high", "name: \"Tar\"", "written twice", 6),
        (FIRES, "// nothing\n", "empty", 1),
        (FIRES, "{ \"a\": (", "never closed", 1),
    ] {
        let other =
            ("content/g/fires/more.ron", r#"{ "ash": (name: "Ash", leaves: "ember"), "pitch": Patch(size: 2) }"#);
        let shown = fault(&[("content/g/fires.ron", &FIRES.replace(from, to)), other]);
        assert_mentions(&shown, &[cause, &format!("content/g/fires.ron:{line}:"), "help"]);
    }
}

#[test]
fn a_byte_order_mark_is_honoured_and_other_encodings_are_named() {
    let wide: Vec<u8> = FIRES.encode_utf16().flat_map(u16::to_le_bytes).collect();
    assert_mentions(&with_fires(&wide).1[0].rendered, &["UTF-16", "fires.ron"]);
    let (marked, faults) = with_fires(&[&[0xff, 0xfe], &wide[..]].concat());
    assert_eq!((&faults[..], ron(&marked, "fires/ember/name").as_str()), (&[][..], "\"Ember\""));
    assert_mentions(&with_fires(b"{\n\"caf\xe9\": 1 }").1[0].rendered, &["Latin-1", "fires.ron:2:5"]);
}

#[test]
fn escaped_characters_are_text() {
    let content = clean(&sources(&[("content/g/fires.ron", r#"{ "a": (name: '\'', notes: ['\n', '\u{e9}']) }"#)]));
    assert_eq!(content.at("fires/a/name").unwrap().as_str(), Some("'"));
    assert_eq!(ron(&content, "fires/a/notes"), r#"["\n", "é"]"#);
}

#[test]
fn a_field_written_twice_hides_no_other_fault() {
    let text = r#"{ "a": (name: "A", name: "B"), "b": (name: "B", size: 11), "c": (name: 3) }"#;
    let found: Vec<_> = faults(&[("content/g/fires.ron", text)]).into_iter().map(|fault| fault.message).collect();
    assert_mentions(&found.join("\n"), &["written twice", "from 0 to 10", "must be text"]);
}

#[test]
fn any_keeps_the_names_of_variants() {
    let notes = "[Heal(3), Burn(ticks: 2), Calm(), (1, 2)]";
    let content = clean(&sources(&[("content/g/fires.ron", &format!(r#"{{ "a": (name: "A", notes: {notes}) }}"#))]));
    assert_eq!(ron(&content, "fires/a/notes"), "[Heal(3), Burn(ticks: 2), Calm(), [1, 2]]");
}

#[test]
fn columns_count_characters() {
    let shown = fault(&[("content/g/fires.ron", r#"{ "火": (name: "é", size: 11) }"#)]);
    assert_mentions(&shown, &["fires.ron:1:26", "from 0 to 10"]);
}

#[test]
fn a_long_file_keeps_its_places() {
    let entries: String = (0..3000).map(|number| format!("\"e{number}\": (name: \"é\", size: 1),\n")).collect();
    let with = |last: &str| format!("{{\n{entries}{last}}}");
    assert_eq!(with_fires(with("").as_bytes()).0.kinds["fires"].entries.len(), 3000);
    for (last, place) in [("\"z\": (name: 1)", ":3002:13"), ("\"z\": (a b)", ":3002:9"), ("\"e0\": ()", ":2:1")] {
        assert_mentions(&fault(&[("content/g/fires.ron", &with(last))]), &[place]);
    }
    let crowded = format!("{{ \"a\": [{}] }}", "1,".repeat(1_000_000));
    assert_mentions(&fault(&[("content/g/fires.ron", &crowded)]), &["limit of 1000000 values"]);
}

#[test]
fn nesting_stops_at_the_limit() {
    let nested = |depth| format!(r#"{{ "a": (name: "", notes: {}1{}) }}"#, "[".repeat(depth), "]".repeat(depth));
    assert_eq!(faults(&[("content/g/fires.ron", &nested(120))]), []);
    assert_mentions(&fault(&[("content/g/fires.ron", &nested(100_000))]), &["128 levels"]);
}

#[test]
fn defaults_cannot_grow_without_end() {
    let schema = r#"{ "loops": Single(Loop), "Loop": Record(a: Loop(default: ()), b: Loop(default: ())) }"#;
    let found = faults(&[("content/g/schema/loops.ron", schema)]);
    assert!(found.iter().any(|fault| fault.message.contains("limit")), "{found:?}");
}

fn token() -> impl Strategy<Value = &'static str> {
    const TOKENS: &str = r##"( ) [ ] { } , : " ' \ / * r# é 0 -1.5 0x Some None Patch Append Remove Derive Replace Extend
        "pitch" "ember" name Fire Kind Optional default of () [] Patch() Remove([]) Derive("spark")"##;
    proptest::sample::select(TOKENS.split_whitespace().chain(["\n", "\r", ""]).collect::<Vec<_>>())
}

proptest! {
    #![proptest_config(seeded(1500))]

    #[test]
    fn random_bytes_never_panic(bytes in proptest::collection::vec(any::<u8>(), 0..60)) {
        prop_assert!(with_fires(&bytes).1.iter().all(|fault| !fault.rendered.is_empty()));
    }

    #[test]
    fn damaged_files_get_located_faults(which in 0..3usize, cuts in proptest::collection::vec((0..2000usize, 0..12usize, token()), 1..4)) {
        let patch = r#"{ "pitch": Patch(effects: Patch({ 1: Patch(amount: 3), 2: Remove }), odds: Patch(ember: 1)) }"#;
        let mut files = [("content/g/schema.ron", SCHEMA), ("content/g/fires.ron", FIRES), ("mods/m/content/fires.ron", patch)];
        let mut text = files[which].1.to_owned();
        for (at, length, new) in cuts {
            let start = text.floor_char_boundary(at % (text.len() + 1));
            text.replace_range(start..text.floor_char_boundary(start + length), new);
        }
        files[which].1 = &text;
        let (content, found) = Content::load(&sources(&files), &[]);
        prop_assert!(found.iter().all(|fault| fault.place.is_some() && fault.help.is_some()), "{found:?}");
        prop_assert!(content.luau_types().starts_with("--!strict") && content.reference().starts_with('#'));
    }
}
