//! Writing changes back.

use super::*;
use crate::{Address, Change};

fn address(path: &str) -> Address {
    let mut steps = path.split('/');
    let kind = steps.next().unwrap();
    let entry = Address::new(kind, if kind == "tuning" { "" } else { steps.next().unwrap() });
    steps.fold(entry, |at, step| at.join(step))
}

fn edited(before: &Sources, path: &str, change: &Change) -> Sources {
    let mut after = before.clone();
    for (file, text) in clean(before).edit(before, &address(path), change).unwrap() {
        assert!(after.overlay(&file, text.as_bytes()));
    }
    after
}

fn set(ron: &str) -> Change {
    Change::Set(ron.into())
}

/// Each change to `FIRES`, with the bytes that it replaces and their replacement.
fn cases() -> Vec<(&'static str, Change, &'static str, &'static str)> {
    let douse = || Change::Append(r#"(op: "douse")"#.into());
    vec![
        ("fires/ember/size", set("2"), "0.5", "2.0"),
        ("fires/pitch/heat", set("\"low\""), "high", "low"),
        ("fires/pitch/leaves", set("\"spark\""), "Some(\"ember\")", "Some(\"spark\")"),
        ("fires/ember/heat", set("\"high\""), "0.5)", "0.5, heat: \"high\")"),
        ("fires/pitch/size", set("3"), "\")]\n", "\")],\n        size: 3,\n"),
        ("fires/ember/glow/tint", set("\"#fff\""), "0.5)", "0.5, glow: (radius: 2, tint: \"#fff\"))"),
        ("fires/ember/effects", douse(), "0.5)", "0.5, effects: [(op: \"douse\")])"),
        ("fires/pitch/effects", douse(), "\")]", "\"), (op: \"douse\")]"),
        ("fires/pitch/odds/spark", set("1"), ": 3 }", ": 3, \"spark\": 1 }"),
        ("fires/spark/effects", douse(), "\"Spark\"", "\"Spark\", effects: Append([(op: \"douse\")])"),
        ("fires/spark/glow/radius", set("5"), "\"Spark\"", "\"Spark\", glow: Patch(radius: 5)"),
        ("fires/pitch/effects/1", Change::Remove, "(op: \"add\", amount: 2), ", ""),
        ("fires/pitch/effects/2", Change::Remove, ", (op: \"douse\")", ""),
        ("fires/pitch/heat", Change::Remove, "        heat: high,\n", ""),
        ("fires/spark", Change::Remove, "    \"spark\": Derive(\"pitch\", (name: \"Spark\")),\n", ""),
        ("fires/ash", set("(name: \"Ash\")"), "\")),\n}", "\")),\n    \"ash\": (name: \"Ash\"),\n}"),
        (
            "fires/ember",
            Change::Duplicate("coal".into()),
            "stays\n",
            "stays\n    \"coal\": (name: \"Ember\", size: 0.5),\n",
        ),
        ("fires/ember", Change::Rename("coal".into()), "\"ember\"", "\"coal\""),
        ("fires/pitch", Change::Rename("tar".into()), "\"pitch\"", "\"tar\""),
    ]
}

#[test]
fn an_edit_changes_only_its_own_bytes() {
    let saved_as: [fn(&str) -> String; 2] = [str::to_owned, |text| format!("\u{feff}{}", text.replace('\n', "\r\n"))];
    for (path, change, from, to) in cases() {
        for saved in saved_as {
            let after = edited(&sources(&[("content/g/fires.ron", &saved(FIRES))]), path, &change);
            let bytes = &after.file("content/g/fires.ron").unwrap().bytes;
            assert_eq!(str::from_utf8(bytes).unwrap(), saved(&FIRES.replace(from, to)), "{path} {change:?}");
            clean(&after);
        }
    }
}

#[test]
fn edits_saved_as_a_mod_give_the_same_content() {
    let base = sources(&[]);
    let more =
        [("tuning/spread", set("4")), ("texts/hello", set("\"Hi\"")), ("fires/pitch/odds/ember", Change::Remove)];
    for (path, change) in cases().into_iter().map(|(path, change, ..)| (path, change)).chain(more) {
        let wanted = clean(&edited(&base, path, &change));
        let files = wanted.as_patches(&clean(&base), &base);
        let files: Vec<_> = files.into_iter().map(|(path, text)| (format!("mods/m/{path}"), text)).collect();
        let got = clean(&sources(&files.iter().map(|(path, text)| (&**path, &**text)).collect::<Vec<_>>()));
        assert!(!files.is_empty() && got.addresses().count() == wanted.addresses().count(), "{files:?}");
        wanted.addresses().for_each(|at| assert_eq!(got.get(&at), wanted.get(&at), "{files:?}"));
    }
}

#[test]
fn an_edit_goes_to_whoever_last_set_the_value() {
    let patch = r#"{ "pitch": Patch(size: 2, effects: Append([(op: "add", amount: 7)])) }"#;
    let before = sources(&[("mods/m/content/fires.ron", patch)]);
    for (path, file) in [("size", "mods/m/"), ("effects/3/amount", "mods/m/"), ("odds/ember", "content/g/")] {
        let path = format!("fires/pitch/{path}");
        let files = clean(&before).edit(&before, &address(&path), &set("9")).unwrap();
        assert!(files.len() == 1 && files[0].0.starts_with(file), "{files:?}");
        assert_eq!(ron(&clean(&edited(&before, &path, &set("9"))), &path), "9");
    }
}

#[test]
fn text_that_is_not_one_value_is_refused() {
    let before = sources(&[]);
    for ron in ["1, heat: high", "", "0,5"] {
        assert!(clean(&before).edit(&before, &address("fires/ember/size"), &set(ron)).is_err(), "{ron}");
    }
}
