//! RON as it is written, with places. No other module knows the parser.

use std::sync::{Arc, LazyLock, Mutex, PoisonError};

use ron2::ast;
use ron2::error::Span;
use rustc_hash::FxHashMap;

use crate::node::{number_to_ron, pairs_to_ron};
use crate::{Diagnostic, Place, SourceFile, prescan, quote};

/// Bytes of source whose trees are kept between loads.
const CACHE_BYTES: usize = 2 << 20;

#[derive(Clone, Debug)]
pub(crate) struct Expr {
    pub form: Form,
    pub place: Place,
    /// Filled by patching: the values that this one replaced.
    pub replaced: Vec<(Place, String)>,
    /// Filled by patching: whether it was set in another package's entry.
    pub is_patched: bool,
}

#[derive(Clone, Debug)]
pub(crate) enum Form {
    Bool(bool),
    Number(f64),
    Text(String),
    /// A bare word.
    Name(String),
    Option(Option<Box<Expr>>),
    List(Vec<Expr>),
    Map(Vec<Entry>),
    /// `Name(field: 1)`. The name may be empty, and `()` is a record too.
    Record(String, Vec<Entry>),
    /// `Name(1, 2)`.
    Tuple(String, Vec<Expr>),
}

#[derive(Clone, Debug)]
pub(crate) struct Entry {
    pub key: String,
    pub key_place: Place,
    /// The comment lines right above it.
    pub doc: String,
    pub value: Expr,
}

impl Entry {
    pub fn new(key: &str, value: Expr) -> Self {
        Self { key: key.into(), key_place: value.place.clone(), doc: String::new(), value }
    }
}

impl Expr {
    pub fn new(form: Form, place: &Place) -> Self {
        Self { form, place: place.clone(), replaced: Vec::new(), is_patched: false }
    }

    pub fn empty_record(place: &Place) -> Self {
        Self::new(Form::Record(String::new(), Vec::new()), place)
    }

    /// The value inside any `Some`, or nothing for `None`.
    pub fn present(&self) -> Option<&Expr> {
        match &self.form {
            Form::Option(inner) => inner.as_ref()?.present(),
            _ => Some(self),
        }
    }

    /// The pairs of a record or a map; an empty list has none.
    pub fn entries(&self) -> Option<&[Entry]> {
        match &self.form {
            Form::Map(entries) | Form::Record(_, entries) => Some(entries),
            Form::List(items) if items.is_empty() => Some(&[]),
            _ => None,
        }
    }

    /// The items of a list; an empty record or map has none.
    pub fn items(&self) -> Option<&[Expr]> {
        match &self.form {
            Form::List(items) => Some(items),
            _ => self.entries().filter(|entries| entries.is_empty()).map(|_| &[][..]),
        }
    }

    pub fn field(&self, name: &str) -> Option<&Expr> {
        self.entries()?.iter().find(|entry| entry.key == name).map(|entry| &entry.value)
    }

    /// Text, quoted or bare.
    pub fn word(&self) -> Option<&str> {
        if let Form::Text(word) | Form::Name(word) = &self.form { Some(word) } else { None }
    }

    /// The bare word, or the name before the bracket; else nothing.
    pub fn head(&self) -> &str {
        if let Form::Name(name) | Form::Record(name, _) | Form::Tuple(name, _) = &self.form { name } else { "" }
    }

    /// The values directly inside.
    pub fn children(&self) -> impl Iterator<Item = &Expr> {
        let items = match &self.form {
            Form::List(items) | Form::Tuple(_, items) => items,
            Form::Option(Some(inner)) => std::slice::from_ref(&**inner),
            _ => &[],
        };
        items.iter().chain(self.entries().unwrap_or_default().iter().map(|entry| &entry.value))
    }

    /// How many values it is made of.
    pub fn size(&self) -> usize {
        1 + self.children().map(Self::size).sum::<usize>()
    }

