//! A Luau prompt on the live world, beside the log and the diagnostics.

use egui::text::{CCursor, CCursorRange};
use egui::{Color32, Key, Label, Modifiers, Panel, RichText, ScrollArea, TextEdit, Ui};

use crate::desk::Desk;
use crate::style;

const MOST_LINES: usize = 200;

#[derive(Default)]
pub struct Console {
    line: String,
    /// Each line that was run, with its result.
    past: Vec<(String, Result<String, String>)>,
    /// How many lines back the arrow keys have gone.
    recalled: usize,
}

impl Console {
    pub fn show(&mut self, ui: &mut Ui, desk: &mut Desk) {
        ui.columns_const(|[prompt, log]| {
            self.show_prompt(prompt, desk);
            ScrollArea::vertical()
                .id_salt("log")
                .auto_shrink(false)
                .stick_to_bottom(true)
                .show(log, |ui| show_log(ui, desk));
        });
    }

    fn show_prompt(&mut self, ui: &mut Ui, desk: &mut Desk) {
        Panel::bottom("prompt")
            .frame(egui::Frame::NONE)
            .show_separator_line(false)
            .show(ui, |ui| self.read_line(ui, desk));
        ScrollArea::vertical().id_salt("past").auto_shrink(false).stick_to_bottom(true).show(ui, |ui| {
            ui.weak(
                "Luau on the live world, with world, run, rules, content, space, statuses, effects, data and random.",
            );
            for (line, result) in &self.past {
                printed(ui, &format!("> {line}"), style::ACCENT);
                match result {
                    Ok(text) if text.is_empty() => {}
                    Ok(text) => printed(ui, text, Color32::from_gray(0xe0)),
                    Err(why) => printed(ui, why, style::ERROR),
                }
            }
        });
    }

    fn read_line(&mut self, ui: &mut Ui, desk: &mut Desk) {
        let id = egui::Id::unique("console line");
        let pressed = |key| {
            ui.memory(|memory| memory.has_focus(id)) && ui.input_mut(|input| input.consume_key(Modifiers::NONE, key))
        };
        let (back, forth) = (pressed(Key::ArrowUp), pressed(Key::ArrowDown));
        if back || forth {
            self.recalled = (self.recalled + usize::from(back)).saturating_sub(usize::from(forth)).min(self.past.len());
            self.line = self.past.get(self.past.len() - self.recalled).map_or(String::new(), |(line, _)| line.clone());
            let mut state = TextEdit::load_state(ui.ctx(), id).unwrap_or_default();
            state.cursor.set_char_range(Some(CCursorRange::one(CCursor::new(self.line.chars().count()))));
            state.store(ui.ctx(), id);
        }
        let edit =
            TextEdit::singleline(&mut self.line).id(id).font(egui::TextStyle::Monospace).hint_text("world.tick()");
        let response = ui.add(edit.desired_width(f32::INFINITY)).accessible_name("Luau");
        if response.lost_focus() && ui.input(|input| input.key_pressed(Key::Enter)) && !self.line.trim().is_empty() {
            let result = desk.session.eval(&self.line).map_err(|fault| fault.to_string());
            self.past.push((std::mem::take(&mut self.line), result));
            self.past.drain(..self.past.len().saturating_sub(MOST_LINES));
            self.recalled = 0;
            response.request_focus();
        }
    }
}

fn printed(ui: &mut Ui, text: &str, color: Color32) {
    ui.add(Label::new(RichText::new(format!("{text:.4000}")).monospace().color(color)).wrap());
}

/// The log, then what is wrong now.
fn show_log(ui: &mut Ui, desk: &mut Desk) {
    let (log, warnings) = (desk.session.log(), desk.session.warnings());
    let plain = Color32::from_gray(0xc0);
    let past = log[log.len().saturating_sub(MOST_LINES)..].iter();
    let past =
        past.map(|line| (line.text.clone(), line.place.clone(), if line.is_error { style::ERROR } else { plain }));
    let standing = warnings.iter().chain(desk.session.refusal()).map(|fault| {
        let place = fault.place.as_ref().map(|place| (place.file.to_string(), place.line));
        (fault.message.clone(), place, if fault.is_error() { style::ERROR } else { style::WARNING })
    });
    let lines: Vec<_> = past.chain(standing).collect();
    if lines.is_empty() {
        ui.weak("What scripts print, and every fault, appears here.");
    }
    for (text, place, color) in lines {
        ui.horizontal_top(|ui| {
            place.iter().filter(|(file, _)| file != "console").for_each(|(file, line)| desk.line_link(ui, file, *line));
            printed(ui, &text, color);
        });
    }
}
