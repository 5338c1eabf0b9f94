//! Checks written values against their types, and fills in defaults.

use rustc_hash::FxHashMap;

use crate::diagnostic::Faults;
use crate::roster::Roster;
use crate::schema::describe_range;
use crate::sources::OVERRIDE;
use crate::syntax::{Entry, Expr, Form};
use crate::verbs::is_relative;
use crate::{Asset, Diagnostic, Field, MAX_DEPTH, Node, Place, Schema, Shape, Sources, Type, Value};

/// Defaults and derived entries multiply what is written, so the total has a limit of its own.
pub(crate) const MAX_VALUES: usize = 3_000_000;
/// The kinds whose ids are sounds too, as recipes.
pub const SOUND_KINDS: [&str; 2] = ["sounds", "music"];
/// Whole numbers beyond this have gaps.
const MAX_WHOLE: f64 = (1u64 << 53) as f64;

pub(crate) struct Checker<'a> {
    pub schema: &'a Schema,
    pub sources: &'a Sources,
    pub faults: Faults,
    /// Absent while names are not to be checked.
    rosters: Option<&'a FxHashMap<&'a str, Roster<'a>>>,
    spent: usize,
    depth: usize,
}

impl<'a> Checker<'a> {
    pub fn new(schema: &'a Schema, sources: &'a Sources, rosters: &'a FxHashMap<&str, Roster>, faults: Faults) -> Self {
        Self { schema, sources, faults, rosters: Some(rosters), spent: 0, depth: 0 }
    }

    /// Counts `values` against the limit. False once it is passed.
    pub fn spend(&mut self, values: usize, place: &Place) -> bool {
        let was_within = self.spent <= MAX_VALUES;
        self.spent = self.spent.saturating_add(values);
        if was_within && self.spent > MAX_VALUES {
            let message = format!("the content grows past the limit of {MAX_VALUES} values");
            self.faults.error(place, message, "look for large defaults, or large entries that many derive from");
        }
        self.spent <= MAX_VALUES
    }

    /// What `expr` comes to, for comparing. Names are not looked up, and faults are not reported.
    pub fn plain_value(&mut self, expr: &Expr, of: &Type) -> Option<Node> {
        let kept = (std::mem::take(&mut self.faults), self.rosters.take());
        let node = self.value(expr, of, "");
        (self.faults, self.rosters) = kept;
        if self.spent > MAX_VALUES {
            self.spent = MAX_VALUES;
            self.spend(1, &expr.place);
        }
        node
    }

    /// Checks an entry, and gives a record its `id`.
    pub fn entry(&mut self, expr: &Expr, of: &Type, id: &str, id_place: &Place) -> Option<Node> {
        let shape = self.schema.shape(of);
        let (Some(entries), Shape::Record(_) | Shape::Variants { .. } | Shape::Any) = (expr.entries(), shape) else {
            return self.value(expr, of, id);
        };
        if matches!((shape, &expr.form), (Shape::Any, Form::List(_))) {
            return self.value(expr, of, id);
        }
        let differs = |written: &&Expr| written.word() != Some(id) && *written.place.package != *OVERRIDE;
        if let Some(written) = expr.field("id").filter(differs) {
            self.faults.error(&written.place, format!("this entry's `id` is its key, `{id}`"), "remove the field");
        }
        let mut fields = match shape {
            Shape::Any => self.pairs(entries, None, of)?,
            _ => self.record(expr, entries, shape, id, true)?,
        };
        fields.retain(|(name, _)| name != "id");
        fields
            .insert(0, ("id".into(), Node { defaulted: true, ..Node::new(Value::Text(id.into()), id_place.clone()) }));
        let node = Node::new(Value::Record(fields), expr.place.clone());
        Some(Node { replaced: expr.replaced.clone(), variant: self.variant(expr, of), ..node })
    }

