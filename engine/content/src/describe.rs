//! Content in words: where an entry's values came from, and a reference of the schemas.

use std::fmt::Write;

use crate::{Content, Field, Node, Place, Schema, Shape, Type, Value};

impl Content {
    /// The final fields of every entry called `id`, each with the place that set it and the values that it replaced.
    /// `id` may also be a `Single` kind's name, or a path such as `fires/pitch`.
    pub fn explain(&self, id: &str) -> Option<String> {
        let entries = self.kinds.iter().filter_map(|(name, kind)| Some((format!("{name}/{id}"), kind.get(id)?)));
        let mut out = String::new();
        for (path, node) in entries.chain(self.at(id).map(|node| (id.to_owned(), node))) {
            let _ = writeln!(out, "{}{path}  {}", if out.is_empty() { "" } else { "\n" }, origin(&node.place));
            let mut rows = Vec::new();
            list_values(node, "", &mut rows);
            let width =
                rows.iter().map(|(text, _)| text.chars().count()).filter(|&width| width <= 60).max().unwrap_or(0);
            rows.iter().for_each(|(text, source)| out += &format!("  {text:width$}  {source}\n"));
        }
        (!out.is_empty()).then_some(out)
    }

    /// Markdown that lists every kind and type.
    pub fn reference(&self) -> String {
        let schema = &self.schema;
        let mut out = String::from("## Content kinds\n\n| Kind | Holds | About |\n|---|---|---|\n");
        for (name, kind) in &schema.kinds {
            let count = if kind.single { "one value" } else { "entries by id" };
            let _ = writeln!(out, "| `{name}` | {count}: {} | {} |", cell(&kind.of.shape.describe()), cell(&kind.doc));
        }
        out += "\n## Content types\n";
        let inline = schema.kinds.iter().filter(|(_, kind)| kind.of.shape.fields(None).is_some());
        let named = schema.types.iter().map(|(name, declared)| (name, &declared.doc, &declared.of));
        for (name, doc, of) in inline.map(|(name, kind)| (name, &kind.doc, &kind.of)).chain(named) {
            let _ = write!(out, "\n### {name}\n\n{}{}", prose(doc), if doc.is_empty() { "" } else { "\n\n" });
            describe_type(schema, of, &mut out);
        }
        out
    }
}

fn origin(place: &Place) -> String {
    format!("{}:{} ({})", place.file, place.line, place.package)
}

/// Adds a row for each value under `node`; a part that all came from one line takes one row.
fn list_values(node: &Node, path: &str, rows: &mut Vec<(String, String)>) {
    let children: Vec<(String, &Node)> = match &node.value {
        Value::List(items) => items.iter().zip(1..).map(|(item, number)| (format!("{number}"), item)).collect(),
        _ => node.fields().iter().map(|(name, node)| (name.clone(), node)).collect(),
    };
    let label = if path.is_empty() { "value" } else { path };
    if children.is_empty() || !path.is_empty() && is_from_one_line(node, &node.place) {
        let default = if node.defaulted && path != "id" { ", by default" } else { "" };
        rows.push((format!("{label} = {}", node.to_ron()), format!("{}{default}", origin(&node.place))));
    } else {
        let prefix = if path.is_empty() { String::new() } else { format!("{path}/") };
        children.iter().for_each(|(name, child)| list_values(child, &format!("{prefix}{name}"), rows));
    }
    rows.extend(node.replaced.iter().rev().map(|(place, ron)| (format!("  {label} was {ron}"), origin(place))));
}

fn is_from_one_line(node: &Node, first: &Place) -> bool {
    let mut children = node.items().iter().chain(node.fields().iter().map(|(_, child)| child));
    let same = |place: &Place| (&place.file, place.line) == (&first.file, first.line);
    children.all(|child| child.replaced.is_empty() && same(&child.place) && is_from_one_line(child, first))
}

/// A comment as Markdown. Outside its code spans, angle brackets stay text.
fn prose(text: &str) -> String {
    let escape =
        |(index, part): (usize, &str)| if index % 2 == 0 { part.replace('<', "&lt;") } else { part.to_owned() };
    text.split('`').enumerate().map(escape).collect::<Vec<_>>().join("`")
}

fn cell(text: &str) -> String {
    prose(text).replace('|', "\\|")
}

fn describe_type(schema: &Schema, of: &Type, out: &mut String) {
    let Some(fields) = of.shape.fields(None) else {
        let _ = writeln!(out, "Holds {}.", of.shape.describe());
        return;
    };
    *out += "| Field | Holds | Default | About |\n|---|---|---|---|\n";
    fields.iter().for_each(|field| describe_field(schema, field, "", out));
    if let Shape::Variants { by, cases, .. } = &of.shape {
        for case in cases {
            let _ = writeln!(out, "| **`{}: \"{}\"`** | | | {} |", by.name, case.name, cell(&case.doc));
            case.fields.iter().for_each(|field| describe_field(schema, field, "", out));
        }
    }
}

fn describe_field(schema: &Schema, field: &Field, prefix: &str, out: &mut String) {
    let default = schema.default_ron(&field.of).map_or(String::new(), |ron| format!("`{}`", cell(&ron)));
    let (name, holds) = (format!("{prefix}{}", field.name), cell(&field.of.shape.describe()));
    let _ = writeln!(out, "| `{name}` | {holds} | {default} | {} |", cell(&field.doc));
    let mut inner = &field.of;
    while let Shape::List { of, .. } | Shape::Map { of, .. } | Shape::Optional(of) = &inner.shape {
        inner = of;
    }
    if let Shape::Record(fields) = &inner.shape {
        fields.iter().for_each(|field| describe_field(schema, field, &format!("{name}."), out));
    }
}
