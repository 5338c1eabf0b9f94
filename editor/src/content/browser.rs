//! Every kind and entry, with a search box.

use egui::{Button, RichText, ScrollArea, TextEdit, Ui};
use trellis_content::Address;

use super::index::Index;
use crate::desk::{Desk, Side};
use crate::style;

const ROW: f32 = 20.0;

enum Line<'a> {
    Kind { name: &'a str, count: usize, is_open: bool },
    Entry(Address),
}

/// The selected kind is unfolded, or during a search every kind with a match.
pub fn show(ui: &mut Ui, desk: &mut Desk, index: &mut Index) {
    let search = TextEdit::singleline(&mut index.search).hint_text("Search all content").desired_width(f32::INFINITY);
    ui.add(search).accessible_name("Search");
    let (content, is_searching, mut lines) = (&desk.loaded.content, !index.search.trim().is_empty(), Vec::new());
    for (name, kind) in &content.kinds {
        let is_open = is_searching || desk.attention.kind == *name;
        let found = if is_open { index.found(content, name) } else { Vec::new() };
        if !is_searching || !found.is_empty() {
            lines.push(Line::Kind { name, count: if is_open { found.len() } else { kind.entries.len() }, is_open });
            lines.extend(found.into_iter().filter(|_| !kind.single).map(Line::Entry));
        }
    }
    if lines.is_empty() {
        ui.weak("Nothing matches.");
    }
    ui.spacing_mut().item_spacing.y = 0.0;
    ScrollArea::vertical().auto_shrink(false).show_rows(ui, ROW, lines.len(), |ui, rows| {
        for line in &lines[rows] {
            style::column(ui, ui.available_width(), |ui| match *line {
                Line::Kind { name, count, is_open } => kind_line(ui, desk, name, count, is_open),
                Line::Entry(ref at) => entry_line(ui, desk, index, at),
            });
        }
    });
}

fn kind_line(ui: &mut Ui, desk: &mut Desk, name: &str, count: usize, is_open: bool) {
    let kind = &desk.loaded.content.kinds[name];
    let mark = if kind.single {
        "•"
    } else if is_open {
        "▾"
    } else {
        "▸"
    };
    let (is_current, count) =
        (desk.attention.kind == name, if kind.single { String::new() } else { count.to_string() });
    let title = RichText::new(format!("{mark} {name}")).color(style::ACCENT);
    let button = Button::selectable(is_current && kind.single, title).right_text(RichText::new(count).weak());
    let mut response = ui.add(button.min_size(ui.available_size())).accessible_name(format!("Kind {name}"));
    if !kind.doc.is_empty() {
        response = response.on_hover_text(&kind.doc);
    }
    match response.clicked() {
        true if kind.single => desk.attention.select(&Address::new(name, "")),
        true if is_current => desk.attention.kind.clear(),
        true => (desk.attention.kind, desk.attention.side) = (name.into(), Side::Form),
        false => {}
    }
}

fn entry_line(ui: &mut Ui, desk: &mut Desk, index: &Index, at: &Address) {
    match index.art(at) {
        Some(art) => drop(desk.picture(ui, art, ROW - 2.0)),
        None => ui.add_space(10.0),
    }
    let mark =
        RichText::new(if desk.waiting.iter().any(|own| own.entry() == *at) { "◷" } else { "" }).color(style::ERROR);
    let button = Button::selectable(desk.attention.entry.as_ref() == Some(at), &at.id).right_text(mark);
    if ui.add(button.min_size(ui.available_size())).accessible_name(format!("Entry {at}")).clicked() {
        desk.attention.select(at);
    }
}
