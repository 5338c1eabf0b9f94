//! Turns a change to loaded content into new text for the files that it was written in.

mod diff;
mod rewrite;
mod splice;

use std::collections::BTreeMap;
use std::sync::Arc;

use self::rewrite::{Typed, Verb, parse_value};
use self::splice::Splice;
use crate::content::kind_of;
use crate::files::BOM;
use crate::syntax::{self, Expr, Form};
use crate::trees;
use crate::verbs::derivation;
use crate::verbs::{is_relative, is_removal, replacement};
use crate::{Address, Content, Diagnostic, Package, Place, SourceFile, Sources, quote};

/// The kind that holds the ids which have changed.
pub const RENAMES: &str = "renames";

/// One thing to do to an entry, or to a value in one. RON is given as text.
#[derive(Clone, Debug, PartialEq)]
pub enum Change {
    /// Sets a value, or adds a field, a map key or a whole entry.
    Set(String),
    /// Adds an item to a list.
    Append(String),
    /// Takes out a field, a map key, a list item or a whole entry.
    Remove,
    /// Copies an entry under a new id.
    Duplicate(String),
    /// Gives an entry a new id, and every reference to it too.
    Rename(String),
}

/// One file's say in an entry.
struct Step<'a> {
    file: &'a SourceFile,
    tree: Arc<Expr>,
    /// Which of the file's entries; none for a `Single` kind.
    index: Option<usize>,
}

impl Step<'_> {
    fn expr(&self) -> &Expr {
        self.index.and_then(|index| self.tree.children().nth(index)).unwrap_or(&self.tree)
    }

    fn text(&self) -> &str {
        self.file.utf8().unwrap_or_default()
    }
}

/// A kind's files in load order.
fn files_of<'a>(sources: &'a Sources, kind: &'a str) -> impl Iterator<Item = (usize, &'a SourceFile, Arc<Expr>)> {
    sources.packages.iter().enumerate().flat_map(move |(order, package)| {
        let files = package.under("content/").filter(move |(path, _)| kind_of(path) == Some(kind));
        files.filter_map(move |(_, file)| Some((order, file, trees::parse_file(file, &package.manifest.id).ok()?)))
    })
}

/// Everything written about an entry, in the order that it is applied.
fn steps_of<'a>(sources: &'a Sources, kind: &'a str, id: &str) -> Vec<Step<'a>> {
    let step = |(order, file, tree): (usize, _, Arc<Expr>)| {
        let index = tree.entries().and_then(|entries| entries.iter().position(|entry| entry.key == id));
        (index.is_some() || id.is_empty()).then_some((order, Step { file, tree, index }))
    };
    let mut steps: Vec<_> = files_of(sources, kind).filter_map(step).collect();
    steps.sort_by_key(|(order, step)| (*order, is_relative(step.expr()) || is_removal(step.expr())));
    steps.into_iter().map(|(_, step)| step).collect()
}

impl Content {
    /// The new text of each file that `change` alters, by shown path. Only the bytes of what changed differ.
    /// `self` must have been loaded from `sources`. The result is not checked: load it to see if it is valid.
    pub fn edit(
        &self,
        sources: &Sources,
        at: &Address,
        change: &Change,
    ) -> Result<Vec<(String, String)>, Box<Diagnostic>> {
        let mut edit = Edit { content: self, sources, at, splices: BTreeMap::new() };
        let steps = steps_of(sources, &at.kind, &at.id);
        let is_entry = at.path.is_empty() && !at.id.is_empty();
        match change {
            Change::Set(ron) if is_entry && self.entry(&at.kind, &at.id).is_none() => {
                edit.add(&at.id, &parse_value(ron)?)
            }
            Change::Set(ron) => edit.value(&steps, Verb::Set(&parse_value(ron)?))?,
            Change::Append(ron) => edit.value(&steps, Verb::Append(&parse_value(ron)?))?,
            Change::Remove if is_entry => edit.delete(&steps),
            Change::Remove => edit.value(&steps, Verb::Remove)?,
            Change::Duplicate(id) => edit.duplicate(&steps, id)?,
            Change::Rename(id) => edit.rename(id)?,
        }
        let finish = |(path, splices): (String, _)| {
            let file = sources.file(&path);
            let bom = if file.is_some_and(|file| file.bytes.starts_with(BOM.as_bytes())) { BOM } else { "" };
            (path, format!("{bom}{}", splice::apply(file.and_then(SourceFile::utf8).unwrap_or(""), splices)))
        };
        Ok(edit.splices.into_iter().map(finish).collect())
    }

