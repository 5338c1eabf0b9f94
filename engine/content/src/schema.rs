//! The kinds and types that packages declare.

use std::collections::{BTreeMap, BTreeSet};

use crate::node::number_to_ron;
use crate::syntax::Expr;
use crate::{Node, Place};

/// Every kind and named type.
#[derive(Clone, Debug, Default)]
pub struct Schema {
    /// By name.
    pub kinds: BTreeMap<String, KindType>,
    /// By name. Following names always ends at a shape.
    pub types: BTreeMap<String, Field>,
}

/// What a kind's entries are.
#[derive(Clone, Debug)]
pub struct KindType {
    /// Whether the kind is one value with no id.
    pub single: bool,
    /// The comment above it.
    pub doc: String,
    /// The type of each entry.
    pub of: Type,
}

/// A shape, and what stands in when a value is left out.
#[derive(Clone, Debug)]
pub struct Type {
    /// What values it allows.
    pub shape: Shape,
    /// Where it is written.
    pub place: Place,
    pub(crate) default: Option<Box<Expr>>,
    /// For text, whether a player reads it, so that it is translated.
    pub(crate) is_words: bool,
}

/// A record's field, or a named type.
#[derive(Clone, Debug)]
pub struct Field {
    /// Its name.
    pub name: String,
    /// The comment above it.
    pub doc: String,
    /// Its type.
    pub of: Type,
}

/// One of the forms that a `Variants` record takes.
#[derive(Clone, Debug)]
pub struct Case {
    /// The word that picks it.
    pub name: String,
    /// The comment above it.
    pub doc: String,
    /// Its own fields.
    pub fields: Vec<Field>,
}

/// How cells are laid out.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Grid {
    /// Hexagons.
    Hex,
    /// Squares.
    Square,
}

/// What values a type allows.
#[derive(Clone, Debug)]
pub enum Shape {
    /// `true` or `false`.
    Bool,
    /// Any text.
    Text,
    /// `Int` or `Number`.
    Number {
        /// Whether fractions are refused.
        whole: bool,
        /// The least allowed; may be infinite.
        min: f64,
        /// The most allowed; may be infinite.
        max: f64,
    },
    /// One of these words.
    Enum(Vec<String>),
    /// The id of an entry of this kind.
    Ref(String),
    /// `#rgb`, `#rrggbb` or `#rrggbbaa`.
    Color,
    /// A picture's name.
    Art,
    /// A recording's or a recipe's name.
    Sound,
    /// A record of whole `x` and `y`.
    Cell {
        /// The layout to paint it on.
        grid: Grid,
        /// The number of the first row and column.
        first: i32,
        /// Whether a list of them is a way from corner to corner, and not a set.
        is_route: bool,
        /// `x` and `y`.
        fields: Vec<Field>,
    },
    /// A list.
    List {
        /// The items' type.
        of: Box<Type>,
        /// The fewest items.
        min: usize,
        /// The most items.
        max: usize,
    },
    /// Values by key.
    Map {
        /// The keys' type.
        key: Box<Type>,
        /// The values' type.
        of: Box<Type>,
    },
    /// Named fields.
    Record(Vec<Field>),
    /// A record in which one field picks the others.
    Variants {
        /// The field that picks; its type is an `Enum` of the cases' names.
        by: Box<Field>,
        /// The fields of every case.
        common: Vec<Field>,
        /// The cases.
        cases: Vec<Case>,
    },
    /// The value, or nothing.
    Optional(Box<Type>),
    /// Any plain data.
    Any,
    /// A declared type.
    Named(String),
}

impl Type {
    pub(crate) fn new(shape: Shape, place: &Place) -> Self {
        Self { shape, place: place.clone(), default: None, is_words: false }
    }

    /// The types directly inside this one.
    pub(crate) fn children(&self) -> Vec<&Type> {
        match &self.shape {
            Shape::List { of, .. } | Shape::Optional(of) => vec![of],
            Shape::Map { key, of } => vec![key, of],
            Shape::Record(fields) => fields.iter().map(|field| &field.of).collect(),
            Shape::Variants { common, cases, .. } => {
                common.iter().chain(cases.iter().flat_map(|case| &case.fields)).map(|field| &field.of).collect()
            }
            _ => Vec::new(),
        }
    }
}

impl Shape {
    /// The fields of a record, a cell, or the `case` of variants. `None` for any other shape.
    pub fn fields(&self, case: Option<&str>) -> Option<Vec<&Field>> {
        match self {
            Self::Record(fields) | Self::Cell { fields, .. } => Some(fields.iter().collect()),
            Self::Variants { by, common, cases } => {
                let own = cases.iter().filter(|other| Some(&*other.name) == case).flat_map(|case| &case.fields);
                // A case's own field stands in for a common one of the same name.
                let common = common.iter().filter(|field| own.clone().all(|other| other.name != field.name));
                Some([&**by].into_iter().chain(common).chain(own.clone()).collect())
            }
            _ => None,
        }
    }

    /// The name of the field that picks the case, for variants.
    pub fn picked_by(&self) -> Option<&str> {
        if let Self::Variants { by, .. } = self { Some(&by.name) } else { None }
    }

