//! Loads every package's RON into checked entries.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use rustc_hash::FxHashMap;

use crate::check::{Checker, MAX_VALUES, SOUND_KINDS};
use crate::cosmetic::is_cosmetic_file;
use crate::diagnostic::Faults;
use crate::names::folded;
use crate::roster::Roster;
use crate::sources::OVERRIDE;
use crate::syntax::{Entry, Expr, Form};
use crate::trees;
use crate::{
    Asset, Diagnostic, MAX_DEPTH, Node, Package, Place, Schema, Shape, SourceFile, Sources, Type, Value, schema_file,
};

/// One value set from outside the files, after all mods.
#[derive(Clone, Debug, PartialEq, serde::Serialize, serde::Deserialize)]
pub struct Override {
    /// Such as `fires/pitch/effects/1/amount` or `tuning/spread_ticks`.
    pub path: String,
    /// The value, or a `Patch`, `Append`, `Remove` or `Derive`.
    pub ron: String,
}

/// The entries of one kind.
#[derive(Clone, Debug, Default)]
pub struct Kind {
    /// Whether it is one value, whose id is empty.
    pub single: bool,
    /// The comment above it in its schema.
    pub doc: String,
    /// In written order, mods last.
    pub entries: Vec<(String, Node)>,
    index: FxHashMap<String, usize>,
}

impl Kind {
    /// The entry of this id.
    pub fn get(&self, id: &str) -> Option<&Node> {
        self.entries.get(*self.index.get(id)?).map(|(_, node)| node)
    }

    /// The ids, in written order.
    pub fn ids(&self) -> impl Iterator<Item = &str> {
        self.entries.iter().map(|(id, _)| id.as_str())
    }
}

/// A game's content, with its mods applied.
#[derive(Clone, Debug, Default)]
pub struct Content {
    /// Every declared kind, by name.
    pub kinds: BTreeMap<String, Kind>,
    /// The types that it was checked against.
    pub schema: Schema,
    /// The mods that change only words, art, sound or screens. Saves and replays do not count them.
    pub cosmetic_mods: BTreeSet<String>,
}

/// A RON file under `content/`.
struct Parsed<'a> {
    /// `schema`, or the name of a kind.
    kind: &'a str,
    package: &'a str,
    file: &'a SourceFile,
    tree: Option<Arc<Expr>>,
}

impl Content {
    /// Loads and checks everything. If any fault is an error, the content is partial and must not be played.
    pub fn load(sources: &Sources, overrides: &[Override]) -> (Content, Vec<Diagnostic>) {
        let mut faults = Faults::default();
        let (packages, mut values) = (sources.packages.iter(), 0);
        let files: Vec<_> = packages.flat_map(|package| parse_package(package, &mut values, &mut faults)).collect();
        let (schemas, files): (Vec<_>, Vec<_>) = files.into_iter().partition(|file| file.kind == "schema");
        let mut content = Content::default();
        // With a schema unread, every use of its types would be reported.
        let trees = schemas.iter().map(|file| file.tree.as_deref()).collect::<Option<Vec<_>>>();
        if let Some(trees) = trees.filter(|_| values <= MAX_VALUES) {
            content.schema = schema_file::read(&trees, &mut faults);
            content.kinds = build(&content.schema, sources, &files, overrides, &mut faults);
            content.cosmetic_mods = content.find_cosmetic_mods(sources, &files);
        }
        faults.list.sort_by_key(|fault| fault.place.as_ref().map(|place| (place.file.clone(), place.start)));
        (content, faults.list.into_iter().map(|fault| fault.shown_in(sources)).collect())
    }

