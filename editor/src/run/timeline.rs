//! Pausing, stepping and scrubbing, and comparing the run with what newer rules make of it.

use std::time::Duration;

use egui::{ComboBox, RichText, ScrollArea, Slider, Stroke, Ui};
use trellis_core::{Cause, Comparison, Divergence, Session, TimelineView};

use crate::style;

const SPEEDS: [f64; 6] = [0.1, 0.25, 0.5, 1.0, 2.0, 4.0];
/// A comparison takes half as long as the last frame did, within these seconds.
const COMPARING: (f32, f32) = (0.012, 0.1);

#[derive(Default)]
enum Report {
    #[default]
    None,
    Comparing(Box<Comparison>),
    Same,
    Differs(Divergence),
    Failed(String),
    /// The future has been played again, and these of its commands were refused.
    Replayed(Vec<String>),
}

pub struct Timeline {
    speed: f64,
    report: Report,
}

impl Default for Timeline {
    fn default() -> Self {
        Self { speed: 1.0, report: Report::None }
    }
}

impl Timeline {
    pub fn show(&mut self, ui: &mut Ui, session: &mut Session) {
        let Some(view) = session.timeline() else {
            self.report = Report::None;
            // A pause must not outlast its run, as there would be no button to end it.
            session.set_time_scale(self.speed);
            ui.weak("The timeline appears when a run starts.");
            return;
        };
        ui.horizontal(|ui| {
            self.transport(ui, session, &view);
            if ui.button("Compare").on_hover_text("Replay this run's commands under the newest rules").clicked() {
                self.report = session
                    .compare()
                    .map_or_else(|fault| Report::Failed(fault.to_string()), |new| Report::Comparing(new.into()));
            }
            let command = view.last_command.as_ref().map_or(String::new(), |name| format!(", after {name}"));
            let status = format!("Tick {} of {}{command}", view.tick, view.last_tick);
            let history = format!(
                "Step {} of {}. The history takes {:.1} MiB.",
                view.position,
                view.length,
                view.bytes as f64 / 1048576.0
            );
            style::column(ui, 230.0, |ui| ui.label(status).on_hover_text(history));
            self.scrubber(ui, session, &view);
        });
        self.offer_future(ui, session);
        self.show_report(ui, session);
    }

    fn offer_future(&mut self, ui: &mut Ui, session: &mut Session) {
        let Some((ticks, commands)) = session.future() else { return };
        ui.horizontal(|ui| {
            ui.colored_label(
                style::WARNING,
                format!("What came after your edit is kept: {ticks} ticks and {commands} commands."),
            );
            if ui.button("Replay it under the new rules").clicked() {
                self.report =
                    session.replay_future().map_or_else(|fault| Report::Failed(fault.to_string()), Report::Replayed);
            }
            if ui.button("Forget it").clicked() {
                session.forget_future();
            }
        });
    }

    fn seek(&mut self, session: &mut Session, position: u64) {
        if let Err(fault) = session.seek(position) {
            self.report = Report::Failed(fault.to_string());
        }
    }

    fn transport(&mut self, ui: &mut Ui, session: &mut Session, view: &TimelineView) {
        let is_paused = session.time_scale() == 0.0;
        let play = egui::Button::new(if is_paused { "Play" } else { "Pause" }).selected(is_paused);
        if ui.add(play.min_size(egui::vec2(52.0, 0.0))).clicked() {
            session.set_time_scale(if is_paused { self.speed } else { 0.0 });
        }
        if ui.button("◂").accessible_name("Step back").on_hover_text("Back one tick or command").clicked() {
            self.seek(session, view.position.saturating_sub(1));
        }
        if ui.button("▸").accessible_name("Step").on_hover_text("On one tick or command").clicked() {
            session.step();
        }
        let speeds =
            ComboBox::from_id_salt("speed").width(60.0).selected_text(format!("×{}", self.speed)).show_ui(ui, |ui| {
                for speed in SPEEDS {
                    if ui.selectable_value(&mut self.speed, speed, format!("×{speed}")).clicked() && !is_paused {
                        session.set_time_scale(speed);
                    }
                }
            });
        speeds.response.accessible_name("Speed");
    }

