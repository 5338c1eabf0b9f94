//! Recognises the words that change a value: `Patch`, `Append`, `Remove`, `Replace` and `Derive`.

use crate::syntax::{Entry, Expr, Form};

/// What a `Patch` names, in either of its spellings.
pub(crate) fn patch_entries(change: &Expr) -> Option<&[Entry]> {
    match &change.form {
        Form::Record(name, entries) if name == "Patch" => Some(entries),
        Form::Tuple(name, values) if name == "Patch" && values.len() == 1 => values[0].entries(),
        _ => None,
    }
}

/// Whether `change` needs a value to work on.
pub(crate) fn is_relative(change: &Expr) -> bool {
    matches!(change.head(), "Patch" | "Append" | "Remove") && !matches!(change.form, Form::Name(_))
}

pub(crate) fn is_removal(change: &Expr) -> bool {
    matches!(&change.form, Form::Name(name) if name == "Remove")
}

/// The value of `Replace(value)`, or else `change` itself.
pub(crate) fn replacement(change: &Expr) -> &Expr {
    match &change.form {
        Form::Tuple(name, values) if name == "Replace" && values.len() == 1 => &values[0],
        _ => change,
    }
}

/// The base's id and the fields of `Derive("base", (fields))`.
pub(crate) fn derivation(expr: &Expr) -> Option<(&Expr, Option<&Expr>)> {
    match &expr.form {
        Form::Tuple(name, values) if name == "Derive" && values.len() <= 2 => Some((values.first()?, values.get(1))),
        _ => None,
    }
}
