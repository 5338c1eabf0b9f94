//! One entity's components and stats, or the world's resources.

use std::collections::BTreeMap;

use egui::{Align2, CollapsingHeader, FontId, Rect, RichText, ScrollArea, Sense, Stroke, StrokeKind, Ui, pos2, vec2};
use trellis_content::Address;
use trellis_core::{Data, Part, Session, Stat};
use trellis_stage::Mark;

use super::tree::{self, rounded};
use crate::content::history;
use crate::desk::Desk;
use crate::style;

/// While the game runs, the world is copied this often.
const REFRESH_SECONDS: f64 = 0.25;
const BODY_FIELDS: [&str; 5] = ["radius", "team", "range", "sight", "detect"];

#[derive(Default)]
pub struct Inspector {
    pub entity: Option<u64>,
    /// Whether a click on the game picks, and does not play.
    pub is_picking: bool,
    world: Option<Data>,
    stats: Vec<Stat>,
    /// `x`, `y` and the [`BODY_FIELDS`], if the entity has a body.
    body: Vec<f64>,
    /// The generation and entity that the copy is of, its position, and when it was made.
    copied: ((u64, Option<u64>), u64, f64),
    refusal: Option<String>,
}

impl Inspector {
    fn refresh(&mut self, session: &mut Session, now: f64) {
        let position = session.timeline().map_or(u64::MAX, |timeline| timeline.position);
        let (subject, (old_subject, old_position, then)) = ((session.generation(), self.entity), self.copied);
        if self.world.is_some() && subject == old_subject && (position == old_position || now - then < REFRESH_SECONDS)
        {
            return;
        }
        (self.world, self.copied) = (session.state(), (subject, position, now));
        let Some(entity) = self.entity.filter(|&entity| self.components(entity).is_some()) else { return };
        self.stats =
            session.explain(entity).inspect_err(|fault| self.refusal = Some(fault.to_string())).unwrap_or_default();
        let fields = BODY_FIELDS.map(|field| format!("space.get({entity}, '{field}')")).join(", ");
        let read =
            format!("if space.has({entity}) then local x, y = space.position({entity}) return x, y, {fields} end");
        self.body = session.eval(&read).unwrap_or_default().split('\t').filter_map(|text| text.parse().ok()).collect();
    }

    /// An entity's components by name, if it is alive.
    fn components(&self, entity: u64) -> Option<Vec<(Data, &Data)>> {
        let (world, key) = (self.world.as_ref()?, Data::Number(entity as f64));
        let own = |(name, store)| Some((name, find(store, &key)?));
        find(world.get("entities"), &key)
            .map(|_| world.get("components").entries().into_iter().filter_map(own).collect())
    }

    pub fn show(&mut self, ui: &mut Ui, desk: &mut Desk) {
        self.refresh(desk.session, ui.input(|input| input.time));
        if self.world.is_none() {
            ui.weak("Start a run to look into its world.");
            return;
        }
        ui.horizontal(|ui| {
            ui.toggle_value(&mut self.is_picking, "Pick in the game").on_hover_text("Or hold Alt and click");
            if self.entity.is_some() && ui.button("Whole world").clicked() {
                (self.entity, self.refusal) = (None, None);
            }
        });
        self.refusal.iter().for_each(|why| style::error(ui, why));
        let shown = ScrollArea::vertical().id_salt(self.entity).auto_shrink(false).show(ui, |ui| match self.entity {
            Some(entity) => self.show_entity(ui, desk, entity),
            None => self.show_world(ui, desk),
        });
        if let Some(outcome) = shown.inner {
            (self.refusal, self.world) = (outcome.err(), None);
        }
    }

    /// Returns how a change went, if one was made.
    fn show_entity(&self, ui: &mut Ui, desk: &mut Desk, entity: u64) -> Option<Result<(), String>> {
        ui.heading(RichText::new(format!("Entity {entity}")).strong());
        let Some(components) = self.components(entity) else {
            ui.weak("It is not in the world at this tick.");
            return None;
        };
        if !self.stats.is_empty() {
            style::section(ui, "Stats, and why");
        }
        for stat in &self.stats {
            let header = CollapsingHeader::new(format!("{} = {}", stat.name, rounded(stat.value))).id_salt(&stat.name);
            header
                .default_open(self.stats.len() <= 3 || stat.name == self.stats[0].name)
                .show(ui, |ui| stat.parts.iter().for_each(|part| show_part(ui, desk, part)));
        }
        style::section(ui, "Components");
        let mut edit = None;
        for (name, value) in components {
            let keys = ["components".into(), name.clone(), Data::Number(entity as f64)];
            edit = tree::show(ui, desk, name.as_str().unwrap_or_default(), &keys, value, true).or(edit);
        }
        self.show_body(ui, desk, entity).or(edit.map(|edit| make(desk.session, edit)))
    }

    fn show_body(&self, ui: &mut Ui, desk: &mut Desk, entity: u64) -> Option<Result<(), String>> {
        let ([x, y], mut outcome) = (*self.body.first_chunk()?, None);
        style::section(ui, "Body");
        for (field, value) in ["x", "y"].into_iter().chain(BODY_FIELDS).zip(&self.body) {
            let Some(typed) = tree::row(ui, field, |ui| tree::number_box(ui, &format!("body.{field}"), *value)) else {
                continue;
            };
            let line = typed.map(|new| match field {
                "x" => format!("space.place({entity}, {new}, {y})"),
                "y" => format!("space.place({entity}, {x}, {new})"),
                _ => format!("space.set({entity}, '{field}', {new})"),
            });
            outcome = Some(line.and_then(|line| desk.session.eval(&line).map(drop).map_err(|fault| fault.message)));
        }
        outcome
    }

