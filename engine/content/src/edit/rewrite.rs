//! Finds the bytes that one change to one written entry must touch.

use super::splice::{self, Splice};
use crate::node::is_identifier;
use crate::syntax::{Entry, Expr, Form};
use crate::trees;
use crate::verbs::derivation;
use crate::verbs::{is_relative, is_removal, patch_entries, replacement};
use crate::{Diagnostic, Node, Place, Schema, Shape, Type, Value};

/// What to do at the end of a path.
#[derive(Clone, Copy)]
pub(super) enum Verb<'a> {
    Set(&'a Expr),
    Append(&'a Expr),
    Remove,
}

/// A loaded value and its type.
#[derive(Clone, Copy)]
pub(super) struct Typed<'a> {
    pub schema: &'a Schema,
    pub node: &'a Node,
    pub of: &'a Type,
}

impl<'a> Typed<'a> {
    pub fn child(self, key: &str) -> Option<Self> {
        Some(Self { node: self.node.at([key])?, of: self.schema.child_type(self.of, self.node, key)?, ..self })
    }

    /// The value as someone would write it: without the defaults that would come back by themselves.
    pub fn written(self) -> Expr {
        let shape = self.schema.shape(self.of);
        let form = match &self.node.value {
            Value::Bool(truth) => Form::Bool(*truth),
            Value::Number(number) => Form::Number(*number),
            Value::Text(text) => Form::Text(text.clone()),
            Value::List(items) => {
                Form::List((1..=items.len()).filter_map(|n| Some(self.child(&n.to_string())?.written())).collect())
            }
            Value::Record(fields) => {
                let wanted = fields.iter().filter(|(_, node)| self.node.defaulted || !node.defaulted);
                let mut entries: Vec<_> =
                    wanted.filter_map(|(key, _)| Some(Entry::new(key, self.child(key)?.written()))).collect();
                let declared = self.schema.fields(self.of, self.node).into_iter();
                let cleared =
                    declared.filter(|f| self.node.get(&f.name).is_none() && self.schema.default_of(&f.of).is_some());
                entries.extend(cleared.map(|field| Entry::new(&field.name, bare(Form::Option(None)))));
                pairs("", entries, matches!(shape, Shape::Map { .. }))
            }
        };
        bare(form)
    }
}

pub(super) fn bare(form: Form) -> Expr {
    Expr::new(form, &Place::default())
}

/// `Head(a: 1)`; or `Head({ "a": 1 })` for a map, or for keys that need quotes.
pub(super) fn pairs(head: &str, entries: Vec<Entry>, is_map: bool) -> Form {
    match (head, is_map || entries.iter().any(|entry| !is_identifier(&entry.key))) {
        (_, false) => Form::Record(head.into(), entries),
        ("", true) => Form::Map(entries),
        (_, true) => Form::Tuple(head.into(), vec![bare(Form::Map(entries))]),
    }
}

/// The change as a mod would write it.
pub(super) fn as_patch(path: &[&str], verb: Verb) -> Expr {
    bare(match (path.split_first(), verb) {
        (Some((key, rest)), _) => pairs("Patch", vec![Entry::new(key, as_patch(rest, verb))], false),
        (None, Verb::Set(value)) => value.form.clone(),
        (None, Verb::Append(item)) => Form::Tuple("Append".into(), vec![bare(Form::List(vec![item.clone()]))]),
        (None, Verb::Remove) => Form::Name("Remove".into()),
    })
}

/// Whether `step` has a say in the value at `path`.
pub(super) fn touches(step: &Expr, path: &[&str]) -> bool {
    let (Some(entries), Some((key, rest))) = (patch_entries(step), path.split_first()) else { return true };
    let shifts_items = |entry: &Entry| is_removal(&entry.value) && entry.key.parse::<usize>().is_ok();
    entries.iter().any(|entry| shifts_items(entry) || entry.key == *key && touches(&entry.value, rest))
}

/// The splices that do `verb` at `path` under `expr`, which is written in `text` and loaded as `now`.
pub(super) fn rewrite(text: &str, expr: &Expr, now: Typed, path: &[&str], verb: Verb) -> Option<Vec<Splice>> {
    if let ([], Verb::Set(value)) = (path, verb) {
        return Some(vec![splice::replace(text, replacement(expr), value)]);
    }
    let inner = replacement(expr.present().unwrap_or(expr));
    let precise = match (derivation(inner), &inner.form) {
        (Some((base, None)), _) => {
            let fields = splice::pretty(&as_patch(path, verb)).replacen("Patch", "", 1);
            Some(vec![(base.place.end..base.place.end, format!(", {fields}"))])
        }
        (Some((_, Some(fields))), _) => in_pairs(text, pairs_of(fields), true, now, path, verb),
        _ if patch_entries(inner).is_some() => in_pairs(text, pairs_of(inner), true, now, path, verb),
        (_, Form::Tuple(head, values)) if head == "Append" => in_items(text, values.first()?, now, path, verb),
        _ if is_relative(inner) => None,
        (_, Form::List(_)) if matches!(now.node.value, Value::List(_)) => in_items(text, inner, now, path, verb),
        _ if matches!(now.node.value, Value::List(_)) => None,
        _ => in_pairs(text, inner, false, now, path, verb),
    };
    precise.or_else(|| Some(vec![splice::replace(text, inner, &changed(now, path, verb)?)]))
}

