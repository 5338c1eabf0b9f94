//! Reads schema files into a [`Schema`].

use crate::diagnostic::Faults;
use crate::sources::LIB;
use crate::syntax::{Entry, Expr, Form};
use crate::{Case, Diagnostic, Field, Grid, KindType, Place, Schema, Shape, Type};

const BUILT_IN: [&str; 16] = [
    "Bool", "Text", "Int", "Number", "Enum", "Ref", "Color", "Art", "Sound", "Cell", "List", "Map", "Record",
    "Variants", "Optional", "Any",
];
const RESERVED_KINDS: [&str; 4] = ["art", "audio", "game", "schema"];

/// Reads every schema file, in load order. A faulty type becomes `Any`, so that the rest can still be checked.
pub(crate) fn read(files: &[&Expr], faults: &mut Faults) -> Schema {
    let mut reader = SchemaReader { schema: Schema::default(), faults, may_redeclare: false };
    let mut entries = Vec::new();
    for file in files {
        let help = "write { \"things\": Kind(Thing), \"Thing\": Record(name: Text) }";
        match file.entries() {
            Some(found) => entries.extend(found),
            None => reader.faults.error(&file.place, "a schema file is a map of names", help),
        }
    }
    let (extensions, declarations): (Vec<_>, Vec<_>) = entries.into_iter().partition(|e| e.value.head() == "Extend");
    declarations.into_iter().for_each(|entry| reader.declare(entry));
    extensions.into_iter().for_each(|entry| reader.extend(entry));
    let schema = reader.schema;
    let roots = schema.kinds.values().map(|kind| &kind.of).chain(schema.types.values().map(|named| &named.of));
    roots.for_each(|of| verify(&schema, of, faults));
    schema
}

/// Checks the names that a type uses, now that all are declared.
fn verify(schema: &Schema, of: &Type, faults: &mut Faults) {
    match &of.shape {
        Shape::Named(name) if !schema.types.contains_key(name) => {
            let known = BUILT_IN.into_iter().chain(schema.types.keys().map(String::as_str));
            faults.unknown(&of.place, format!("there is no type called `{name}`"), name, known);
        }
        Shape::Named(name) if schema.layers(of).count() == crate::MAX_DEPTH => {
            faults.error(&of.place, format!("the type `{name}` only stands for itself"), "give it a shape");
        }
        Shape::Ref(kind) if schema.kinds.get(kind).is_none_or(|kind| kind.single) => {
            let known = schema.kinds.iter().filter(|(_, kind)| !kind.single).map(|(name, _)| name.as_str());
            faults.unknown(&of.place, format!("there is no kind with ids called `{kind}`"), kind, known);
        }
        Shape::Map { key, .. } if schema.shape(key).fields(None).is_some() || !key.children().is_empty() => {
            faults.error(&key.place, "this type cannot be a key", "use Text, Int, an Enum or a Ref");
        }
        _ => {}
    }
    of.children().into_iter().for_each(|child| verify(schema, child, faults));
}

struct SchemaReader<'a> {
    schema: Schema,
    faults: &'a mut Faults,
    /// Whether the extension being read may replace the library's fields.
    may_redeclare: bool,
}

