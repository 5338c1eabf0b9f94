//! Writes a game's `content.luau`.

use std::fmt::Write;

use crate::node::is_identifier;
use crate::{Content, Field, Schema, Shape, Type, quote};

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
            let written = luau_type(schema, &declared.of, has_id, 0);
            let line = format!("export type {name} = {written}");
            let line = match declared.of.shape {
                Shape::Enum(_) if line.len() > WIDTH => {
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
        Shape::Map { of, .. } => format!("{{ [string]: {} }}", luau_type(schema, of, false, depth)),
        Shape::Optional(of) => optional(&luau_type(schema, of, has_id, depth)),
        Shape::Named(name) if schema.types.contains_key(name) => name.clone(),
        Shape::Any | Shape::Named(_) => "any".into(),
        shape @ (Shape::Record(_) | Shape::Variants { .. }) => record(schema, shape, has_id, depth),
    }
}

/// Variants become one record, in which a field that only some cases have is optional.
fn record(schema: &Schema, shape: &Shape, has_id: bool, depth: usize) -> String {
    let written = |field: &Field| luau_type(schema, &field.of, false, depth + 1);
    let fields = shape.fields(None).unwrap_or_default();
    let mut rows: Vec<_> = fields.iter().map(|field| (&*field.name, &*field.doc, written(field))).collect();
    if let Shape::Variants { cases, .. } = shape {
        let own = || cases.iter().flat_map(|case| &case.fields);
        for field in own() {
            if rows.iter().all(|(name, ..)| *name != field.name) {
                let mut types: Vec<_> = own().filter(|other| other.name == field.name).map(written).collect();
                types.iter_mut().for_each(|of| of.truncate(of.trim_end_matches('?').len()));
                types.sort();
                types.dedup();
                rows.push((&field.name, &field.doc, optional(&types.join(" | "))));
            }
        }
    }
    if has_id && rows.iter().all(|(name, ..)| *name != "id") {
        rows.insert(0, ("id", "", "string".into()));
    }
    let indent = "\t".repeat(depth);
    let row =
        |(name, doc, of): &(&str, &str, String)| format!("{}{indent}\t{}: {of},\n", comment(doc, depth + 1), key(name));
    if rows.is_empty() { "{}".into() } else { format!("{{\n{}{indent}}}", rows.iter().map(row).collect::<String>()) }
}