    fn scrubber(&mut self, ui: &mut Ui, session: &mut Session, view: &TimelineView) {
        let (mut position, first) = (view.position, view.epochs.first().map_or(0, |epoch| epoch.position));
        ui.spacing_mut().slider_width = ui.available_width().max(40.0);
        let slider = Slider::new(&mut position, first..=view.length.max(first + 1)).show_value(false).smart_aim(false);
        let response = ui.add(slider.trailing_fill(true)).accessible_name("Timeline");
        let response = response.on_hover_text("Blue marks are reloads, and yellow ones are changes made by hand.");
        let track = response.rect.shrink2(egui::vec2(response.rect.height() / 2.5, 0.0));
        for epoch in view.epochs.iter().skip(1) {
            let x = egui::lerp(track.x_range(), (epoch.position - first) as f32 / (view.length - first).max(1) as f32);
            let color = if epoch.cause == Cause::Edit { style::WARNING } else { style::LINK };
            ui.painter().vline(x, track.y_range(), Stroke::new(2.0, color));
        }
        if response.changed() && position.min(view.length) != view.position {
            self.seek(session, position.min(view.length));
        }
    }

    fn show_report(&mut self, ui: &mut Ui, session: &mut Session) {
        if let Report::Comparing(comparison) = &mut self.report {
            let seconds = (ui.input(|input| input.unstable_dt) / 2.0).clamp(COMPARING.0, COMPARING.1);
            match comparison.advance(Duration::from_secs_f32(seconds)) {
                Ok(None) => {}
                Ok(Some(found)) => self.report = found.map_or(Report::Same, Report::Differs),
                Err(fault) => self.report = Report::Failed(fault.to_string()),
            }
        }
        let (mut is_closed, mut wanted) = (false, None);
        let headline = match &self.report {
            Report::None => return,
            Report::Comparing(comparison) => RichText::new(format!("Comparing: {:.0}%", comparison.progress() * 100.0)),
            Report::Same => RichText::new("The newest rules give the same run, at every tick.").color(style::ACCENT),
            Report::Replayed(refused) if refused.is_empty() => {
                RichText::new("Every command was taken again.").color(style::ACCENT)
            }
            Report::Replayed(refused) => {
                RichText::new(format!("{} commands were refused. {:.600}", refused.len(), refused.join(" ")))
                    .color(style::WARNING)
            }
            Report::Failed(why) => RichText::new(why).color(style::ERROR),
            Report::Differs(found) => {
                let command = found.command.as_ref().map_or(String::new(), |name| format!(", at the command {name}"));
                RichText::new(format!("First difference: tick {}{command}", found.tick)).color(style::WARNING)
            }
        };
        ui.horizontal_wrapped(|ui| {
            is_closed = ui.small_button("×").accessible_name("Close the comparison").clicked();
            ui.label(headline);
            if let Report::Differs(found) = &self.report {
                wanted = ui.small_button("Go there").clicked().then_some(found.position);
            }
        });
        if let Report::Differs(found) = &self.report {
            ScrollArea::vertical().max_height(76.0).min_scrolled_height(76.0).auto_shrink([false, true]).show(
                ui,
                |ui| {
                    ui.style_mut().wrap_mode = Some(egui::TextWrapMode::Truncate);
                    found
                        .refusal
                        .iter()
                        .for_each(|why| style::error(ui, &format!("The newest rules refuse it: {why}")));
                    found
                        .differences
                        .iter()
                        .for_each(|difference| drop(ui.monospace(format!("{:.2000}", difference.to_string()))));
                },
            );
        }
        wanted.into_iter().for_each(|position| self.seek(session, position));
        if is_closed {
            self.report = Report::None;
        }
    }
}
