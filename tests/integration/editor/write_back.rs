//! Random edits to every shipped RON file that holds entries.

use std::collections::{BTreeMap, BTreeSet};

use proptest::sample::Index;
use proptest::strategy::{Strategy, ValueTree};
use proptest::test_runner::TestRunner;
use trellis_content::{Address, Asset, Change, Content, Node, Root, Shape, Sources, Value, quote};

use super::rig::repository;

const EDITS_A_FILE: usize = 3;

struct Dice(TestRunner);

impl Dice {
    fn pick<'a, T>(&mut self, choices: &'a [T]) -> &'a T {
        proptest::prelude::any::<Index>().new_tree(&mut self.0).unwrap().current().get(choices)
    }

    /// Another value that the schema allows in place of `node`.
    fn other(&mut self, sources: &Sources, content: &Content, node: &Node, shape: &Shape) -> Option<Value> {
        let word = |dice: &mut Self, words: Vec<&str>| Value::Text(dice.pick(&words).to_string());
        Some(match (shape, &node.value) {
            (Shape::Bool, Value::Bool(truth)) => Value::Bool(!truth),
            (&Shape::Number { whole, min, max }, Value::Number(number)) => {
                let moved = number + self.pick(&[-1000.0, -1.5, 0.125, 1.0, 3e9]);
                Value::Number(if whole { moved.round() } else { moved }.clamp(min, max) + 0.0)
            }
            (Shape::Text | Shape::Any, Value::Text(_)) => {
                word(self, vec!["", "a \"b\" \\ // c", "двa\n火 “x”", "), (x: 1"])
            }
            (Shape::Color, _) => word(self, vec!["#123", "#12345678"]),
            (Shape::Enum(words), _) => word(self, words.iter().map(String::as_str).collect()),
            (Shape::Ref(kind), _) => word(self, content.kinds[kind].ids().collect()),
            (Shape::Art, _) => word(self, sources.asset_names(Asset::Art)),
            _ => return None,
        })
    }
}

/// Every plain value with its shape, by the file of the entry that holds it. A variant's case is not plain.
fn values_by_file(content: &Content) -> BTreeMap<String, Vec<(Address, &Node, &Shape)>> {
    let mut files = BTreeMap::<_, Vec<_>>::new();
    for entry in content.addresses() {
        let (home, mut cases) = (&content.get(&entry).unwrap().place.file, BTreeSet::new());
        content.walk(&entry, &mut |at, node, of| {
            let shape = content.schema.shape(of);
            cases.extend(shape.picked_by().map(|by| at.join(by)));
            if !matches!(node.value, Value::List(_) | Value::Record(_)) && !cases.contains(at) && at.path != ["id"] {
                let file = if node.defaulted { home } else { &node.place.file };
                files.entry(file.to_string()).or_default().push((at.clone(), node, shape));
            }
        });
    }
    files
}

fn assert_writes_back(sources: &Sources, content: &Content, at: &Address, value: Value) {
    let (old, mut edited) = (content.get(at).unwrap(), sources.clone());
    let ron =
        if let Value::Text(text) = &value { quote(text) } else { Node::new(value.clone(), old.place.clone()).to_ron() };
    let [(path, after)] = &content.edit(sources, at, &Change::Set(ron)).unwrap()[..] else {
        panic!("{at}: not one file")
    };
    edited.overlay(path, after.as_bytes());
    let (reloaded, faults) = Content::load(&edited, &[]);
    assert_eq!((reloaded.get(at).map(|node| &node.value), faults), (Some(&value), Vec::new()), "{at}");

    let before = sources.file(path).map_or("", |file| file.text().unwrap());
    let (head, tail) = (before.get(..old.place.start).unwrap_or(before), before.get(old.place.end..).unwrap_or(before));
    let is_replaced = *old.place.file == **path && after.starts_with(head) && after.ends_with(tail);
    let mut rest = after.bytes();
    let is_only_added = before.bytes().all(|byte| rest.any(|other| other == byte));
    assert!(is_replaced || is_only_added, "{at} changed other bytes of {path}");
    let is_like = |(other, node): &(&Address, &Node)| other == &at || reloaded.get(other) == Some(node);
    let mut siblings = Vec::new();
    content.walk(&at.entry(), &mut |other, node, _| siblings.push((other.clone(), node)));
    siblings.retain(|(other, _)| !at.path.starts_with(&other.path));
    assert!(siblings.iter().all(|(other, node)| is_like(&(other, node))), "{at} changed another value");
}

#[test]
fn a_random_edit_reads_back_and_leaves_all_other_bytes() {
    let (root, mut dice, mut done) = (Root::Disk(repository()), Dice(TestRunner::deterministic()), BTreeSet::new());
    let mods = std::fs::read_dir(repository().join("examples/mods")).unwrap().map(|entry| entry.unwrap().path());
    let modded = mods.map(|path| (trellis_content::read_manifest(&path).unwrap().game.unwrap(), vec![path]));
    for (game, mods) in root.game_ids().into_iter().map(|game| (game, Vec::new())).chain(modded) {
        let sources = Sources::load(&root, &root, &game, &mods).unwrap();
        let content = Content::load(&sources, &[]).0;
        for (_, values) in values_by_file(&content).iter().filter(|(file, _)| done.insert(file.to_string())) {
            for _ in 0..EDITS_A_FILE {
                let (at, node, shape) = dice.pick(values);
                let value = dice.other(&sources, &content, node, shape).unwrap_or_else(|| node.value.clone());
                assert_writes_back(&sources, &content, at, value);
            }
        }
    }
    assert!(done.len() > 100, "only {} files were edited", done.len());
}