/// The brackets that hold a patch's pairs.
fn pairs_of(patch: &Expr) -> &Expr {
    if let Form::Tuple(_, values) = &patch.form { &values[0] } else { patch }
}

/// The whole of `now`, written out, with the change made.
fn changed(now: Typed, path: &[&str], verb: Verb) -> Option<Expr> {
    let mut whole = now.written();
    match (&mut whole.form, path, verb) {
        (_, [], Verb::Set(value)) => return Some(value.clone()),
        (Form::List(items), [], Verb::Append(item)) => items.push(item.clone()),
        (Form::List(items), [key, rest @ ..], _) => {
            let index = key.parse::<usize>().ok()?.checked_sub(1).filter(|&index| index < items.len())?;
            match (rest, verb) {
                ([], Verb::Remove) => drop(items.remove(index)),
                _ => items[index] = changed(now.child(key)?, rest, verb)?,
            }
        }
        (Form::Map(entries) | Form::Record(_, entries), [key, rest @ ..], _) => {
            let index = entries.iter().position(|entry| entry.key == *key).unwrap_or(entries.len());
            let value = new_value(now, key, rest, verb)?.map(|value| Entry::new(key, value));
            entries.splice(index..entries.len().min(index + 1), value);
            let entries = std::mem::take(entries);
            whole.form = pairs("", entries, matches!(whole.form, Form::Map(_)));
        }
        _ => return None,
    }
    Some(whole)
}

/// What the pair `key` of `now` holds after the change; `Some(None)` if it is gone.
fn new_value(now: Typed, key: &str, rest: &[&str], verb: Verb) -> Option<Option<Expr>> {
    Some(match (rest, verb) {
        ([], Verb::Remove) => None,
        ([], Verb::Set(value)) => Some(value.clone()),
        _ => Some(changed(now.child(key)?, rest, verb)?),
    })
}

/// `list` holds the last items of `now`: all of them, or those that were appended.
fn in_items(text: &str, list: &Expr, now: Typed, path: &[&str], verb: Verb) -> Option<Vec<Splice>> {
    let Form::List(items) = &list.form else { return None };
    let Some((key, rest)) = path.split_first() else {
        let Verb::Append(item) = verb else { return None };
        return Some(splice::insert(text, list, None, &splice::pretty(item)));
    };
    let is_written_here = |item: &Expr| now.node.at([key]).is_some_and(|node| node.place == item.place);
    let index = items.iter().position(is_written_here).or_else(|| {
        let number = key.parse::<usize>().ok().filter(|_| items.len() == now.node.items().len())?;
        number.checked_sub(1).filter(|&index| index < items.len())
    })?;
    match (rest, verb) {
        ([], Verb::Remove) => Some(vec![splice::remove(text, list, index)]),
        _ => rewrite(text, &items[index], now.child(key)?, rest, verb),
    }
}

fn in_pairs(text: &str, pairs: &Expr, is_patch: bool, now: Typed, path: &[&str], verb: Verb) -> Option<Vec<Splice>> {
    let (entries, (key, rest)) = (pairs.entries()?, path.split_first()?);
    let removes_here = matches!((rest, verb), ([], Verb::Remove));
    if matches!(now.node.value, Value::List(_)) && (removes_here || entries.iter().any(|e| is_removal(&e.value))) {
        return None;
    }
    let Some(index) = entries.iter().position(|entry| entry.key == *key) else {
        let value = if is_patch { Some(as_patch(rest, verb)) } else { new_value(now, key, rest, verb)? };
        let Some(value) = value else { return Some(Vec::new()) };
        let pair = format!("{}: {}", splice::written_key(pairs, key)?, splice::pretty(&value));
        return Some(splice::insert(text, pairs, None, &pair));
    };
    let (value, child) = (&entries[index].value, now.child(key));
    let was_there_before = is_relative(value) || child.is_some_and(|child| !child.node.replaced.is_empty());
    match (rest, verb) {
        _ if removes_here && is_patch && was_there_before => Some(vec![(splice::span(value), "Remove".into())]),
        _ if removes_here => Some(vec![splice::remove(text, pairs, index)]),
        ([], Verb::Set(new)) => Some(vec![splice::replace(text, value, new)]),
        _ if is_removal(value) => Some(vec![splice::replace(text, value, &changed(child?, rest, verb)?)]),
        _ => rewrite(text, value, child?, rest, verb),
    }
}

/// Reads RON that someone typed.
pub(super) fn parse_value(ron: &str) -> Result<Expr, Box<Diagnostic>> {
    trees::parse(ron, &Place::default())
        .map_err(|mut faults| Diagnostic { place: None, ..faults.swap_remove(0) }.into())
}
