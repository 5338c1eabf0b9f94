//! Tells whether what a mod writes is only words, art or sound, which no run depends on.

use crate::node::Node;
use crate::schema::{Schema, Shape, Type};
use crate::sources::LIB;
use crate::syntax::Expr;

/// The shared library's kinds are all presentation.
fn is_presentation(schema: &Schema, kind: &str) -> bool {
    schema.kinds.get(kind).is_some_and(|kind| *kind.of.place.package == *LIB)
}

/// `node` is the final value that `change` had a part in.
fn is_cosmetic_change(schema: &Schema, of: &Type, node: &Node, change: &Expr) -> bool {
    match schema.shape(of) {
        Shape::Art | Shape::Sound | Shape::Color => true,
        Shape::Ref(kind) => is_presentation(schema, kind),
        Shape::List { of, .. } | Shape::Map { of, .. } if schema.is_words(of) => true,
        _ if schema.is_words(of) => true,
        _ => crate::verbs::patch_entries(change).is_some_and(|entries| {
            entries.iter().all(|entry| {
                let child = schema.child_type(of, node, &entry.key).zip(node.at([&entry.key]));
                child.is_some_and(|(of, child)| is_cosmetic_change(schema, of, child, &entry.value))
            })
        }),
    }
}

/// Whether a package's file of some kind leaves every run as it was. `entry` finds an id's final value.
pub(crate) fn is_cosmetic_file<'a>(
    schema: &Schema,
    package: &str,
    kind: &str,
    file: &Expr,
    entry: impl Fn(&str) -> Option<&'a Node>,
) -> bool {
    let Some(declared) = schema.kinds.get(kind) else { return false };
    let is_cosmetic =
        |id: &str, change| entry(id).is_some_and(|node| is_cosmetic_change(schema, &declared.of, node, change));
    match file.entries() {
        _ if is_presentation(schema, kind) || *declared.of.place.package == *package => true,
        _ if declared.single => is_cosmetic("", file),
        entries => entries.unwrap_or_default().iter().all(|entry| is_cosmetic(&entry.key, &entry.value)),
    }
}
