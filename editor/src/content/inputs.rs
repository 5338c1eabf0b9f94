//! The widgets that change one plain value.

use egui::containers::PopupCloseBehavior;
use egui::{Color32, ComboBox, Key, KeyboardShortcut, Modifiers, ScrollArea, Slider, TextEdit, Ui};
use trellis_content::{Address, Change, Node, Shape, quote};

use super::blank::choices;
use crate::desk::{Desk, Request};
use crate::style;

/// A list with more choices than this gets a search box.
const FEW: usize = 12;
/// A range wider than this is too coarse for a slider.
const WIDEST_SLIDER: f64 = 1000.0;

/// A box to type a value in: text as it is, anything else as RON.
pub fn text_box(ui: &mut Ui, desk: &mut Desk, at: &Address, node: &Node, is_text: bool, width: f32) {
    let refused = desk.refusal_at(at).and_then(|refusal| refusal.typed.clone());
    let color = if refused.is_some() { Some(style::ERROR) } else { node.defaulted.then_some(style::FAINT) };
    let shown = refused.unwrap_or_else(|| node.as_str().filter(|_| is_text).map_or_else(|| node.to_ron(), Into::into));
    let is_long = width > 150.0 && (shown.len() as f32 * 6.5 > width || shown.contains('\n'));
    let typed = style::typed(ui, &at.to_string(), &shown, |text| {
        let new_line = KeyboardShortcut::new(Modifiers::SHIFT, Key::Enter);
        let edit = if is_long {
            TextEdit::multiline(text).desired_rows(1).return_key(new_line)
        } else {
            TextEdit::singleline(text)
        };
        edit.desired_width(width).text_color_opt(color)
    });
    if let Some(text) = typed {
        // The parser can tell a decimal comma from a separator only after a field's name.
        let has_comma = node.as_f64().is_some() && text.contains(',');
        let ron = if is_text {
            quote(&text)
        } else if has_comma {
            format!("(number: {text})")
        } else {
            text.clone()
        };
        desk.requests.push(Request {
            at: at.clone(),
            changes: vec![(at.clone(), Change::Set(ron))],
            typed: Some(text),
        });
    }
}

/// The widgets for a value that has no parts.
pub fn plain(ui: &mut Ui, desk: &mut Desk, at: &Address, node: &Node, shape: &Shape, width: f32) {
    let set = match shape {
        Shape::Bool => {
            let mut is_on = node.as_bool().unwrap_or_default();
            ui.checkbox(&mut is_on, "").accessible_name(at.to_string()).changed().then(|| is_on.to_string())
        }
        &Shape::Number { whole, min, max } => {
            text_box(ui, desk, at, node, false, 64.0);
            range(ui, at, node.as_f64().unwrap_or_default(), whole, min..=max, width - 80.0)
        }
        Shape::Color => {
            text_box(ui, desk, at, node, true, 84.0);
            swatch(ui, at, node.as_str().unwrap_or_default())
        }
        Shape::Enum(_) | Shape::Ref(_) | Shape::Art | Shape::Sound => named(ui, desk, at, node, shape, width),
        _ => return text_box(ui, desk, at, node, matches!(shape, Shape::Text), width),
    };
    set.into_iter().for_each(|ron| desk.change(at, Change::Set(ron)));
}

/// A slider that gives its value when it is let go, or the range in words.
fn range(
    ui: &mut Ui,
    at: &Address,
    now: f64,
    whole: bool,
    range: std::ops::RangeInclusive<f64>,
    width: f32,
) -> Option<String> {
    let (min, max) = (*range.start(), *range.end());
    if max - min > WIDEST_SLIDER || width < 40.0 {
        let ends = [("≥", min), ("≤", max)].into_iter().filter(|(_, end)| end.is_finite());
        ui.weak(ends.map(|(sign, end)| format!("{sign} {end}")).collect::<Vec<_>>().join(", "));
        return None;
    }
    let id = ui.make_persistent_id((at, "slider"));
    let mut value = ui.data_mut(|data| data.remove_temp(id)).unwrap_or(now);
    ui.spacing_mut().slider_width = width;
    let slider = Slider::new(&mut value, range).show_value(false).clamping(egui::SliderClamping::Edits);
    let response = ui.add(slider.max_decimals(if whole { 0 } else { 3 })).accessible_name(format!("{at} slider"));
    if response.is_pointer_button_down_on() {
        ui.data_mut(|data| data.insert_temp(id, value));
        response.show_tooltip_text(value.to_string());
        return None;
    }
    (value != now).then(|| value.to_string())
}

