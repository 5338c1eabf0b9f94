//! A value as rows of widgets, built from its type.

use egui::collapsing_header::CollapsingState;
use egui::{Label, RichText, Sense, TextEdit, Ui};
use trellis_content::{Address, Change, Field, Node, Shape, Type, Value};

use super::blank::{blank, choices, recast};
use super::inputs;
use crate::desk::{Desk, Request};
use crate::style;

/// A list or map with more parts than this starts folded.
const MOST_UNFOLDED: usize = 8;
/// Kept free at the end of each row.
const MENU_WIDTH: f32 = 34.0;

/// One value, and where it stands in its parent.
struct Row<'a> {
    at: Address,
    node: &'a Node,
    of: &'a Type,
    doc: &'a str,
    /// What taking it out is called, if it can be.
    removal: Option<&'static str>,
    /// For a list's item, the one before it.
    previous: Option<Address>,
}

/// The parts of the value at `at`, or the value itself if it has none.
pub fn show(ui: &mut Ui, desk: &mut Desk, at: &Address, node: &Node, of: &Type) {
    let loaded = desk.loaded;
    let row =
        |key: &str, node, of| Row { at: at.join(key), node, of, doc: "", removal: Some("Remove"), previous: None };
    match (loaded.content.schema.shape(of), &node.value) {
        (Shape::List { of, .. }, Value::List(items)) => {
            for (index, item) in items.iter().enumerate() {
                let previous = (index > 0).then(|| at.join(index));
                show_row(ui, desk, &Row { previous, ..row(&(index + 1).to_string(), item, of) });
            }
            if ui.small_button("+ Item").accessible_name(format!("Add to {at}")).clicked() {
                let last = loaded.content.written(&at.join(items.len()));
                desk.change(at, Change::Append(last.unwrap_or_else(|| blank(loaded, of))));
            }
        }
        (Shape::Map { key, of }, Value::Record(pairs)) => {
            pairs.iter().for_each(|(key, value)| show_row(ui, desk, &row(key, value, of)));
            add_key(ui, desk, at, node, key, of);
        }
        (shape, _) if shape.fields(None).is_some() => record(ui, desk, at, node, of),
        (shape, _) => inputs::plain(ui, desk, at, node, shape, ui.available_width() - 16.0),
    }
}

fn record(ui: &mut Ui, desk: &mut Desk, at: &Address, node: &Node, of: &Type) {
    let loaded = desk.loaded;
    let (schema, mut absent) = (&loaded.content.schema, Vec::new());
    for field in schema.fields(of, node) {
        let Some(value) = node.get(&field.name) else {
            absent.push(field);
            continue;
        };
        let removal = match () {
            () if value.defaulted => None,
            () if schema.default_ron(&field.of).is_some() => Some("Use the default"),
            () => schema.is_optional(&field.of).then_some("Remove"),
        };
        let row =
            Row { at: at.join(&field.name), node: value, of: &field.of, doc: &field.doc, removal, previous: None };
        show_row(ui, desk, &row);
        // Picking another case changes the whole record.
        let picks_case =
            |request: &&mut Request| request.at == row.at && schema.shape(of).picked_by() == Some(&field.name);
        if let Some(request) = desk.requests.last_mut().filter(picks_case)
            && let [(_, Change::Set(case))] = &request.changes[..]
            && let Some(ron) = recast(loaded, at, of, case.trim_matches('"'))
        {
            request.changes = vec![(at.clone(), Change::Set(ron))];
        }
    }
    add_field(ui, desk, at, &absent);
}

fn add_field(ui: &mut Ui, desk: &mut Desk, at: &Address, absent: &[&Field]) {
    if absent.is_empty() {
        return;
    }
    let menu = ui.menu_button(RichText::new("+ Field").small(), |ui| {
        for field in absent {
            let about = format!("{} Holds {}.", field.doc, field.of.shape.describe());
            if ui.button(&field.name).on_hover_text(about.trim()).clicked() {
                desk.change(&at.join(&field.name), Change::Set(blank(desk.loaded, &field.of)));
            }
        }
    });
    menu.response.accessible_name(format!("Add to {at}"));
    absent.iter().for_each(|field| desk.show_refusal(ui, &at.join(&field.name)));
}

fn add_key(ui: &mut Ui, desk: &mut Desk, at: &Address, node: &Node, key: &Type, of: &Type) {
    let (loaded, name) = (desk.loaded, format!("Add to {at}"));
    let shape = loaded.content.schema.shape(key);
    let new_key = if choices(loaded, shape).is_empty() {
        style::typed(ui, &name, "", |text| TextEdit::singleline(text).hint_text("+ Key").desired_width(110.0))
    } else {
        inputs::picker(ui, desk, &name, "+ Key", shape, 110.0)
    };
    if let Some(key) = new_key.filter(|key| node.get(key).is_none()) {
        let changes = vec![(at.join(key), Change::Set(blank(loaded, of)))];
        desk.requests.push(Request { at: at.clone(), changes, typed: None });
    }
}

