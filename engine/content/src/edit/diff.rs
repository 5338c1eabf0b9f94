//! Writes the difference between two loads as a mod's files.

use super::rewrite::{Typed, bare, pairs};
use super::{splice, steps_of};
use crate::syntax::{Entry, Expr, Form};
use crate::verbs::derivation;
use crate::verbs::replacement;
use crate::{Content, Shape, Sources, Value, quote};

impl Content {
    /// The files, by paths such as `content/fires.ron`, of a mod that turns `base` into `self`.
    /// `base` must have been loaded from `base_sources`.
    pub fn as_patches(&self, base: &Content, base_sources: &Sources) -> Vec<(String, String)> {
        let mut files = Vec::new();
        for (name, kind) in &self.kinds {
            let changed = kind.entries.iter().filter(|(id, node)| base.entry(name, id) != Some(node));
            let patch = |id: &str| {
                let new = self.typed(name, id)?;
                let Some(old) = base.typed(name, id) else { return Some(new.written()) };
                let steps = steps_of(base_sources, name, id);
                let inherits = steps.iter().any(|step| derivation(replacement(step.expr())).is_some());
                let change = difference(old, new, inherits);
                let is_whole = change.head().is_empty() && change.entries().is_some();
                Some(if is_whole { bare(Form::Tuple("Replace".into(), vec![change])) } else { change })
            };
            let gone = base.kinds.get(name).into_iter().flat_map(|old| old.ids()).filter(|id| kind.get(id).is_none());
            let rows = changed.filter_map(|(id, _)| Some((id.as_str(), splice::pretty(&patch(id)?))));
            let rows: Vec<_> = rows.chain(gone.map(|id| (id, "Remove".into()))).collect();
            let line = |(id, ron): &(&str, String)| format!("    {}: {},\n", quote(id), ron.replace('\n', "\n    "));
            let text = match &rows[..] {
                [] => continue,
                [(_, ron)] if kind.single => format!("{ron}\n"),
                rows => format!("{{\n{}}}\n", rows.iter().map(line).collect::<String>()),
            };
            files.push((format!("content/{name}.ron"), text));
        }
        files
    }
}

/// An entry that `inherits` may get the same change from its base, so its own must be safe to apply twice.
fn difference(old: Typed, new: Typed, inherits: bool) -> Expr {
    let shape = new.schema.shape(new.of);
    let part = |key: &str| {
        let value = match (old.child(key), new.child(key)) {
            (Some(old), Some(new)) if old.node == new.node => return None,
            (Some(old), Some(new)) => difference(old, new, inherits),
            (_, Some(new)) => new.written(),
            _ if shape.fields(None).is_some() => bare(Form::Option(None)),
            _ => bare(Form::Name("Remove".into())),
        };
        Some(Entry::new(key, value))
    };
    match (&old.node.value, &new.node.value) {
        (Value::List(before), Value::List(after)) if before.len() == after.len() => {
            bare(pairs("Patch", (1..=after.len()).filter_map(|number| part(&number.to_string())).collect(), true))
        }
        (Value::List(before), Value::List(after)) if !inherits && after.starts_with(before) => {
            let added = (before.len() + 1..=after.len()).filter_map(|number| new.child(&number.to_string()));
            bare(Form::Tuple("Append".into(), vec![bare(Form::List(added.map(Typed::written).collect()))]))
        }
        (Value::Record(before), Value::Record(after)) => {
            let gone: Vec<_> = before.iter().filter(|(key, _)| new.node.get(key).is_none()).collect();
            let switched = shape.picked_by().is_some_and(|by| old.node.get(by) != new.node.get(by));
            if switched || inherits && !gone.is_empty() && shape.fields(None).is_none() {
                return new.written();
            }
            let entries = after.iter().chain(gone).filter(|(key, node)| key != "id" || !node.defaulted);
            bare(pairs("Patch", entries.filter_map(|(key, _)| part(key)).collect(), matches!(shape, Shape::Map { .. })))
        }
        _ => new.written(),
    }
}
