//! RON as it is written, with places.

use crate::node::{number_to_ron, pairs_to_ron};
use crate::{Place, quote};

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
