//! Where the time goes, and what the game holds.

use std::collections::BTreeMap;

use egui::{ScrollArea, Ui, vec2};
use trellis_core::Sample;

use super::tree::row;
use crate::desk::Desk;
use crate::style;

/// Timings are gathered for this long before they are shown.
const WINDOW_SECONDS: f64 = 1.0;

#[derive(Default)]
pub struct Profiler {
    /// When the timings now gathering began.
    since: Option<f64>,
    /// The last window in which anything ran, slowest first, and its length.
    samples: Vec<Sample>,
    seconds: f64,
}

impl Profiler {
    /// Timing slows the game, so it is on only while the panel shows.
    pub fn rest(&mut self, session: &mut trellis_core::Session) {
        if self.since.take().is_some() {
            session.set_profiling(false);
            session.take_samples();
        }
    }

    fn gather(&mut self, desk: &mut Desk, now: f64) {
        // A reload turns it off.
        desk.session.set_profiling(true);
        let seconds = now - *self.since.get_or_insert(now);
        if seconds >= WINDOW_SECONDS {
            self.since = Some(now);
            let mut samples = desk.session.take_samples();
            samples.sort_by(|a, b| b.seconds.total_cmp(&a.seconds));
            if !samples.is_empty() {
                (self.samples, self.seconds) = (samples, seconds);
            }
        }
    }

    pub fn show(&mut self, ui: &mut Ui, desk: &mut Desk) {
        self.gather(desk, ui.input(|input| input.time));
        let usage = desk.session.usage();
        let mebibytes = |bytes: usize| format!("{:.1} MiB", bytes as f64 / 1048576.0);
        for (title, value) in [
            ("Entities", usage.entities.to_string()),
            ("Script memory", mebibytes(usage.script_bytes)),
            ("History", mebibytes(desk.session.timeline().map_or(0, |timeline| timeline.bytes))),
            ("Draw calls", desk.stage.draw_calls().to_string()),
            ("Frame", format!("{:.1} ms", ui.input(|input| input.unstable_dt) * 1000.0)),
        ] {
            row(ui, title, |ui| ui.strong(value));
        }
        ScrollArea::vertical().auto_shrink(false).show(ui, |ui| self.show_times(ui, desk));
    }

    fn show_times(&self, ui: &mut Ui, desk: &mut Desk) {
        let Some(slowest) = self.samples.first() else {
            return style::section(ui, "Timings appear once a system or hook has run.");
        };
        let mut packages = BTreeMap::<&str, f64>::new();
        self.samples
            .iter()
            .for_each(|sample| *packages.entry(&sample.declaration.package).or_default() += sample.seconds);
        style::section(ui, "Milliseconds a second, by package");
        let most = packages.values().copied().fold(0.0, f64::max);
        for (package, seconds) in packages {
            ui.horizontal(|ui| self.bar(ui, package, seconds, most));
        }
        style::section(ui, "By system and hook, with what each calls");
        for Sample { declaration, seconds, calls } in &self.samples {
            ui.horizontal(|ui| {
                let about =
                    format!("{} of {}: {calls} calls. {}", declaration.category, declaration.package, declaration.doc);
                self.bar(ui, &declaration.name, *seconds, slowest.seconds).on_hover_text(about);
                if !declaration.file.is_empty() {
                    style::column(ui, ui.available_width(), |ui| {
                        desk.line_link(ui, &declaration.file, declaration.line)
                    });
                }
            });
        }
    }

    fn bar(&self, ui: &mut Ui, title: &str, seconds: f64, most: f64) -> egui::Response {
        style::column(ui, 52.0, |ui| ui.monospace(format!("{:7.2}", seconds / self.seconds * 1000.0)));
        style::column(ui, ui.available_width() * 0.6, |ui| {
            let area = ui.max_rect();
            let filled =
                egui::Rect::from_min_size(area.min, area.size() * vec2((seconds / most.max(1e-9)) as f32, 1.0));
            ui.painter().rect_filled(filled, 2.0, ui.visuals().selection.bg_fill);
            ui.add_space(4.0);
            ui.label(title)
        })
    }
}
