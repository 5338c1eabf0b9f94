//! Checked values, each with the place that set it.

use std::fmt::Write;

use serde::de::DeserializeOwned;

use crate::{Diagnostic, Place};

/// A checked value and its history.
#[derive(Clone, Debug)]
pub struct Node {
    /// The value.
    pub value: Value,
    /// Where it is written; for a default, in the schema.
    pub place: Place,
    /// The values that it replaced, oldest first, as RON.
    pub replaced: Vec<(Place, String)>,
    /// Whether nobody wrote it: it is a default, or an entry's `id`.
    pub defaulted: bool,
    /// Whether it is a map whose keys are numbers. `Value::Record` holds them as they are written.
    pub has_number_keys: bool,
    /// Under the type `Any`, the name before a value's brackets, as in `Heal(3)`.
    pub variant: Option<Box<str>>,
}

/// Plain data. An absent optional value is left out.
#[derive(Clone, Debug, PartialEq)]
pub enum Value {
    /// `true` or `false`.
    Bool(bool),
    /// Always finite.
    Number(f64),
    /// Text, an id, a colour or an enum's word.
    Text(String),
    /// A list.
    List(Vec<Node>),
    /// A record in the schema's order, or a map in written order.
    Record(Vec<(String, Node)>),
}

/// Nodes are equal when their values are, wherever they were written.
impl PartialEq for Node {
    fn eq(&self, other: &Self) -> bool {
        self.value == other.value && self.variant == other.variant
    }
}

impl Node {
    /// A value with no history.
    pub fn new(value: Value, place: Place) -> Self {
        Self { value, place, replaced: Vec::new(), defaulted: false, has_number_keys: false, variant: None }
    }

    /// A record's field or a map's value.
    pub fn get(&self, field: &str) -> Option<&Node> {
        self.fields().iter().find(|(name, _)| name == field).map(|(_, node)| node)
    }

    /// The value at a path of fields, keys and list items' numbers from 1.
    pub fn at<S: AsRef<str>>(&self, path: impl IntoIterator<Item = S>) -> Option<&Node> {
        path.into_iter().try_fold(self, |node, step| match &node.value {
            Value::List(items) => items.get(step.as_ref().parse::<usize>().ok()?.checked_sub(1)?),
            _ => node.get(step.as_ref()),
        })
    }

    /// The number, if it is one.
    pub fn as_f64(&self) -> Option<f64> {
        if let Value::Number(number) = self.value { Some(number) } else { None }
    }

    /// The text, if it is text.
    pub fn as_str(&self) -> Option<&str> {
        if let Value::Text(text) = &self.value { Some(text) } else { None }
    }

    /// The truth value, if it is one.
    pub fn as_bool(&self) -> Option<bool> {
        if let Value::Bool(truth) = self.value { Some(truth) } else { None }
    }

    /// A list's items; none for anything else.
    pub fn items(&self) -> &[Node] {
        if let Value::List(items) = &self.value { items } else { &[] }
    }

    /// A record's fields or a map's pairs; none for anything else.
    pub fn fields(&self) -> &[(String, Node)] {
        if let Value::Record(fields) = &self.value { fields } else { &[] }
    }

    /// The value as RON on one line.
    pub fn to_ron(&self) -> String {
        let name = self.variant.as_deref().unwrap_or_default();
        let items = || self.items().iter().map(Self::to_ron).collect::<Vec<_>>().join(", ");
        match &self.value {
            Value::Bool(truth) => truth.to_string(),
            Value::Number(number) => number_to_ron(*number),
            Value::Text(text) => quote(text),
            Value::List(_) if name.is_empty() => format!("[{}]", items()),
            Value::List(_) => format!("{name}({})", items()),
            Value::Record(fields) => {
                let is_record = fields.iter().all(|(name, _)| is_identifier(name));
                let pairs = fields.iter().map(|(name, node)| (name.as_str(), node.to_ron()));
                format!("{}{}", if is_record { name } else { "" }, pairs_to_ron(is_record, pairs))
            }
        }
    }

    /// The value as a type of the engine's own. The schema has checked it, so this fails only if the two disagree.
    pub fn read<T: DeserializeOwned>(&self) -> Result<T, Box<Diagnostic>> {
        serde_json::from_value(self.to_json()).map_err(|error| {
            let fault = Diagnostic::error(format!("the engine cannot use this: {error}")).at(self.place.clone());
            fault.help("keep to the fields and types of the shared library's schema").into()
        })
    }

    fn to_json(&self) -> serde_json::Value {
        match &self.value {
            Value::Bool(truth) => (*truth).into(),
            Value::Number(number) if number.fract() == 0.0 => (*number as i64).into(),
            Value::Number(number) => (*number).into(),
            Value::Text(text) => text.as_str().into(),
            Value::List(items) => items.iter().map(Self::to_json).collect(),
            Value::Record(fields) => fields.iter().map(|(name, node)| (name.clone(), node.to_json())).collect(),
        }
    }
}

pub(crate) fn number_to_ron(number: f64) -> String {
    if number == 0.0 || (1e-7..1e16).contains(&number.abs()) { number.to_string() } else { format!("{number:e}") }
}

/// Writes `(a: 1)` or `{ "a": 1 }`.
pub(crate) fn pairs_to_ron<'a>(is_record: bool, pairs: impl Iterator<Item = (&'a str, String)>) -> String {
    let key = |name: &str| if is_record { name.to_owned() } else { quote(name) };
    let inside = pairs.map(|(name, ron)| format!("{}: {ron}", key(name))).collect::<Vec<_>>().join(", ");
    match (is_record, inside.is_empty()) {
        (true, _) => format!("({inside})"),
        (false, true) => "{}".into(),
        (false, false) => format!("{{ {inside} }}"),
    }
}

/// Whether `name` can stand before a colon with no quotes.
pub(crate) fn is_identifier(name: &str) -> bool {
    name.starts_with(|c: char| c.is_ascii_alphabetic() || c == '_')
        && name.chars().all(|c| c.is_ascii_alphanumeric() || c == '_')
        && !["true", "false", "inf", "NaN", "Some", "None"].contains(&name)
}

/// `text` as a string that both RON and Luau read.
pub fn quote(text: &str) -> String {
    let mut quoted = String::from('"');
    for c in text.chars() {
        match c {
            '"' | '\\' | '\n' | '\r' | '\t' => quoted.extend(c.escape_default()),
            c if c.is_control() => drop(write!(quoted, "\\u{{{:x}}}", c as u32)),
            c => quoted.push(c),
        }
    }
    quoted + "\""
}
