//! The selected entry: its heading, its form and what uses it.

use egui::{Button, Key, Label, RichText, ScrollArea, TextEdit, Ui};
use trellis_content::{Address, Change, Node, RENAMES};

use super::blank::blank;
use super::index::Index;
use super::{form, inputs};
use crate::desk::{Desk, Middle};
use crate::style;

/// Something that needs a new id.
#[derive(Clone, Copy, PartialEq)]
enum Naming {
    New,
    Duplicate,
    Rename,
}

#[derive(Default)]
pub struct EntryPanel {
    naming: Option<(Naming, String)>,
    /// An entry that was asked for, to select once it exists.
    expected: Option<Address>,
}

impl EntryPanel {
    pub fn show(&mut self, ui: &mut Ui, desk: &mut Desk, index: &Index) {
        let content = &desk.loaded.content;
        if let Some(made) =
            self.expected.take().filter(|at| content.get(at).is_some() && desk.attention.refusal.is_none())
        {
            self.naming = None;
            desk.attention.select(&made);
        }
        let Some(kind) = content.schema.kinds.get(&desk.attention.kind) else {
            ui.weak("Pick an entry on the left, or search for one.");
            return;
        };
        let selected = desk.attention.entry.clone().filter(|at| at.kind == desk.attention.kind);
        let node = selected.as_ref().and_then(|at| content.get(at));
        let at = selected.filter(|_| node.is_some()).unwrap_or_else(|| Address::new(&desk.attention.kind, ""));
        heading(ui, desk, index, &at, node);
        if !kind.single {
            self.actions(ui, desk, &at);
        }
        desk.show_refusal(ui, &at);
        ui.separator();
        ScrollArea::vertical().id_salt(&at).auto_shrink(false).show(ui, |ui| match node {
            Some(node) => {
                form::show(ui, desk, &at, node, &kind.of);
                stale_scripts(ui, desk, &at);
                users(ui, desk, index, &at);
            }
            None => drop(ui.weak(&kind.doc)),
        });
    }

    fn actions(&mut self, ui: &mut Ui, desk: &mut Desk, at: &Address) {
        let exists = !at.id.is_empty();
        ui.horizontal(|ui| {
            for (naming, title) in [(Naming::New, "New"), (Naming::Duplicate, "Duplicate"), (Naming::Rename, "Rename")]
            {
                let is_on = self.naming.as_ref().is_some_and(|(own, _)| *own == naming);
                if ui.add_enabled(exists || naming == Naming::New, Button::new(title).selected(is_on)).clicked() {
                    self.naming =
                        (!is_on).then(|| (naming, if naming == Naming::New { String::new() } else { at.id.clone() }));
                    ui.memory_mut(|memory| memory.request_focus(egui::Id::unique("new id")));
                }
            }
            if ui.add_enabled(exists, Button::new("Delete")).clicked() {
                desk.change(at, Change::Remove);
            }
        });
        let Some((naming, id)) = &mut self.naming else { return };
        let edit = TextEdit::singleline(id).id(egui::Id::unique("new id")).hint_text("The new id, then Enter");
        let response = ui.add(edit.desired_width(f32::INFINITY)).accessible_name("New id");
        if response.lost_focus() && ui.input(|input| input.key_pressed(Key::Enter)) {
            let made = Address::new(&at.kind, id.trim());
            request(desk, *naming, at, &made);
            self.expected = Some(made);
        }
    }
}

fn request(desk: &mut Desk, naming: Naming, at: &Address, made: &Address) {
    let content = &desk.loaded.content;
    let change = match naming {
        Naming::New if !made.id.is_empty() && content.get(made).is_none() => {
            (made.clone(), Change::Set(blank(desk.loaded, &content.schema.kinds[&at.kind].of)))
        }
        // Duplicating refuses an id that is empty or taken, in the right words.
        Naming::New | Naming::Duplicate => (at.clone(), Change::Duplicate(made.id.clone())),
        Naming::Rename => (at.clone(), Change::Rename(made.id.clone())),
    };
    desk.requests.push(crate::desk::Request { at: at.clone(), changes: vec![change], typed: None });
}

fn heading(ui: &mut Ui, desk: &mut Desk, index: &Index, at: &Address, node: Option<&Node>) {
    ui.horizontal(|ui| {
        if let Some(art) = index.art(at) {
            desk.picture(ui, art, 44.0);
        }
        ui.vertical(|ui| {
            ui.add(
                Label::new(RichText::new(if at.id.is_empty() { &at.kind } else { &at.id }).heading().strong())
                    .truncate(),
            );
            ui.horizontal(|ui| {
                ui.label(RichText::new(&at.kind).small().weak());
                node.iter().for_each(|node| desk.place_link(ui, &node.place));
                if trellis_content::SOUND_KINDS.contains(&&*at.kind) && node.is_some() {
                    inputs::play_button(ui, desk, &at.id);
                }
                if index.has_cells(at) && ui.small_button("Paint").clicked() {
                    desk.attention.middle = Middle::Map;
                }
            });
        });
    });
}

/// The lines of scripts that still hold an id which the entry once had.
fn stale_scripts(ui: &mut Ui, desk: &mut Desk, at: &Address) {
    let loaded = desk.loaded;
    let text = |rename: &Node, field| rename.get(field).and_then(Node::as_str).unwrap_or_default().to_owned();
    let renames =
        loaded.content.kinds.get(RENAMES).into_iter().flat_map(|kind| &kind.entries).map(|(_, rename)| rename);
    for old in
        renames.filter(|own| text(own, "kind") == at.kind && text(own, "to") == at.id).map(|own| text(own, "from"))
    {
        let places = loaded.sources.scripts_naming(&old);
        if !places.is_empty() {
            style::section(ui, &format!("Scripts that still say \"{old}\" ({})", places.len()));
            places.iter().take(200).for_each(|place| desk.place_link(ui, place));
        }
    }
}

fn users(ui: &mut Ui, desk: &mut Desk, index: &Index, at: &Address) {
    if at.id.is_empty() {
        return;
    }
    let users: Vec<_> = index.links.iter().filter(|link| link.kind == at.kind && link.id == at.id).collect();
    style::section(ui, &format!("Used by ({})", users.len()));
    ui.style_mut().wrap_mode = Some(egui::TextWrapMode::Truncate);
    users.iter().take(200).for_each(|link| desk.entry_link(ui, &link.from.to_string(), &link.from));
}