    fn find_cosmetic_mods(&self, sources: &Sources, files: &[Parsed]) -> BTreeSet<String> {
        let is_cosmetic = |file: &Parsed| {
            let entry = |id: &str| self.kinds.get(file.kind)?.get(id);
            file.tree
                .as_deref()
                .is_some_and(|tree| is_cosmetic_file(&self.schema, file.package, file.kind, tree, entry))
        };
        let has_rules = |package: &Package| {
            let id = &package.manifest.id;
            ["scripts/main.luau", "scripts/main.lua"].iter().any(|key| package.files.contains_key(*key))
                || !files.iter().filter(|file| file.package == id).all(is_cosmetic)
        };
        // Mods load after what they depend on, so going backwards finds the libraries that rules use.
        let (mut cosmetic, mut needed) = (BTreeSet::new(), BTreeSet::new());
        for package in sources.mods().iter().rev() {
            let manifest = &package.manifest;
            if has_rules(package) || needed.contains(&manifest.id) {
                needed.extend(manifest.dependencies.iter().map(|dependency| &dependency.id));
            } else {
                cosmetic.insert(manifest.id.clone());
            }
        }
        cosmetic
    }

    pub(crate) fn at_mut(&mut self, path: &str) -> Option<&mut Node> {
        let mut steps = path.split('/');
        let kind = self.kinds.get_mut(steps.next()?)?;
        let index = *kind.index.get(if kind.single { "" } else { steps.next()? })?;
        steps.try_fold(&mut kind.entries[index].1, |node, step| match &mut node.value {
            Value::List(items) => items.get_mut(step.parse::<usize>().ok()?.checked_sub(1)?),
            Value::Record(fields) => fields.iter_mut().find(|(name, _)| name == step).map(|(_, field)| field),
            _ => None,
        })
    }

    /// The value at a path such as `fires/pitch/effects/1/amount` or `tuning/spread_ticks`.
    pub fn at(&self, path: &str) -> Option<&Node> {
        let mut steps = path.split('/');
        let kind = self.kinds.get(steps.next()?)?;
        kind.get(if kind.single { "" } else { steps.next()? })?.at(steps)
    }

    /// The words that a value of this shape can be; none if it can be any.
    pub fn choices<'a>(&'a self, sources: &'a Sources, shape: &'a Shape) -> Vec<&'a str> {
        match shape {
            Shape::Enum(words) => words.iter().map(String::as_str).collect(),
            Shape::Ref(kind) => self.kinds.get(kind).into_iter().flat_map(Kind::ids).collect(),
            Shape::Art => sources.asset_names(Asset::Art),
            Shape::Sound => self.sound_names(sources),
            _ => Vec::new(),
        }
    }

    /// Every name that a `Sound` may have.
    pub fn sound_names<'a>(&'a self, sources: &'a Sources) -> Vec<&'a str> {
        let recipes = SOUND_KINDS.iter().filter_map(|kind| self.kinds.get(*kind)).flat_map(Kind::ids);
        recipes.chain(sources.asset_names(Asset::Audio)).collect()
    }
}

/// The kind that the file at `path` under `content/` belongs to.
pub(crate) fn kind_of(path: &str) -> Option<&str> {
    path.strip_suffix(".ron")?.split('/').next().filter(|kind| !matches!(*kind, "game" | "art" | "audio"))
}

/// `values` counts all that has been parsed. Past the limit, the remaining files are left unread.
fn parse_package<'a>(package: &'a Package, values: &mut usize, faults: &mut Faults) -> Vec<Parsed<'a>> {
    let id = &package.manifest.id;
    package.warnings.iter().for_each(|warning| faults.add(warning.clone()));
    let parse = |(path, file): (&'a str, &'a SourceFile)| {
        let kind = kind_of(path).filter(|_| *values <= MAX_VALUES)?;
        let (tree, found) = trees::parse_file_with_faults(file, id);
        found.into_iter().for_each(|fault| faults.add(fault));
        *values += tree.as_deref().map_or(0, Expr::size);
        if *values > MAX_VALUES {
            let message = format!("the content grows past the limit of {MAX_VALUES} values");
            faults.error(&Place::file_start(&file.path, id), message, "take entries out, or play with fewer mods");
        }
        Some(Parsed { kind, package: id, file, tree })
    };
    package.under("content/").filter_map(parse).collect()
}