    /// What it allows, in words.
    pub fn describe(&self) -> String {
        match self {
            Self::Bool => "true or false".into(),
            Self::Text => "text".into(),
            Self::Number { whole, min, max } => {
                format!("a {}number{}", if *whole { "whole " } else { "" }, describe_range(*min, *max))
            }
            Self::Enum(words) => format!("one of `{}`", words.join("`, `")),
            Self::Ref(kind) => format!("an id from `{kind}`"),
            Self::Color => "a colour".into(),
            Self::Art => "a picture's name".into(),
            Self::Sound => "a sound's name".into(),
            Self::Cell { .. } => "a cell".into(),
            Self::List { of, .. } => format!("a list, each item {}", of.shape.describe()),
            Self::Map { key, of } => format!("a map from {} to {}", key.shape.describe(), of.shape.describe()),
            Self::Record(_) | Self::Variants { .. } => "a record".into(),
            Self::Optional(of) => format!("{}, or nothing", of.shape.describe()),
            Self::Any => "any value".into(),
            Self::Named(name) => format!("`{name}`"),
        }
    }
}

pub(crate) fn describe_range(min: f64, max: f64) -> String {
    match (min.is_finite(), max.is_finite()) {
        (true, true) => format!(" from {} to {}", number_to_ron(min), number_to_ron(max)),
        (true, false) => format!(" of at least {}", number_to_ron(min)),
        (false, true) => format!(" of at most {}", number_to_ron(max)),
        (false, false) => String::new(),
    }
}

impl Schema {
    /// Whether a type is a map whose keys are numbers.
    pub(crate) fn has_number_keys(&self, of: &Type) -> bool {
        matches!(self.shape(of), Shape::Map { key, .. } if matches!(self.shape(key), Shape::Number { .. }))
    }

    /// `of`, then each type that it stands for through names and `Optional`.
    pub(crate) fn layers<'a>(&'a self, of: &'a Type) -> impl Iterator<Item = &'a Type> {
        let next = |of: &&'a Type| match &of.shape {
            Shape::Named(name) => self.types.get(name).map(|declared| &declared.of),
            Shape::Optional(inner) => Some(&**inner),
            _ => None,
        };
        std::iter::successors(Some(of), next).take(crate::MAX_DEPTH)
    }

    /// The shape behind names and `Optional`.
    pub fn shape<'a>(&'a self, of: &'a Type) -> &'a Shape {
        match self.layers(of).last().map(|of| &of.shape) {
            Some(Shape::Named(_) | Shape::Optional(_)) | None => &Shape::Any,
            Some(shape) => shape,
        }
    }

    /// Whether the value is text that a player reads.
    pub fn is_words(&self, of: &Type) -> bool {
        self.layers(of).any(|of| of.is_words)
    }

    /// A type and all that it leads to, through fields and names.
    pub(crate) fn reach<'a>(&'a self, of: &'a Type) -> Vec<&'a Type> {
        let (mut reached, mut names, mut next) = (vec![of], BTreeSet::new(), 0);
        while let Some(of) = reached.get(next).copied() {
            reached.extend(of.children());
            if let Shape::Named(name) = &of.shape {
                reached.extend(self.types.get(name).filter(|_| names.insert(name)).map(|declared| &declared.of));
            }
            next += 1;
        }
        reached
    }

    pub(crate) fn holds_words(&self, of: &Type) -> bool {
        self.reach(of).iter().any(|of| of.is_words)
    }

    /// Whether the value may be nothing.
    pub fn is_optional(&self, of: &Type) -> bool {
        self.layers(of).any(|of| matches!(of.shape, Shape::Optional(_)))
    }

    /// The declared fields of `node`, which has the type `of`; none unless it is a record.
    pub fn fields<'a>(&'a self, of: &'a Type, node: &Node) -> Vec<&'a Field> {
        let shape = self.shape(of);
        shape.fields(shape.picked_by().and_then(|by| node.get(by)?.as_str())).unwrap_or_default()
    }

    /// The type of the field, map value or list item `key` of `node`, which has the type `of`.
    pub fn child_type<'a>(&'a self, of: &'a Type, node: &Node, key: &str) -> Option<&'a Type> {
        match self.shape(of) {
            Shape::List { of, .. } | Shape::Map { of, .. } => Some(of),
            Shape::Any => Some(of),
            _ => self.fields(of, node).into_iter().find(|field| field.name == key).map(|field| &field.of),
        }
    }

    /// The default as RON, if there is one.
    pub fn default_ron(&self, of: &Type) -> Option<String> {
        self.default_of(of).map(Expr::to_ron)
    }

    pub(crate) fn default_of<'a>(&'a self, of: &'a Type) -> Option<&'a Expr> {
        self.layers(of).find_map(|of| of.default.as_deref())
    }

    /// The case that a value written as `expr` takes, for variants.
    pub(crate) fn case_of<'a>(&'a self, shape: &'a Shape, expr: &'a Expr) -> Option<&'a str> {
        let Shape::Variants { by, .. } = shape else { return None };
        expr.field(&by.name).or_else(|| self.default_of(&by.of))?.present()?.word()
    }
}
