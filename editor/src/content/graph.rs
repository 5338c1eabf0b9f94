//! References as a graph: what leads to the selected entry on its left, and what it leads to on its right.

use std::collections::{BTreeMap, BTreeSet};

use egui::epaint::CubicBezierShape;
use egui::{Button, Color32, Pos2, Rect, ScrollArea, Shape, Stroke, Ui, vec2};
use trellis_content::Address;

use super::index::Index;
use crate::desk::Desk;
use crate::style;

const BOX: egui::Vec2 = vec2(132.0, 24.0);
const GAP: egui::Vec2 = vec2(40.0, 16.0);
const MOST_STEPS: i32 = 6;
const MOST_IN_A_COLUMN: usize = 80;

type Edges = BTreeSet<(Address, Address)>;

#[derive(Default)]
pub struct Graph {
    /// Whether to follow references to other kinds even when there are some within the kind.
    all_kinds: bool,
    /// What the layout is of.
    key: Option<(Address, u64, bool)>,
    edges: Edges,
    /// Each box's column, and its row counted from the middle.
    places: BTreeMap<Address, (i32, f32)>,
}

impl Graph {
    fn lay_out(&mut self, index: &Index, root: &Address) {
        self.edges = index.links.iter().map(|link| (link.from.entry(), Address::new(&link.kind, &link.id))).collect();
        let is_within = |(from, to): &(Address, Address)| from.kind == root.kind && to.kind == root.kind;
        let is_tree =
            !self.all_kinds && self.edges.iter().any(|edge| is_within(edge) && (edge.0 == *root || edge.1 == *root));
        self.edges.retain(|edge| edge.0 != edge.1 && (!is_tree || is_within(edge)));
        self.places = BTreeMap::from([(root.clone(), (0, 0.0))]);
        for direction in [1, -1] {
            let mut column = vec![root.clone()];
            for step in 1..=if is_tree { MOST_STEPS } else { 1 } {
                let ends = || self.edges.iter().map(|(from, to)| if direction > 0 { (from, to) } else { (to, from) });
                let reached =
                    column.iter().flat_map(|near| ends().filter(move |(own, _)| *own == near).map(|(_, far)| far));
                let mut seen = BTreeSet::new();
                let new = reached.filter(|far| !self.places.contains_key(far) && seen.insert(*far));
                column = new.take(MOST_IN_A_COLUMN).cloned().collect();
                let middle = (column.len() as f32 - 1.0) / 2.0;
                self.places.extend(
                    column.iter().enumerate().map(|(row, at)| (at.clone(), (step * direction, row as f32 - middle))),
                );
            }
        }
        self.edges.retain(|(from, to)| self.places.contains_key(from) && self.places.contains_key(to));
    }

    pub fn show(&mut self, ui: &mut Ui, desk: &mut Desk, index: &Index) {
        let Some(root) = desk.attention.entry.clone() else {
            ui.weak("Pick an entry to see what it refers to, and what refers to it.");
            return;
        };
        ui.checkbox(&mut self.all_kinds, "Show other kinds");
        let key = Some((root.clone(), desk.version, self.all_kinds));
        let is_new = self.key != key;
        if is_new {
            self.key = key;
            self.lay_out(index, &root);
        }
        let centre = |&(column, row): &(i32, f32)| (vec2(column as f32, row) * (BOX + GAP)).to_pos2();
        let bounds =
            Rect::from_points(&self.places.values().map(centre).collect::<Vec<_>>()).expand2(BOX / 2.0 + GAP / 3.0);
        let room = ui.available_size() - vec2(16.0, 16.0);
        ScrollArea::both().auto_shrink(false).animated(false).show(ui, |ui| {
            let (_, area) = ui.allocate_space(bounds.size().max(room));
            let area_of = |at: &Address| {
                Rect::from_center_size(centre(&self.places[at]) + (area.center() - bounds.center()), BOX)
            };
            let lit = self.places.keys().find(|at| ui.rect_contains_pointer(area_of(at))).unwrap_or(&root);
            for (from, to) in &self.edges {
                let color = if from == lit || to == lit { style::ACCENT } else { Color32::from_gray(0x68) };
                arrow(ui, area_of(from).right_center(), area_of(to).left_center(), color);
            }
            self.places.keys().for_each(|at| node(ui, desk, index, at, &root, area_of(at)));
            if is_new {
                ui.scroll_to_rect(area_of(&root).expand2(vec2(0.0, room.y / 2.0 - BOX.y)), None);
            }
        });
    }
}

fn arrow(ui: &Ui, from: Pos2, to: Pos2, color: Color32) {
    let bend = vec2(GAP.x * 0.6, 0.0);
    let points = [from, from + bend, to - bend, to - vec2(4.0, 0.0)];
    ui.painter().add(CubicBezierShape::from_points_stroke(
        points,
        false,
        Color32::TRANSPARENT,
        Stroke::new(1.2, color),
    ));
    ui.painter().add(Shape::convex_polygon(vec![to, to + vec2(-6.0, 3.5), to + vec2(-6.0, -3.5)], color, Stroke::NONE));
}

fn node(ui: &mut Ui, desk: &mut Desk, index: &Index, at: &Address, root: &Address, area: Rect) {
    let title = if at.kind == root.kind && !at.id.is_empty() { at.id.clone() } else { at.to_string() };
    let art = index.art(at);
    let button =
        Button::new(format!("{}{title}", if art.is_some() { "      " } else { "" })).selected(at == root).truncate();
    if ui.place(area, button).accessible_name(format!("Node {at}")).on_hover_text(at.to_string()).clicked() {
        desk.attention.select(at);
    }
    if let Some(art) = art {
        desk.previews.paint(
            ui,
            desk.stage,
            desk.loaded,
            art,
            Rect::from_min_size(area.min, vec2(BOX.y, BOX.y)).shrink(2.0),
        );
    }
}