    /// What it is, for "expected ..., found ...".
    pub fn describe(&self) -> String {
        match &self.form {
            Form::Text(text) if text.len() > 60 => "text".into(),
            Form::Text(text) => format!("the text {}", quote(text)),
            Form::Number(number) => format!("the number {}", number_to_ron(*number)),
            Form::Bool(_) | Form::Name(_) | Form::Option(None) => format!("`{}`", self.to_ron()),
            Form::Option(Some(inner)) => inner.describe(),
            Form::List(_) => "a list".into(),
            Form::Map(_) => "a map".into(),
            Form::Record(name, _) if name.is_empty() => "a record".into(),
            Form::Tuple(name, _) if name.is_empty() => "values with no field names".into(),
            Form::Record(name, _) | Form::Tuple(name, _) => format!("`{name}(...)`"),
        }
    }

    pub fn to_ron(&self) -> String {
        let items = |items: &[Expr]| items.iter().map(Self::to_ron).collect::<Vec<_>>().join(", ");
        let pairs =
            |is_record, entries: &[Entry]| pairs_to_ron(is_record, entries.iter().map(|e| (&*e.key, e.value.to_ron())));
        match &self.form {
            Form::Bool(truth) => truth.to_string(),
            Form::Number(number) => number_to_ron(*number),
            Form::Text(text) => quote(text),
            Form::Name(name) => name.clone(),
            Form::Option(inner) => inner.as_ref().map_or("None".into(), |inner| inner.to_ron()),
            Form::List(list) => format!("[{}]", items(list)),
            Form::Map(entries) => pairs(false, entries),
            Form::Record(name, entries) => format!("{name}{}", pairs(true, entries)),
            Form::Tuple(name, list) => format!("{name}({})", items(list)),
        }
    }
}

#[derive(Default)]
struct Cache {
    trees: FxHashMap<(u64, Place), Arc<Expr>>,
    bytes: usize,
}

/// Parses a file that must have no fault.
pub(crate) fn parse_file(file: &SourceFile, package: &str) -> Result<Arc<Expr>, Vec<Diagnostic>> {
    let (tree, faults) = parse_file_with_faults(file, package);
    tree.filter(|_| faults.is_empty()).ok_or(faults)
}

/// Parses a file, or finds its tree from an earlier load. A field that is written twice still leaves a tree, so that
/// the file's other faults are found in the same pass.
pub(crate) fn parse_file_with_faults(file: &SourceFile, package: &str) -> (Option<Arc<Expr>>, Vec<Diagnostic>) {
    static CACHE: LazyLock<Mutex<Cache>> = LazyLock::new(Mutex::default);
    let cache = || CACHE.lock().unwrap_or_else(PoisonError::into_inner);
    let key = (file.hash, Place::file_start(&file.path, package));
    if let Some(tree) = cache().trees.get(&key) {
        return (Some(tree.clone()), Vec::new());
    }
    let (tree, faults) = match file.text().map_err(|fault| vec![*fault]).and_then(|text| read(text, &key.1)) {
        Ok((tree, faults)) => (Arc::new(tree), faults),
        Err(faults) => return (None, faults),
    };
    let mut cache = cache();
    if cache.bytes + file.bytes.len() > CACHE_BYTES {
        *cache = Cache::default();
    }
    if file.bytes.len() <= CACHE_BYTES && faults.is_empty() {
        cache.bytes += file.bytes.len();
        cache.trees.insert(key, tree.clone());
    }
    (Some(tree), faults)
}

/// Parses `text`, whose file starts at `origin`.
pub(crate) fn parse(text: &str, origin: &Place) -> Result<Expr, Vec<Diagnostic>> {
    read(text, origin).and_then(|(tree, faults)| if faults.is_empty() { Ok(tree) } else { Err(faults) })
}

