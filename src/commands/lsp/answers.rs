//! Completion, hover, definitions, references and renaming, for one place in one document.

use std::collections::BTreeMap;
use std::sync::Arc;

use lsp_types::CompletionItemKind;
use serde_json::{Value, json};
use trellis_content::{
    Address, Asset, Change, Content, Cursor, Diagnostic, Expected, Field, Place, SOUND_KINDS, Shape, Sources, quote,
};

use super::positions::{location_or_copy, range_of, uri_of};

pub struct Asked<'a> {
    /// The last version that had no error.
    pub sources: Arc<Sources>,
    pub content: Arc<Content>,
    /// Reads the files as they are now.
    pub reread: Box<dyn Fn() -> Option<Sources> + 'a>,
    /// The document's key in its package, its text, and the byte that is asked about.
    pub key: String,
    pub text: String,
    pub offset: usize,
}

fn origin(place: &Place) -> String {
    format!("`{}`, at {}:{}", place.package, place.file, place.line)
}

fn short(ron: &str) -> String {
    if ron.len() > 200 { format!("{ron:.200}…") } else { ron.to_owned() }
}

impl Asked<'_> {
    fn cursor(&self) -> Option<Cursor<'_>> {
        self.content.cursor(&self.key, &self.text, self.offset)
    }

    fn about(&self, field: &Field) -> String {
        let default = self.content.schema.default_ron(&field.of).map(|ron| format!(" The default is `{ron}`."));
        format!("{}\n\nHolds {}.{}", field.doc, field.of.shape.describe(), default.unwrap_or_default())
            .trim()
            .to_owned()
    }

    pub fn completions(&self) -> Value {
        let Some(cursor) = self.cursor() else { return Value::Null };
        let (content, range) = (&*self.content, range_of(&self.text, cursor.span.clone()));
        let is_quoted = self.text[cursor.span.clone()].starts_with('"');
        let item = |label: &str, text: String, kind, about: String| {
            let filter = if is_quoted { quote(label) } else { label.to_owned() };
            let documentation = json!({ "kind": "markdown", "value": about });
            json!({ "label": label, "kind": kind, "filterText": filter, "documentation": documentation, "textEdit": { "range": range, "newText": text } })
        };
        let name = |name: &str| item(name, quote(name), CompletionItemKind::ENUM_MEMBER, String::new());
        let bare = |word: &str| item(word, word.to_owned(), CompletionItemKind::KEYWORD, String::new());
        match &cursor.expected {
            Expected::Field(fields) => {
                let colon = if self.text[cursor.span.end..].trim_start().starts_with(':') { "" } else { ": " };
                let field = |field: &Field| {
                    item(&field.name, format!("{}{colon}", field.name), CompletionItemKind::FIELD, self.about(field))
                };
                fields.iter().filter(|(_, is_written)| !is_written).map(|(own, _)| field(own)).collect()
            }
            Expected::Id(kind) => content.kinds.get(*kind).iter().flat_map(|kind| kind.ids()).map(name).collect(),
            Expected::Value(of) => match content.schema.shape(of) {
                Shape::Bool => ["true", "false"].map(bare).into(),
                Shape::List { .. } => ["Append", "Remove", "Patch"].map(bare).into(),
                Shape::Record(_) | Shape::Variants { .. } if cursor.at.path.is_empty() => {
                    ["Patch", "Derive", "Replace", "Remove"].map(bare).into()
                }
                Shape::Record(_) | Shape::Variants { .. } | Shape::Map { .. } => [bare("Patch")].into(),
                shape => content.choices(&self.sources, shape).into_iter().map(name).collect(),
            },
        }
    }

    /// The entry that the word names.
    fn named(&self, cursor: &Cursor) -> Option<Address> {
        let kinds = match &cursor.expected {
            Expected::Id(kind) => vec![*kind],
            Expected::Value(of) => match self.content.schema.shape(of) {
                Shape::Ref(kind) => vec![&**kind],
                Shape::Sound => SOUND_KINDS.into(),
                _ => Vec::new(),
            },
            Expected::Field(_) => Vec::new(),
        };
        kinds.into_iter().map(|kind| Address::new(kind, &cursor.word)).find(|at| self.content.get(at).is_some())
    }

    pub fn hover(&self) -> Value {
        let Some(cursor) = self.cursor() else { return Value::Null };
        let at = self.named(&cursor).unwrap_or(cursor.at.clone());
        let mut parts = vec![format!("**{at}**")];
        parts.extend(cursor.field.map(|field| self.about(field)));
        if let Some(entry) = self.content.get(&at).filter(|_| at.path.is_empty()) {
            let texts = ["name", "description"].into_iter().filter_map(|field| entry.get(field)?.as_str());
            parts.extend(texts.map(str::to_owned));
            let writers = self.content.mentions(&self.sources, &at).0;
            parts.push(String::from_iter(writers.iter().map(|place| format!("- written by {}\n", origin(place)))));
        } else if let Some(node) = self.content.get(&at) {
            let now = format!(
                "- `{}`, {} {}",
                short(&node.to_ron()),
                if node.defaulted { "by default in" } else { "set by" },
                origin(&node.place)
            );
            let earlier =
                node.replaced.iter().rev().map(|(place, ron)| format!("\n- was `{}` in {}", short(ron), origin(place)));
            parts.push(now + &String::from_iter(earlier));
        }
        let contents = json!({ "kind": "markdown", "value": parts.join("\n\n") });
        if parts.len() > 1 {
            json!({ "contents": contents, "range": range_of(&self.text, cursor.span) })
        } else {
            Value::Null
        }
    }

    pub fn definitions(&self) -> Value {
        let Some(cursor) = self.cursor() else { return Value::Null };
        let file = |kind| self.sources.asset(kind, &cursor.word).map(|file| Place::file_start(&file.path, ""));
        let place = match (self.named(&cursor), &cursor.expected) {
            (Some(entry), _) => self.content.mentions(&self.sources, &entry).0.into_iter().next(),
            (_, Expected::Value(of)) if matches!(self.content.schema.shape(of), Shape::Art) => file(Asset::Art),
            (_, Expected::Value(of)) if matches!(self.content.schema.shape(of), Shape::Sound) => file(Asset::Audio),
            _ => cursor.field.map(|field| field.of.place.clone()),
        };
        place.and_then(|place| location_or_copy(&self.sources, &place)).into_iter().collect()
    }

    pub fn references(&self, wants_definitions: bool) -> Value {
        let Some(entry) = self.cursor().and_then(|cursor| self.named(&cursor)) else { return Value::Null };
        let (definitions, uses) = self.content.mentions(&self.sources, &entry);
        let places = definitions
            .into_iter()
            .filter(|_| wants_definitions)
            .chain(uses)
            .chain(self.sources.scripts_naming(&entry.id));
        places.filter_map(|place| location_or_copy(&self.sources, &place)).collect()
    }

    /// What a rename here would replace: the whole id, dots and all.
    pub fn renamed(&self) -> Value {
        let cursor = self.cursor().filter(|cursor| self.named(cursor).is_some());
        cursor.map_or(
            Value::Null,
            |cursor| json!({ "range": range_of(&self.text, cursor.span), "placeholder": cursor.word }),
        )
    }

    /// Renames an entry and each reference to it in content. Scripts are left alone, as a string there may mean anything.
    pub fn rename(&self, id: &str) -> Result<Value, String> {
        let entry = self.cursor().and_then(|cursor| self.named(&cursor)).ok_or("Only an entry's id can be renamed.")?;
        let mut sources = (self.reread)().ok_or("The game's files cannot be read.")?;
        let (content, faults) = Content::load(&sources, &[]);
        if let Some(fault) = faults.iter().find(|fault| Diagnostic::is_error(fault)) {
            return Err(format!("Mend this first, or references could be missed: {}", fault.message));
        }
        let texts = content
            .edit(&sources, &entry, &Change::Rename(id.trim_matches('"').to_owned()))
            .map_err(|fault| fault.message)?;
        let (before, mut changes) =
            (BTreeMap::from_iter(texts.iter().map(|(path, _)| (path, sources.file(path).cloned()))), Vec::new());
        for (path, text) in &texts {
            sources.overlay(path, text.as_bytes());
            let uri = sources.file(path).and_then(|file| uri_of(file.disk.as_ref()?));
            let uri = uri.ok_or_else(|| format!("{path} uses this id, and is built in or zipped."))?;
            let old = before[path].as_ref().map(|file| file.text().unwrap_or_default());
            changes.extend(old.is_none().then(|| json!({ "kind": "create", "uri": uri })));
            let edit = json!({ "range": range_of(old.unwrap_or_default(), 0..usize::MAX), "newText": text.trim_start_matches('\u{feff}') });
            changes.push(json!({ "textDocument": { "uri": uri, "version": null }, "edits": [edit] }));
        }
        Ok(json!({ "documentChanges": changes }))
    }
}