    /// Checks the value called `name`. `None` means that a fault was reported.
    pub fn value(&mut self, expr: &Expr, of: &Type, name: &str) -> Option<Node> {
        if !self.spend(1 + (name.len() + expr.word().map_or(0, str::len)) / 128, &expr.place) {
            return None;
        }
        if self.depth >= MAX_DEPTH {
            let message = format!("values nest deeper than the limit of {MAX_DEPTH} levels");
            self.faults.error(&expr.place, message, "does a type's default contain that type?");
            self.spent = usize::MAX;
            return None;
        }
        self.depth += 1;
        let written = expr.present().unwrap_or(expr);
        let value = self.shaped(written, of, name);
        self.depth -= 1;
        let (has_number_keys, variant) = (self.schema.has_number_keys(of), self.variant(written, of));
        Some(Node {
            replaced: expr.replaced.clone(),
            has_number_keys,
            variant,
            ..Node::new(value?, expr.place.clone())
        })
    }

    /// The name to keep with a value. Scripts find it in the field `variant`, so a written one hides it.
    fn variant(&mut self, expr: &Expr, of: &Type) -> Option<Box<str>> {
        let (Form::Record(name, _) | Form::Tuple(name, _)) = &expr.form else { return None };
        if name.is_empty() || !matches!(self.schema.shape(of), Shape::Any) {
            return None;
        } else if let Some(field) = expr.field("variant") {
            let fault = Diagnostic::warning(format!("this field hides the name `{name}` from scripts"));
            self.faults.add(fault.at(field.place.clone()).help("give the field another name"));
            return None;
        }
        Some(name.as_str().into())
    }

    fn refuse(&mut self, place: &Place, message: String, help: impl Into<String>) -> Option<Value> {
        self.faults.error(place, message, help);
        None
    }

    fn shaped(&mut self, expr: &Expr, of: &Type, name: &str) -> Option<Value> {
        let shape = self.schema.shape(of);
        if is_relative(expr) {
            let message = format!("`{}` has nothing to change here", expr.head());
            return self.refuse(&expr.place, message, "write the value itself, or put Patch at every level above it");
        }
        match (shape, &expr.form) {
            (Shape::Bool | Shape::Any, &Form::Bool(truth)) => Some(Value::Bool(truth)),
            (Shape::Any | Shape::Number { .. }, Form::Number(number)) if !number.is_finite() => {
                self.refuse(&expr.place, format!("`{name}` must be a finite number"), "write a large one, such as 1e9")
            }
            (Shape::Any, &Form::Number(number)) => Some(Value::Number(number)),
            (&Shape::Number { whole, min, max }, &Form::Number(number)) => {
                let fits =
                    (min..=max).contains(&number) && (!whole || number.fract() == 0.0 && number.abs() <= MAX_WHOLE);
                if fits { Some(Value::Number(number)) } else { self.mismatch(expr, shape, name) }
            }
            (Shape::Text, Form::Name(word)) if *expr.place.package == *OVERRIDE => Some(Value::Text(word.clone())),
            (Shape::Text | Shape::Any, Form::Text(text)) | (Shape::Any, Form::Name(text)) => {
                Some(Value::Text(text.clone()))
            }
            (Shape::Color, Form::Text(text)) if is_color(text) => Some(Value::Text(text.clone())),
            (Shape::Enum(_) | Shape::Ref(_) | Shape::Art | Shape::Sound, Form::Text(word) | Form::Name(word)) => {
                self.word(word, &expr.place, shape, name).then(|| Value::Text(word.clone()))
            }
            (Shape::Any, Form::List(items) | Form::Tuple(_, items)) => self.items(items, of, name),
            (Shape::Any, Form::Map(entries) | Form::Record(_, entries)) => {
                self.pairs(entries, None, of).map(Value::Record)
            }
            _ => self.compound(expr, shape, name),
        }
    }

