//! Writes a game's `content.luau`.

use std::fmt::Write;

use crate::node::is_identifier;
use crate::{Case, Content, Field, Schema, Shape, Type, quote};

const WIDTH: usize = 120;
const KEYWORDS: [&str; 21] = [
    "and", "break", "do", "else", "elseif", "end", "false", "for", "function", "if", "in", "local", "nil", "not", "or",
    "repeat", "return", "then", "true", "until", "while",
];

impl Content {
    /// A strict Luau module that exports every declared type and has one typed field for each kind.
    pub fn luau_types(&self) -> String {
        let schema = &self.schema;
        let mut out = String::from("--!strict\n-- Written by `trellis types` from the schemas. Do not edit.\n");
        out += "local content = require(\"@engine/content\")\n";
        for (name, declared) in &schema.types {
            let names = |of| schema.layers(of).any(|of| matches!(&of.shape, Shape::Named(other) if other == name));
            let has_id = schema.kinds.values().any(|kind| !kind.single && names(&kind.of));
            let written = match &declared.of.shape {
                shape @ Shape::Variants { cases, .. } if !cases.is_empty() => {
                    named_cases(schema, name, shape, cases, has_id, &mut out)
                }
                _ => luau_type(schema, &declared.of, has_id, 0),
            };
            let line = format!("export type {name} = {written}");
            let line = match declared.of.shape {
                Shape::Enum(_) | Shape::Variants { .. } if line.len() > WIDTH && !written.contains('{') => {
                    format!("export type {name} =\n\t{}", written.replace(" | ", "\n\t| "))
                }
                _ => line,
            };
            let _ = write!(out, "\n{}{line}\n", comment(&declared.doc, 0));
        }
        out += "\nreturn table.freeze({\n";
        for (name, kind) in &schema.kinds {
            let of = luau_type(schema, &kind.of, !kind.single, 1);
            let of = if kind.single { of } else { format!("{{ [string]: {of} }}") };
            let _ = writeln!(out, "{}\t{} = content.kind({}) :: {of},", comment(&kind.doc, 1), key(name), quote(name));
        }
        out + "})\n"
    }
}

fn key(name: &str) -> String {
    if is_identifier(name) && !KEYWORDS.contains(&name) { name.into() } else { format!("[{}]", quote(name)) }
}

fn comment(doc: &str, depth: usize) -> String {
    let mut lines: Vec<String> = Vec::new();
    for word in doc.split_whitespace() {
        match lines.last_mut().filter(|line| depth * 4 + line.len() + word.len() + 5 <= WIDTH) {
            Some(line) => *line += &format!(" {word}"),
            None => lines.push(word.into()),
        }
    }
    lines.iter().map(|line| format!("{}--- {line}\n", "\t".repeat(depth))).collect()
}

fn optional(written: &str) -> String {
    let is_union = !written.starts_with('{') && written.contains(" | ");
    match () {
        () if written == "any" || written.ends_with('?') => written.into(),
        () if is_union || written.contains("} | ") => format!("({written})?"),
        () => format!("{written}?"),
    }
}

fn luau_type(schema: &Schema, of: &Type, has_id: bool, depth: usize) -> String {
    match &of.shape {
        Shape::Bool => "boolean".into(),
        Shape::Number { .. } => "number".into(),
        Shape::Text | Shape::Ref(_) | Shape::Color | Shape::Art | Shape::Sound => "string".into(),
        Shape::Enum(words) if words.is_empty() => "never".into(),
        Shape::Enum(words) => words.iter().map(|word| quote(word)).collect::<Vec<_>>().join(" | "),
        Shape::Cell { .. } => "{ x: number, y: number }".into(),
        Shape::List { of, .. } => format!("{{ {} }}", luau_type(schema, of, false, depth)),
        Shape::Map { key, of } => {
            let key = if matches!(schema.shape(key), Shape::Number { .. }) { "number" } else { "string" };
            format!("{{ [{key}]: {} }}", luau_type(schema, of, false, depth))
        }
        Shape::Optional(of) => optional(&luau_type(schema, of, has_id, depth)),
        Shape::Named(name) if schema.types.contains_key(name) => name.clone(),
        Shape::Any | Shape::Named(_) => "any".into(),
        shape @ Shape::Variants { cases, .. } if !cases.is_empty() => {
            cases.iter().map(|case| record(schema, shape, Some(case), has_id, depth)).collect::<Vec<_>>().join(" | ")
        }
        shape @ (Shape::Record(_) | Shape::Variants { .. }) => record(schema, shape, None, has_id, depth),
    }
}

/// A record's type. For variants, `case` picks one, and the fields that all cases share are not explained again.
fn record(schema: &Schema, shape: &Shape, case: Option<&Case>, has_id: bool, depth: usize) -> String {
    let row = |field: &Field| {
        let is_own = case.is_none_or(|case| case.fields.iter().any(|own| own.name == field.name));
        let of = match case {
            Some(case) if shape.picked_by() == Some(&field.name) => quote(&case.name),
            _ => luau_type(schema, &field.of, false, depth + 1),
        };
        (field.name.clone(), if is_own { comment(&field.doc, depth + 1) } else { String::new() }, of)
    };
    let mut rows: Vec<_> =
        shape.fields(case.map(|case| &*case.name)).unwrap_or_default().into_iter().map(row).collect();
    if has_id && rows.iter().all(|(name, ..)| name != "id") {
        rows.insert(0, ("id".into(), String::new(), "string".into()));
    }
    let indent = "\t".repeat(depth);
    let lines: String = rows.iter().map(|(name, doc, of)| format!("{doc}{indent}\t{}: {of},\n", key(name))).collect();
    if rows.is_empty() { "{}".into() } else { format!("{{\n{lines}{indent}}}") }
}

/// Declares a type for each case, such as `EffectAdd`, and returns their union. Testing the field that picks narrows it.
fn named_cases(schema: &Schema, name: &str, shape: &Shape, cases: &[Case], has_id: bool, out: &mut String) -> String {
    let mut names: Vec<String> = Vec::new();
    for case in cases {
        let words = case.name.split(|c: char| !c.is_ascii_alphanumeric()).filter(|word| !word.is_empty());
        let mut own = words.fold(name.to_owned(), |own, word| own + &word[..1].to_uppercase() + &word[1..]);
        while schema.types.contains_key(&own) || names.contains(&own) {
            own += "Case";
        }
        let _ = write!(
            out,
            "\n{}export type {own} = {}\n",
            comment(&case.doc, 0),
            record(schema, shape, Some(case), has_id, 0)
        );
        names.push(own);
    }
    names.join(" | ")
}