/// A colour picker that gives its value when the pointer is let go.
fn swatch(ui: &mut Ui, at: &Address, hex: &str) -> Option<String> {
    let (id, now) =
        (ui.make_persistent_id((at, "swatch")), Color32::from_hex(hex).unwrap_or_default().to_srgba_unmultiplied());
    let mut color = ui.data_mut(|data| data.remove_temp(id)).unwrap_or(now);
    ui.color_edit_button_srgba_unmultiplied(&mut color).accessible_name(format!("{at} colour"));
    if color != now && ui.input(|input| input.pointer.any_down()) {
        ui.data_mut(|data| data.insert_temp(id, color));
        return None;
    }
    let channels = color[..if color[3] == 255 { 3 } else { 4 }].iter().map(|channel| format!("{channel:02x}"));
    (color != now).then(|| quote(&format!("#{}", channels.collect::<String>())))
}

fn named(ui: &mut Ui, desk: &mut Desk, at: &Address, node: &Node, shape: &Shape, width: f32) -> Option<String> {
    let now = node.as_str().unwrap_or_default();
    let room = if matches!(shape, Shape::Enum(_)) { width } else { width - 28.0 };
    let picked = style::column(ui, room + 8.0, |ui| picker(ui, desk, &at.to_string(), now, shape, room + 8.0));
    match shape {
        Shape::Ref(kind) => desk.entry_link(ui, "→", &Address::new(kind, now)),
        Shape::Art => drop(desk.picture(ui, now, 22.0).on_hover_ui(|ui| drop(desk.picture(ui, now, 160.0)))),
        Shape::Sound => play_button(ui, desk, now),
        _ => {}
    }
    picked.filter(|word| word != now).map(|word| quote(&word))
}

pub fn play_button(ui: &mut Ui, desk: &mut Desk, sound: &str) {
    if ui.small_button("▶").accessible_name(format!("Play {sound}")).on_hover_text("Play").clicked()
        && let Err(why) = desk.stage.preview_sound(desk.loaded, sound)
    {
        tracing::warn!("{why}");
    }
}

/// A drop-down list of the words that `shape` allows. Returns the one that is picked.
pub fn picker(ui: &mut Ui, desk: &mut Desk, name: &str, now: &str, shape: &Shape, width: f32) -> Option<String> {
    let (id, loaded) = (ui.make_persistent_id((name, "search")), desk.loaded);
    let list = |ui: &mut Ui| {
        let mut words = choices(loaded, shape);
        if words.len() > FEW {
            let mut search: String = ui.data_mut(|data| data.get_temp(id)).unwrap_or_default();
            ui.add(TextEdit::singleline(&mut search).hint_text("Search"))
                .accessible_name("Search the choices")
                .request_focus();
            words.retain(|word| word.to_lowercase().contains(&search.to_lowercase()));
            ui.data_mut(|data| data.insert_temp(id, search));
        }
        let mut picked = None;
        ScrollArea::vertical().max_height(280.0).auto_shrink([false, true]).show_rows(
            ui,
            22.0,
            words.len(),
            |ui, rows| {
                for word in &words[rows] {
                    ui.horizontal(|ui| {
                        ui.set_height(22.0);
                        if matches!(shape, Shape::Art) {
                            desk.picture(ui, word, 22.0);
                        }
                        picked = picked
                            .take()
                            .or(ui.selectable_label(*word == now, *word).clicked().then(|| word.to_string()));
                    });
                }
            },
        );
        picked.inspect(|_| ui.close())
    };
    let combo = ComboBox::from_id_salt(name).selected_text(now).width(width).height(360.0).truncate();
    let shown = combo.close_behavior(PopupCloseBehavior::CloseOnClickOutside).show_ui(ui, list);
    shown.response.accessible_name(name);
    shown.inner.flatten()
}
