//! The words that a player reads: finding them in content, checking them, and putting a language's in their place.
//!
//! A value is words if its type is `Text(words: true)`. A language is every entry of the kind `languages` that has its
//! tag, and each of those gives words by path. What it leaves out stays as it was written, in English.

use std::collections::{BTreeMap, BTreeSet};

use crate::content::Content;
use crate::diagnostic::Diagnostic;
use crate::node::{Node, Value};
use crate::schema::{Schema, Shape, Type};
use crate::sources::Sources;

/// The language that content is written in.
pub const ENGLISH: &str = "en";
/// A language that is made from the English, with every word longer and accented. It shows up what will not fit a
/// translation, and what cannot be translated.
pub const PSEUDO: &str = "pseudo";

const LANGUAGES: &str = "languages";
const TEXTS: &str = "texts";

/// The name in each `{name}` and `{name|one|many}`.
fn placeholders(text: &str) -> BTreeSet<&str> {
    let names = text.split('{').skip(1).filter_map(|rest| rest.split_once('}')?.0.split('|').next());
    names.filter(|name| !name.is_empty() && name.chars().all(|c| c.is_ascii_alphanumeric() || c == '_')).collect()
}

/// A text in the pseudo-language: each vowel gains an accented twin, except in the name of a placeholder.
pub fn pseudo(text: &str) -> String {
    let mut is_in_name = false;
    let mut lengthen = |c: char| {
        is_in_name = c == '{' || (is_in_name && c != '|' && c != '}');
        let twin = "aeiouAEIOU".find(c).and_then(|at| "äëïöüÄËÏÖÜ".chars().nth(at));
        [Some(c), twin.filter(|_| !is_in_name)]
    };
    text.chars().flat_map(&mut lengthen).flatten().collect()
}

fn visit<'a>(schema: &Schema, of: &Type, node: &'a Node, path: &mut String, found: &mut Vec<(String, &'a Node)>) {
    if schema.is_words(of) {
        return found.push((path.clone(), node));
    } else if matches!(schema.shape(of), Shape::Any) {
        return;
    }
    let items = node.items().iter().zip(1..).map(|(item, number)| (format!("{number}"), item));
    let fields = node.fields().iter().filter(|(_, field)| !matches!(field.value, Value::Bool(_) | Value::Number(_)));
    for (key, child) in items.chain(fields.map(|(name, field)| (name.clone(), field))) {
        let length = path.len();
        path.extend(["/", &key]);
        schema.child_type(of, node, &key).into_iter().for_each(|of| visit(schema, of, child, path, found));
        path.truncate(length);
    }
}

/// Every piece of words, with its path, in written order.
pub fn all_words(content: &Content) -> Vec<(String, &Node)> {
    let mut found = Vec::new();
    for (name, declared) in content.schema.kinds.iter().filter(|(_, kind)| content.schema.holds_words(&kind.of)) {
        for (id, node) in content.kinds.get(name).into_iter().flat_map(|kind| &kind.entries) {
            let mut path = if declared.single { name.clone() } else { format!("{name}/{id}") };
            visit(&content.schema, &declared.of, node, &mut path, &mut found);
        }
    }
    found
}

/// Each translated line, as its language's tag, its path and its words.
fn lines(content: &Content) -> impl Iterator<Item = (&str, &str, &Node)> {
    let entries = content.kinds.get(LANGUAGES).into_iter().flat_map(|kind| &kind.entries);
    entries
        .filter_map(|(_, entry)| Some((entry.get("tag")?.as_str()?, entry.get("words")?)))
        .flat_map(|(tag, words)| words.fields().iter().map(move |(path, node)| (tag, path.as_str(), node)))
}

/// The content in a language, with the paths that the language has. For any other path, English stands.
pub fn translate(content: &Content, language: &str) -> (Content, BTreeSet<String>) {
    let own: BTreeMap<_, _> =
        lines(content).filter(|line| line.0 == language).map(|(_, path, node)| (path, node)).collect();
    let (mut translated, mut paths) = (content.clone(), BTreeSet::new());
    for (path, english) in all_words(content) {
        let made = || Some(pseudo(english.as_str()?)).filter(|_| language == PSEUDO);
        let words = own.get(path.as_str()).and_then(|line| line.as_str().map(str::to_owned)).or_else(made);
        if let (Some(words), Some(node)) = (words, translated.at_mut(&path)) {
            node.value = Value::Text(words);
            paths.insert(path);
        }
    }
    (translated, paths)
}