    fn compound(&mut self, expr: &Expr, shape: &Shape, name: &str) -> Option<Value> {
        match (shape, expr.items(), expr.entries()) {
            (Shape::List { of, min, max }, Some(items), _) => {
                let list = self.items(items, of, name);
                if (*min..=*max).contains(&items.len()) {
                    return list;
                }
                let range = describe_range(*min as f64, if *max == usize::MAX { f64::INFINITY } else { *max as f64 });
                let message = format!("`{name}` must have a length{range}, but has {} items", items.len());
                self.refuse(&expr.place, message, if items.len() < *min { "add items" } else { "remove items" })
            }
            (Shape::Map { key, of }, _, Some(entries)) => self.pairs(entries, Some(key), of).map(Value::Record),
            (Shape::Record(_) | Shape::Cell { .. } | Shape::Variants { .. }, _, Some(entries)) => {
                self.record(expr, entries, shape, name, false).map(Value::Record)
            }
            _ => self.mismatch(expr, shape, name),
        }
    }

    fn mismatch(&mut self, expr: &Expr, shape: &Shape, name: &str) -> Option<Value> {
        let help = match (shape, &expr.form) {
            (_, Form::Option(None)) => "only an Optional field can be None; give a value".into(),
            (Shape::Number { .. } | Shape::Bool, Form::Text(_)) => "write it with no quotes".into(),
            (Shape::Bool, _) => "write true or false, in small letters".into(),
            (Shape::Color, _) => r##"write "#rgb", "#rrggbb" or "#rrggbbaa""##.into(),
            (Shape::Text | Shape::Ref(_) | Shape::Art | Shape::Sound, _) => "write text in double quotes".into(),
            (Shape::List { .. }, _) => "write [a, b]".into(),
            (Shape::Map { .. }, _) => r#"write { "key": value }"#.into(),
            _ => match shape.fields(None) {
                Some(fields) => format!(
                    "write ({})",
                    fields.iter().map(|f| format!("{}: ...", f.name)).collect::<Vec<_>>().join(", ")
                ),
                None => format!("write {}", shape.describe()),
            },
        };
        self.refuse(&expr.place, format!("`{name}` must be {}, but is {}", shape.describe(), expr.describe()), help)
    }

    fn items(&mut self, items: &[Expr], of: &Type, name: &str) -> Option<Value> {
        let nodes: Vec<_> = items.iter().filter_map(|item| self.value(item, of, name)).collect();
        (nodes.len() == items.len()).then_some(Value::List(nodes))
    }

    fn pairs(&mut self, entries: &[Entry], key_type: Option<&Type>, of: &Type) -> Option<Vec<(String, Node)>> {
        let may_be_none = key_type.is_none() || self.schema.is_optional(of);
        let (mut pairs, mut is_sound) = (Vec::with_capacity(entries.len()), true);
        for Entry { key, key_place, value, .. } in entries {
            if let Some(key_type) = key_type.filter(|of| !matches!(of.shape, Shape::Text)) {
                let number = key.parse().ok().filter(|_| matches!(self.schema.shape(key_type), Shape::Number { .. }));
                let form = number.map_or_else(|| Form::Text(key.clone()), Form::Number);
                is_sound &= self.value(&Expr::new(form, key_place), key_type, "key").is_some();
            }
            if value.present().is_some() || !may_be_none {
                let node = self.value(value, of, key);
                is_sound &= node.is_some();
                pairs.extend(node.map(|node| (key.clone(), node)));
            }
        }
        is_sound.then_some(pairs)
    }

    fn record(
        &mut self,
        expr: &Expr,
        written: &[Entry],
        shape: &Shape,
        name: &str,
        has_id: bool,
    ) -> Option<Vec<(String, Node)>> {
        if let Shape::Variants { by, .. } = shape {
            self.field(expr, by, name, false)?;
        }
        let mut fields = shape.fields(self.schema.case_of(shape, expr))?;
        fields.retain(|field| !has_id || field.name != "id");
        if !self.spend(fields.len() * written.len() / 256 + fields.len() / 16, &expr.place) {
            return None;
        }
        let is_known =
            |entry: &&Entry| fields.iter().any(|field| field.name == entry.key) || has_id && entry.key == "id";
        let (mut is_sound, mut mistyped) = (true, Vec::new());
        for Entry { key, key_place, .. } in written.iter().filter(|entry| !is_known(entry)).take(50) {
            let names = || fields.iter().map(|field| field.name.as_str());
            let case = self.schema.case_of(shape, expr).map_or(String::new(), |case| format!(" for `{case}`"));
            self.faults.unknown(key_place, format!("unknown field `{key}`{case}"), key, names());
            mistyped.extend(crate::nearest(key, names()));
            is_sound = false;
        }
        let mut pairs = Vec::with_capacity(fields.len() + 1);
        for field in &fields {
            match self.field(expr, field, name, mistyped.contains(&field.name.as_str())) {
                Some(node) => pairs.extend(node.map(|node| (field.name.clone(), node))),
                None => is_sound = false,
            }
        }
        is_sound.then_some(pairs)
    }

