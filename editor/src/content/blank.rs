//! The value that a new field, item or entry starts with.

use trellis_content::{Address, Field, Shape, Type, quote};
use trellis_core::Loaded;

/// Where a type that must contain itself gives up; the checker then says what is missing.
const MAX_DEPTH: usize = 6;

/// The words that a value of this shape can be; none if it can be any.
pub fn choices<'a>(loaded: &'a Loaded, shape: &'a Shape) -> Vec<&'a str> {
    loaded.content.choices(&loaded.sources, shape)
}

/// The simplest value of a type, as RON.
pub fn blank(loaded: &Loaded, of: &Type) -> String {
    nested(loaded, of, 0)
}

fn nested(loaded: &Loaded, of: &Type, depth: usize) -> String {
    let schema = &loaded.content.schema;
    if let Some(default) = schema.default_ron(of).filter(|default| default != "None") {
        return default;
    }
    match schema.shape(of) {
        _ if depth > MAX_DEPTH => "()".into(),
        Shape::Bool => "false".into(),
        Shape::Number { whole: true, min, max } => 0f64.max(min.ceil()).min(max.floor()).to_string(),
        Shape::Number { min, max, .. } => 0f64.max(*min).min(*max).to_string(),
        Shape::Any => "0".into(),
        Shape::Color => quote("#ffffff"),
        Shape::Cell { first, .. } => format!("(x: {first}, y: {first})"),
        Shape::List { of, min, .. } => {
            format!("[{}]", (0..*min.min(&8)).map(|_| nested(loaded, of, depth + 1)).collect::<Vec<_>>().join(", "))
        }
        Shape::Map { .. } => "{}".into(),
        shape @ (Shape::Record(_) | Shape::Variants { .. }) => {
            let first = if let Shape::Variants { cases, .. } = shape { cases.first() } else { None };
            record(loaded, &shape.fields(first.map(|case| &*case.name)).unwrap_or_default(), depth, |_| None)
        }
        shape => quote(choices(loaded, shape).first().unwrap_or(&"")),
    }
}

/// The fields that `given` has a value for, and blanks for the others that are required.
fn record(loaded: &Loaded, fields: &[&Field], depth: usize, given: impl Fn(&Field) -> Option<String>) -> String {
    let schema = &loaded.content.schema;
    let is_required = |field: &Field| !schema.is_optional(&field.of) && schema.default_ron(&field.of).is_none();
    let pair = |field: &&Field| {
        let value = given(field).or_else(|| is_required(field).then(|| nested(loaded, &field.of, depth + 1)))?;
        Some(format!("{}: {value}", field.name))
    };
    format!("({})", fields.iter().filter_map(pair).collect::<Vec<_>>().join(", "))
}

/// The variants at `at` as another case, keeping each field that both have with the same type.
pub fn recast(loaded: &Loaded, at: &Address, of: &Type, case: &str) -> Option<String> {
    let content = &loaded.content;
    let (shape, node) = (content.schema.shape(of), content.get(at)?);
    let kept = |field: &Field| {
        if shape.picked_by() == Some(&field.name) {
            return Some(quote(case));
        }
        let old = content.schema.child_type(of, node, &field.name)?;
        let is_alike = old.place == field.of.place
            || old.shape.describe() == field.of.shape.describe() && old.shape.fields(None).is_none();
        node.get(&field.name)
            .filter(|node| is_alike && !node.defaulted)
            .and_then(|_| content.written(&at.join(&field.name)))
    };
    Some(record(loaded, &shape.fields(Some(case))?, 0, kept))
}
