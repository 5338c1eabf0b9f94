//! Plain data outside Lua: what a world, a profile or a command's arguments are made of.

use std::collections::VecDeque;
use std::fmt;

use base64::Engine as _;
use base64::prelude::BASE64_STANDARD;
use serde::{Deserialize, Deserializer, Serialize, Serializer, de};
use serde_json::{Value as Json, json};

/// A Lua value with no functions, metatables or cycles.
#[derive(Clone, Debug, Default, PartialEq)]
pub enum Data {
    /// Nothing.
    #[default]
    Nil,
    /// A boolean.
    Bool(bool),
    /// A number.
    Number(f64),
    /// A string.
    Text(String),
    /// A buffer.
    Bytes(Vec<u8>),
    /// A table whose keys are 1 to n, or that is empty.
    List(Vec<Data>),
    /// Any other table, by sorted key.
    Map(Vec<(Data, Data)>),
}

static NIL: Data = Data::Nil;

impl Data {
    /// A table of named fields.
    pub fn record<'a>(fields: impl IntoIterator<Item = (&'a str, Data)>) -> Self {
        let present = fields.into_iter().filter(|(_, value)| *value != Self::Nil);
        Self::Map(present.map(|(name, value)| (name.into(), value)).collect())
    }

    /// The value of a field, or `Nil`.
    pub fn get(&self, field: &str) -> &Data {
        let Self::Map(pairs) = self else { return &NIL };
        pairs.iter().find(|(key, _)| key.as_str() == Some(field)).map_or(&NIL, |(_, value)| value)
    }

    /// The text, if this is text.
    pub fn as_str(&self) -> Option<&str> {
        if let Self::Text(text) = self { Some(text) } else { None }
    }

    /// The number, if this is a number.
    pub fn as_f64(&self) -> Option<f64> {
        if let Self::Number(number) = self { Some(*number) } else { None }
    }

    /// The items of a list; none for anything else.
    pub fn items(&self) -> &[Data] {
        if let Self::List(items) = self { items } else { &[] }
    }

    /// The keys and values of a table of either form.
    pub fn entries(&self) -> Vec<(Data, &Data)> {
        match self {
            Self::List(items) => (1..).map(|index| Self::Number(f64::from(index))).zip(items).collect(),
            Self::Map(pairs) => pairs.iter().map(|(key, value)| (key.clone(), value)).collect(),
            _ => Vec::new(),
        }
    }

    /// The value under a key of a table of either form.
    pub fn child_mut(&mut self, key: &Data) -> Option<&mut Data> {
        match self {
            Self::List(items) => items.get_mut((key.as_f64()? as usize).checked_sub(1)?),
            Self::Map(pairs) => pairs.iter_mut().find(|(own, _)| own == key).map(|(_, value)| value),
            _ => None,
        }
    }

    /// Up to `limit` places where two values differ.
    pub fn differences(&self, other: &Data, limit: usize) -> Vec<Difference> {
        let mut found = Vec::new();
        self.compare(other, "", limit, &mut found);
        found
    }

    fn compare(&self, other: &Data, path: &str, limit: usize, found: &mut Vec<Difference>) {
        if found.len() >= limit || self == other {
            return;
        }
        if !matches!((self, other), (Self::List(_) | Self::Map(_), Self::List(_) | Self::Map(_))) {
            return found.push(Difference { path: path.to_owned(), before: self.clone(), after: other.clone() });
        }
        let (before, mut after) = (self.entries(), VecDeque::from(other.entries()));
        for (key, value) in before {
            let twin = after.iter().position(|(own, _)| *own == key).and_then(|index| after.remove(index));
            value.compare(twin.map_or(&NIL, |(_, twin)| twin), &key.under(path), limit, found);
        }
        for (key, value) in after {
            NIL.compare(value, &key.under(path), limit, found);
        }
    }

    /// The path of this key below `path`, as Lua would write it.
    pub(crate) fn under(&self, path: &str) -> String {
        match self {
            Self::Text(name) if path.is_empty() => name.clone(),
            Self::Text(name) => format!("{path}.{name}"),
            key => format!("{path}[{key}]"),
        }
    }

    /// The JSON form. What JSON cannot say is an object with one key that starts with `$`.
    pub fn to_json(&self) -> Json {
        match self {
            Self::Nil => Json::Null,
            Self::Bool(value) => json!(value),
            Self::Number(number) if !number.is_finite() => json!({ "$number": number.to_string() }),
            Self::Number(number) if (*number as i64 as f64).to_bits() == number.to_bits() && number.abs() < 9e15 => {
                json!(*number as i64)
            }
            Self::Number(number) => json!(number),
            Self::Text(text) => json!(text),
            Self::Bytes(bytes) => json!({ "$bytes": BASE64_STANDARD.encode(bytes) }),
            Self::List(items) => items.iter().map(Self::to_json).collect(),
            Self::Map(pairs) if pairs.iter().all(|(key, _)| key.as_str().is_some_and(|key| !key.starts_with('$'))) => {
                pairs.iter().map(|(key, value)| (key.as_str().unwrap_or_default(), value.to_json())).collect()
            }
            Self::Map(pairs) => {
                let pairs = pairs.iter().map(|(key, value)| Json::Array(vec![key.to_json(), value.to_json()]));
                Json::from_iter([("$pairs", pairs.collect::<Json>())])
            }
        }
    }

    /// Reads the JSON form.
    pub fn from_json(json: &Json) -> Result<Self, String> {
        Ok(match json {
            Json::Null => Self::Nil,
            Json::Bool(value) => Self::Bool(*value),
            Json::Number(number) => Self::Number(number.as_f64().unwrap_or_default()),
            Json::String(text) => text.as_str().into(),
            Json::Array(items) => Self::List(items.iter().map(Self::from_json).collect::<Result<_, _>>()?),
            Json::Object(fields) => match fields.iter().next() {
                Some((form, value)) if form.starts_with('$') => {
                    Self::from_special(form, value).ok_or_else(|| format!("it holds a malformed \"{form}\""))?
                }
                _ => {
                    let field = |(name, value): (&String, _)| Ok((name.as_str().into(), Self::from_json(value)?));
                    Self::Map(fields.iter().map(field).collect::<Result<_, String>>()?)
                }
            },
        })
    }

    fn from_special(form: &str, value: &Json) -> Option<Self> {
        let pair = |pair: &Json| Some((Self::from_json(pair.get(0)?).ok()?, Self::from_json(pair.get(1)?).ok()?));
        match form {
            "$number" => value.as_str()?.parse().ok().map(Self::Number),
            "$bytes" => BASE64_STANDARD.decode(value.as_str()?).ok().map(Self::Bytes),
            "$pairs" => value.as_array()?.iter().map(pair).collect::<Option<_>>().map(Self::Map),
            _ => None,
        }
    }
}

/// One place where two values differ.
#[derive(Clone, Debug, PartialEq)]
pub struct Difference {
    /// Such as `components.Health[7].points`.
    pub path: String,
    /// The value in the first.
    pub before: Data,
    /// The value in the second.
    pub after: Data,
}

impl fmt::Display for Difference {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{} went from {} to {}", self.path, self.before, self.after)
    }
}

impl fmt::Display for Data {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Nil => f.write_str("nil"),
            Self::Bytes(bytes) => write!(f, "{} bytes", bytes.len()),
            Self::Number(number) => number.fmt(f),
            other => other.to_json().fmt(f),
        }
    }
}

impl From<&str> for Data {
    fn from(text: &str) -> Self {
        Self::Text(text.to_owned())
    }
}

impl Serialize for Data {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        self.to_json().serialize(serializer)
    }
}

impl<'de> Deserialize<'de> for Data {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        Self::from_json(&Json::deserialize(deserializer)?).map_err(de::Error::custom)
    }
}