    /// Where an entry's id is written: by those who define or change it, in that order, and by those who refer to it.
    /// `self` must have been loaded from `sources`.
    pub fn mentions(&self, sources: &Sources, Address { kind, id, .. }: &Address) -> (Vec<Place>, Vec<Place>) {
        let (mut definitions, mut uses) = (Vec::new(), Vec::new());
        for step in steps_of(sources, kind, id) {
            let Some(entry) = step.index.and_then(|index| step.tree.entries()?.get(index)) else { continue };
            definitions
                .extend([&entry.key_place].into_iter().chain(entry.value.field("id").map(|id| &id.place)).cloned());
        }
        for (_, _, tree) in files_of(sources, kind) {
            let bases = tree.children().filter_map(|entry| derivation(replacement(entry))).map(|(base, _)| base);
            uses.extend(bases.filter(|base| base.word() == Some(id)).map(|base| base.place.clone()));
        }
        for link in self.links().into_iter().filter(|link| link.kind == *kind && link.id == *id) {
            let tree =
                sources.file(&link.place.file).and_then(|file| trees::parse_file(file, &link.place.package).ok());
            uses.extend(
                tree.and_then(|tree| word_place(&tree, &link.place, link.is_key)).filter(|place| !uses.contains(place)),
            );
        }
        (definitions, uses)
    }

    /// The value at an address as RON on one line, less the fields that have their defaults.
    pub fn written(&self, at: &Address) -> Option<String> {
        let value = at.path.iter().try_fold(self.typed(&at.kind, &at.id)?, |typed, key| typed.child(key))?;
        Some(value.written().to_ron())
    }

    fn typed<'a>(&'a self, kind: &str, id: &str) -> Option<Typed<'a>> {
        Some(Typed { schema: &self.schema, node: self.entry(kind, id)?, of: &self.schema.kinds.get(kind)?.of })
    }
}

struct Edit<'a> {
    content: &'a Content,
    sources: &'a Sources,
    at: &'a Address,
    splices: BTreeMap<String, Vec<Splice>>,
}

impl<'a> Edit<'a> {
    fn splice(&mut self, file: &str, splices: impl IntoIterator<Item = Splice>) {
        self.splices.entry(file.into()).or_default().extend(splices);
    }

    fn missing(&self) -> Box<Diagnostic> {
        Diagnostic::error(format!("there is no `{}` to change", self.at)).into()
    }

