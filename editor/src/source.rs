//! Shows the line that a link names, in its file.

use egui::{Label, RichText, ScrollArea, TextStyle, Ui};

use crate::desk::Desk;
use crate::style;

/// How many lines are left showing above the linked one.
const LINES_ABOVE: f32 = 8.0;

pub fn show(ui: &mut Ui, desk: &mut Desk) {
    let Some((path, marked)) = desk.attention.line.clone() else {
        ui.weak("Follow a link such as main.luau:12 to see its line here.");
        return;
    };
    ui.strong(format!("{path}:{marked}"));
    // A refused edit's fault is in the file on disk, which is not the one that is running.
    let is_refused = desk.session.refusal().iter().filter_map(|fault| fault.place.as_ref()).any(|at| *at.file == *path);
    let sources = if is_refused { desk.session.disk_sources() } else { &desk.loaded.sources };
    let Some(text) = sources.file(&path).and_then(|file| file.text().ok()) else {
        return style::error(ui, "This file is not among the loaded sources.");
    };
    let (lines, height) = (text.lines().collect::<Vec<_>>(), ui.text_style_height(&TextStyle::Monospace));
    let mut area = ScrollArea::both().auto_shrink(false);
    if std::mem::take(&mut desk.attention.should_scroll) {
        area = area
            .vertical_scroll_offset((marked as f32 - LINES_ABOVE).max(0.0) * (height + ui.spacing().item_spacing.y));
    }
    area.show_rows(ui, height, lines.len(), |ui, rows| {
        for index in rows {
            let text =
                RichText::new(format!("{:>4}  {:.400}", index + 1, lines[index].replace('\t', "    "))).monospace();
            let marking = ui.visuals().selection.bg_fill;
            ui.add(
                Label::new(if index + 1 == marked as usize { text.strong().background_color(marking) } else { text })
                    .extend(),
            );
        }
    });
}
