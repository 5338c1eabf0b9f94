//! Paints an entry's cells on their grid.

use egui::{Align2, Color32, FontId, Painter, Pos2, Response, RichText, Sense, Shape, Stroke, Ui};
use trellis_content::Address;

use super::cells::{Board, Cell, Layer, insertion};
use super::index::Index;
use crate::desk::{Desk, Request};
use crate::style;

const COLORS: [Color32; 5] = [
    style::ACCENT,
    style::WARNING,
    style::LINK,
    Color32::from_rgb(0xd5, 0x9b, 0xf0),
    Color32::from_rgb(0x6f, 0xdc, 0xd4),
];

#[derive(Default)]
pub struct MapPainter {
    /// The layer being painted.
    layer: Option<Address>,
    /// Its cells as painted, while they differ from the content. A refused stroke stays, as the next may mend it.
    painted: Option<Vec<Cell>>,
    /// The marker being dragged.
    held: Option<usize>,
    dragged_from: Option<Pos2>,
    version: u64,
}

impl MapPainter {
    pub fn show(&mut self, ui: &mut Ui, desk: &mut Desk, index: &Index) {
        let content = &desk.loaded.content;
        let Some(board) = desk.attention.entry.as_ref().and_then(|entry| Board::of(content, entry)) else {
            ui.weak("Entries with cells to paint:");
            return content
                .addresses()
                .filter(|at| index.has_cells(at))
                .for_each(|at| desk.entry_link(ui, &at.to_string(), &at));
        };
        let chosen = board.layers.iter().position(|layer| Some(&layer.at) == self.layer.as_ref());
        if chosen.is_none() || std::mem::replace(&mut self.version, desk.version) != desk.version {
            self.choose(&board.layers[chosen.unwrap_or(0)]);
        }
        let layer = &board.layers[chosen.unwrap_or(0)];
        self.toolbar(ui, desk, &board, layer);
        let (response, painter) = ui.allocate_painter(ui.available_size(), Sense::click_and_drag());
        let (fit, response) = (board.fit(response.rect), response.accessible_name("Grid"));
        let pointer = response.interact_pointer_pos().or(response.hover_pos());
        let under = pointer.and_then(|at| board.cell_at(at, fit));
        // The pointer may cross many cells between two frames.
        let from = std::mem::replace(&mut self.dragged_from, response.interact_pointer_pos()).or(pointer);
        let crossed = from.zip(pointer).map(|(from, to)| board.cells_between(from, to, fit)).unwrap_or_default();
        if Some(&layer.at) == self.layer.as_ref() {
            self.stroke(&response, desk, layer, under, crossed);
        }
        self.draw(&painter, &board, fit, under);
    }

    fn choose(&mut self, layer: &Layer) {
        (self.layer, self.painted, self.held) = (Some(layer.at.clone()), None, None);
    }

    fn toolbar(&mut self, ui: &mut Ui, desk: &mut Desk, board: &Board, chosen: &Layer) {
        ui.horizontal_wrapped(|ui| {
            for (layer, color) in board.layers.iter().zip(COLORS.iter().cycle()) {
                let name = RichText::new(format!("● {}", layer.at.path.join("/"))).color(*color);
                if ui.selectable_label(layer.at == chosen.at, name).clicked() {
                    self.choose(layer);
                }
            }
        });
        // One line whatever it says, so that the grid never moves under the pointer.
        style::column(ui, ui.available_width(), |ui| {
            match desk.refusal_at(&chosen.at).filter(|_| self.painted.is_some()) {
                Some(refusal) => {
                    let message = RichText::new(format!("Not applied: {}", refusal.message.replace('\n', "; ")))
                        .color(style::ERROR);
                    if ui.small_button("Revert").clicked() {
                        (self.painted, desk.attention.refusal) = (None, None);
                    }
                    ui.label(message);
                }
                None if chosen.is_route => {
                    drop(ui.weak("Click to add a corner. Drag one to move it. Right-click one to remove it."))
                }
                None if chosen.is_list => drop(ui.weak("Click or drag to add cells. Right-click one to remove it.")),
                None => drop(ui.weak("Click a cell to move the marker there.")),
            }
        });
    }

    fn stroke(&mut self, response: &Response, desk: &mut Desk, layer: &Layer, under: Option<Cell>, crossed: Vec<Cell>) {
        let mut cells = self.painted.clone().unwrap_or_else(|| layer.cells.clone());
        let (is_down, is_new_press) =
            response.ctx.input(|input| (input.pointer.primary_down(), input.pointer.primary_pressed()));
        let found = cells.iter().position(|cell| Some(*cell) == under);
        if is_new_press {
            self.held = if layer.is_list { found.filter(|_| layer.is_route) } else { Some(0) };
        }
        let is_painting =
            response.is_pointer_button_down_on() && is_down || response.clicked() || response.drag_stopped();
        match (under, found, self.held.filter(|&held| held < cells.len())) {
            (_, Some(index), _) if response.secondary_clicked() && layer.is_list => drop(cells.remove(index)),
            (Some(cell), _, Some(held)) if is_painting => cells[held] = cell,
            (Some(cell), None, None) if is_painting && layer.is_route => cells.insert(insertion(&cells, cell), cell),
            _ if is_painting && layer.is_list && !layer.is_route => {
                cells.extend(Vec::from_iter(crossed.into_iter().filter(|cell| !cells.contains(cell))));
            }
            _ => {}
        }
        self.painted = Some(cells).filter(|cells| *cells != layer.cells);
        let has_ended = response.drag_stopped() || response.clicked() || response.secondary_clicked();
        if let Some(cells) = self.painted.as_ref().filter(|_| has_ended) {
            desk.requests.push(Request { at: layer.at.clone(), changes: layer.changes(cells), typed: None });
        }
    }

    fn draw(&self, painter: &Painter, board: &Board, fit: (f32, Pos2), under: Option<Cell>) {
        let (size, area) = (fit.0, painter.clip_rect());
        let fill = |cell, scale: f32, color| {
            painter.add(Shape::convex_polygon(
                board.outline(board.centre(cell, fit), size * scale),
                color,
                Stroke::NONE,
            ))
        };
        for cell in board.cells() {
            fill(cell, 0.93, if Some(cell) == under { Color32::from_gray(0x58) } else { style::TILE });
        }
        for (layer, color) in board.layers.iter().zip(COLORS.iter().cycle()) {
            let is_chosen = Some(&layer.at) == self.layer.as_ref();
            let cells = self.painted.as_ref().filter(|_| is_chosen).unwrap_or(&layer.cells);
            let color = if is_chosen { *color } else { color.gamma_multiply(0.6) };
            for pair in cells.windows(2).filter(|_| layer.is_route) {
                let ends = [board.centre(pair[0], fit), board.centre(pair[1], fit)];
                painter.line_segment(ends, Stroke::new(size * 0.36, color.gamma_multiply(0.45)));
            }
            for (cell, number) in cells.iter().zip(1..) {
                fill(*cell, 0.85, color);
                if layer.is_route && size >= 14.0 {
                    let font = FontId::proportional(size * 0.5);
                    painter.text(
                        board.centre(*cell, fit),
                        Align2::CENTER_CENTER,
                        format!("{number}"),
                        font,
                        style::WELL,
                    );
                }
            }
        }
        if let Some((x, y)) = under {
            painter.text(
                area.left_top(),
                Align2::LEFT_TOP,
                format!("x {x}, y {y}"),
                FontId::monospace(12.0),
                style::FAINT,
            );
        }
    }
}