/// The tree, with a fault for each key that was written twice and has been dropped from it.
fn read(text: &str, origin: &Place) -> Result<(Expr, Vec<Diagnostic>), Vec<Diagnostic>> {
    let mut reader = TreeReader { text, shift: 0, cursor: origin.clone(), faults: Vec::new() };
    let mut root: Option<Expr> = None;
    for (shift, piece) in prescan::scan(text, origin).map_err(|slip| vec![*slip])? {
        let document = ast::parse_document(&piece).map_err(|error| vec![explain(&error, shift, text, origin)])?;
        reader.shift = shift;
        match (&mut root, &document.value) {
            (Some(Expr { form: Form::Map(entries), place, .. }), Some(ast::Expr::Map(more))) => {
                entries.extend(reader.map(&more.entries));
                place.end = shift + more.span.end_offset;
            }
            (_, value) => root = value.as_ref().map(|value| reader.expr(value)),
        }
    }
    let no_value = || vec![Diagnostic::error("this file holds no value").at(origin.clone()).help("write {} at least")];
    let (mut root, is_readable) = (root.ok_or_else(no_value)?, reader.faults.is_empty());
    reader.drop_duplicates(&mut root);
    if is_readable { Ok((root, reader.faults)) } else { Err(reader.faults) }
}

fn explain(error: &ron2::Error, shift: usize, text: &str, origin: &Place) -> Diagnostic {
    use ron2::error::ErrorKind;
    let place = origin.moved(text, shift + error.span().start_offset, shift + error.span().end_offset);
    let message = error.kind().to_string().replacen("Expected", "expected", 1).replace(" in struct", "");
    let help = match error.kind() {
        ErrorKind::TrailingCharacters => "a file holds one value: put all its entries inside one pair of { }",
        ErrorKind::InvalidEscape(_) => "write \\\\ for a backslash",
        _ if message.contains("comma") || message.contains("clos") => "is a comma missing before this?",
        _ => "a record is (name: value), a map is { \"key\": value } and a list is [a, b], all with commas",
    };
    Diagnostic::error(message).at(place).help(help)
}

struct TreeReader<'a> {
    text: &'a str,
    /// Where in `text` the piece being read starts.
    shift: usize,
    /// The last place asked for. Places are asked for in order, so that counting columns is linear.
    cursor: Place,
    faults: Vec<Diagnostic>,
}