fn show_row(ui: &mut Ui, desk: &mut Desk, row: &Row) {
    let shape = desk.loaded.content.schema.shape(row.of);
    let label_width = (ui.available_width() * 0.36).clamp(70.0, 190.0);
    if matches!(shape, Shape::List { .. } | Shape::Map { .. } | Shape::Record(_) | Shape::Variants { .. }) {
        let parts =
            row.node.items().len() + if matches!(shape, Shape::Map { .. }) { row.node.fields().len() } else { 0 };
        let is_open = !row.node.defaulted && parts <= MOST_UNFOLDED;
        let state =
            CollapsingState::load_with_default_open(ui.ctx(), ui.make_persistent_id((&row.at, "fold")), is_open);
        let is_folded = !state.is_open();
        let header = |ui: &mut Ui| {
            style::column(ui, ui.available_width() - MENU_WIDTH, |ui| {
                label(ui, desk, row);
                ui.weak(desk.loaded.content.written(&row.at).filter(|_| is_folded).unwrap_or_default());
            });
            menu(ui, desk, row);
        };
        state.show_header(ui, header).body(|ui| show(ui, desk, &row.at, row.node, row.of));
    } else {
        ui.horizontal_top(|ui| {
            style::column(ui, label_width, |ui| label(ui, desk, row));
            let width = ui.available_width() - MENU_WIDTH;
            ui.allocate_ui(egui::vec2(width, 20.0), |ui| {
                ui.set_min_width(width);
                value(ui, desk, row, shape, width - 10.0);
            });
            menu(ui, desk, row);
        });
    }
    desk.show_refusal(ui, &row.at);
    if matches!(shape, Shape::Cell { .. }) {
        row.node.fields().iter().for_each(|(axis, _)| desk.show_refusal(ui, &row.at.join(axis)));
    }
}

fn value(ui: &mut Ui, desk: &mut Desk, row: &Row, shape: &Shape, width: f32) {
    if !matches!(shape, Shape::Cell { .. }) {
        return inputs::plain(ui, desk, &row.at, row.node, shape, width);
    }
    for (axis, number) in row.node.fields() {
        ui.weak(axis);
        inputs::text_box(ui, desk, &row.at.join(axis), number, false, 36.0);
    }
}

fn label(ui: &mut Ui, desk: &Desk, row: &Row) {
    let (name, is_waiting) = (row.at.path.last().map_or("", String::as_str), desk.waiting.contains(&row.at));
    let name = RichText::new(if is_waiting { format!("◷ {name}") } else { name.to_owned() });
    let name = match () {
        () if is_waiting => name.color(style::ERROR),
        () if row.node.defaulted => name.weak(),
        () if row.node.replaced.is_empty() => name,
        () => name.color(style::WARNING),
    };
    ui.add(Label::new(name).sense(Sense::hover())).on_hover_ui(|ui| {
        if !row.doc.is_empty() {
            ui.label(row.doc);
        }
        ui.weak(format!("Holds {}.", desk.loaded.content.schema.shape(row.of).describe()));
    });
}

/// Where the value came from, and what can be done to the row as a whole.
fn menu(ui: &mut Ui, desk: &mut Desk, row: &Row) {
    let menu = ui.menu_button(RichText::new("…").small(), |ui| {
        history(ui, desk, row.node);
        if row.removal.is_some_and(|removal| ui.button(removal).clicked()) {
            desk.change(&row.at, Change::Remove);
        }
        if let Some(previous) = row.previous.as_ref().filter(|_| ui.button("Move up").clicked()) {
            let set = |to: &Address, from| Some((to.clone(), Change::Set(desk.loaded.content.written(from)?)));
            let changes = [set(previous, &row.at), set(&row.at, previous)].into_iter().flatten().collect();
            desk.requests.push(Request { at: row.at.clone(), changes, typed: None });
        }
    });
    menu.response.accessible_name(format!("More for {}", row.at));
}

/// Who set a value, and each value that it replaced, newest first.
pub fn history(ui: &mut Ui, desk: &mut Desk, node: &Node) {
    let now = format!("{} by {}", if node.defaulted { "default given" } else { "set" }, node.place.package);
    let earlier = node.replaced.iter().rev().map(|(place, ron)| (place, format!("was {ron:.40} in {}", place.package)));
    for (place, text) in [(&node.place, now)].into_iter().chain(earlier) {
        ui.horizontal(|ui| {
            ui.label(RichText::new(text).small().weak());
            desk.place_link(ui, place);
        });
    }
}