impl SchemaReader<'_> {
    fn twice(&mut self, name: &str, place: &Place, first: Place) {
        let fault = Diagnostic::error(format!("`{name}` is declared twice")).at(place.clone());
        self.faults
            .add(fault.related(first, "first declared here").help("rename one, or add to a type with Extend(...)"));
    }

    /// Whether the library declares this type only for games to use, and none of its own kinds needs it. A later package
    /// may declare such a type, or a field of it, afresh, so that adding one to the library breaks no game.
    fn is_only_offered(&self, name: &str, later: &Place) -> bool {
        let is_libs = |of: &Type| *of.place.package == *LIB;
        let kinds = self.schema.kinds.values().map(|kind| &kind.of).filter(|of| is_libs(of));
        let mut needed = kinds.flat_map(|of| self.schema.reach(of));
        self.schema.types.get(name).is_some_and(|declared| is_libs(&declared.of))
            && *later.package != *LIB
            && !needed.any(|of| matches!(&of.shape, Shape::Named(other) if other == name))
    }

    fn declare(&mut self, Entry { key, key_place, doc, value }: &Entry) {
        let is_kind = matches!(value.head(), "Kind" | "Single");
        let plain = key.chars().all(|c| c.is_ascii_alphanumeric() || c == '_' || (is_kind && c == '-'));
        let cased = key.starts_with(|c: char| if is_kind { c.is_ascii_lowercase() } else { c.is_ascii_uppercase() });
        let first = self.schema.kinds.get(key).map(|kind| &kind.of).or(self.schema.types.get(key).map(|t| &t.of));
        if let Some(first) = first.filter(|_| !self.is_only_offered(key, key_place)) {
            self.twice(key, key_place, first.place.clone());
        } else if !plain || !cased {
            let help = "a Kind or Single starts with a small letter and a type with a capital; then a-z, digits and _";
            self.faults.error(key_place, format!("`{key}` cannot name this"), help);
        } else if RESERVED_KINDS.contains(&key.as_str()) || BUILT_IN.contains(&key.as_str()) {
            self.faults.error(key_place, format!("the name `{key}` is taken by the engine"), "choose another");
        } else if is_kind {
            let of = self.inner_type(value, &["of"]);
            self.schema.kinds.insert(key.clone(), KindType { single: value.head() == "Single", doc: doc.clone(), of });
        } else {
            let of = self.read_type(value);
            self.schema.types.insert(key.clone(), Field { name: key.clone(), doc: doc.clone(), of });
        }
    }

    fn extend(&mut self, Entry { key, key_place, value, .. }: &Entry) {
        self.may_redeclare = self.is_only_offered(key, key_place);
        let Some(mut declared) = self.schema.types.remove(key) else {
            let known = self.schema.types.keys().map(String::as_str);
            return self.faults.unknown(key_place, format!("there is no type `{key}` to extend"), key, known);
        };
        match &mut declared.of.shape {
            Shape::Record(fields) => self.add_fields(fields, Some(value)),
            Shape::Enum(words) => {
                self.allow(value, &["of"]);
                let added: Vec<_> = self.words(value).into_iter().filter(|word| !words.contains(word)).collect();
                words.extend(added);
            }
            shape @ Shape::Variants { .. } => {
                self.allow(value, &["common", "cases"]);
                self.add_variants(shape, value);
            }
            _ => {
                self.faults.error(key_place, format!("`{key}` cannot be extended"), "extend a Record, Variants or Enum")
            }
        }
        self.schema.types.insert(key.clone(), declared);
    }

    fn allow(&mut self, expr: &Expr, settings: &[&str]) {
        for entry in expr.entries().unwrap_or_default().iter().filter(|entry| !settings.contains(&&*entry.key)) {
            let message = format!("`{}` has no setting `{}`", expr.head(), entry.key);
            self.faults.unknown(&entry.key_place, message, &entry.key, settings.iter().copied());
        }
    }

    /// A setting that must be there, named or as the only value in the brackets.
    fn required<'e>(&mut self, expr: &'e Expr, name: &str) -> Option<&'e Expr> {
        let found = match &expr.form {
            Form::Tuple(_, values) if values.len() == 1 => values.first(),
            _ => expr.field(name),
        };
        if found.is_none() {
            let head = expr.head();
            self.faults.error(&expr.place, format!("`{head}` lacks `{name}`"), format!("write {head}({name}: ...)"));
        }
        found
    }

    fn word(&mut self, expr: &Expr) -> Option<String> {
        if expr.word().is_none() {
            self.faults.error(&expr.place, format!("expected a word, found {}", expr.describe()), "write it in quotes");
        }
        expr.word().map(str::to_owned)
    }

    fn required_word(&mut self, expr: &Expr, name: &str) -> Option<String> {
        self.required(expr, name).and_then(|value| self.word(value))
    }

    fn words(&mut self, expr: &Expr) -> Vec<String> {
        let Some(list) = self.required(expr, "of") else { return Vec::new() };
        if list.items().is_none_or(<[Expr]>::is_empty) {
            self.faults.error(&list.place, "expected a list of words", r#"write ["a", "b"]"#);
        }
        list.children().filter_map(|word| self.word(word)).collect()
    }

    fn number(&mut self, expr: &Expr, name: &str, otherwise: f64) -> f64 {
        match expr.field(name) {
            Some(&Expr { form: Form::Number(number), .. }) => return number,
            Some(other) => self.faults.error(&other.place, format!("`{name}` is not a number"), "write a number"),
            None => {}
        }
        otherwise
    }

    fn range(&mut self, expr: &Expr) -> (f64, f64) {
        let (min, max) = (self.number(expr, "min", f64::NEG_INFINITY), self.number(expr, "max", f64::INFINITY));
        if min > max {
            self.faults.error(&expr.place, "`min` is above `max`", "swap them");
        }
        (min.min(max), max.max(min))
    }

    fn inner_type(&mut self, expr: &Expr, settings: &[&str]) -> Type {
        self.allow(expr, settings);
        self.required(expr, "of").map_or_else(|| Type::new(Shape::Any, &expr.place), |inner| self.read_type(inner))
    }

    fn read_type(&mut self, expr: &Expr) -> Type {
        let shape = self.read_shape(expr).unwrap_or(Shape::Any);
        let default = expr.field("default").filter(|_| !matches!(shape, Shape::Record(_))).cloned().map(Box::new);
        let is_words =
            matches!(shape, Shape::Text) && expr.field("words").is_some_and(|on| matches!(on.form, Form::Bool(true)));
        Type { shape, place: expr.place.clone(), default, is_words }
    }

    fn read_shape(&mut self, expr: &Expr) -> Option<Shape> {
        let settings: &[&str] = match expr.head() {
            "" | "Record" if matches!(expr.form, Form::Record(..) | Form::Tuple(..)) => {
                let mut fields = Vec::new();
                self.add_fields(&mut fields, Some(expr));
                return Some(Shape::Record(fields));
            }
            "" => {
                let help = "write a type with no quotes, such as Text, Int(min: 0) or List(of: Text)";
                self.faults.error(&expr.place, format!("expected a type, found {}", expr.describe()), help);
                return None;
            }
            "Optional" => return Some(Shape::Optional(self.inner_type(expr, &["of"]).into())),
            "Int" | "Number" => &["min", "max", "default"],
            "Text" => &["default", "words"],
            "Enum" => &["of", "default"],
            "Ref" => &["to", "default"],
            "Cell" => &["grid", "first", "route", "default"],
            "List" => &["of", "min", "max", "default"],
            "Map" => &["key", "of", "default"],
            "Variants" => &["by", "common", "cases", "default"],
            _ => &["default"],
        };
        self.allow(expr, settings);
        if matches!(expr.form, Form::Tuple(..)) && matches!(settings[0], "min" | "default") {
            self.faults.error(&expr.place, "a type's settings need names", format!("write {}: ...", settings[0]));
        }
        self.build_shape(expr, settings)
    }

    fn build_shape(&mut self, expr: &Expr, settings: &[&str]) -> Option<Shape> {
        let (min, max) = self.range(expr);
        Some(match expr.head() {
            "Bool" => Shape::Bool,
            "Text" => Shape::Text,
            "Color" => Shape::Color,
            "Art" => Shape::Art,
            "Sound" => Shape::Sound,
            "Any" => Shape::Any,
            "Int" | "Number" => Shape::Number { whole: expr.head() == "Int", min, max },
            "Enum" => Shape::Enum(Some(self.words(expr)).filter(|words| !words.is_empty())?),
            "Ref" => Shape::Ref(self.required_word(expr, "to")?),
            "Cell" => self.cell(expr)?,
            "List" => Shape::List { of: self.inner_type(expr, settings).into(), min: min as usize, max: max as usize },
            "Map" => {
                let key = expr.field("key").map_or_else(|| Type::new(Shape::Text, &expr.place), |k| self.read_type(k));
                Shape::Map { key: key.into(), of: self.inner_type(expr, settings).into() }
            }
            "Variants" => {
                let of = Type::new(Shape::Enum(Vec::new()), &expr.place);
                let by = Field { name: self.required_word(expr, "by")?, doc: String::new(), of }.into();
                let mut shape = Shape::Variants { by, common: Vec::new(), cases: Vec::new() };
                self.required(expr, "cases")?;
                self.add_variants(&mut shape, expr);
                shape
            }
            name => Shape::Named(name.into()),
        })
    }

    fn cell(&mut self, expr: &Expr) -> Option<Shape> {
        let grid = match self.required_word(expr, "grid")?.as_str() {
            "hex" => Grid::Hex,
            "square" => Grid::Square,
            other => {
                self.faults.unknown(
                    &expr.place,
                    format!("there is no grid called `{other}`"),
                    other,
                    ["hex", "square"],
                );
                return None;
            }
        };
        let of = Type::new(Shape::Number { whole: true, min: f64::NEG_INFINITY, max: f64::INFINITY }, &expr.place);
        let fields = ["x", "y"].map(|name| Field { name: name.into(), doc: String::new(), of: of.clone() }).into();
        let is_route = expr.field("route").is_some_and(|on| matches!(on.form, Form::Bool(true)));
        Some(Shape::Cell { grid, first: self.number(expr, "first", 0.0) as i32, is_route, fields })
    }

    fn entries<'e>(&mut self, expr: Option<&'e Expr>, help: &str) -> &'e [Entry] {
        if let Some(other) = expr.filter(|expr| expr.entries().is_none()) {
            self.faults.error(&other.place, format!("expected names with types, found {}", other.describe()), help);
        }
        expr.and_then(Expr::entries).unwrap_or_default()
    }

    fn gives_way(&self, first: &Field) -> bool {
        self.may_redeclare && *first.of.place.package == *LIB
    }

    fn add_fields(&mut self, fields: &mut Vec<Field>, expr: Option<&Expr>) {
        let before = fields.len();
        for Entry { key, key_place, doc, value } in self.entries(expr, "write (name: Text, cost: Int)") {
            let field = Field { name: key.clone(), doc: doc.clone(), of: self.read_type(value) };
            match fields[..before].iter_mut().find(|field| field.name == *key) {
                Some(first) if self.gives_way(first) => *first = field,
                Some(first) => self.twice(key, key_place, first.of.place.clone()),
                None => fields.push(field),
            }
        }
    }

    /// Adds the `common` and `cases` of `expr`. A case that exists gains the fields.
    fn add_variants(&mut self, shape: &mut Shape, expr: &Expr) {
        let Shape::Variants { by, common, cases } = shape else { return };
        self.add_fields(common, expr.field("common"));
        let before = cases.len();
        for entry in self.entries(expr.field("cases"), r#"write { "add": (amount: Number), "clear": () }"#) {
            let index = cases[..before].iter().position(|case| case.name == entry.key).unwrap_or_else(|| {
                cases.push(Case { name: entry.key.clone(), doc: entry.doc.clone(), fields: Vec::new() });
                cases.len() - 1
            });
            self.add_fields(&mut cases[index].fields, Some(&entry.value));
        }
        by.of.shape = Shape::Enum(cases.iter().map(|case| case.name.clone()).collect());
        let shared = || [&**by].into_iter().chain(common.iter());
        for field in cases.iter().flat_map(|case| &case.fields).chain(common.iter().filter(|f| f.name == by.name)) {
            if let Some(first) = shared()
                .find(|other| other.name == field.name)
                .filter(|first| first.name == by.name || !self.gives_way(first))
            {
                self.twice(&field.name, &field.of.place, first.of.place.clone());
            }
        }
    }
}