    fn entry(&self) -> Result<Typed<'a>, Box<Diagnostic>> {
        self.content.typed(&self.at.kind, &self.at.id).ok_or_else(|| self.missing())
    }

    fn new_file(&mut self, text: &str) {
        let path = format!("content/{}/{}.ron", self.sources.game().id, self.at.kind);
        self.splice(&path, [(0..0, format!("{text}\n"))]);
    }

    /// Writes where the value was last set, since anything earlier would be overridden.
    fn value(&mut self, steps: &[Step], verb: Verb) -> Result<(), Box<Diagnostic>> {
        let path: Vec<&str> = self.at.path.iter().map(String::as_str).collect();
        let now = self.entry()?;
        let Some(step) = steps.iter().rfind(|step| rewrite::touches(step.expr(), &path)).or(steps.first()) else {
            self.new_file(&splice::pretty(&rewrite::as_patch(&path, verb)));
            return Ok(());
        };
        let splices = rewrite::rewrite(step.text(), step.expr(), now, &path, verb).ok_or_else(|| self.missing())?;
        self.splice(&step.file.path, splices);
        Ok(())
    }

    /// Adds an entry to the last of the game's own files, or of the mod that declares the kind.
    fn add(&mut self, id: &str, value: &Expr) {
        let pair = format!("{}: {}", quote(id), splice::pretty(value));
        let files = files_of(self.sources, &self.at.kind).filter(|(order, ..)| *order > 0);
        match files.min_by_key(|(order, file, _)| (*order, std::cmp::Reverse(file.path.clone()))) {
            Some((_, file, tree)) if matches!(tree.form, Form::Map(_)) => {
                self.splice(&file.path, splice::insert(file.utf8().unwrap_or(""), &tree, None, &pair));
            }
            Some((_, file, tree)) => {
                let mut entries = tree.entries().unwrap_or_default().to_vec();
                entries.push(syntax::Entry::new(id, value.clone()));
                let whole = rewrite::bare(Form::Map(entries));
                self.splice(&file.path, [splice::replace(file.utf8().unwrap_or(""), &tree, &whole)]);
            }
            None => self.new_file(&format!("{{\n    {},\n}}", pair.replace('\n', "\n    "))),
        }
    }

    fn delete(&mut self, steps: &[Step]) {
        for step in steps {
            self.splice(&step.file.path, step.index.map(|index| splice::remove(step.text(), &step.tree, index)));
        }
    }

    fn check_free(&self, id: &str) -> Result<(), Box<Diagnostic>> {
        if id.is_empty() || self.content.entry(&self.at.kind, id).is_some() {
            return Err(Diagnostic::error(format!("the id `{id}` is empty or taken")).help("choose another").into());
        }
        Ok(())
    }

    fn duplicate(&mut self, steps: &[Step], id: &str) -> Result<(), Box<Diagnostic>> {
        self.check_free(id)?;
        let now = self.entry()?;
        match steps {
            [only] if matches!(only.tree.form, Form::Map(_)) && only.expr().field("id").is_none() => {
                // The copy is put in afterwards, so that its lines are not indented a second time.
                let pair = format!("{}: {}", quote(id), &only.text()[splice::span(only.expr())]);
                let splices = splice::insert(only.text(), &only.tree, only.index, "\0");
                self.splice(&only.file.path, splices.into_iter().map(|(span, new)| (span, new.replace('\0', &pair))));
            }
            _ => self.add(id, &now.written()),
        }
        Ok(())
    }

    /// Adds the rename to its package's `renames`, so that saves and live runs follow it.
    fn note_rename(&mut self, package: &str, id: &str) {
        let Address { kind, id: old, .. } = self.at;
        let folder = self.sources.package(package).and_then(Package::content_folder);
        let Some((folder, _)) = folder.filter(|_| self.content.kinds.contains_key(RENAMES)) else { return };
        let (path, key) = (format!("{folder}{RENAMES}.ron"), format!("{kind}.{old}"));
        let value = format!("(kind: {}, from: {}, to: {})", quote(kind), quote(old), quote(id));
        let found = files_of(self.sources, RENAMES).find(|(_, file, _)| *file.path == *path);
        let splices = match found.as_ref().map(|(_, file, tree)| (file, tree, tree.field(&key))) {
            Some((_, _, Some(earlier))) => vec![(splice::span(earlier), value)],
            Some((file, tree, None)) => {
                splice::insert(file.utf8().unwrap_or(""), tree, None, &format!("{}: {value}", quote(&key)))
            }
            None => vec![(0..0, format!("{{\n    {}: {value},\n}}\n", quote(&key)))],
        };
        self.splice(&path, splices);
    }

    fn rename(&mut self, id: &str) -> Result<(), Box<Diagnostic>> {
        self.check_free(id)?;
        let (definitions, uses) = self.content.mentions(self.sources, self.at);
        self.note_rename(&definitions.first().ok_or_else(|| self.missing())?.package, id);
        let places = definitions.into_iter().chain(uses);
        for place in places {
            let text = self.sources.file(&place.file).and_then(SourceFile::utf8).unwrap_or("");
            let is_bare = !text[place.start..].starts_with('"') && crate::node::is_identifier(id);
            self.splice(&place.file, [(place.start..place.end, if is_bare { id.into() } else { quote(id) })]);
        }
        Ok(())
    }
}

/// Where the word is that is written at `value`, or is that value's key.
fn word_place(tree: &Expr, value: &Place, is_key: bool) -> Option<Place> {
    match tree.entries().unwrap_or_default().iter().find(|entry| entry.value.place == *value) {
        Some(entry) if is_key => Some(entry.key_place.clone()),
        _ if tree.place == *value => tree.present().map(|word| word.place.clone()),
        _ => word_place(tree.children().find(|child| splice::span(child).contains(&value.start))?, value, is_key),
    }
}