impl TreeReader<'_> {
    fn place(&mut self, span: &Span) -> Place {
        let (cursor, start) = (&mut self.cursor, self.shift + span.start_offset);
        for c in self.text.get(cursor.start..start).unwrap_or("").chars() {
            (cursor.line, cursor.column) =
                if c == '\n' { (cursor.line + 1, 1) } else { (cursor.line, cursor.column + 1) };
        }
        (cursor.start, cursor.end) = (start, self.shift + span.end_offset);
        cursor.clone()
    }

    fn fault(&mut self, fault: Diagnostic) -> Form {
        if self.faults.len() < 100 {
            self.faults.push(fault);
        }
        Form::Option(None)
    }

    fn expr(&mut self, expr: &ast::Expr) -> Expr {
        let place = self.place(expr.span());
        let form = match expr {
            ast::Expr::Unit(_) => Form::Record(String::new(), Vec::new()),
            ast::Expr::Bool(truth) => Form::Bool(truth.value),
            ast::Expr::Char(letter) => Form::Text(letter.value.into()),
            ast::Expr::String(text) if text.raw.contains('\r') => Form::Text(text.value.replace("\r\n", "\n")),
            ast::Expr::String(text) => Form::Text(text.value.clone()),
            ast::Expr::Number(_) => self.number(&self.text[place.start..place.end], &place),
            ast::Expr::Option(option) => Form::Option(option.value.as_ref().map(|some| self.expr(&some.expr).into())),
            ast::Expr::Seq(list) => Form::List(list.items.iter().map(|item| self.expr(&item.expr)).collect()),
            ast::Expr::Map(map) => Form::Map(self.map(&map.entries)),
            ast::Expr::Tuple(tuple) => self.tuple("", &tuple.elements),
            ast::Expr::AnonStruct(record) => self.record("", &record.fields),
            ast::Expr::Struct(named) => match &named.body {
                None => Form::Name(named.name.name.to_string()),
                Some(ast::StructBody::Tuple(body)) => self.tuple(&named.name.name, &body.elements),
                Some(ast::StructBody::Fields(body)) => self.record(&named.name.name, &body.fields),
            },
            _ => {
                self.fault(Diagnostic::error("content cannot hold this").at(place.clone()).help("use text or numbers"))
            }
        };
        Expr { form, place, replaced: Vec::new(), is_patched: false }
    }

    fn number(&mut self, raw: &str, place: &Place) -> Form {
        let plain = raw.replace('_', "");
        let digits = plain.trim_start_matches(['+', '-']);
        // A type's suffix, as in `3u8` or `0.5f32`, says nothing of the value.
        let suffixes: &[char] = if digits.starts_with("0x") { &['i', 'u'] } else { &['i', 'u', 'f'] };
        let digits = digits.split(suffixes).next().unwrap_or_default();
        let radix = [("0x", 16), ("0o", 8), ("0b", 2)].into_iter().find(|(prefix, _)| digits.starts_with(prefix));
        let size = match radix {
            Some((_, radix)) => u128::from_str_radix(&digits[2..], radix).ok().map(|whole| whole as f64),
            None => digits.parse::<f64>().ok(),
        };
        match size.filter(|size| size.is_finite()) {
            // Adding zero turns -0 into 0, which would otherwise hash differently.
            Some(size) => Form::Number(if plain.starts_with('-') { -size + 0.0 } else { size }),
            None => {
                let fault = Diagnostic::error(format!("`{raw:.40}` is not a finite number")).at(place.clone());
                self.fault(fault.help("write a plain number, such as 3 or 0.25"))
            }
        }
    }

    fn tuple(&mut self, name: &str, elements: &[ast::TupleElement]) -> Form {
        if elements.is_empty() {
            return Form::Record(name.into(), Vec::new());
        }
        Form::Tuple(name.into(), elements.iter().map(|element| self.expr(&element.expr)).collect())
    }

    fn record(&mut self, name: &str, fields: &[ast::StructField]) -> Form {
        let entry = |field: &ast::StructField| {
            let (key, key_place) = (field.name.name.trim_start_matches("r#").into(), self.place(&field.name.span));
            Entry { key, doc: self.doc(&key_place), key_place, value: self.expr(&field.value) }
        };
        Form::Record(name.into(), fields.iter().map(entry).collect())
    }

    fn map(&mut self, pairs: &[ast::MapEntry]) -> Vec<Entry> {
        let entry = |pair: &ast::MapEntry| {
            let written = self.expr(&pair.key);
            if !matches!(written.form, Form::Text(_) | Form::Name(_) | Form::Number(_)) {
                let fault = Diagnostic::error(format!("{} cannot be a key", written.describe()));
                self.fault(fault.at(written.place.clone()).help("a key is text in double quotes"));
            }
            let key = written.word().map_or_else(|| written.to_ron(), str::to_owned);
            Entry { key, doc: self.doc(&written.place), key_place: written.place, value: self.expr(&pair.value) }
        };
        pairs.iter().map(entry).collect()
    }

    fn drop_duplicates(&mut self, expr: &mut Expr) {
        match &mut expr.form {
            Form::List(items) | Form::Tuple(_, items) => items.iter_mut().for_each(|item| self.drop_duplicates(item)),
            Form::Option(Some(inner)) => self.drop_duplicates(inner),
            Form::Map(entries) | Form::Record(_, entries) => {
                let mut seen = FxHashMap::<String, Place>::default();
                entries.retain(|Entry { key, key_place, .. }| {
                    let Some(first) = seen.insert(key.clone(), key_place.clone()) else { return true };
                    let fault =
                        Diagnostic::error(format!("duplicate `{key}`: it is written twice")).at(key_place.clone());
                    self.fault(fault.related(first, "first written here").help("rename or remove one of them"));
                    false
                });
                entries.iter_mut().for_each(|entry| self.drop_duplicates(&mut entry.value));
            }
            _ => {}
        }
    }

    fn doc(&self, key: &Place) -> String {
        let before = self.text.get(..key.start).unwrap_or("").trim_end_matches([' ', '\t']);
        let Some(above) = before.strip_suffix('\n') else { return String::new() };
        let comments = above.rsplit('\n').map_while(|line| line.trim().strip_prefix("//"));
        let mut lines: Vec<&str> = comments.map(|line| line.trim_start_matches('/').trim()).collect();
        lines.reverse();
        lines.join(" ")
    }
}