fn build(
    schema: &Schema,
    sources: &Sources,
    files: &[Parsed],
    overrides: &[Override],
    faults: &mut Faults,
) -> BTreeMap<String, Kind> {
    let overrides: Vec<_> = overrides.iter().filter_map(|change| parse_override(change, schema, faults)).collect();
    let mut rosters: FxHashMap<_, _> =
        schema.kinds.iter().map(|(name, kind)| (&**name, Roster::new(name, kind))).collect();
    let mut files: Vec<_> = files.iter().collect();
    files.sort_by_cached_key(|file| folded(file.kind));
    for group in files.chunk_by(|a, b| a.package == b.package && folded(a.kind) == folded(b.kind)) {
        let Parsed { kind, package, file, .. } = group[0];
        let inner = file.path.rsplit_once(&format!("/content/{kind}/")).and_then(|(_, rest)| kind_of(rest));
        if *kind == sources.game().id && inner.is_some_and(|inner| inner == "schema" || rosters.contains_key(inner)) {
            let help = format!("a mod's files go straight under content/, with no `{kind}` folder");
            faults.error(&Place::file_start(&file.path, package), "this file lies one folder too deep", help);
            continue;
        }
        let alike = schema.kinds.keys().find(|name| !rosters.contains_key(kind) && folded(name) == folded(kind));
        let Some(roster) = rosters.get_mut(alike.map_or(*kind, String::as_str)) else {
            let message = format!("no schema declares a kind called `{kind}`");
            let known = schema.kinds.keys().map(String::as_str).chain(["schema"]);
            faults.unknown(&Place::file_start(&file.path, package), message, kind, known);
            continue;
        };
        roster.is_incomplete |= group.iter().any(|file| file.tree.is_none());
        roster.add_files(&group.iter().filter_map(|file| file.tree.as_deref()).collect::<Vec<_>>(), faults);
    }
    for (kind, file) in &overrides {
        rosters.entry(kind).and_modify(|roster| roster.add_files(&[file], faults));
    }
    let mut checker = Checker::new(schema, sources, &rosters, std::mem::take(faults));
    let types = schema.kinds.values().map(|kind| &kind.of).chain(schema.types.values().map(|named| &named.of));
    types.for_each(|of| check_defaults(&mut checker, of));
    let mut kinds = BTreeMap::new();
    for (name, kind) in &schema.kinds {
        let entries = rosters[name.as_str()].build(&mut checker);
        let index = entries.iter().enumerate().map(|(index, (id, _))| (id.clone(), index)).collect();
        kinds.insert(name.clone(), Kind { single: kind.single, doc: kind.doc.clone(), entries, index });
    }
    *faults = checker.faults;
    kinds
}

/// A default that nothing uses yet must have the right shape too. The names in it are checked where it is used.
fn check_defaults(checker: &mut Checker, of: &Type) {
    let default = of.default.as_deref().filter(|default| default.present().is_some());
    if let Some(default) = default.filter(|default| checker.plain_value(default, of).is_none()) {
        checker.value(default, of, "default");
    }
    of.children().into_iter().for_each(|child| check_defaults(checker, child));
}

/// Turns an override into the file that a mod would have written, with its kind's name.
fn parse_override<'a>(change: &'a Override, schema: &Schema, faults: &mut Faults) -> Option<(&'a str, Expr)> {
    let place = Place::file_start(&format!("override {}", change.path).into(), OVERRIDE);
    let mut steps = change.path.trim_matches('/').split('/');
    let name = steps.next()?;
    let Some(kind) = schema.kinds.get(name) else {
        faults.unknown(
            &place,
            format!("there is no kind called `{name}`"),
            name,
            schema.kinds.keys().map(String::as_str),
        );
        return None;
    };
    let steps: Vec<_> = steps.collect();
    if steps.len() >= MAX_DEPTH {
        faults.error(&place, format!("this path is longer than the limit of {MAX_DEPTH} levels"), "shorten it");
        return None;
    }
    let value =
        trees::parse(&change.ron, &place).map_err(|found| found.into_iter().for_each(|f| faults.add(f))).ok()?;
    let wrap = |inner, (index, step): (usize, &&str)| {
        let head = if index == 0 && !kind.single { "" } else { "Patch" };
        Expr::new(Form::Record(head.into(), vec![Entry::new(step, inner)]), &place)
    };
    Some((name, steps.iter().enumerate().rev().fold(value, wrap)))
}
