//! The located parser accepts all that the `ron` crate does, and reads it as the same value.

use proptest::prelude::*;
use proptest::sample::select;
use ron::Value;

use super::seeded;
use crate::Place;
use crate::syntax::{Expr, Form};
use crate::trees::parse;

const ATOMS: &str = r####"0 -0 +7 1_000 0x1F -0b101 0o17 3u8 -4i64 0xf32 340282366920938463463374607431768211455 1. .5 -.5e1
    1e3 1E+2 2.5f32 7f64 1_0.0_1 1e-7 inf -inf NaN inff32 b'a' b'\n' true false None () Unit r#a.b-c é_1 infinite
    "" "a" "é\"\\\n\t\0" "\u{1F600}\x41" "//" r"a\b" r#"a"b"# r##"#"#"## 'a' '"' '\'' '\u{e9}' b"ab\xff" br#"a"#
    1..5 1..=5 ..2 3.. 0.5..1.5 .."####;
const GAPS: [&str; 8] =
    ["", " ", "\n", "\t\u{b}\u{c}", "\u{85}\u{2028}\u{200e}", "// a \"note\n", "/**/", "/* /* ( */ */"];
const STARTS: [&str; 4] = ["", "#![enable(implicit_some)]", "# ! [ enable ( unwrap_newtypes , ) ]", "#![type = \"A\"]"];

fn value() -> impl Strategy<Value = String> {
    let atom = select(ATOMS.split_whitespace().collect::<Vec<_>>()).prop_map(str::to_owned);
    atom.prop_recursive(4, 24, 4, |inner| {
        let items = proptest::collection::vec(inner, 0..4);
        (0..7, items, select(&GAPS[..]), any::<bool>()).prop_map(|(shape, items, gap, trails)| {
            let join = |key: &dyn Fn(usize) -> String| {
                let items: Vec<_> =
                    items.iter().enumerate().map(|(n, item)| format!("{gap}{}{item}", key(n))).collect();
                items.join(",") + if trails && !items.is_empty() { "," } else { "" } + gap
            };
            let (plain, field) = (|_| String::new(), |n: usize| format!("{}{gap}:{gap}", ["a", "r#b.c", "_é"][n]));
            match shape {
                0 => format!("[{}]", join(&plain)),
                1 => format!("({})", join(&plain)),
                2 => format!("Name{gap}({})", join(&plain)),
                3 => format!("({})", join(&field)),
                4 => format!("Name({})", join(&field)),
                5 => format!("{{{}}}", join(&|n| format!("{}:", ["\"k\"", "2", "true"][n]))),
                _ => format!("Some({})", join(&plain)),
            }
        })
    })
}

fn key_text(key: &Value) -> String {
    match key {
        Value::String(text) => text.clone(),
        other => ron::to_string(other).unwrap(),
    }
}

/// The crate's `Value` has no names, so a bare name is its unit.
fn agrees(ours: &Expr, theirs: &Value) -> bool {
    let all = |ours: &[Expr], theirs: &[Value]| {
        ours.len() == theirs.len() && ours.iter().zip(theirs).all(|(ours, theirs)| agrees(ours, theirs))
    };
    match (&ours.form, theirs) {
        (Form::Bool(ours), Value::Bool(theirs)) => ours == theirs,
        (Form::Number(ours), Value::Number(theirs)) => {
            *ours == theirs.into_f64() || (ours.is_nan() && theirs.into_f64().is_nan())
        }
        (Form::Text(ours), Value::String(theirs)) => ours == theirs,
        (Form::Text(ours), Value::Char(theirs)) => *ours == theirs.to_string(),
        (Form::Name(_), Value::Unit) | (Form::Option(None), Value::Option(None)) => true,
        (Form::Option(Some(ours)), Value::Option(Some(theirs))) => agrees(ours, theirs),
        (Form::List(ours) | Form::Tuple(_, ours), Value::Seq(theirs)) => all(ours, theirs),
        (Form::List(ours), Value::Bytes(theirs)) => all(ours, &Vec::from_iter(theirs.iter().map(|&n| n.into()))),
        (Form::Record(_, ours), Value::Unit) => ours.is_empty(),
        (Form::Record(_, ours), Value::Seq(theirs)) => ours.is_empty() && theirs.is_empty(),
        (Form::Record(_, entries) | Form::Map(entries), Value::Map(theirs)) => {
            let has = |(key, value)| ours.field(&key_text(key)).is_some_and(|ours| agrees(ours, value));
            entries.len() == theirs.len() && theirs.iter().all(has)
        }
        _ => false,
    }
}

fn compare(text: &str) -> Result<(), TestCaseError> {
    let Ok(theirs) = ron::from_str::<Value>(text) else { return Ok(()) };
    let ours = parse(text, &Place::file_start(&"a.ron".into(), ""));
    prop_assert!(ours.as_ref().is_ok_and(|ours| agrees(ours, &theirs)), "{text}\n{theirs:?}\n{ours:?}");
    Ok(())
}

#[test]
fn every_atom_is_ron() {
    for atom in ATOMS.split_whitespace() {
        assert!(ron::from_str::<Value>(atom).is_ok(), "{atom}");
        compare(atom).unwrap();
    }
}

proptest! {
    #![proptest_config(seeded(3000))]

    #[test]
    fn what_ron_accepts_reads_the_same(start in select(&STARTS[..]), gap in select(&GAPS[..]), value in value()) {
        compare(&format!("{gap}{start}{gap}{value}{gap}"))?;
    }
}