/// A placeholder that the original lacks has no value, unless the mod's own scripts give it one.
fn check_placeholders(sources: &Sources, original: &str, line: &Node, faults: &mut Vec<Diagnostic>) {
    let known = placeholders(original);
    let has_scripts = sources.package(&line.place.package).is_none_or(|own| own.under("scripts/").next().is_some());
    for name in placeholders(line.as_str().unwrap_or_default()).difference(&known) {
        let message = format!("the original of this text has no placeholder `{{{name}}}`");
        let fault = if has_scripts { Diagnostic::warning(message) } else { Diagnostic::error(message) };
        faults.push(fault.at(line.place.clone()).suggest(name, known.iter().copied()));
    }
}

/// The ids that a script gives `@lib/text` as plain strings, each with its line.
fn ids_asked_for(source: &str) -> impl Iterator<Item = (u32, &str)> {
    let lines = (1..).zip(source.lines()).filter(|(_, line)| !line.trim_start().starts_with("--"));
    lines.flat_map(|(number, line)| {
        let is_own_name =
            |(at, _): &(usize, &str)| !line[..*at].ends_with(|c: char| c.is_alphanumeric() || "._:".contains(c));
        let calls = line.match_indices("text(\"").filter(is_own_name).map(|(at, call)| &line[at + call.len()..]);
        let whole = calls.filter_map(|rest| rest.split_once('"')).filter(|(_, after)| after.starts_with([')', ',']));
        whole.map(move |(id, _)| (number, id))
    })
}

fn check_scripts(sources: &Sources, content: &Content, faults: &mut Vec<Diagnostic>) {
    let Some(texts) = content.kinds.get(TEXTS) else { return };
    for (_, file) in sources.packages.iter().flat_map(|package| package.under("scripts/")) {
        let source = file.utf8().filter(|source| source.contains("local text = require(\"@lib/text\")"));
        for (line, id) in ids_asked_for(source.unwrap_or_default()).filter(|(_, id)| texts.get(id).is_none()) {
            let fault = Diagnostic::warning(format!("there is no text `{id}`")).suggest(id, texts.ids());
            faults.extend(sources.place(&file.path, line).map(|place| fault.at(place)));
        }
    }
}

/// Finds unknown keys and placeholders: in languages, in the texts that mods replace, and in what scripts ask for.
pub fn check_words(sources: &Sources, content: &Content) -> Vec<Diagnostic> {
    let (mut faults, words) = (Vec::new(), all_words(content));
    let is_mod = |package: &str| sources.mods().iter().any(|own| own.manifest.id == package);
    for (path, node) in words.iter().filter(|(_, node)| is_mod(&node.place.package)) {
        let has_no_use = |own: &crate::sources::Package| {
            own.files.keys().all(|key| !key.starts_with("scripts/")) && content.cosmetic_mods.contains(&own.manifest.id)
        };
        match (node.replaced.first(), path.strip_prefix("texts/")) {
            (Some((_, original)), _) => check_placeholders(sources, original, node, &mut faults),
            (None, Some(id)) if sources.package(&node.place.package).is_some_and(has_no_use) => {
                let others =
                    words.iter().filter_map(|(path, _)| path.strip_prefix("texts/")).filter(|other| *other != id);
                let fault = Diagnostic::warning(format!("the game has no text `{id}` to replace"));
                faults.push(fault.at(node.place.clone()).suggest(id, others));
            }
            _ => {}
        }
    }
    let by_path: BTreeMap<_, _> = words.iter().map(|(path, node)| (path.as_str(), node)).collect();
    for (_, path, line) in lines(content).take(100_000) {
        match by_path.get(path).and_then(|english| english.as_str()) {
            Some(english) => check_placeholders(sources, english, line, &mut faults),
            None if faults.len() < 100 => {
                let fault = Diagnostic::warning(format!("there are no words at `{path}` to translate"));
                faults.push(fault.at(line.place.clone()).suggest(path, by_path.keys().copied()));
            }
            None => {}
        }
    }
    check_scripts(sources, content, &mut faults);
    faults.into_iter().map(|fault| fault.shown_in(sources)).collect()
}
