//! A part of the world as rows that can be changed.

use egui::{CollapsingHeader, TextEdit, Ui};
use trellis_content::Address;
use trellis_core::Data;

use crate::desk::Desk;
use crate::style;

const MOST_ROWS: usize = 200;

/// The keys of a value in the world, and what to make it; or why what was typed is no such value.
pub type Edit = Result<(Vec<Data>, Data), String>;

fn name(key: &Data) -> String {
    key.as_str().map_or_else(|| key.to_string(), Into::into)
}

/// Hides the noise of floating-point sums.
pub fn rounded(number: f64) -> f64 {
    if number.fract() == 0.0 { number } else { (number * 1e6).round() / 1e6 }
}

/// A labelled row whose widgets `add` makes.
pub fn row<R>(ui: &mut Ui, title: &str, add: impl FnOnce(&mut Ui) -> R) -> R {
    let width = (ui.available_width() * 0.4).clamp(70.0, 190.0);
    let both = |ui: &mut Ui| {
        style::column(ui, width, |ui| ui.label(title));
        add(ui)
    };
    ui.horizontal(both).inner
}

/// A box for a number, which gives what is typed into it.
pub fn number_box(ui: &mut Ui, label: &str, now: f64) -> Option<Result<f64, String>> {
    let text =
        style::typed(ui, label, &rounded(now).to_string(), |text| TextEdit::singleline(text).desired_width(130.0))?;
    let number = text.trim().parse().ok().filter(|number: &f64| number.is_finite());
    Some(number.ok_or_else(|| format!("{label} must be a number such as 3 or 0.25, not `{text}`")))
}

/// Shows `value`, which lies under `keys` in the world.
pub fn show(ui: &mut Ui, desk: &mut Desk, title: &str, keys: &[Data], value: &Data, is_open: bool) -> Option<Edit> {
    let label = keys.iter().map(name).collect::<Vec<_>>().join(".");
    let entries = value.entries();
    if entries.is_empty() {
        return Some(row(ui, title, |ui| leaf(ui, desk, &label, value))?.map(|new| (keys.to_vec(), new)));
    }
    let header = CollapsingHeader::new(title).id_salt(&label).default_open(is_open && entries.len() <= 16);
    let rows = |ui: &mut Ui| {
        let mut edit = None;
        for (key, child) in entries.iter().take(MOST_ROWS) {
            edit = show(ui, desk, &name(key), &[keys, std::slice::from_ref(key)].concat(), child, false).or(edit);
        }
        if entries.len() > MOST_ROWS {
            ui.weak(format!("and {} more, which the console can reach", entries.len() - MOST_ROWS));
        }
        edit
    };
    header.show(ui, rows).body_returned.flatten()
}

fn leaf(ui: &mut Ui, desk: &mut Desk, label: &str, value: &Data) -> Option<Result<Data, String>> {
    match value {
        &Data::Bool(mut is_on) => {
            ui.checkbox(&mut is_on, "").accessible_name(label).changed().then_some(Ok(Data::Bool(is_on)))
        }
        Data::Number(number) => Some(number_box(ui, label, *number)?.map(Data::Number)),
        Data::Text(text) => {
            let width = ui.available_width() - 34.0;
            let typed = style::typed(ui, label, text, |text| TextEdit::singleline(text).desired_width(width));
            // The game's own kinds come first, as the library's may use the same ids for looks and sounds.
            let content = &desk.loaded.content;
            let kinds =
                content.schema.kinds.iter().filter(|(kind, _)| !text.is_empty() && content.entry(kind, text).is_some());
            if let Some((kind, _)) = kinds.min_by_key(|(_, kind)| &*kind.of.place.package == "lib") {
                desk.entry_link(ui, "→", &Address::new(kind, text));
            }
            typed.map(|text| Ok(Data::Text(text)))
        }
        other => {
            ui.weak(if matches!(other, Data::Bytes(_)) { other.to_string() } else { "empty".into() });
            None
        }
    }
}
