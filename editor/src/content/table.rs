//! A kind's entries side by side, sortable by any column.

use std::cmp::Ordering;

use egui::{Button, RichText, ScrollArea, Ui, vec2};
use trellis_content::{Address, Node, Schema, Shape, Type, Value};

use super::index::Index;
use super::inputs;
use crate::desk::Desk;
use crate::style;

const ROW: f32 = 22.0;

/// A field, or a field of a record in one.
struct Column<'a> {
    path: Vec<String>,
    title: String,
    shape: &'a Shape,
    width: f32,
}

#[derive(Default)]
pub struct Table {
    /// The title of the column to sort by, and whether downwards. Without one, entries are in written order.
    order: Option<(String, bool)>,
}

fn columns<'a>(schema: &'a Schema, of: &'a Type, path: Vec<String>, out: &mut Vec<Column<'a>>) {
    let shape = schema.shape(of);
    if let Some(fields) = shape.fields(None).filter(|_| path.len() < 2 && !matches!(shape, Shape::Cell { .. })) {
        return fields.iter().for_each(|field| {
            columns(schema, &field.of, [&path[..], std::slice::from_ref(&field.name)].concat(), out)
        });
    }
    let title = if path.is_empty() { "value".into() } else { path.join(".") };
    let least = match shape {
        _ if path.is_empty() => 480.0,
        Shape::Number { .. } | Shape::Bool | Shape::List { .. } | Shape::Map { .. } => 56.0,
        Shape::Text => 140.0,
        _ => 104.0,
    };
    out.push(Column { width: (title.len() as f32 * 7.0 + 24.0).max(least), path, title, shape });
}

fn compare(first: Option<&Node>, second: Option<&Node>) -> Ordering {
    match (first.map(|node| &node.value), second.map(|node| &node.value)) {
        (Some(Value::Number(a)), Some(Value::Number(b))) => a.total_cmp(b),
        (Some(Value::List(a)), Some(Value::List(b))) => a.len().cmp(&b.len()),
        _ => first.map(Node::to_ron).cmp(&second.map(Node::to_ron)),
    }
}

impl Table {
    pub fn show(&mut self, ui: &mut Ui, desk: &mut Desk, index: &Index) {
        let (content, name) = (&desk.loaded.content, desk.attention.kind.clone());
        let Some(kind) = content.schema.kinds.get(&name) else {
            ui.weak("Pick a kind on the left to see its entries as a table.");
            return;
        };
        let (mut all, mut entries) = (Vec::new(), index.found(content, &name));
        columns(&content.schema, &kind.of, Vec::new(), &mut all);
        let value = |at: &Address, path: &[String]| content.get(at).and_then(|node| node.at(path));
        all.retain(|column| entries.iter().any(|at| value(at, &column.path).is_some()));
        if let Some((title, is_downwards)) = &self.order {
            match all.iter().find(|column| column.title == *title) {
                Some(column) => entries.sort_by(|a, b| compare(value(a, &column.path), value(b, &column.path))),
                None => entries.sort(),
            }
            if *is_downwards {
                entries.reverse();
            }
        }
        if let Some(refusal) = desk.attention.refusal.as_ref().filter(|refusal| refusal.at.kind == name) {
            style::error(ui, &format!("{}: {}", refusal.at, refusal.message));
        }
        let longest = entries.iter().map(|at| at.id.chars().count()).max().unwrap_or(0);
        let id_width = (longest as f32 * 6.5 + 20.0).clamp(80.0, 260.0);
        ScrollArea::horizontal().id_salt(&name).auto_shrink(false).show(ui, |ui| {
            ui.horizontal(|ui| {
                self.heading(ui, "id", id_width);
                all.iter().for_each(|column| self.heading(ui, &column.title, column.width));
            });
            ScrollArea::vertical().auto_shrink([true, false]).show_rows(ui, ROW, entries.len(), |ui, rows| {
                entries[rows].iter().for_each(|at| drop(ui.horizontal(|ui| row(ui, desk, at, id_width, &all))));
            });
        });
    }

    fn heading(&mut self, ui: &mut Ui, title: &str, width: f32) {
        let is_downwards = self.order.as_ref().filter(|(own, _)| own == title).map(|(_, is_downwards)| *is_downwards);
        let arrow = is_downwards.map_or("", |is_downwards| if is_downwards { " ▾" } else { " ▴" });
        let button =
            Button::new(RichText::new(format!("{title}{arrow}")).color(style::ACCENT)).min_size(vec2(width, 0.0));
        if style::column(ui, width, |ui| ui.add(button)).accessible_name(format!("Sort by {title}")).clicked() {
            self.order = (is_downwards != Some(true)).then(|| (title.into(), is_downwards.is_some()));
        }
    }
}

fn row(ui: &mut Ui, desk: &mut Desk, entry: &Address, id_width: f32, columns: &[Column]) {
    ui.set_height(ROW);
    let (loaded, is_selected) = (desk.loaded, desk.attention.entry.as_ref() == Some(entry));
    let id = if entry.id.is_empty() { &entry.kind } else { &entry.id };
    if style::column(ui, id_width, |ui| ui.selectable_label(is_selected, id)).clicked() {
        desk.attention.select(entry);
    }
    for column in columns {
        let at = Address { path: column.path.clone(), ..entry.clone() };
        let node = loaded.content.get(&at);
        style::column(ui, column.width, |ui| {
            node.filter(|_| ui.is_rect_visible(ui.max_rect())).map(|node| cell(ui, desk, &at, node, column))
        });
    }
}

fn cell(ui: &mut Ui, desk: &mut Desk, at: &Address, node: &Node, column: &Column) {
    match (column.shape, &node.value) {
        (Shape::Number { .. }, _) => inputs::text_box(ui, desk, at, node, false, column.width - 8.0),
        (Shape::Bool, _) => inputs::plain(ui, desk, at, node, column.shape, column.width),
        (Shape::Ref(kind), Value::Text(id)) => desk.entry_link(ui, id, &Address::new(kind, id)),
        (Shape::Art, Value::Text(name)) => drop((desk.picture(ui, name, ROW - 2.0), ui.weak(name))),
        (Shape::Color, Value::Text(hex)) => {
            egui::color_picker::show_color(ui, egui::Color32::from_hex(hex).unwrap_or_default(), vec2(14.0, 14.0));
            ui.label(hex);
        }
        (_, Value::Text(text)) => drop(ui.label(text.replace('\n', " "))),
        (Shape::List { .. } | Shape::Map { .. }, _) => {
            ui.weak(format!("[{}]", node.items().len() + node.fields().len()))
                .on_hover_ui(|ui| drop(ui.label(node.to_ron())));
        }
        _ => drop(ui.weak(node.to_ron())),
    }
}