    /// `Some(None)` for an optional field that is absent. A mistyped field is not also reported as missing.
    fn field(&mut self, record: &Expr, field: &Field, name: &str, is_mistyped: bool) -> Option<Option<Node>> {
        let written = record.field(&field.name);
        match written.or_else(|| self.schema.default_of(&field.of)) {
            given if given.is_none_or(|expr| expr.present().is_none()) && self.schema.is_optional(&field.of) => {
                Some(None)
            }
            Some(expr) => {
                let mut node = self.value(expr, &field.of, &field.name)?;
                if written.is_none() {
                    mark_defaulted(&mut node);
                }
                Some(Some(node))
            }
            None if is_mistyped => None,
            None => {
                let help = format!("add `{}:` with {}", field.name, self.schema.shape(&field.of).describe());
                self.faults.error(&record.place, format!("`{name}` is missing the field `{}`", field.name), help);
                None
            }
        }
    }

    /// Whether `word` is among those that `shape` allows.
    fn word(&mut self, word: &str, place: &Place, shape: &Shape, name: &str) -> bool {
        let (sources, rosters) = (self.sources, self.rosters);
        let roster = |kind: &str| rosters?.get(kind);
        let recipes = || SOUND_KINDS.into_iter().filter_map(roster);
        let skips_assets = sources.bundled || rosters.is_none();
        let (message, known): (_, Vec<&str>) = match shape {
            _ if self.faults.is_full() => return false,
            Shape::Enum(words) if !words.iter().any(|other| other == word) => {
                (format!("`{name}` cannot be `{word}`"), words.iter().map(String::as_str).collect())
            }
            Shape::Ref(kind) => {
                let Some(roster) = roster(kind).filter(|roster| !roster.may_have(word)) else { return true };
                if let Some(removal) = roster.removal(word) {
                    let message = format!("`{word}` was removed from `{kind}` by `{}`", removal.package);
                    let fault = Diagnostic::error(message).at(place.clone()).related(removal.clone(), "removed here");
                    self.faults.add(fault.help("patch this reference too, or keep the entry"));
                    return false;
                }
                (format!("`{kind}` has no entry `{word}`"), roster.ids().collect())
            }
            Shape::Art if !skips_assets && sources.art(word).is_none() => {
                (format!("there is no picture art/{word}"), sources.asset_names(Asset::Art))
            }
            Shape::Sound
                if !skips_assets
                    && !recipes().any(|r| r.may_have(word))
                    && sources.asset(Asset::Audio, word).is_none() =>
            {
                let known = recipes().flat_map(Roster::ids).chain(sources.asset_names(Asset::Audio));
                (format!("there is no sound called `{word}`"), known.collect())
            }
            _ => return true,
        };
        self.faults.unknown(place, message, word, known);
        false
    }
}

fn is_color(text: &str) -> bool {
    text.strip_prefix('#')
        .is_some_and(|hex| matches!(hex.len(), 3 | 6 | 8) && hex.bytes().all(|b| b.is_ascii_hexdigit()))
}

fn mark_defaulted(node: &mut Node) {
    node.defaulted = true;
    match &mut node.value {
        Value::List(items) => items.iter_mut().for_each(mark_defaulted),
        Value::Record(fields) => fields.iter_mut().for_each(|(_, node)| mark_defaulted(node)),
        _ => {}
    }
}
