//! What a tick did, or what has lately been done to one entity: each call in order.

use egui::{Label, RichText, ScrollArea, Ui};
use trellis_core::Call;

use crate::desk::Desk;
use crate::style;

const ROW: f32 = 20.0;
/// How far back an entity's trace reaches.
const ENTITY_SECONDS: u64 = 3;

#[derive(Default)]
pub struct Trace {
    /// What was asked for, and its calls or why there are none.
    shown: Option<(String, Result<Vec<Call>, String>)>,
}

impl Trace {
    /// `picked` is the inspector's entity.
    pub fn show(&mut self, ui: &mut Ui, desk: &mut Desk, picked: Option<u64>) {
        let Some(view) = desk.session.timeline() else { return drop(ui.weak("A trace needs a run.")) };
        ui.horizontal(|ui| {
            let mut trace = |title, ticks, entity| {
                desk.session.set_time_scale(0.0);
                self.shown = Some((title, desk.session.trace(ticks, entity).map_err(|fault| fault.to_string())));
            };
            if ui.button("Trace this tick").clicked() {
                trace(format!("Tick {}, and the commands around it", view.tick), 1, None);
            }
            let button = ui.add_enabled(picked.is_some(), egui::Button::new("Trace the picked entity"));
            if let (true, Some(entity)) = (button.on_disabled_hover_text("Pick one in the inspector").clicked(), picked)
            {
                let ticks = ENTITY_SECONDS * u64::from(desk.loaded.sources.game().tick_rate);
                trace(
                    format!("Calls that hold the number {entity}, in the last {ENTITY_SECONDS} seconds"),
                    ticks,
                    picked,
                );
            }
        });
        let calls = match &self.shown {
            None => return drop(ui.weak("Move the timeline to a tick, and trace it.")),
            Some((_, Err(why))) => return style::error(ui, why),
            Some((title, Ok(calls))) => {
                ui.label(format!("{title}: {} calls", calls.len()));
                calls
            }
        };
        ScrollArea::both().auto_shrink(false).show_rows(ui, ROW, calls.len(), |ui, rows| {
            calls[rows].iter().for_each(|call| drop(ui.horizontal(|ui| row(ui, desk, call))));
        });
    }
}

fn row(ui: &mut Ui, desk: &mut Desk, Call { tick, depth, declaration, arguments, results }: &Call) {
    ui.set_min_height(ROW);
    ui.label(RichText::new(format!("{tick:>6}")).monospace().weak());
    style::column(ui, 150.0, |ui| {
        if !declaration.file.is_empty() {
            desk.line_link(ui, &declaration.file, declaration.line);
        }
    });
    ui.add_space(*depth as f32 * 14.0);
    let color = match &*declaration.category {
        "event" | "listener" => style::ACCENT,
        "wrapper" | "replacement" => style::WARNING,
        _ => style::FAINT,
    };
    ui.colored_label(color, &declaration.category)
        .on_hover_text(format!("Of {}. {}", declaration.package, declaration.doc));
    let results = if results.is_empty() { String::new() } else { format!(" → {results}") };
    ui.add(Label::new(RichText::new(format!("{}({arguments}){results}", declaration.name)).monospace()).extend());
}