    fn show_world(&mut self, ui: &mut Ui, desk: &mut Desk) -> Option<Result<(), String>> {
        let (world, mut edit) = (self.world.as_ref()?, None);
        style::section(ui, "Resources");
        for (name, value) in world.get("resources").entries() {
            let keys = ["resources".into(), name.clone()];
            edit = tree::show(ui, desk, name.as_str().unwrap_or_default(), &keys, value, false).or(edit);
        }
        style::section(ui, "Entities, by component");
        let stores = world.get("components").entries().into_iter();
        let stores: BTreeMap<_, _> =
            stores.filter_map(|(name, store)| Some((name.as_str()?.to_owned(), store.entries()))).collect();
        for (name, holders) in stores.iter().filter(|(_, holders)| !holders.is_empty()) {
            let list = |ui: &mut Ui| {
                let ids = holders.iter().filter_map(|(id, _)| id.as_f64()).take(300);
                ids.filter(|id| ui.button(format!("#{id}")).clicked()).for_each(|id| self.entity = Some(id as u64));
            };
            CollapsingHeader::new(format!("{name} ({})", holders.len()))
                .id_salt(name)
                .show(ui, |ui| ui.horizontal_wrapped(list));
        }
        edit.map(|edit| make(desk.session, edit))
    }

    /// Outlines the selected entity over the game, and picks another on a click. Returns whether it did.
    pub fn pick(&mut self, ui: &mut Ui, marks: &[Mark], game: Rect, is_shown: bool) -> bool {
        let (painter, scale) = (ui.painter_at(game), ui.pixels_per_point());
        let area =
            |Mark { area, .. }: &Mark| Rect::from_min_size(pos2(area.x, area.y), vec2(area.width, area.height)) / scale;
        for mark in marks.iter().filter(|mark| is_shown && Some(mark.entity) == self.entity) {
            painter.rect_stroke(area(mark), 3.0, Stroke::new(2.0, style::WARNING), StrokeKind::Outside);
        }
        if !self.wants_pointer(ui.input(|input| input.modifiers.alt)) {
            return false;
        }
        let response = ui.interact(game, egui::Id::unique("pick"), Sense::click()).accessible_name("Game area");
        let Some(pointer) = response.hover_pos() else { return false };
        // The topmost comes first, and another click goes on to the one beneath.
        let under: Vec<_> = marks.iter().rev().filter(|mark| area(mark).contains(pointer)).collect();
        let next =
            under.iter().position(|mark| Some(mark.entity) == self.entity).map_or(0, |index| (index + 1) % under.len());
        let Some(mark) = under.get(next) else { return false };
        painter.rect_stroke(area(mark), 3.0, Stroke::new(1.5, egui::Color32::WHITE), StrokeKind::Outside);
        let font = FontId::proportional(12.0);
        painter.text(
            area(mark).center_top(),
            Align2::CENTER_BOTTOM,
            format!("#{}", mark.entity),
            font,
            egui::Color32::WHITE,
        );
        if response.clicked() {
            (self.entity, self.is_picking, self.refusal) = (Some(mark.entity), false, None);
        }
        response.clicked()
    }

    pub fn wants_pointer(&self, is_alt_down: bool) -> bool {
        self.is_picking || is_alt_down
    }
}

fn find<'a>(table: &'a Data, key: &Data) -> Option<&'a Data> {
    match table {
        Data::Map(pairs) => pairs.iter().find(|(own, _)| own == key).map(|(_, value)| value),
        _ => table.items().get((key.as_f64()? as usize).checked_sub(1)?),
    }
}

fn make(session: &mut Session, edit: tree::Edit) -> Result<(), String> {
    edit.and_then(|(keys, value)| session.edit(&keys, value).map_err(|fault| fault.message))
}

/// One contribution, with the patches that made its number what it is.
fn show_part(ui: &mut Ui, desk: &mut Desk, part: &Part) {
    let content = &desk.loaded.content;
    let amount = match &*part.op {
        "add" => format!("{:+}", rounded(part.amount)),
        "mul" => format!("×{}", rounded(part.amount)),
        op => format!("{op} {}", rounded(part.amount)),
    };
    ui.horizontal_wrapped(|ui| {
        ui.label(RichText::new(amount).strong());
        let Some((place, path)) = &part.origin else { return drop(ui.label(&part.label)) };
        let mut steps = path.split('/');
        let kind = steps.next().unwrap_or_default();
        let id = steps.next().filter(|id| content.entry(kind, id).is_some()).unwrap_or_default();
        desk.entry_link(ui, &part.label, &Address::new(kind, id));
        desk.place_link(ui, place);
    });
    if let Some(node) =
        part.origin.as_ref().and_then(|(_, path)| content.at(path)).filter(|node| !node.replaced.is_empty())
    {
        ui.indent(&part.label, |ui| history(ui, desk, node));
    }
}
